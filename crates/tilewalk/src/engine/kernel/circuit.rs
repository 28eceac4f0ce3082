//! Applies a rule to bit-sliced counts.
//!
//! The rule is data, not code. [`Tree`] can run any rule; half of it is enough for rules such as
//! Life, and peeling needs only a comparison.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::count::{Count, select};
use crate::rule::CountSets;

pub(crate) trait RuleCircuit<S: Simd> {
    fn new(simd: S, table: CountSets) -> Self;

    /// The next generation of `cells`.
    fn next(&self, cells: S::u64s, count: &Count<S>) -> S::u64s;
}

/// The cheapest circuit that can run a rule.
pub(crate) enum Kind {
    Threshold,
    HalfTree,
    Tree,
}

impl Kind {
    pub(crate) fn of(CountSets { birth, survival }: CountSets, neighbors: usize) -> Self {
        let least = survival & survival.wrapping_neg();
        if birth == 0 && survival + least == 2 << neighbors && (2..1 << 8).contains(&least) {
            Self::Threshold
        } else if birth | survival < 1 << 4 {
            Self::HalfTree
        } else {
            Self::Tree
        }
    }
}

/// All ones or all zeros, as a bit of `number` is set or not.
#[inline(always)]
fn spread<S: Simd>(simd: S, number: u16, bit: usize) -> S::u64s {
    S::u64s::splat(simd, u64::from(number >> bit & 1).wrapping_neg())
}

/// A tree that picks the rule's answer, a bit of the count at a time. Unless it is `WHOLE`, every
/// cell with four neighbors or more ends up empty.
///
/// Each node holds its first branch and the *difference* to its second, so that picking is
/// `first ^ bit & difference`: two instructions, or one with AVX-512.
pub(crate) struct Tree<S: Simd, const WHOLE: bool> {
    /// For each count: the leaf for an empty cell, and the difference for an occupied one.
    leaves: [[S::u64s; 2]; 9],
}

/// Turns answers into differences, at each level of the tree. An eight counts as a four otherwise.
fn differences(mut answers: u16) -> u16 {
    answers ^= (answers & 0b1_0000) << 4;
    answers ^= (answers & 0b0101_0101) << 1;
    answers ^= (answers & 0b0011_0011) << 2;
    answers ^ (answers & 0b0000_1111) << 4
}

#[inline(always)]
fn pick<S: Simd>(first: S::u64s, bit: S::u64s, difference: S::u64s) -> S::u64s {
    first ^ bit & difference
}

impl<S: Simd, const WHOLE: bool> Tree<S, WHOLE> {
    #[inline(always)]
    fn leaf(&self, number: usize, cells: S::u64s) -> S::u64s {
        pick::<S>(self.leaves[number][0], cells, self.leaves[number][1])
    }

    /// The branch for the counts from `base` to `base + 3`.
    #[inline(always)]
    fn branch(&self, base: usize, cells: S::u64s, count: &Count<S>) -> S::u64s {
        let low = pick::<S>(self.leaf(base, cells), count.ones, self.leaf(base + 1, cells));
        let high = pick::<S>(self.leaf(base + 2, cells), count.ones, self.leaf(base + 3, cells));
        pick::<S>(low, count.twos, high)
    }
}

impl<S: Simd, const WHOLE: bool> RuleCircuit<S> for Tree<S, WHOLE> {
    #[inline(always)]
    fn new(simd: S, CountSets { birth, survival }: CountSets) -> Self {
        let (empty, occupied) = (differences(birth), differences(birth ^ survival));
        let mut leaves = [[S::u64s::splat(simd, 0); 2]; 9];
        for (number, leaf) in leaves.iter_mut().enumerate() {
            *leaf = [spread(simd, empty, number), spread(simd, occupied, number)];
        }
        Self { leaves }
    }

    #[inline(always)]
    fn next(&self, cells: S::u64s, count: &Count<S>) -> S::u64s {
        let few = self.branch(0, cells, count);
        if !WHOLE {
            return few & !count.four_or_more;
        }
        let many = pick::<S>(self.branch(4, cells, count), count.eight, self.leaf(8, cells));
        pick::<S>(few, count.four_or_more, many)
    }
}

/// No cell is born, and one stays if it has at least k neighbors, for a k from 1 to 7.
pub(crate) struct Threshold<S: Simd> {
    /// The bits of 8 - k. Adding that to a count overflows three bits if the count reaches k.
    shortfall: [S::u64s; 3],
}

impl<S: Simd> RuleCircuit<S> for Threshold<S> {
    #[inline(always)]
    fn new(simd: S, table: CountSets) -> Self {
        let number = 8 - table.survival.trailing_zeros() as u16;
        Self {
            shortfall: [spread(simd, number, 0), spread(simd, number, 1), spread(simd, number, 2)],
        }
    }

    #[inline(always)]
    fn next(&self, cells: S::u64s, count: &Count<S>) -> S::u64s {
        let [ones, twos, fours] = self.shortfall;
        let carry = count.ones & ones;
        let carry = select::<S>(count.twos ^ twos, carry, twos);
        let carry = select::<S>(count.four_or_more ^ fours, carry, fours);
        cells & (carry | count.eight)
    }
}
