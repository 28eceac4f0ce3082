//! Bounded grids. The kernel knows only the endless plane, so a step leaves the cells outside
//! the grid as they were: empty behind a wall, and on a torus a ring of *ghosts*, which are
//! copied from the opposite rim after each step.

use fearless_simd::dispatch;

use super::board::{Board, Slot};
use crate::engine::kernel::change::Change;
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Topology};
use crate::grid::chunk::{Chunk, Key, SIDE};
use crate::runtime::Runtime;

/// Whether the chunk has cells on the rim of the region, or beyond it.
pub(super) fn reaches_rim(key: Key, region: Bounds) -> bool {
    let (corner, side) = (key.corner(), SIDE as i64);
    !region.contains(corner + Cell::new(-1, -1)) || !region.contains(corner + Cell::new(side, side))
}

/// Takes back what a step did to the cells of a chunk that lie outside the region. Corrects
/// `growth` for that, and returns what is left of the change.
#[inline(never)]
pub(super) fn restore_outside(
    new: &mut Chunk,
    old: &Chunk,
    (key, region): (Key, Bounds),
    growth: &mut i64,
    runtime: &Runtime,
) -> Change {
    dispatch!(runtime.level, _ => {
        *growth -= new.population() as i64;
        *new = new.blend(old, &Chunk::within(key, region));
        *growth += new.population() as i64;
        Change::between(old, new)
    })
}

/// Copies the rim cells of a chunk to their ghosts, and wakes whatever borders on those.
pub(super) fn write_ghosts(
    board: &mut Board,
    slot: Slot,
    topology: Topology,
    runtime: &Runtime,
) -> Result<()> {
    let Some(region) = board.region.filter(|_| topology.wraps()) else { return Ok(()) };
    let key = board.keys[slot as usize];
    for (x, width, right) in rims(region.x, region.width, topology.width) {
        for (y, height, down) in rims(region.y, region.height, topology.height) {
            let rim = Chunk::within(key, Bounds { x, y, width, height });
            if (right, down) == (0, 0) || rim.is_empty() {
                continue;
            }
            let corner = key.corner() + Cell::new(right, down);
            let cells = &board.now.cells[slot as usize];
            for ((key, ghosts), (_, cells)) in
                rim.placed_at(corner).iter().zip(&cells.placed_at(corner))
            {
                if !ghosts.is_empty() {
                    overwrite(board, *key, ghosts, cells, runtime)?;
                }
            }
        }
    }
    Ok(())
}

/// Along one axis: the whole span, which stays, and each end with how far its ghosts are from it.
fn rims(start: i64, length: u64, period: u64) -> impl Iterator<Item = (i64, u64, i64)> {
    let shift = period as i64;
    let spans = [(start, length, 0), (start, 1, shift), (start + shift - 1, 1, -shift)];
    spans.into_iter().take(if period == 0 { 1 } else { 3 })
}

fn overwrite(
    board: &mut Board,
    key: Key,
    mask: &Chunk,
    cells: &Chunk,
    runtime: &Runtime,
) -> Result<()> {
    let slot = board.wake_at(key, runtime)?;
    let old = &board.now.cells[slot as usize];
    let new = cells.blend(old, mask);
    board.now.changes[slot as usize].include(Change::between(old, &new));
    board.now.cells[slot as usize] = new;
    board.wake_around(slot, runtime)
}
