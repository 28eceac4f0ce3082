//! A row of chunks that is peeled in place.
//!
//! A chunk's next round goes into a spare, with which it then trades memory. Its old cells last
//! until the chunk to its east has read them, and then make the next spare. So the kernel writes
//! to what it has just read, which is in the cache, and nothing is copied.

use std::mem::swap;
use std::ops::AddAssign;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};
use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::set_bits;
use tilewalk_base::runtime::Runtime;

use super::RoundPlanes;
use super::outline::{GROUP, Outline, stale_chunks};
use crate::kernel::{
    self, Change, Circuit, CircuitTask, Interleaved, Program, RowOrder, Surroundings,
};

pub(super) struct Band<'a> {
    /// From west to east, where the grid has one.
    pub(super) chunks: Vec<Option<&'a mut Interleaved>>,
    /// One for each chunk, or none.
    pub(super) planes: Vec<RoundPlanes>,
    spares: [&'a mut Interleaved; 2],
    /// Before even and before odd rounds. Bands that touch are never more than a round apart.
    outlines: [Outline; 2],
}

/// What a round did, to all chunks or to some.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) visits: usize,
    pub(super) removed: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.visits += other.visits;
        self.removed += other.removed;
    }
}

impl<'a> Band<'a> {
    pub(super) fn empty(
        width: usize,
        planes: Vec<RoundPlanes>,
        spares: &'a mut [Interleaved; 2],
    ) -> Self {
        let (chunks, outline) = ((0..width).map(|_| None).collect(), Outline::new(width));
        Self { chunks, planes, spares: spares.each_mut(), outlines: [outline.clone(), outline] }
    }

    /// Readies chunks in plain order for round 1, and counts their cells.
    pub(super) fn start(&mut self, level: Level) -> u64 {
        dispatch!(level, simd => self.interleave(simd))
    }

    #[inline(always)]
    fn interleave<S: Simd>(&mut self, _: S) -> u64 {
        let (mut population, outline) = (0, &mut self.outlines[1]);
        for (x, chunk) in self.chunks.iter_mut().enumerate() {
            if let Some(chunk) = chunk {
                population += chunk.0.population();
                **chunk = RowOrder::of::<S>().interleave(&chunk.0);
                outline.set(x, chunk, Change::ALL);
                outline.has_changed = true;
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
        runtime: &Runtime,
    ) -> Result<Tally> {
        let Self { chunks, planes, spares, outlines: [even, odd] } = self;
        let parity = (round % 2) as usize;
        let (old_outline, new_outline) = if parity == 0 { (even, odd) } else { (odd, even) };
        let outlines = [&above.outlines[parity], old_outline, &below.outlines[parity]];
        new_outline.forget_changes();
        if !outlines.iter().any(|outline| outline.has_changed) {
            return Ok(Tally::default());
        }
        let step = Step { round, chunks, planes, spares, outlines, new_outline, runtime };
        program.run(runtime.level, step)
    }
}

struct Step<'a, 'b> {
    round: u64,
    chunks: &'a mut [Option<&'b mut Interleaved>],
    planes: &'a mut [RoundPlanes],
    spares: &'a mut [&'b mut Interleaved; 2],
    outlines: [&'a Outline; 3],
    /// Of two rounds ago, which is still right for each chunk that the last round left alone.
    new_outline: &'a mut Outline,
    runtime: &'a Runtime,
}

impl CircuitTask for Step<'_, '_> {
    type Output = Result<Tally>;

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) -> Result<Tally> {
        // Known when compiling, so the other circuits cost no code.
        if const { !C::ONLY_REMOVES } {
            unreachable!("a rule with births needs two generations");
        }
        let Self { round, chunks, planes, spares, outlines, new_outline, runtime } = self;
        let [spare, overwritten] = spares;
        let width = chunks.len();
        let (north, south) = (&outlines[0].bottom[..width + 2], &outlines[2].top[..width + 2]);
        let (mut tally, mut all_removed) = (Tally::default(), S::u64s::splat(simd, 0));
        let mut last = None;
        for first in (0..width).step_by(GROUP) {
            for x in set_bits(stale_chunks(simd, outlines, first)).map(|x| first + x) {
                let Some(Some(chunk)) = chunks.get(x) else { continue };
                let (left, previous) = (x.wrapping_sub(1), last.replace(x));
                let west =
                    if previous == Some(left) { &**overwritten } else { chunk_at(chunks, left) };
                let beside = [west, chunk, chunk_at(chunks, x + 1)];
                let around =
                    Surroundings { beside, above: &north[x..x + 3], below: &south[x..x + 3] };
                let (change, removed) = kernel::step_whole(simd, circuit, around, spare);

                new_outline.set(x, spare, change);
                tally.visits += 1;
                all_removed += removed;
                if let Some(planes) = planes.get_mut(x).filter(|_| !change.is_none()) {
                    planes.record(round, chunk, spare, runtime)?;
                }
                if let Some(chunk) = &mut chunks[x] {
                    swap(chunk, spare);
                    swap(spare, overwritten);
                }
            }
        }
        tally.removed = all_removed.reduce_sum();
        new_outline.has_changed = tally.removed > 0;
        Ok(tally)
    }
}

#[inline(always)]
fn chunk_at<'a>(chunks: &'a [Option<&mut Interleaved>], x: usize) -> &'a Interleaved {
    chunks.get(x).and_then(Option::as_deref).unwrap_or(&Interleaved::EMPTY)
}
