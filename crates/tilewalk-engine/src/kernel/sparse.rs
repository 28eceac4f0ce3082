//! The loop for large circuits, which spends more on each vector so as to compute fewer.
//!
//! Rows lie in plain order, so a vector is a few adjacent rows, and activity in one place makes few
//! vectors stale. It also tells exactly in which rows a change touches the sides.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use tilewalk_base::grid::chunk::SIDE;

use super::cursor::signed;
use super::{Around, Change, Circuit, Interleaved, Row};

/// Computes the vectors that have stale words.
#[inline(always)]
pub(super) fn step<'a, S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: impl Around<'a>,
    mut stale: u64,
    target: &mut Interleaved,
) -> Change {
    let (lanes, chunks) = (S::u64s::LEN, [around.beside(0), around.beside(1), around.beside(2)]);
    let (last, [west, middle, east]) = (SIDE - lanes, chunks);
    let (mut changed, mut at_west, mut at_east) = (0, 0, 0);
    while stale != 0 {
        let word = stale.trailing_zeros() as usize & last;
        stale &= u64::MAX << lanes << word;
        let above = match word {
            0 => Row::between(
                after(simd, around.above(0), west),
                after(simd, around.above(1), middle),
                after(simd, around.above(2), east),
            ),
            _ => read(simd, chunks, word - 1),
        };
        let below = match word == last {
            true => Row::between(
                before(simd, west, around.below(0)),
                before(simd, middle, around.below(1)),
                before(simd, east, around.below(2)),
            ),
            false => read(simd, chunks, word + 1),
        };
        let new = circuit.next([&above, &read(simd, chunks, word), &below]);
        let difference = new ^ target.vector(simd, word);
        target.set_vector::<S>(word, new);
        changed |= signed::<S>(difference).simd_ne(0).to_bitmask() << word;
        at_west |= signed::<S>(difference << 63).simd_lt(0).to_bitmask() << word;
        at_east |= signed::<S>(difference).simd_lt(0).to_bitmask() << word;
    }
    Change::exact(changed, [at_west, at_east])
}

#[inline(always)]
fn read<S: Simd>(simd: S, [west, middle, east]: [&Interleaved; 3], word: usize) -> Row<S> {
    Row::between(west.vector(simd, word), middle.vector(simd, word), east.vector(simd, word))
}

/// The row to the north, and then the first rows of a chunk.
#[inline(always)]
fn after<S: Simd>(simd: S, north: u64, Interleaved(chunk): &Interleaved) -> S::u64s {
    S::u64s::from_fn(simd, |lane| lane.checked_sub(1).map_or(north, |y| chunk.rows[y]))
}

/// The last rows of a chunk, and then the row to the south.
#[inline(always)]
fn before<S: Simd>(simd: S, Interleaved(chunk): &Interleaved, south: u64) -> S::u64s {
    let first = SIDE + 1 - S::u64s::LEN;
    S::u64s::from_fn(simd, |lane| chunk.rows.get(first + lane).copied().unwrap_or(south))
}
