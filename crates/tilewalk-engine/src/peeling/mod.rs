//! Runs a rule without births until it removes nothing, and keeps count of each round.
//!
//! A grid that fills much of its rectangle is peeled in place, in half the memory. `rectangle` cuts
//! it into bands of chunks, `wavefront` takes those in an order that suits caches and threads, and
//! `band` runs the kernel over each. The [chunk engine](super::chunked) takes every other grid, and
//! the end of a peel that goes on for long in few places.

mod band;
mod log;
mod outline;
mod rectangle;
mod wavefront;

use tilewalk_base::error::Result;
use tilewalk_base::grid::Grid;
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;

use super::chunked::ChunkEngine;
use super::{IS_COMPACT, Stepper};
use log::Detail;
use rectangle::Rectangle;

pub(crate) use log::PeelLog;
pub use log::PlanesByChunk;
pub(super) use log::RoundPlanes;

/// Runs at most `limit` rounds of a rule on cells that lie on its grid, and only counts.
pub fn peel(grid: Grid, rule: TwoStateRule, limit: u64, runtime: &Runtime) -> Result<PeelLog> {
    Ok(run(grid, rule, PeelLog::new(limit, Detail::Counts, runtime), runtime)?.0)
}

/// The same, but logs the round that removes each cell, and gives the cells that remain.
pub fn peel_cells(
    grid: Grid,
    rule: TwoStateRule,
    limit: u64,
    runtime: &Runtime,
) -> Result<(PeelLog, Grid)> {
    run(grid, rule, PeelLog::new(limit, Detail::Cells, runtime), runtime)
}

fn run(
    mut grid: Grid,
    rule: TwoStateRule,
    mut log: PeelLog,
    runtime: &Runtime,
) -> Result<(PeelLog, Grid)> {
    if !IS_COMPACT && let Some(rectangle) = Rectangle::around(&grid, rule, runtime) {
        grid = rectangle.peel(grid, &mut log, runtime)?;
        if log.is_complete() {
            return Ok((log, grid));
        }
    }
    let mut engine = ChunkEngine::new(grid, rule, 0, runtime)?;
    engine.peel(&mut log)?;
    let core = if log.keeps_cells() { engine.to_grid(None)? } else { Grid::new() };
    Ok((log, core))
}
