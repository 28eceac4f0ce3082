//! Several rounds of a large peel in one pass over memory: a *wavefront*, or temporal blocking.
//!
//! A band of chunks can take a round as soon as the band below it has taken the one before. So
//! each band takes all the rounds of a pass while it is in the cache, in the same two layers.
//!
//! Threads take a slab of bands each, and narrow it by a band a round so that they never meet.
//! The seams between the slabs are then filled in the same way.
//!
//! ```text
//! round 3   a a a . . . . . . b b b      a, b  two slabs
//! round 2   a a a a . . . . b b b b      .     their seam
//! round 1   a a a a a . . b b b b b
//!           bands ->
//! ```

use std::ops::Range;

use fearless_simd::dispatch;

use super::board::Board;
use super::node::Slot;
use super::pass::{Pass, Span, StepParams, StepReport, Wanted};
use super::peeling::{PeelLog, RoundPlanes};
use super::sweep::SHARES_PER_THREAD;
use super::{Automaton, State};
use crate::geometry::Topology;

/// The rounds of a pass. More save memory traffic, but leave room for fewer slabs.
const FEWEST_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 16;

/// A wavefront looks at every chunk, which pays while one in so many still changes.
const BUSY_SHARE: usize = 8;

/// The bands that one thread steps: all of `bands` but for a margin that each round moves.
#[derive(Clone)]
struct Trapezoid {
    /// The bands that it reads.
    bands: Range<usize>,
    /// The bands that it steps in each round.
    stepped: Vec<Range<usize>>,
}

impl Automaton {
    /// Whether the chunks are many, busy, all awake, and stored band after band.
    pub(super) fn suits_wavefront(&self) -> bool {
        let Board { awake, keys, .. } = &self.board;
        awake.len() >= 4 * self.runtime.work_sizes.task
            && awake.len() == keys.len()
            && (self.state == State::Edited || self.report.changed * BUSY_SHARE > awake.len())
            && self.programs[0].only_removes()
            && self.rule.topology == Topology::NONE
            && keys.is_sorted_by_key(|key| key.y)
    }

    /// Runs a pass of at most `limit` rounds.
    pub(super) fn run_wavefront(&mut self, limit: u64, log: &mut PeelLog) {
        let mut starts = vec![0];
        for band in self.board.keys.chunk_by(|a, b| a.y == b.y) {
            starts.push(starts[starts.len() - 1] + band.len() as Slot);
        }
        let (bands, threads) = (starts.len() - 1, self.runtime.threads.count());
        let fitting = (bands / (2 * threads)).saturating_sub(1).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        let rounds = limit.min(fitting as u64) as usize;
        let (slabs, seams) = divide(bands, rounds, threads);
        let mut reports = vec![StepReport::default(); rounds];
        for trapezoids in [slabs, seams] {
            for (parts, bytes) in self.run_trapezoids(trapezoids, &starts, log) {
                reports.iter_mut().zip(parts).for_each(|(report, part)| report.add(part));
                log.plane_bytes += bytes;
            }
        }
        for report in reports {
            std::mem::swap(&mut self.board.now, &mut self.board.before);
            let removed = report.growth.unsigned_abs();
            log.removals.push(removed);
            self.populations = [self.population() - removed, self.population()];
            (self.generation, self.state, self.report) =
                (self.generation + 1, State::Running, report);
        }
    }

    /// Gives for each trapezoid a report of each round, and the bytes that its planes grew by.
    fn run_trapezoids(
        &mut self,
        trapezoids: Vec<Trapezoid>,
        starts: &[Slot],
        log: &mut PeelLog,
    ) -> Vec<(Vec<StepReport>, u64)> {
        let Board { now, before, nodes, borders, .. } = &mut self.board;
        let (mut layers, mut planes) = ([Span::of(now), Span::of(before)], &mut log.planes[..]);
        let mut taken = 0;
        let shares = trapezoids.into_iter().map(|trapezoid| {
            let (start, end) = (starts[trapezoid.bands.start], starts[trapezoid.bands.end]);
            let layers = layers.each_mut().map(|layer| layer.split_off(end));
            let planes = planes.split_off_mut(..(end - taken) as usize).unwrap_or_default();
            let skipped = (start - std::mem::replace(&mut taken, end)) as usize;
            (trapezoid, layers, planes.get_mut(skipped..).unwrap_or_default())
        });
        let (runtime, done) = (&self.runtime, log.removals.len() as u64);
        let passes: Vec<_> = (0..MOST_ROUNDS as u64)
            .map(|round| {
                let params =
                    StepParams::new(&self.programs[0], done + round, Wanted::Growth, runtime);
                Pass { nodes, borders, params }
            })
            .collect();
        runtime.threads.map(shares.collect(), |(trapezoid, layers, planes)| {
            trapezoid.run(&passes, starts, layers, (planes, done))
        })
    }
}

