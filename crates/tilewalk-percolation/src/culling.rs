//! The k-core at every density, from one pass that empties a full torus.
//!
//! A core only shrinks as cells are taken away, so each cell leaves it once: when it is taken, or
//! when it is culled for want of neighbors.

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;

use super::torus::{CANCEL_INTERVAL, Torus};

/// The nested cores of one random order. It is refilled for each trial.
#[derive(Default)]
pub(super) struct Cores {
    /// How many neighbors each cell can still lose. It is negative once the cell has left.
    spare: Vec<i8>,
    /// The cells as they left the core. Its tail is also the queue of the culling.
    departures: Vec<u32>,
    /// The size of the core for each number of occupied cells.
    sizes: Vec<u32>,
}

impl Cores {
    /// Finds the core of each prefix of `order`.
    pub(super) fn cull<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        min_neighbors: u32,
        order: &[u32],
        runtime: &Runtime,
    ) -> Result<()> {
        let cells = torus.cells();
        self.spare.clear();
        self.spare.resize(cells, DEGREE as i8 - min_neighbors as i8);
        self.departures.resize(cells + 1, 0);
        self.sizes.resize(cells + 1, 0);
        let (spare, departures) = (&mut self.spare[..], &mut self.departures[..]);
        let (mut handled, mut departed) = (0, 0);
        for (index, &taken) in order.iter().enumerate().rev() {
            self.sizes[index + 1] = (cells - departed) as u32;
            if spare[taken as usize] < 0 {
                continue;
            }
            spare[taken as usize] = -1;
            departures[departed] = taken;
            departed += 1;
            while handled < departed {
                for (neighbor, _) in torus.neighbors(departures[handled]) {
                    // Always written and only sometimes kept: a branch here could not be predicted.
                    spare[neighbor as usize] -= 1;
                    departures[departed] = neighbor;
                    departed += usize::from(spare[neighbor as usize] == -1);
                }
                handled += 1;
                if handled % CANCEL_INTERVAL == 0 {
                    runtime.check_cancelled()?;
                }
            }
        }
        self.departures.truncate(cells);
        Ok(())
    }

    /// The cells in the order in which they join the core. Each core is a prefix of it.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = u32> {
        self.departures.iter().rev().copied()
    }

    pub(super) fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The fewest occupied cells whose core holds the first `arrivals`.
    pub(super) fn occupied_for(&self, arrivals: u32) -> u32 {
        self.sizes.partition_point(|&size| size < arrivals) as u32
    }
}
