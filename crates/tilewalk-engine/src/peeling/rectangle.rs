//! Peels a grid as a rectangle of chunks, which needs no index, no links and no second generation.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::chunk::Key;
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;

use super::PeelLog;
use super::band::Band;
use super::wavefront::{Wavefront, fitting_rounds};
use crate::kernel::{Interleaved, Program, RowOrder};

/// A narrower band costs as much as one of this many chunks, for its spares and its lists.
const LEAST_WIDTH: u64 = 8;

/// What a band keeps for each place of a chunk, in bytes, with its share of the keys and the band.
const PLACE_COST: u64 = 128;

/// A round is *thin* if it visits less than one chunk in this many. Finding those then takes as long
/// as peeling them.
const THIN_SHARE: usize = 64;

/// So many thin rounds can waste as much time as moving to the chunk engine takes.
const THIN_ROUNDS: usize = 512;

pub(super) struct Rectangle {
    corner: Key,
    width: usize,
    /// With an empty band at each end, so that all others have two neighbors.
    height: usize,
    program: Program,
}

impl Rectangle {
    /// The rectangle for cells on the open plane, if they are many and fill a quarter or more.
    pub(super) fn around(grid: &Grid, rule: TwoStateRule, runtime: &Runtime) -> Option<Self> {
        let keys = || grid.chunks().map(|(key, _)| key);
        if keys().len() < runtime.work_sizes.task || rule.topology != Topology::NONE {
            return None;
        }
        let (left, right) = (keys().map(|key| key.x).min()?, keys().map(|key| key.x).max()?);
        let (top, bottom) = (keys().min()?.y, keys().max()?.y);
        let (width, height) = (right.abs_diff(left) + 1, bottom.abs_diff(top) + 1);
        let is_filled = width.max(LEAST_WIDTH).saturating_mul(height) <= 4 * keys().len() as u64;
        let ([program, _], corner) = (Program::for_rule(rule), Key { x: left, y: top - 1 });
        (is_filled && program.only_removes()).then(|| Self {
            corner,
            width: width as usize,
            height: height as usize + 2,
            program,
        })
    }

    /// Runs rounds until `log` is complete or they have long been thin. Gives the cells that
    /// remain, unless nothing needs them.
    pub(super) fn peel(&self, grid: Grid, log: &mut PeelLog, runtime: &Runtime) -> Result<Grid> {
        grid.check_range()?;
        let (keys, chunks, mut memory) = grid.into_chunks(runtime)?;
        memory.grow(
            (self.width.max(LEAST_WIDTH as usize) * self.height) as u64 * PLACE_COST,
            "the grid",
        )?;
        let mut chunks: Vec<_> = chunks.into_iter().map(Interleaved).collect();
        let mut spares = Vec::new();
        memory.make_room(&mut spares, self.height, "the grid")?;
        spares.resize(self.height, [Interleaved::EMPTY; 2]);
        let empty = |spares| Ok(Band::empty(self.width, log.blank_planes(self.width)?, spares));
        let mut bands = spares.iter_mut().map(empty).collect::<Result<Vec<_>>>()?;
        for (key, chunk) in keys.iter().zip(&mut chunks) {
            let (x, y) = ((key.x - self.corner.x) as usize, (key.y - self.corner.y) as usize);
            bands[y].chunks[x] = Some(chunk);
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

        let is_needed = log.keeps_core() || !log.is_complete();
        if is_needed { self.finish(bands, log, runtime) } else { Ok(Grid::new()) }
    }

    fn run(
        &self,
        bands: &mut [Band],
        threads: usize,
        log: &mut PeelLog,
        runtime: &Runtime,
    ) -> Result<()> {
        let (mut thin_rounds, program) = (0, &self.program);
        let area = self.width.max(LEAST_WIDTH as usize) * self.height;
        while !log.is_complete() && thin_rounds < THIN_ROUNDS {
            let rounds =
                log.rounds_left().min(fitting_rounds(self.height, threads) as u64) as usize;
            let pass = Wavefront { first_round: log.round(), rounds, program, runtime };
            for tally in pass.run(bands, threads)? {
                if !log.is_complete() {
                    thin_rounds += usize::from(tally.visits * THIN_SHARE < area);
                    log.add(tally.removed)?;
                }
            }
            log.report(runtime)?;
        }
        Ok(())
    }

    /// Moves the planes of the bands into `log`, and gives their cells.
    fn finish(&self, bands: Vec<Band>, log: &mut PeelLog, runtime: &Runtime) -> Result<Grid> {
        let (mut grid, order) = (Grid::within(runtime), RowOrder::at(runtime.level));
        for (y, Band { chunks, planes, .. }) in (0..).zip(bands) {
            let keys = || (0..).map(|x| self.corner.moved(x, y));
            for (key, chunk) in keys().zip(chunks).filter_map(|(key, chunk)| Some((key, chunk?))) {
                grid.add(key, &order.restore(chunk))?;
            }
            keys().zip(planes).for_each(|(key, planes)| log.add_planes(key, planes, order));
        }
        Ok(grid)
    }
}
