//! Turns what the trials found for each number of occupied cells into curves against the density.
//!
//! At density `p` that number is binomial, so each point is a binomially weighted mean.

use super::sample::{Sample, Trial};

const STEPS: u32 = 1000;

/// Weights below this share of the largest change no digit that is kept.
const NEGLIGIBLE: f64 = 1e-16;

/// The torus on average, when each cell is occupied with probability `p`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Point {
    /// The density of occupied cells.
    pub p: f64,
    /// The probability that the core wraps in some direction.
    pub wrapping: f64,
    /// The probability that it wraps in two independent directions.
    pub wrapping_both: f64,
    /// The share of all cells that is in the core.
    pub core_density: f64,
}

pub(super) fn of(Sample { trials, core_sums, .. }: &Sample) -> Vec<Point> {
    let cells = core_sums.len() as u32 - 1;
    let sorted = |count: fn(&Trial) -> u32| {
        let mut counts = Vec::from_iter(trials.iter().map(count));
        counts.sort_unstable();
        counts
    };
    let (wraps, wraps_both) = (sorted(|trial| trial.wraps), sorted(|trial| trial.wraps_both));
    let reached = |counts: &[u32], n: u32| counts.partition_point(|&count| count <= n) as f64;
    let point = |p: f64| {
        let weights = binomial(cells, p);
        let total = trials.len() as f64 * weights.iter().map(|(_, weight)| weight).sum::<f64>();
        let mean = |sum_at: &dyn Fn(u32) -> f64| {
            let mean = weights.iter().map(|&(n, weight)| weight * sum_at(n)).sum::<f64>() / total;
            (mean * 1e9).round() / 1e9
        };
        Point {
            p,
            wrapping: mean(&|n| reached(&wraps, n)),
            wrapping_both: mean(&|n| reached(&wraps_both, n)),
            core_density: mean(&|n| core_sums[n as usize] as f64 / f64::from(cells)),
        }
    };
    (0..=STEPS).map(|step| point(f64::from(step) / f64::from(STEPS))).collect()
}

/// The likely numbers of occupied cells, with weights in proportion to their probabilities.
/// Going outward from the likeliest needs no factorials, and gives the same bits everywhere.
fn binomial(cells: u32, p: f64) -> Vec<(u32, f64)> {
    let likeliest = (((f64::from(cells) + 1.0) * p) as u32).min(cells);
    // The weight of `n + 1` over that of `n`.
    let ratio = |n: u32| f64::from(cells - n) * p / (f64::from(n + 1) * (1.0 - p));
    let up = |&(n, weight): &(u32, f64)| (n < cells).then(|| (n + 1, weight * ratio(n)));
    let down = |&(n, weight): &(u32, f64)| (n > 0).then(|| (n - 1, weight / ratio(n - 1)));
    let matters = |&(_, weight): &(u32, f64)| weight > NEGLIGIBLE;
    let above = std::iter::successors(Some((likeliest, 1.0)), up).take_while(matters);
    let below = std::iter::successors(Some((likeliest, 1.0)), down).take_while(matters);
    above.chain(below.skip(1)).collect()
}
