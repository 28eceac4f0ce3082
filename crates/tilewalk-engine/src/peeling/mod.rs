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
use rectangle::Rectangle;

pub(crate) use log::PeelLog;
pub(super) use log::RoundPlanes;
pub use log::{PeelDetail, PlanesByChunk};

/// Runs at most `limit` rounds of a rule on cells that lie on its grid. Gives the cells that remain
/// too, unless only counts are asked for.
pub fn peel(
    mut grid: Grid,
    rule: TwoStateRule,
    limit: u64,
    detail: PeelDetail,
    runtime: &Runtime,
) -> Result<(PeelLog, Grid)> {
    let mut log = PeelLog::new(limit, detail, runtime);
    if !IS_COMPACT && let Some(rectangle) = Rectangle::around(&grid, rule, runtime) {
        grid = rectangle.peel(grid, &mut log, runtime)?;
        if log.is_complete() {
            return Ok((log, grid));
        }
    }
    let mut engine = ChunkEngine::new(grid, rule, 0, runtime)?;
    engine.peel(&mut log)?;
    let core = if log.keeps_core() { engine.to_grid(None)? } else { Grid::new() };
    Ok((log, core))
}
