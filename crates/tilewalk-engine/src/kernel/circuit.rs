//! Circuits: the logic that takes a vector of cells to its next generation, for counting rules.
//!
//! [`MuxTree`] and [`Threshold`] take their rule as data. The three rules that tilewalk is about
//! have circuits of their own, the shortest that a search found. Some of their terms speak of two
//! adjacent rows, and the compiler computes those once for the two vectors that need them. They are
//! shown right by a test of all 512 neighborhoods, not by reasoning.

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use tilewalk_base::rule::CountSets;

use super::count::{Count, select};
use super::row::Row;
use crate::IS_COMPACT;

pub(crate) trait Circuit<S: Simd> {
    /// Whether no cell is ever born.
    const ONLY_REMOVES: bool = false;

    const SIZE: Size = Size::Medium;

    /// Whether it is worth compiling again for chunks that are alone, and for untracked ones.
    const HAS_SHORTCUTS: bool = match Self::SIZE {
        Size::Small => !Self::ONLY_REMOVES,
        Size::Medium => !Self::ONLY_REMOVES && !IS_COMPACT,
        Size::Large => false,
    };

    /// The next generation of the middle one of three rows.
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s;
}

/// How much code a circuit is, which decides how the kernel loops over a busy chunk.
pub(crate) enum Size {
    /// Worth repeating for each vector, in straight-line code.
    Small,
    Medium,
    /// So costly that no vector is computed that need not be, for which rows lie in plain order.
    Large,
}

/// `B3/S23`, in 17 instructions with the sums of a row.
pub(super) struct Life;

impl<S: Simd> Circuit<S> for Life {
    const SIZE: Size = Size::Small;

    #[inline(always)]
    fn next(&self, [above, level, below]: [&Row<S>; 3]) -> S::u64s {
        let (upper, middle, lower) = (above.across, level.across, below.across);
        let odd = upper.ones ^ middle.ones ^ lower.ones;
        let mixed = (upper.ones ^ middle.ones) | (middle.ones ^ lower.ones);
        let misses = upper.twos ^ middle.twos ^ lower.twos ^ mixed;
        let too_many = upper.twos & lower.twos | level.beside.twos & !mixed;
        (odd | level.cells) & !misses & !too_many
    }
}

/// `B2/S12H`, in 14 instructions.
pub(super) struct HexFloor;

impl<S: Simd> Circuit<S> for HexFloor {
    const SIZE: Size = Size::Small;

    #[inline(always)]
    fn next(&self, [above, level, below]: [&Row<S>; 3]) -> S::u64s {
        // The four neighbors that take a shift make two pairs, an upper and a lower one.
        let (upper_any, lower_any) = (above.west | level.east, level.west | below.east);
        let has_full_pair = above.west & level.east | level.west & below.east;
        let parity = lower_any ^ above.cells ^ upper_any;
        let fits = (parity | upper_any ^ below.cells) ^ lower_any & above.cells;
        let misses = (parity ^ has_full_pair ^ below.cells) & !(level.cells & !has_full_pair);
        fits & !misses
    }
}

/// `B/S45678`, in 15 instructions with the sums of a row.
pub(super) struct Warehouse;

impl<S: Simd> Circuit<S> for Warehouse {
    const SIZE: Size = Size::Small;
    const ONLY_REMOVES: bool = true;

    #[inline(always)]
    fn next(&self, [above, level, below]: [&Row<S>; 3]) -> S::u64s {
        let (upper, middle, lower) = (above.across.ones, level.across.ones, below.across.ones);
        let lower_stands_out = (middle ^ lower) & !(upper ^ middle);
        let parity = lower_stands_out ^ above.mixed;
        let (upper_twos, lower_twos) = (upper ^ above.mixed, lower ^ below.mixed);
        let borrow = (upper_twos ^ level.mixed) & !parity;
        level.cells & (lower_twos & !borrow | borrow ^ level.mixed ^ parity)
    }
}

/// A tree of multiplexers that picks any rule's answer, a bit of the count at a time. Unless it is
/// `WHOLE`, every cell with four neighbors or more ends up empty.
///
/// Each node holds its first branch and the XOR of both (a Davio expansion), so that picking is
/// `first ^ bit & difference`: two instructions, or one with AVX-512.
pub(super) struct MuxTree<S: Simd, const NEIGHBORS: usize, const WHOLE: bool> {
    /// For each count: the leaf for an empty cell, and the difference for an occupied one.
    leaves: [[S::u64s; 2]; 9],
}

