//! What a step changed in a chunk, and which rows that can affect in the next.

use super::interleaved::{Interleaved, RowOrder};
use crate::grid::chunk::SIDE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Change {
    /// A bit for each vector that changed.
    vectors: u32,
    /// The chunks that the change borders on, its own included, as nine bits in reading order.
    reach: u32,
}

impl Change {
    pub(crate) const NONE: Self = Self { vectors: 0, reach: 0 };

    /// The change of these columns, in some of these vectors. It is taken to reach a corner if it
    /// touches both edges that meet there.
    #[inline(always)]
    pub(super) fn new(vectors: u32, columns: u64, [top, bottom]: [bool; 2]) -> Self {
        let across = (columns & 1 | 0b010 | columns >> 63 << 2) as u32;
        let down = u32::from(top) | 0b001_000 | u32::from(bottom) << 6;
        if columns == 0 { Self::NONE } else { Self { vectors, reach: across * down } }
    }

    /// The change that flips the cells of `difference`.
    #[inline(always)]
    pub(crate) fn of(order: RowOrder, difference: &Interleaved) -> Self {
        let mut vectors = 0;
        for (index, rows) in difference.0.rows.chunks_exact(SIDE / order.depth()).enumerate() {
            vectors |= u32::from(rows.iter().fold(0, |any, row| any | row) != 0) << index;
        }
        let [top, bottom] = difference.outer_rows();
        Self::new(vectors, difference.0.columns(), [top != 0, bottom != 0])
    }

    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        self.vectors == 0
    }

    #[inline(always)]
    pub(crate) fn reach(self) -> u16 {
        self.reach as u16
    }

    pub(crate) fn include(&mut self, other: Self) {
        self.vectors |= other.vectors;
        self.reach |= other.reach;
    }

    /// The vectors of a chunk that lie next to a change in it or in the eight around it, which
    /// `at` gives by their places in reading order.
    #[inline(always)]
    pub(crate) fn stale_vectors(order: RowOrder, at: impl Fn(usize) -> Self) -> u32 {
        let last = order.depth() - 1;
        let all = u32::MAX >> (31 - last);
        // The first and the last vector are neighbors too, one lane apart.
        let spread = |bits: u32| (bits | bits << 1 | bits >> 1 | bits << last | bits >> last) & all;
        let own = at(4).vectors;
        if own == all {
            return all;
        }
        let reaches = |place: usize| at(place).reach >> (8 - place) & 1;
        let level = own | (at(3).vectors * reaches(3)) | (at(5).vectors * reaches(5));
        let from_above = reaches(0) | reaches(1) | reaches(2);
        let from_below = reaches(6) | reaches(7) | reaches(8);
        spread(level) | from_above | from_below << last
    }
}
