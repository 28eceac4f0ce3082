//! A row of chunks that is peeled in place.
//!
//! A chunk's next round goes into a spare, with which it then trades memory. Its old cells last
//! until the chunk to its east has read them, and then make the next spare. So the kernel writes
//! to what it has just read, which is in the cache, and nothing is copied.

use std::mem::swap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};

use super::rim::{GROUP, Rim, stale_chunks};
use super::{RoundPlanes, Tally};
use crate::engine::kernel::{
    self, Change, Circuit, CircuitTask, Interleaved, Program, RowOrder, Surroundings,
};
use crate::grid::chunk::set_bits;

pub(super) struct Band<'a> {
    /// From west to east, where the grid has one.
    pub(super) chunks: Vec<Option<&'a mut Interleaved>>,
    /// One for each chunk, or none.
    pub(super) planes: Vec<RoundPlanes>,
    spares: [&'a mut Interleaved; 2],
    /// Before even and before odd rounds. Bands that touch are never more than a round apart.
    rims: [Rim; 2],
}

impl<'a> Band<'a> {
    pub(super) fn empty(
        width: usize,
        planes: Vec<RoundPlanes>,
        spares: &'a mut [Interleaved; 2],
    ) -> Self {
        let (chunks, rim) = ((0..width).map(|_| None).collect(), Rim::new(width));
        Self { chunks, planes, spares: spares.each_mut(), rims: [rim.clone(), rim] }
    }

    /// Readies chunks in plain order for round 1, and counts their cells.
    pub(super) fn start(&mut self, level: Level) -> u64 {
        dispatch!(level, simd => self.interleave(simd))
    }

    #[inline(always)]
    fn interleave<S: Simd>(&mut self, _: S) -> u64 {
        let (mut population, rim) = (0, &mut self.rims[1]);
        for (x, chunk) in self.chunks.iter_mut().enumerate() {
            if let Some(chunk) = chunk {
                population += chunk.0.population();
                **chunk = RowOrder::of::<S>().interleave(&chunk.0);
                rim.set(x, chunk, Change::ALL);
                rim.has_changed = true;
            }
        }
        population
    }

    /// Takes a round, between bands that have taken the one before, or this one.
    #[inline]
    pub(super) fn step(
        &mut self,
        [above, below]: [&Self; 2],
        round: u64,
        program: &Program,
        level: Level,
    ) -> Tally {
        let Self { chunks, planes, spares, rims: [even, odd] } = self;
        let parity = (round % 2) as usize;
        let (old_rim, new_rim) = if parity == 0 { (even, odd) } else { (odd, even) };
        let rims = [&above.rims[parity], old_rim, &below.rims[parity]];
        new_rim.forget_changes();
        if !rims.iter().any(|rim| rim.has_changed) {
            return Tally::default();
        }
        program.run(level, Step { round, chunks, planes, spares, rims, new_rim })
    }
}

struct Step<'a, 'b> {
    round: u64,
    chunks: &'a mut [Option<&'b mut Interleaved>],
    planes: &'a mut [RoundPlanes],
    spares: &'a mut [&'b mut Interleaved; 2],
    rims: [&'a Rim; 3],
    /// Of two rounds ago, which is still right for each chunk that the last round left alone.
    new_rim: &'a mut Rim,
}

impl CircuitTask for Step<'_, '_> {
    type Output = Tally;

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) -> Tally {
        assert!(C::ONLY_REMOVES, "a rule with births needs two generations");
        let Self { round, chunks, planes, spares: [spare, overwritten], rims, new_rim } = self;
        let width = chunks.len();
        let (north, south) = (&rims[0].bottom[..width + 2], &rims[2].top[..width + 2]);
        let (mut tally, mut all_removed) = (Tally::default(), S::u64s::splat(simd, 0));
        let mut last = None;
        for first in (0..width).step_by(GROUP) {
            for x in set_bits(stale_chunks(simd, rims, first)).map(|x| first + x) {
                let Some(Some(chunk)) = chunks.get(x) else { continue };
                let (left, previous) = (x.wrapping_sub(1), last.replace(x));
                let west =
                    if previous == Some(left) { &**overwritten } else { chunk_at(chunks, left) };
                let level = [west, chunk, chunk_at(chunks, x + 1)];
                let around =
                    Surroundings { level, above: &north[x..x + 3], below: &south[x..x + 3] };
                let (change, removed) = kernel::step_whole(simd, circuit, around, spare);

                new_rim.set(x, spare, change);
                tally.visits += 1;
                all_removed += removed;
                if let Some(planes) = planes.get_mut(x).filter(|_| !change.is_none()) {
                    tally.plane_bytes += planes.record(round, chunk, spare);
                }
                if let Some(chunk) = &mut chunks[x] {
                    swap(chunk, spare);
                    swap(spare, overwritten);
                }
            }
        }
        tally.removed = all_removed.reduce_sum();
        new_rim.has_changed = tally.removed > 0;
        tally
    }
}

#[inline(always)]
fn chunk_at<'a>(chunks: &'a [Option<&mut Interleaved>], x: usize) -> &'a Interleaved {
    chunks.get(x).and_then(Option::as_deref).unwrap_or(&Interleaved::EMPTY)
}
