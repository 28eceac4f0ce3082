//! Peels a grid as a rectangle of chunks, which needs no index, no links and no second generation.

use super::PeelLog;
use super::band::Band;
use super::wavefront::Pass;
use crate::engine::kernel::{Interleaved, Program, RowOrder};
use crate::error::Result;
use crate::geometry::Topology;
use crate::grid::chunk::Key;
use crate::grid::{Grid, Pattern};
use crate::runtime::Runtime;

/// More rounds in a pass save no more memory traffic, and leave room for fewer slabs.
const PASS_ROUNDS: u64 = 8;

/// A round is *thin* if it visits fewer chunks than there are bands. So many thin rounds for each
/// column of chunks waste about as much time as moving to the chunk engine takes.
const THIN_ROUNDS: usize = 8;

pub(super) struct Rectangle {
    /// The first band and the last are empty, so that all others have two neighbors.
    corner: Key,
    width: usize,
    height: usize,
    program: Program,
}

impl Rectangle {
    /// The rectangle for a pattern, if it is on the open plane and fills a quarter or more.
    pub(super) fn around(pattern: &Pattern, runtime: &Runtime) -> Option<Self> {
        if pattern.grid.chunks().len() < runtime.work_sizes.task {
            return None;
        }
        let [program, _] = Program::for_rule(pattern.rule);
        let keys = || pattern.grid.chunks().map(|(key, _)| key);
        let (left, right) = (keys().map(|key| key.x).min()?, keys().map(|key| key.x).max()?);
        let (top, bottom) = (keys().min()?.y, keys().max()?.y);
        let (width, height) = (right.abs_diff(left) + 1, bottom.abs_diff(top) + 1);
        // A narrow band still has its spares and lists.
        let is_filled = width.max(8).saturating_mul(height) <= 4 * keys().len() as u64;
        let suits = is_filled && program.only_removes() && pattern.rule.topology == Topology::NONE;
        let corner = Key { x: left, y: top - 1 };
        suits.then(|| Self { corner, width: width as usize, height: height as usize + 2, program })
    }

    /// Runs rounds until `log` is complete or they have long been thin. Gives the cells that
    /// remain, unless nothing needs them.
    pub(super) fn peel(&self, grid: Grid, log: &mut PeelLog, runtime: &Runtime) -> Result<Grid> {
        grid.check_size(runtime)?;
        grid.check_range()?;
        let (keys, chunks) = grid.into_chunks();
        let mut chunks: Vec<_> = chunks.into_iter().map(Interleaved).collect();
        let mut spares = runtime.filled([Interleaved::EMPTY; 2], self.height as u64, "the grid")?;
        let empty = |spares| Band::empty(self.width, log.blank_planes(self.width), spares);
        let mut bands: Vec<_> = spares.iter_mut().map(empty).collect();
        for (key, chunk) in keys.iter().zip(&mut chunks) {
            bands[(key.y - self.corner.y) as usize].chunks[(key.x - self.corner.x) as usize] =
                Some(chunk);
        }

        if runtime.is_worth_sharing(keys.len()) {
            runtime.threads.enter(|| {
                let start = |band: &mut Band| band.start(runtime.level);
                log.start(runtime.threads.map(bands.iter_mut().collect(), start).iter().sum());
                self.run(&mut bands, runtime.threads.count(), log, runtime)
            })?;
        } else {
            log.start(bands.iter_mut().map(|band| band.start(runtime.level)).sum());
            self.run(&mut bands, 1, log, runtime)?;
        }

        let (mut core, order) = (Grid::new(), RowOrder::at(runtime.level));
        if log.keeps_cells() || !log.is_complete() {
            for (y, Band { chunks, planes, .. }) in (0..).zip(bands) {
                let keys = || (0..).map(|x| self.corner.moved(x, y));
                for (key, chunk) in keys().zip(chunks) {
                    chunk.inspect(|chunk| core.add(key, &order.restore(chunk)));
                }
                keys().zip(planes).for_each(|(key, planes)| log.add_planes(key, planes, order));
            }
        }
        Ok(core)
    }

    fn run(
        &self,
        bands: &mut [Band],
        threads: usize,
        log: &mut PeelLog,
        runtime: &Runtime,
    ) -> Result<()> {
        let mut thin_rounds = 0;
        while !log.is_complete() && thin_rounds < THIN_ROUNDS * self.width {
            let rounds = log.rounds_left().min(PASS_ROUNDS) as usize;
            let pass = Pass { first_round: log.round(), rounds, program: &self.program, runtime };
            for tally in pass.run(bands, threads) {
                if log.is_complete() {
                    break;
                }
                thin_rounds += usize::from(tally.visits < self.height - 2);
                log.add(tally, runtime)?;
            }
        }
        Ok(())
    }
}
