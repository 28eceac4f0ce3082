//! Sums over groups of trials, whose scatter gives the errors of curves and of fits.
//!
//! A trial's group follows from its number, so the parts of a study fill the same groups as one
//! run does. A sum for each group and each number of occupied sites would take too much room. But
//! a curve blurs those numbers binomially, so it is enough to sum at *knots* that lie half a
//! standard deviation apart.

use crate::binomial::Binomial;

pub(super) const GROUPS: usize = 32;

/// What is not a whole number is summed in whole multiples of one over this.
const FRACTION_SCALE: f64 = 65536.0;

pub(super) fn group_of(trial: u64) -> usize {
    (trial % GROUPS as u64) as usize
}

/// What is summed, in sites. Without clusters there is only the first.
#[derive(Clone, Copy)]
pub(super) enum Observable {
    Core,
    LargestCluster,
    MeanCluster,
    /// The squares of all clusters' sizes, summed and divided by the number of sites.
    SecondMoment,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Groups {
    /// Numbers of occupied sites, from none to all.
    pub(super) knots: Vec<u32>,
    /// For each observable and each group, a sum for each knot.
    pub(super) sums: Vec<u64>,
}

impl Groups {
    pub(super) fn new(sites: u32, has_clusters: bool) -> Self {
        let knots = Vec::from_iter(knots(sites));
        Self { sums: vec![0; rows(has_clusters) * knots.len()], knots }
    }

    /// `None` unless there are as many sums as such a torus has.
    pub(super) fn with_sums(sites: u32, has_clusters: bool, sums: Vec<u64>) -> Option<Self> {
        let knots = Vec::from_iter(knots(sites));
        (sums.len() == rows(has_clusters) * knots.len()).then_some(Self { knots, sums })
    }

    pub(super) fn bytes(sites: u32, has_clusters: bool) -> u64 {
        (size_of::<u64>() * (rows(has_clusters) + 1) * knots(sites).count()) as u64
    }

    pub(super) fn record(&mut self, observable: Observable, trial: u64, knot: usize, value: f64) {
        let row = observable as usize * GROUPS + group_of(trial);
        self.sums[row * self.knots.len() + knot] += (value * observable.scale()) as u64;
    }

    /// Each group's sum at a density, if the observable was measured.
    pub(super) fn at(&self, observable: Observable, likely: &Binomial) -> Option<[f64; GROUPS]> {
        let (knots, last) = (&self.knots, self.knots.len() - 1);
        let rows = self.sums.chunks(GROUPS * knots.len()).nth(observable as usize)?;
        let range = knots.partition_point(|&knot| knot < likely.first)
            ..knots.partition_point(|&knot| knot <= likely.last());
        // A knot stands for the numbers that are nearer to it than to another.
        let weight = |index: usize| {
            let span = knots[(index + 1).min(last)] - knots[index.saturating_sub(1)];
            likely.weights[(knots[index] - likely.first) as usize] * f64::from(span.max(2))
        };
        let weights = Vec::from_iter(range.clone().map(weight));
        let total = weights.iter().sum::<f64>() * observable.scale();
        Some(std::array::from_fn(|group| {
            let sums = &rows[group * knots.len()..][range.clone()];
            weights.iter().zip(sums).map(|(weight, &sum)| weight * sum as f64).sum::<f64>() / total
        }))
    }
}

impl Observable {
    fn scale(self) -> f64 {
        match self {
            Self::Core | Self::LargestCluster => 1.0,
            Self::MeanCluster | Self::SecondMoment => FRACTION_SCALE,
        }
    }
}

fn rows(has_clusters: bool) -> usize {
    GROUPS * if has_clusters { 4 } else { 1 }
}

/// Stored studies depend on these.
fn knots(sites: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(0), move |&knot| {
        let variance = u64::from(knot) * u64::from(sites - knot) / u64::from(sites);
        (knot < sites).then(|| knot + (variance.isqrt() as u32 / 2).max(1))
    })
}

/// The mean over all trials and its standard error, from each group's sum and number of trials.
pub(super) fn mean(sums: &[f64; GROUPS], counts: &[f64; GROUPS]) -> (f64, Option<f64>) {
    let trials = counts.iter().sum::<f64>();
    let mean = sums.iter().sum::<f64>() / trials;
    let filled = counts.iter().filter(|&&count| count > 0.0).count() as f64;
    let squares = sums.iter().zip(counts).map(|(sum, count)| (sum - count * mean).powi(2));
    let stderr = (squares.sum::<f64>() * filled / (filled - 1.0)).sqrt() / trials;
    (mean, (filled > 1.0).then_some(stderr))
}