/// The slabs for so many threads, and the seams between them.
fn divide(bands: usize, rounds: usize, threads: usize) -> (Vec<Trapezoid>, Vec<Trapezoid>) {
    // A slab must be tall enough that its two seams do not meet.
    let room = bands / (2 * rounds + 2);
    let shares =
        if room < threads { room } else { threads * SHARES_PER_THREAD.min(room / threads) };
    // The two outer slabs make one share, so that there is a seam for each thread too.
    let count = if shares > 1 && threads > 1 { shares + 1 } else { 1 };
    let cut = |slab: usize| match slab {
        0 => 0,
        _ if slab == count => bands,
        _ => bands * (2 * slab - 1) / (2 * shares),
    };
    let margins = || 1..=rounds;
    let slabs = (0..count).map(|slab| {
        let (top, bottom) = (cut(slab), cut(slab + 1));
        let (narrows_top, narrows_bottom) = (usize::from(top > 0), usize::from(bottom < bands));
        let stepped = margins().map(|by| top + by * narrows_top..bottom - by * narrows_bottom);
        Trapezoid { bands: top..bottom, stepped: stepped.collect() }
    });
    let seams = (1..count).map(cut).map(|seam| Trapezoid {
        bands: seam - rounds - 1..seam + rounds + 1,
        stepped: margins().map(|by| seam - by..seam + by).collect(),
    });
    (slabs.collect(), seams.collect())
}

impl Trapezoid {
    /// `planes` start at its first band, and `done` rounds came before.
    fn run(
        &self,
        passes: &[Pass],
        starts: &[Slot],
        [mut even, mut odd]: [Span; 2],
        (planes, done): (&mut [RoundPlanes], u64),
    ) -> (Vec<StepReport>, u64) {
        let first = starts[self.bands.start];
        let slots: Vec<Slot> = (first..starts[self.bands.end]).collect();
        let (mut reports, mut bytes) = (vec![StepReport::default(); self.stepped.len()], 0);
        for front in self.bands.start..self.bands.end + self.stepped.len() {
            for (round, stepped) in self.stepped.iter().enumerate() {
                let band = front.wrapping_sub(round);
                if !stepped.contains(&band) {
                    continue;
                }
                let indices = (starts[band] - first) as usize..(starts[band + 1] - first) as usize;
                let (old, new) = if round % 2 == 0 { (&even, &mut odd) } else { (&odd, &mut even) };
                passes[round].run(&slots[indices.clone()], old, new, &mut reports[round]);
                let planes = planes.get_mut(indices.clone()).unwrap_or_default();
                dispatch!(passes[round].params.runtime.level, _ => {
                    for (planes, &slot) in planes.iter_mut().zip(&slots[indices]) {
                        if new.has_changed(slot) {
                            bytes += planes.record(done + round as u64 + 1, old.chunk(slot), new.chunk(slot));
                        }
                    }
                });
            }
        }
        (reports, bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slabs_and_seams_step_each_band_once_a_round_and_read_only_their_own() {
        for (bands, rounds, threads) in
            (0..300 * 3 * 5).map(|n| (n / 15 + 1, n % 3 * 7 + 1, n % 5 + 1))
        {
            let (slabs, seams) = divide(bands, rounds, threads);
            for phase in [&slabs, &seams] {
                assert!(phase.windows(2).all(|pair| pair[0].bands.end <= pair[1].bands.start));
            }
            for round in 0..rounds {
                let mut stepped = Vec::new();
                for Trapezoid { bands: own, stepped: by_round } in slabs.iter().chain(&seams) {
                    let reads = |band: usize| [band.saturating_sub(1), (band + 1).min(bands - 1)];
                    assert!(
                        by_round[round].clone().flat_map(reads).all(|band| own.contains(&band))
                    );
                    stepped.extend(by_round[round].clone());
                }
                stepped.sort_unstable();
                assert!(stepped.into_iter().eq(0..bands), "{bands}, {rounds}, {threads}");
            }
        }
    }
}
