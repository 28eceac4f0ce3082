//! The order in which the kernel keeps a chunk's rows.
//!
//! Each lane of a vector has a run of consecutive rows to itself. With four lanes:
//!
//! ```text
//!              lane 0   lane 1   lane 2   lane 3
//! vector 0     row 0    row 16   row 32   row 48
//! vector 1     row 1    row 17   row 33   row 49
//! …
//! vector 15    row 15   row 31   row 47   row 63
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};

use crate::grid::chunk::{Chunk, SIDE};

/// A chunk whose rows are in some [`RowOrder`]. What treats all rows alike works on the inner one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Interleaved(pub(crate) Chunk);

/// The interleaving for one width of vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowOrder {
    lanes: usize,
}

impl RowOrder {
    pub(crate) fn at(level: Level) -> Self {
        fn of_token<S: Simd>(_: S) -> RowOrder {
            RowOrder::of::<S>()
        }
        dispatch!(level, simd => of_token(simd))
    }

    #[inline(always)]
    pub(crate) const fn of<S: Simd>() -> Self {
        Self { lanes: S::u64s::LEN }
    }

    /// The number of vectors in a chunk.
    #[inline(always)]
    pub(crate) const fn depth(self) -> usize {
        SIDE >> self.lanes.trailing_zeros()
    }

    /// The word that holds row `y`.
    #[inline(always)]
    pub(crate) const fn word(self, y: usize) -> usize {
        let spread = y << self.lanes.trailing_zeros();
        spread % SIDE + spread / SIDE
    }

    #[inline(always)]
    pub(crate) fn interleave(self, chunk: &Chunk) -> Interleaved {
        let mut words = Chunk::EMPTY;
        for (y, &row) in chunk.rows.iter().enumerate() {
            words.rows[self.word(y) % SIDE] = row;
        }
        Interleaved(words)
    }

    #[inline(always)]
    pub(crate) fn restore(self, chunk: &Interleaved) -> Chunk {
        Chunk { rows: std::array::from_fn(|y| chunk.0.rows[self.word(y) % SIDE]) }
    }
}

impl Default for Interleaved {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Interleaved {
    pub(crate) const EMPTY: Self = Self(Chunk::EMPTY);

    /// The top and the bottom row, which every order leaves in place.
    #[inline(always)]
    pub(crate) fn outer_rows(&self) -> [u64; 2] {
        [self.0.rows[0], self.0.rows[SIDE - 1]]
    }

    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S, word: usize) -> S::u64s {
        let lanes = S::u64s::LEN;
        S::u64s::from_slice(simd, &self.0.rows[word..][..lanes])
    }

    #[inline(always)]
    pub(super) fn set_vector<S: Simd>(&mut self, word: usize, rows: S::u64s) {
        let lanes = S::u64s::LEN;
        rows.store_slice(&mut self.0.rows[word..][..lanes]);
    }

    /// Vector -1: the last vector moved along by a lane, after the bottom row of `north`.
    #[inline(always)]
    pub(super) fn vector_above<S: Simd>(&self, simd: S, north: &Self) -> S::u64s {
        let last = SIDE - S::u64s::LEN;
        let (before, own) = (north.vector(simd, last), self.vector(simd, last));
        match S::u64s::LEN {
            8 => before.slide::<7>(own),
            4 => before.slide::<3>(own),
            _ => before.slide::<1>(own),
        }
    }

    /// The vector after the last: the first moved back by a lane, before the top row of `south`.
    #[inline(always)]
    pub(super) fn vector_below<S: Simd>(&self, simd: S, south: &Self) -> S::u64s {
        self.vector(simd, 0).slide::<1>(south.vector(simd, 0))
    }
}
