//! Brings the ghosts around a bounded grid up to date.

use std::sync::Arc;

use tilewalk_base::error::Result;

use super::board::Board;
use super::border::Ghost;
use super::node::Slot;
use crate::kernel::Interleaved;

/// Copies the rim cells of a chunk to their ghosts, and wakes whatever borders on those.
pub(super) fn write_ghosts(board: &mut Board, rim: Slot) -> Result<()> {
    for (key, runs) in Arc::clone(&board.borders[&rim].ghosts).iter() {
        let cells = &board.now.cells;
        let old = board.find(*key).map_or(&Interleaved::EMPTY, |slot| &cells[slot as usize]);
        let flips = Ghost::flips(runs, &cells[rim as usize], old);
        if !flips.0.is_empty() {
            let slot = board.wake_at(*key)?;
            board.flip(slot, &flips);
            board.wake_around(slot)?;
        }
    }
    Ok(())
}
