//! The kernel's loop: moves a window of three rows down a chunk, and keeps what changes behind it.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use tilewalk_base::grid::chunk::SIDE;

use super::circuit::Size;
use super::pair_counter::PairCounter;
use super::{Around, Change, Circuit, Interleaved, Row};

pub(super) struct Cursor<'a, S: Simd, C, A> {
    simd: S,
    circuit: &'a C,
    around: A,
    /// The chunk, between those to its west and east.
    level: [&'a Interleaved; 3],
    target: &'a mut Interleaved,
    /// The columns that changed, in each lane.
    columns: S::u64s,
    /// The words that changed in the first and the last vector.
    outer_words: u64,
    /// The number of cells removed, in each lane.
    removed: S::u64s,
}

impl<'a, 'b: 'a, S: Simd, C: Circuit<S>, A: Around<'b>> Cursor<'a, S, C, A> {
    const LANES: usize = S::u64s::LEN;
    /// The first word of the last vector. `word & LAST` is the first word of any word's vector.
    const LAST: usize = SIDE - Self::LANES;

    #[inline(always)]
    pub(super) fn new(simd: S, circuit: &'a C, around: A, target: &'a mut Interleaved) -> Self {
        let (level, zero) =
            ([around.beside(0), around.beside(1), around.beside(2)], S::u64s::splat(simd, 0));
        Self { simd, circuit, around, level, target, columns: zero, outer_words: 0, removed: zero }
    }

    /// Computes all vectors. If any changes, so do all words, as far as it tells, except that it
    /// is exact about the top and the bottom row.
    #[inline(always)]
    pub(super) fn whole(mut self) -> (Change, S::u64s) {
        let (mut window, mut counter) = (self.window_at(0), PairCounter::new(self.simd));
        if const { matches!(C::SIZE, Size::Small) } {
            macro_rules! unroll {
                ($($word:literal)*) => { $(self.advance_eight(&mut window, &mut counter, $word);)* };
            }
            unroll!(0 8 16 24 32 40 48 56);
        } else {
            for turn in 0..SIDE / 8 {
                self.advance_eight(&mut window, &mut counter, 8 * turn);
            }
        }
        if C::ONLY_REMOVES {
            (self.removed, self.columns) = counter.finish();
        }
        let is_same = signed::<S>(self.columns).simd_eq(0).all_true();
        self.finish(if is_same { 0 } else { Change::INNER_WORDS | self.outer_words })
    }

    /// Computes each run of stale words, which are whole vectors.
    #[inline(always)]
    pub(super) fn runs(mut self, mut stale: u64) -> (Change, S::u64s) {
        // The last vector reads the chunks below, so a small circuit's loop is leaner without it.
        let loop_end = if const { matches!(C::SIZE, Size::Small) } { Self::LAST } else { SIDE };
        let (all_stale, mut same) = (stale, 0);
        while stale != 0 {
            let mut word = stale.trailing_zeros() as usize & Self::LAST;
            // The carry of this sum stops at the end of the run.
            let carried = stale.wrapping_add(1 << word);
            let end = carried.trailing_zeros() as usize;
            let mut window = self.window_at(word);
            while word < end.min(loop_end) {
                same |= self.advance_exactly(&mut window, word & Self::LAST);
                word += Self::LANES;
            }
            if end > loop_end {
                same |= self.advance_exactly(&mut window, Self::LAST);
            }
            stale &= carried;
        }
        self.finish(all_stale & !same)
    }

    #[inline(always)]
    fn finish(&self, words: u64) -> (Change, S::u64s) {
        let sides = [has_top_bit::<S>(self.columns << 63), has_top_bit::<S>(self.columns)];
        (Change::new(words, sides), self.removed)
    }

    /// The rows above those of the vector that starts at `word`, and its own.
    #[inline(always)]
    fn window_at(&self, word: usize) -> [Row<S>; 2] {
        let Self { simd, around, level: [west, middle, east], .. } = *self;
        let above = match word.checked_sub(Self::LANES) {
            Some(word) => self.read(word),
            None => Row::between(
                west.vector_above(simd, around.above(0)),
                middle.vector_above(simd, around.above(1)),
                east.vector_above(simd, around.above(2)),
            ),
        };
        [above, self.read(word)]
    }

    /// Writes the vectors that hold eight words.
    #[inline(always)]
    fn advance_eight(
        &mut self,
        window: &mut [Row<S>; 2],
        counter: &mut PairCounter<S>,
        word: usize,
    ) {
        for index in 0..8 / Self::LANES {
            let word = word + index * Self::LANES;
            let difference = self.advance(window, word);
            if C::ONLY_REMOVES {
                counter.add(word / Self::LANES, difference);
            } else {
                self.columns |= difference;
            }
            if word == 0 || word == Self::LAST {
                self.outer_words |= signed::<S>(difference).simd_ne(0).to_bitmask() << word;
            }
        }
    }

    /// Writes a vector, and returns the words of it that stay the same.
    #[inline(always)]
    fn advance_exactly(&mut self, window: &mut [Row<S>; 2], word: usize) -> u64 {
        let difference = self.advance(window, word);
        self.columns |= difference;
        if C::ONLY_REMOVES {
            self.removed += difference.count_ones();
        }
        signed::<S>(difference).simd_eq(0).to_bitmask() << word
    }

    /// Writes the vector that starts at `word`, and moves the window on. Returns what changed.
    #[inline(always)]
    fn advance(&mut self, window: &mut [Row<S>; 2], word: usize) -> S::u64s {
        let Self { simd, around, level: [west, middle, east], .. } = *self;
        let [above, level] = *window;
        let below = match word + Self::LANES {
            SIDE.. => Row::between(
                west.vector_below(simd, around.below(0)),
                middle.vector_below(simd, around.below(1)),
                east.vector_below(simd, around.below(2)),
            ),
            word => self.read(word & Self::LAST),
        };
        *window = [level, below];

        let old = if C::ONLY_REMOVES { level.cells } else { self.target.vector(simd, word) };
        let new = self.circuit.next([&above, &level, &below]);
        self.target.set_vector::<S>(word, new);
        new ^ old
    }

    #[inline(always)]
    fn read(&self, word: usize) -> Row<S> {
        let Self { simd, level: [west, middle, east], .. } = *self;
        Row::between(west.vector(simd, word), middle.vector(simd, word), east.vector(simd, word))
    }
}

#[inline(always)]
fn has_top_bit<S: Simd>(words: S::u64s) -> bool {
    signed::<S>(words).simd_lt(0).to_bitmask() != 0
}

/// WebAssembly compares only signed words as vectors.
#[inline(always)]
pub(super) fn signed<S: Simd>(words: S::u64s) -> S::i64s {
    S::i64s::from_bytes(words.to_bytes())
}
