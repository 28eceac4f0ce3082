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
use tilewalk_base::grid::chunk::{Chunk, SIDE};

use super::circuit::{Circuit, Size};

/// A chunk whose rows are in some [`RowOrder`]. What treats all rows alike works on the inner one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Interleaved(pub(crate) Chunk);

/// The interleaving for one width of vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowOrder {
    lanes: usize,
}

impl RowOrder {
    /// From the top row to the bottom one.
    pub(crate) const PLAIN: Self = Self { lanes: 1 };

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

    /// The order in which [`step`](super::step) wants the rows for a circuit.
    #[inline(always)]
    pub(crate) const fn for_circuit<S: Simd, C: Circuit<S>>() -> Self {
        if matches!(C::SIZE, Size::Large) { Self::PLAIN } else { Self::of::<S>() }
    }

    /// Adds to a mask of words those of the rows above and below, and perhaps a few more.
    #[inline(always)]
    pub(super) fn spread(self, words: u64) -> u64 {
        if self == Self::PLAIN {
            return words | words << 1 | words >> 1;
        }
        words | words.rotate_left(self.lanes as u32) | words.rotate_right(self.lanes as u32)
    }

    /// Adds to a mask of words the others of their vectors.
    #[inline(always)]
    pub(super) fn whole_vectors(self, mut words: u64) -> u64 {
        for step in 0..self.lanes.trailing_zeros() {
            words |= words >> (1 << step);
        }
        let vector = (1 << self.lanes) - 1;
        (words & (u64::MAX / vector)) * vector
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

    /// Vector -1: the last vector moved along by a lane, after the row to the `north`.
    #[inline(always)]
    pub(super) fn vector_above<S: Simd>(&self, simd: S, north: u64) -> S::u64s {
        let last = SIDE - S::u64s::LEN;
        let is_first = S::u64s::from_fn(simd, |lane| lane as u64).simd_eq(0);
        is_first.select(S::u64s::splat(simd, north), self.vector(simd, last - 1))
    }

    /// The vector after the last: the first moved back by a lane, before the row to the `south`.
    #[inline(always)]
    pub(super) fn vector_below<S: Simd>(&self, simd: S, south: u64) -> S::u64s {
        let is_last = S::u64s::from_fn(simd, |lane| lane as u64).simd_eq(S::u64s::LEN as u64 - 1);
        is_last.select(S::u64s::splat(simd, south), self.vector(simd, 1))
    }
}
