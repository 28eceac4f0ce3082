//! Several rounds of a peel in one pass over memory: a *wavefront*, or temporal blocking.
//!
//! A band of chunks can take a round as soon as the band below it has taken the one before. So
//! each band takes all the rounds of a pass while it is in the cache.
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

use std::mem::take;
use std::ops::Range;

use tilewalk_base::error::Result;
use tilewalk_base::runtime::{Runtime, SHARES_PER_THREAD};

use super::band::{Band, Tally};
use crate::kernel::Program;

/// The length of a pass, and how it grows with the height of the grid.
const FEWEST_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 32;
const BANDS_PER_ROUND: usize = 8;

/// Some rounds that follow each other.
pub(super) struct Wavefront<'a> {
    pub(super) first_round: u64,
    pub(super) rounds: usize,
    pub(super) program: &'a Program,
    pub(super) runtime: &'a Runtime,
}

/// The bands that one thread steps: all of `bands` but for a margin that each round moves.
struct Trapezoid {
    /// The bands that it reads.
    bands: Range<usize>,
    /// The bands that it steps in each round.
    stepped: Vec<Range<usize>>,
}

impl Wavefront<'_> {
    /// Steps all bands but the first and the last, and tells what each round did.
    pub(super) fn run(&self, bands: &mut [Band], threads: usize) -> Result<Vec<Tally>> {
        let mut totals = vec![Tally::default(); self.rounds];
        for trapezoids in divide(bands.len(), self.rounds, threads) {
            let (mut rest, mut taken) = (&mut *bands, 0);
            let shares = trapezoids.into_iter().map(|trapezoid| {
                let Range { start, end } = trapezoid.bands;
                let unread = &mut take(&mut rest)[start - taken..];
                let share;
                ((share, rest), taken) = (unread.split_at_mut(end - start), end);
                (trapezoid, share)
            });
            let run = |(trapezoid, bands)| self.run_trapezoid(&trapezoid, bands);
            let parts = match threads {
                1 => shares.map(run).collect(),
                _ => self.runtime.threads.map(shares.collect(), run),
            };
            for tallies in parts {
                totals.iter_mut().zip(tallies?).for_each(|(total, tally)| *total += tally);
            }
        }
        Ok(totals)
    }

    fn run_trapezoid(&self, trapezoid: &Trapezoid, bands: &mut [Band]) -> Result<Vec<Tally>> {
        let (mut tallies, top) = (vec![Tally::default(); self.rounds], trapezoid.bands.start);
        for front in top..trapezoid.bands.end + self.rounds {
            self.runtime.check_cancelled()?;
            for (round, stepped) in trapezoid.stepped.iter().enumerate() {
                let y = front.wrapping_sub(round);
                if stepped.contains(&y)
                    && let [above, band, below, ..] = &mut bands[y - top - 1..]
                {
                    let number = self.first_round + round as u64;
                    tallies[round] +=
                        band.step([above, below], number, self.program, self.runtime)?;
                }
            }
        }
        Ok(tallies)
    }
}

/// The rounds of a pass. Few keep it within the nearer caches, but a grid that fits none gains more
/// from being fetched seldom. If it can, it leaves room for two slabs for each thread.
pub(super) fn fitting_rounds(bands: usize, threads: usize) -> usize {
    let room = if threads > 1 { (bands / (4 * threads)).saturating_sub(1) } else { usize::MAX };
    (bands / BANDS_PER_ROUND).min(room).clamp(FEWEST_ROUNDS, MOST_ROUNDS)
}

/// The slabs for so many threads, and the seams between them.
fn divide(bands: usize, rounds: usize, threads: usize) -> [Vec<Trapezoid>; 2] {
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
        let margin = |is_outer: bool, by: usize| if is_outer { 1 } else { by };
        let stepped =
            margins().map(|by| top + margin(top == 0, by)..bottom - margin(bottom == bands, by));
        Trapezoid { bands: top..bottom, stepped: stepped.collect() }
    });
    let seams = (1..count).map(cut).map(|seam| Trapezoid {
        bands: seam - rounds - 1..seam + rounds + 1,
        stepped: margins().map(|by| seam - by..seam + by).collect(),
    });
    [slabs.collect(), seams.collect()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slabs_and_seams_step_each_band_once_a_round_and_read_only_their_own() {
        for (bands, rounds, threads) in
            (0..300 * 3 * 5).map(|n| (n / 15 + 3, [1, 7, MOST_ROUNDS][n % 3], n % 5 + 1))
        {
            let [slabs, seams] = divide(bands, rounds, threads);
            for phase in [&slabs, &seams] {
                assert!(phase.windows(2).all(|pair| pair[0].bands.end <= pair[1].bands.start));
            }
            for round in 0..rounds {
                let mut stepped = Vec::new();
                for Trapezoid { bands: own, stepped: by_round } in slabs.iter().chain(&seams) {
                    let reads = |band: usize| [band - 1, band + 1];
                    assert!(
                        by_round[round].clone().flat_map(reads).all(|band| own.contains(&band))
                    );
                    stepped.extend(by_round[round].clone());
                }
                stepped.sort_unstable();
                assert!(stepped.into_iter().eq(1..bands - 1), "{bands}, {rounds}, {threads}");
            }
        }
    }
}
