//! Counts the bits of many vectors by the method of Harley and Seal: a full adder turns each two
//! into one vector of carries, and only that is counted, which is the costly part.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::row::Sum;

pub(super) struct PairCounter<S: Simd> {
    first_of_pair: S::u64s,
    /// The bits that have not been carried yet.
    ones: S::u64s,
    /// The number of carries in each lane, and their union.
    carry_count: S::u64s,
    carries: S::u64s,
}

impl<S: Simd> PairCounter<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = S::u64s::splat(simd, 0);
        Self { first_of_pair: zero, ones: zero, carry_count: zero, carries: zero }
    }

    /// Adds vector number `index`, of an even number of them.
    #[inline(always)]
    pub(super) fn add(&mut self, index: usize, bits: S::u64s) {
        if index.is_multiple_of(2) {
            self.first_of_pair = bits;
        } else {
            let Sum { ones, twos } = Sum::<S>::of_three(self.first_of_pair, bits, self.ones);
            self.ones = ones;
            self.carry_count += twos.count_ones();
            self.carries |= twos;
        }
    }

    /// The number of bits in each lane, and the union of all the vectors.
    #[inline(always)]
    pub(super) fn finish(self) -> (S::u64s, S::u64s) {
        ((self.carry_count << 1) + self.ones.count_ones(), self.carries | self.ones)
    }
}
