//! The k-core at every density, from one pass that empties a full torus.
//!
//! A core only shrinks as sites are taken away, so each site leaves it once: when it is taken, or
//! when it is culled for want of neighbors.

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use crate::torus::{CANCEL_INTERVAL, Torus};

/// The nested cores of one random order. It is refilled for each trial.
#[derive(Default)]
pub(super) struct Cores {
    /// How many neighbors each site can still lose. It is negative once the site has left.
    spare: Vec<i8>,
    /// The sites as they left the core. Its tail is also the queue of the culling.
    departures: Vec<u32>,
    /// The size of the core for each number of occupied sites. Until the culling has come down to
    /// a number, its place holds the site that is occupied as that one.
    sizes: Vec<u32>,
}

impl Cores {
    /// Occupies the sites in a random order, and finds the core of each number of them.
    pub(super) fn cull<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        min_neighbors: u32,
        random: Random,
        runtime: &Runtime,
    ) -> Result<()> {
        let sites = torus.sites();
        self.sizes.clear();
        self.sizes.extend([0].into_iter().chain(0..sites as u32));
        shuffle(&mut self.sizes[1..], random, runtime)?;
        self.spare.clear();
        self.spare.resize(sites, DEGREE as i8 - min_neighbors as i8);
        self.departures.resize(sites + 1, 0);
        let (spare, departures) = (&mut self.spare[..sites], &mut self.departures[..=sites]);
        let (mut handled, mut departed) = (0, 0);
        for place in self.sizes[1..].iter_mut().rev() {
            let mut leaving = std::mem::replace(place, (sites - departed) as u32);
            if spare[leaving as usize] < 0 {
                continue;
            }
            spare[leaving as usize] = -1;
            departures[departed] = leaving;
            departed += 1;
            loop {
                for neighbor in torus.neighbors(leaving) {
                    // Always written and only sometimes kept: a branch here could not be predicted.
                    let before = spare[neighbor as usize];
                    spare[neighbor as usize] = before - 1;
                    departures[departed] = neighbor;
                    departed += usize::from(before == 0);
                }
                handled += 1;
                if handled % CANCEL_INTERVAL == 0 {
                    runtime.check_cancelled()?;
                }
                if handled == departed {
                    break;
                }
                leaving = departures[handled];
            }
        }
        self.departures.truncate(sites);
        self.departures.reverse();
        Ok(())
    }

    /// The sites in the order in which they join the core. Each core is a prefix of it.
    pub(super) fn arrivals(&self) -> &[u32] {
        &self.departures
    }

    pub(super) fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The fewest occupied sites whose core holds the first `arrivals`.
    pub(super) fn occupied_for(&self, arrivals: u32) -> u32 {
        self.sizes.partition_point(|&size| size < arrivals) as u32
    }
}

/// Does what [`Random::shuffle`] does, but can be cancelled, since a large torus takes many seconds.
fn shuffle(sites: &mut [u32], mut random: Random, runtime: &Runtime) -> Result<()> {
    for last in (1..sites.len()).rev() {
        if last % CANCEL_INTERVAL == 0 {
            runtime.check_cancelled()?;
        }
        sites.swap(last, random.below(last as u64 + 1) as usize);
    }
    Ok(())
}
