//! Circuits: the logic that takes a vector of cells to its next generation, for counting rules.
//!
//! [`MuxTree`] and [`Threshold`] take their rule as data. The three rules that tilewalk is about
//! have circuits of their own, which stop adding as soon as the answer is known.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::count::{Count, PartialCount, select};
use super::row::Row;
use crate::rule::CountSets;

pub(crate) trait Circuit<S: Simd> {
    /// Whether no cell is ever born.
    const ONLY_REMOVES: bool = false;

    const SIZE: Size = Size::Medium;

    /// The next generation of the middle one of three rows.
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s;
}

/// How much code a circuit is, which decides how the kernel loops over a busy chunk.
pub(crate) enum Size {
    /// Worth repeating for each vector, in straight-line code.
    Small,
    Medium,
    /// So costly that no vector is computed that need not be.
    Large,
}

/// `B3/S23`: a cell lives if the count, with the cell itself as a last bit of one, is 3.
pub(super) struct Life;

impl<S: Simd> Circuit<S> for Life {
    const SIZE: Size = Size::Small;

    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        let PartialCount { ones, twos: [a, b, c, d] } = PartialCount::of::<8>(rows);
        // An odd number, and not in both halves: exactly one.
        let one_two = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
        one_two & (ones | rows[1].cells)
    }
}

/// `B2/S12H`: a cell lives with two neighbors, or with one if it is occupied.
pub(super) struct HexFloor;

impl<S: Simd> Circuit<S> for HexFloor {
    const SIZE: Size = Size::Small;

    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        let [above, level, below] = rows;
        let (upper_odd, upper_mixed) = odd_and_mixed::<S>(above.west, above.cells, level.west);
        let (lower_odd, lower_mixed) = odd_and_mixed::<S>(below.east, below.cells, level.east);
        // The shortest circuit that a search found. It is right for all 16 pairs of counts.
        let upper_mixed_lower_even = upper_mixed & !lower_odd;
        let excess = (upper_mixed ^ upper_odd) & !upper_mixed_lower_even;
        let one_or_two = upper_mixed_lower_even ^ lower_mixed & !excess;
        one_or_two & !((upper_odd ^ lower_odd) & !level.cells)
    }
}

/// Whether an odd number of three cells is occupied, and whether one or two are. That tells their
/// count as a full adder does, with one instruction less.
#[inline(always)]
fn odd_and_mixed<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> (S::u64s, S::u64s) {
    (a ^ b ^ c, (a ^ b) | (b ^ c))
}

/// `B/S45678`: a cell stays if at least two of the four twos are set.
pub(super) struct Warehouse;

impl<S: Simd> Circuit<S> for Warehouse {
    const SIZE: Size = Size::Small;
    const ONLY_REMOVES: bool = true;

    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        let [a, b, c, d] = PartialCount::of::<8>(rows).twos;
        rows[1].cells & (a & b | c & d | (a | b) & (c | d))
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
}

impl<S: Simd, const NEIGHBORS: usize, const WHOLE: bool> Circuit<S>
    for MuxTree<S, NEIGHBORS, WHOLE>
{
    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        let (cells, count) = (rows[1].cells, Count::of::<NEIGHBORS>(rows));
        let few = self.branch(0, cells, &count);
        if !WHOLE {
            return few & !count.four_or_more;
        }
        let many = pick::<S>(self.branch(4, cells, &count), count.eight, self.leaf(8, cells));
        pick::<S>(few, count.four_or_more, many)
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
