//! A sum of steps in one word, so that following a line costs a subtraction and a multiplication.

use std::ops::{Add, Sub};

use tilewalk_base::geometry::Hex;

use crate::format::steps::Block;

/// Some steps of one segment, as the counts of their three components, side by side in a word.
#[derive(Clone, Copy, Default)]
pub(crate) struct StepSum(u64);

impl StepSum {
    const BITS: u32 = 21;
    /// The most steps that a sum can hold.
    pub(super) const MAX_COUNT: u64 = (1 << Self::BITS) - 1;

    /// Adds up the steps in these masks of a block's components.
    #[inline(always)]
    pub(super) fn of([a, b, c]: [u64; 3]) -> Self {
        let count = |component: u64| u64::from(component.count_ones());
        Self(count(a) + (count(b) << Self::BITS) + (count(c) << (2 * Self::BITS)))
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Where the steps lead, if there are any.
    #[inline(always)]
    pub(crate) fn displacement(self) -> Option<Hex> {
        let count = |component: u32| (self.0 >> (component * Self::BITS) & Self::MAX_COUNT) as i64;
        (!self.is_empty()).then(|| Block::displacement([count(0), count(1), count(2)]))
    }

    /// Where the steps lead, as an index into `side` rows of `side` tiles around the origin, if they
    /// are too few to leave those. `side` is a power of two, at most 64.
    ///
    /// That is `a + (side - 1) * b - side * c` from the middle. One multiplication brings each
    /// count, times its weight, to the top of the word, where the three add up.
    #[inline(always)]
    pub(crate) fn index_in(self, side: u64) -> Option<usize> {
        let short = (side / 2 - 1) * (1 + (1 << Self::BITS) + (1 << (2 * Self::BITS)));
        if self.0 & !short != 0 {
            return None;
        }
        let top = u64::BITS - 2 * side.ilog2();
        let weights =
            (1 << top) + ((side - 1) << (top - Self::BITS)) - (side << (top - 2 * Self::BITS));
        // The half keeps the products that land lower down from borrowing.
        let origin = (((side + 1) * side / 2) << top) + (1 << (top - 1));
        Some((self.0.wrapping_mul(weights).wrapping_add(origin) >> top) as usize)
    }
}

impl Add for StepSum {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for StepSum {
    type Output = Self;

    /// The steps that are left without `other`, which must be among them.
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_of_every_short_sum_is_that_of_its_tile() {
        for (a, b, c) in (0..34 * 34 * 34).map(|n| (n % 34, n / 34 % 34, n / 34 / 34)) {
            let sum = StepSum(a + (b << StepSum::BITS) + (c << (2 * StepSum::BITS)));
            let Hex { q, r } = sum.displacement().unwrap_or_default();
            let index = (a.max(b).max(c) < 32).then(|| ((r + 32) * 64 + q + 32) as usize);
            assert_eq!(sum.index_in(64), index, "{a}, {b}, {c}");
        }
    }
}