/// The Möbius transform, which turns a truth table over the bits of a count into the coefficients
/// of its XOR of ANDs (its algebraic normal form). An eight is a four with one more bit set.
fn mobius_transform(mut answers: u16) -> u16 {
    answers ^= (answers & 0b1_0000) << 4;
    answers ^= (answers & 0b0101_0101) << 1;
    answers ^= (answers & 0b0011_0011) << 2;
    answers ^ (answers & 0b0000_1111) << 4
}

/// All ones or all zeros, as a bit of `number` is set or not.
#[inline(always)]
fn broadcast_bit<S: Simd>(simd: S, number: u16, bit: usize) -> S::u64s {
    S::u64s::splat(simd, u64::from(number >> bit & 1).wrapping_neg())
}

#[inline(always)]
fn pick<S: Simd>(first: S::u64s, bit: S::u64s, difference: S::u64s) -> S::u64s {
    first ^ bit & difference
}

impl<S: Simd, const NEIGHBORS: usize, const WHOLE: bool> MuxTree<S, NEIGHBORS, WHOLE> {
    #[inline(always)]
    pub(super) fn new(simd: S, CountSets { birth, survival }: CountSets) -> Self {
        let (empty, occupied) = (mobius_transform(birth), mobius_transform(birth ^ survival));
        let mut leaves = [[S::u64s::splat(simd, 0); 2]; 9];
        for (count, leaf) in leaves.iter_mut().enumerate() {
            *leaf = [broadcast_bit(simd, empty, count), broadcast_bit(simd, occupied, count)];
        }
        Self { leaves }
    }

    #[inline(always)]
    fn leaf(&self, count: usize, cells: S::u64s) -> S::u64s {
        pick::<S>(self.leaves[count][0], cells, self.leaves[count][1])
    }

    /// The branch for the counts from `base` to `base + 3`.
    #[inline(always)]
    fn branch(&self, base: usize, cells: S::u64s, count: &Count<S>) -> S::u64s {
        let low = pick::<S>(self.leaf(base, cells), count.ones, self.leaf(base + 1, cells));
        let high = pick::<S>(self.leaf(base + 2, cells), count.ones, self.leaf(base + 3, cells));
        pick::<S>(low, count.twos, high)
    }

    /// The next state of cells with these counts, by the whole tree or by its lower half.
    #[inline(always)]
    pub(super) fn answer(&self, cells: S::u64s, count: &Count<S>, is_whole: bool) -> S::u64s {
        let few = self.branch(0, cells, count);
        if !is_whole {
            return few & !count.four_or_more;
        }
        let many = pick::<S>(self.branch(4, cells, count), count.eight, self.leaf(8, cells));
        pick::<S>(few, count.four_or_more, many)
    }
}

impl<S: Simd, const NEIGHBORS: usize, const WHOLE: bool> Circuit<S>
    for MuxTree<S, NEIGHBORS, WHOLE>
{
    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        self.answer(rows[1].cells, &Count::of::<NEIGHBORS>(rows), WHOLE)
    }
}

/// No cell is born, and one stays if it has at least k neighbors, for a k from 1 to 8.
pub(super) struct Threshold<S: Simd, const NEIGHBORS: usize> {
    /// The bits of 8 - k. Adding that to a count overflows three bits if the count reaches k.
    shortfall: [S::u64s; 3],
}

impl<S: Simd, const NEIGHBORS: usize> Threshold<S, NEIGHBORS> {
    #[inline(always)]
    pub(super) fn new(simd: S, min_neighbors: u32) -> Self {
        let number = 8 - min_neighbors as u16;
        let ones = broadcast_bit(simd, number, 0);
        Self { shortfall: [ones, broadcast_bit(simd, number, 1), broadcast_bit(simd, number, 2)] }
    }
}

impl<S: Simd, const NEIGHBORS: usize> Circuit<S> for Threshold<S, NEIGHBORS> {
    const ONLY_REMOVES: bool = true;

    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        let ([ones, twos, fours], count) = (self.shortfall, Count::of::<NEIGHBORS>(rows));
        let carry = count.ones & ones;
        let carry = select::<S>(count.twos ^ twos, carry, twos);
        let carry = select::<S>(count.four_or_more ^ fours, carry, fours);
        rows[1].cells & (carry | count.eight)
    }
}
