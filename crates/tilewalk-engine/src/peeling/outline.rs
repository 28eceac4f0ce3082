//! What a band shows to the bands above and below it, since it overwrites its own cells.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use tilewalk_base::grid::chunk::SIDE;

use crate::kernel::{Change, Interleaved};

/// The number of chunks that [`stale_chunks`] speaks of.
pub(super) const GROUP: usize = u64::BITS as usize;

/// A band after a round. Each list starts with an empty chunk to the west of the band, and ends
/// with at least one to its east.
#[derive(Clone)]
pub(super) struct Outline {
    pub(super) top: Vec<u64>,
    pub(super) bottom: Vec<u64>,
    /// The [`Change::reach`] of each chunk.
    reach: Vec<u16>,
    pub(super) has_changed: bool,
}

impl Outline {
    pub(super) fn new(width: usize) -> Self {
        let (row, reach) = (vec![0; width + 2], vec![0; width.next_multiple_of(GROUP) + 2]);
        Self { top: row.clone(), bottom: row, reach, has_changed: false }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, x: usize, Interleaved(chunk): &Interleaved, change: Change) {
        (self.top[x + 1], self.bottom[x + 1]) = (chunk.rows[0], chunk.rows[SIDE - 1]);
        self.reach[x + 1] = change.reach();
    }

    pub(super) fn forget_changes(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            self.reach.fill(0);
        }
    }
}

/// A bit for each chunk from `first` on that a change borders on, in the middle one of three bands.
#[inline(always)]
pub(super) fn stale_chunks<S: Simd>(simd: S, outlines: [&Outline; 3], first: usize) -> u64 {
    let (mut stale, lanes) = (0, S::u16s::LEN);
    for x in (0..GROUP.min(outlines[1].top.len() - first)).step_by(lanes) {
        let mut touches = S::u16s::splat(simd, 0);
        for place in 0..9 {
            let reach = &outlines[place / 3].reach[first..][..GROUP + 2][x + place % 3..][..lanes];
            touches |= S::u16s::from_slice(simd, reach) & 1 << (8 - place);
        }
        stale |= touches.simd_ne(0).to_bitmask() << x;
    }
    stale
}
