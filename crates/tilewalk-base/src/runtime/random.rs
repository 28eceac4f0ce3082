//! Seeded random numbers that are the same on every platform and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// xoshiro256++, seeded through SplitMix64. The ways to draw from it are our own, since a
/// library's may change between its versions.
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A seed gives the same numbers in every release and on every machine.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of the many streams of a seed. Each key is mixed into the first number of the stream
    /// so far to seed the next, so that nearby seeds and keys share nothing.
    pub fn stream(seed: u64, keys: &[u64]) -> Self {
        keys.iter().fold(Self::new(seed), |mut random, key| Self::new(random.0.next_u64() ^ key))
    }

    /// Puts the items in a random order, by Fisher and Yates's method.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// A number below `bound`. The bias is less than `bound` in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        const SCALE: u64 = 1 << f64::MANTISSA_DIGITS;
        (self.below(SCALE) as f64) < probability * SCALE as f64
    }
}
