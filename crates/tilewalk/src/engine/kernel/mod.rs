//! The kernel: one generation of one chunk, hundreds of cells at a time.
//!
//! It is written once, generic over the SIMD level and over the rule's [`Circuit`]. Because rows
//! are [interleaved], the vector before holds the rows above and the vector after the rows below,
//! so the loop only shifts within lanes and never shuffles between them.
//!
//! Whatever runs inside `dispatch!` must be `inline(always)`, or it is compiled without the
//! vector instructions.

mod change;
mod circuit;
mod count;
mod interleaved;
mod lookup;
mod program;
mod row;

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use crate::grid::chunk::SIDE;

use circuit::Size;

pub(super) use change::Change;
pub(super) use circuit::Circuit;
pub(super) use interleaved::{Interleaved, RowOrder};
pub(super) use program::{CircuitTask, Program};
pub(super) use row::Row;

/// A chunk and the eight around it, found by their places in reading order when they are needed.
pub(super) trait Around<'a>: Copy {
    fn at(self, place: usize) -> &'a Interleaved;
}

/// Writes the generation after the middle one of nine chunks into `target`.
///
/// Vectors that have no bit in `stale` must already be right in `target`. Returns how the result
/// differs from what `target` held, or, if the circuit [only removes](Circuit::ONLY_REMOVES), from
/// the middle chunk, with the number of cells removed.
///
/// A chunk that is mostly stale is computed whole, in straight-line code that does not look which
/// vectors change. It would then stay busy for good, so now and then the caller sets `is_exact`.
#[inline(always)]
pub(super) fn step<'a, S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: impl Around<'a>,
    (stale, is_exact): (u32, bool),
    target: &mut Interleaved,
) -> (Change, u64) {
    let depth = RowOrder::of::<S>().depth();
    let level = [around.at(3), around.at(4), around.at(5)];
    let [old_top, old_bottom] = if C::ONLY_REMOVES { level[1] } else { &*target }.outer_rows();
    let zero = S::u64s::splat(simd, 0);
    let mut cursor = Cursor { simd, circuit, around, level, target, columns: zero, removed: zero };
    let is_busy = !is_exact && stale.count_ones() as usize > depth * 3 / 8;
    let vectors = if const { !matches!(C::SIZE, Size::Large) } && is_busy {
        cursor.whole()
    } else {
        cursor.runs(stale)
    };

    let columns = cursor.columns.as_slice().iter().fold(0, |all, lane| all | lane);
    let [top, bottom] = cursor.target.outer_rows();
    let change = Change::new(vectors, columns, [top != old_top, bottom != old_bottom]);
    (change, cursor.removed.reduce_sum())
}

/// Moves a window of three rows down a chunk, and keeps what has changed behind it.
struct Cursor<'a, S: Simd, C, A> {
    simd: S,
    circuit: &'a C,
    around: A,
    /// The chunk, between those to its west and east.
    level: [&'a Interleaved; 3],
    target: &'a mut Interleaved,
    columns: S::u64s,
    removed: S::u64s,
}

impl<'a, S: Simd, C: Circuit<S>, A: Around<'a>> Cursor<'_, S, C, A> {
    const LANES: usize = S::u64s::LEN;

    /// Computes all vectors, and returns a bit for each.
    #[inline(always)]
    fn whole(&mut self) -> u32 {
        let mut window = self.window_at(0);
        if const { matches!(C::SIZE, Size::Small) } {
            macro_rules! unroll {
                ($($word:literal)*) => { $(self.advance_eight(&mut window, $word);)* };
            }
            unroll!(0 8 16 24 32 40 48 56);
        } else {
            for turn in 0..SIDE / 8 {
                self.advance_eight(&mut window, 8 * turn);
            }
        }
        u32::MAX >> (32 - SIDE / Self::LANES)
    }

    /// Computes each run of stale vectors, and returns a bit for each vector that changed.
    #[inline(always)]
    fn runs(&mut self, stale: u32) -> u32 {
        let (mut stale, mut changed) = (u64::from(stale), 0);
        while stale != 0 {
            let mut bit = stale & stale.wrapping_neg();
            let mut word = stale.trailing_zeros() as usize * Self::LANES;
            let mut window = self.window_at(word % SIDE);
            while stale & bit != 0 {
                let difference = self.advance(&mut window, word & (SIDE - Self::LANES));
                changed |= if difference.simd_eq(0).all_true() { 0 } else { bit };
                (word, bit) = (word + Self::LANES, bit << 1);
            }
            stale &= bit.wrapping_neg();
        }
        changed as u32
    }

    /// The rows above those of the vector that starts at `word`, and its own.
    #[inline(always)]
    fn window_at(&self, word: usize) -> [Row<S>; 2] {
        let Self { simd, around, level: [west, middle, east], .. } = *self;
        let above = match word.checked_sub(Self::LANES) {
            Some(word) => self.read(word),
            None => Row::between(
                west.vector_above(simd, around.at(0)),
                middle.vector_above(simd, around.at(1)),
                east.vector_above(simd, around.at(2)),
            ),
        };
        [above, self.read(word)]
    }

    /// Writes the vectors that hold eight words.
    #[inline(always)]
    fn advance_eight(&mut self, window: &mut [Row<S>; 2], word: usize) {
        for index in 0..8 / Self::LANES {
            self.advance(window, word + index * Self::LANES);
        }
    }

    /// Writes the vector that starts at `word`, and moves the window on. Returns what changed.
    #[inline(always)]
    fn advance(&mut self, window: &mut [Row<S>; 2], word: usize) -> S::u64s {
        let Self { simd, around, level: [west, middle, east], .. } = *self;
        let [above, level] = *window;
        let below = match word + Self::LANES {
            SIDE.. => Row::between(
                west.vector_below(simd, around.at(6)),
                middle.vector_below(simd, around.at(7)),
                east.vector_below(simd, around.at(8)),
            ),
            word => self.read(word),
        };
        *window = [level, below];

        let old = if C::ONLY_REMOVES { level.cells } else { self.target.vector(simd, word) };
        let new = self.circuit.next([&above, &level, &below]);
        self.target.set_vector::<S>(word, new);
        self.columns |= new ^ old;
        if C::ONLY_REMOVES {
            self.removed += (new ^ old).count_ones();
        }
        new ^ old
    }

    #[inline(always)]
    fn read(&self, word: usize) -> Row<S> {
        let Self { simd, level: [west, middle, east], .. } = *self;
        Row::between(west.vector(simd, word), middle.vector(simd, word), east.vector(simd, word))
    }
}
