//! A stretch of path, summed up by its displacement and six extremes.
//!
//! The distance of a hexagon is the largest of |q|, |r| and |q + r|, so the furthest point of a
//! path is a high or a low on one of these three axes. Stretches join without their steps.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x4, u32x4};
use tilewalk_base::geometry::Hex;
use tilewalk_base::grid::chunk::set_bits;

use crate::format::steps::{Block, Blocks, Digest};

/// Each array has a value per axis, taken from where the stretch starts.
#[derive(Clone, Copy, Default)]
pub(crate) struct WalkSummary {
    pub(super) steps: u64,
    end: [i64; 3],
    high: [i64; 3],
    low: [i64; 3],
}

impl WalkSummary {
    pub(crate) fn append(&mut self, next: &Self) {
        self.steps += next.steps;
        for axis in 0..3 {
            self.high[axis] = self.high[axis].max(self.end[axis] + next.high[axis]);
            self.low[axis] = self.low[axis].min(self.end[axis] + next.low[axis]);
            self.end[axis] += next.end[axis];
        }
    }

    pub(super) fn end(&self) -> Hex {
        Hex::new(self.end[0], self.end[1])
    }

    pub(super) fn furthest(&self) -> u64 {
        self.high.into_iter().chain(self.low).map(i64::unsigned_abs).fold(0, u64::max)
    }
}

impl Digest for WalkSummary {
    /// The extremes among the ends of the blocks come first. Only a block that has enough steps
    /// the right way to pass one of them is then looked at step by step. Those are few, even
    /// on a path that drifts outward all the way.
    #[inline(always)]
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self {
        let simd = blocks.simd;
        let mut tallies = vec![Tally::default(); blocks.len()];
        let mut unfilled = tallies.iter_mut();
        blocks.for_each(
            #[inline(always)]
            |block| {
                let Some(tally) = unfilled.next() else { return };
                // Spelled out, since a loop over the array is unrolled only under LTO.
                let [q, r, sum] = axes(block);
                tally.ups = [q.0.count_ones(), r.0.count_ones(), sum.0.count_ones(), 0];
                tally.downs = [q.1.count_ones(), r.1.count_ones(), sum.1.count_ones(), 0];
            },
        );

        let zero = i32x4::splat(simd, 0);
        let (mut end, mut high, mut low, mut rises) = (zero, zero, zero, zero);
        for tally in &tallies {
            let (ups, downs) = tally.load(simd);
            (rises, end) = (rises + ups, end + (ups - downs));
            (high, low) = (high.max(end), low.min(end));
        }

        let (mut at, mut index) = (zero, 0);
        loop {
            for tally in &tallies[index..] {
                let (ups, downs) = tally.load(simd);
                if (at + ups - high).max(low - (at - downs)).simd_gt(zero).any_true() {
                    break;
                }
                (at, index) = (at + (ups - downs), index + 1);
            }
            let Some(tally) = tallies.get(index) else { break };
            let ((ups, downs), axes) = (tally.load(simd), axes(&blocks.get(index)));
            let (mut peaks, mut dips) = ([0; 4], [0; 4]);
            for axis in set_bits((at + ups).simd_gt(high).to_bitmask()) {
                peaks[axis] = peak(axes[axis].0, axes[axis].1);
            }
            for axis in set_bits((at - downs).simd_lt(low).to_bitmask()) {
                dips[axis] = peak(axes[axis].1, axes[axis].0);
            }
            high = high.max(at + i32x4::load_array(simd, peaks));
            low = low.min(at - i32x4::load_array(simd, dips));
            (at, index) = (at + (ups - downs), index + 1);
        }

        let widen = |[q, r, sum, _]: [i32; 4]| [q, r, sum].map(i64::from);
        let [end, high, low, rises] = [end, high, low, rises].map(|lanes| widen(lanes.to_array()));
        // Each step moves along exactly two axes, and the falls are the rises less the end.
        let moves = 2 * rises.iter().sum::<i64>() - end.iter().sum::<i64>();
        Self { steps: moves.unsigned_abs() / 2, end, high, low }
    }
}

/// How many steps of a block go up and down each axis. The fourth lane stays 0.
#[derive(Clone, Copy, Default)]
struct Tally {
    ups: [u32; 4],
    downs: [u32; 4],
}

impl Tally {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> (i32x4<S>, i32x4<S>) {
        (
            u32x4::load_array_ref(simd, &self.ups).bitcast(),
            u32x4::load_array_ref(simd, &self.downs).bitcast(),
        )
    }
}

/// The steps that go up and those that go down, on the axes q, r and q + r.
#[inline(always)]
fn axes(&Block { components: [a, b, c], .. }: &Block) -> [(u64, u64); 3] {
    [(a & !b, b & !a), (b & !c, c & !b), (a & !c, c & !a)]
}

/// The greatest height that these steps reach.
#[inline(always)]
fn peak(ups: u64, downs: u64) -> i32 {
    let mut peak = 0;
    for (rises, pair) in (1..).zip(set_bits(ups)) {
        peak = peak.max(rises - (downs & ((1 << pair) - 1)).count_ones() as i32);
    }
    peak
}
