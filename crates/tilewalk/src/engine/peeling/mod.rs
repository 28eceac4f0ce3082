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

use super::IS_COMPACT;
use super::chunked::Automaton;
use crate::error::Result;
use crate::grid::{Grid, Pattern};
use crate::runtime::Runtime;
use log::Detail;
use rectangle::Rectangle;

pub(super) use log::RoundPlanes;
pub(crate) use log::{PeelLog, PlanesByChunk};

/// Runs at most `limit` rounds of a pattern's rule, and only counts.
pub(crate) fn peel(pattern: Pattern, limit: u64, runtime: &Runtime) -> Result<PeelLog> {
    Ok(run(pattern, PeelLog::new(limit, Detail::Counts, runtime), runtime)?.0)
}

/// The same, but logs the round that removes each cell, and gives the cells that remain.
pub(crate) fn peel_cells(
    pattern: Pattern,
    limit: u64,
    runtime: &Runtime,
) -> Result<(PeelLog, Grid)> {
    run(pattern, PeelLog::new(limit, Detail::Cells, runtime), runtime)
}

fn run(mut pattern: Pattern, mut log: PeelLog, runtime: &Runtime) -> Result<(PeelLog, Grid)> {
    if !IS_COMPACT && let Some(rectangle) = Rectangle::around(&pattern, runtime) {
        pattern.grid = rectangle.peel(pattern.grid, &mut log, runtime)?;
        if log.is_complete() {
            return Ok((log, pattern.grid));
        }
    }
    let mut automaton = Automaton::new(pattern, runtime)?;
    automaton.peel(&mut log)?;
    let core = if log.keeps_cells() { automaton.to_pattern()?.grid } else { Grid::new() };
    Ok((log, core))
}
