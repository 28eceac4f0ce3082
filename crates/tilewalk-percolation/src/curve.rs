//! Turns what the trials found for each number of occupied sites into curves against the density.
//!
//! At density `p` that number is binomial, so each point is a binomially weighted mean.

use crate::binomial::Binomial;
use crate::groups::{self, Observable};
use crate::sample::{Sample, Trial};

/// The torus on average, when each site is occupied with probability `p`.
///
/// A standard error is `None` for a single trial, and where the parts of a pool lack what it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Point {
    /// The density of occupied sites.
    pub p: f64,
    /// The probability that the core wraps in some direction.
    pub wrapping: f64,
    /// The probability that it wraps in two independent directions.
    pub wrapping_both: f64,
    /// The share of all sites that is in the core. It is NaN if trials came from a table.
    pub core_density: f64,
    /// The standard error of `wrapping`.
    pub wrapping_stderr: Option<f64>,
    /// The standard error of `wrapping_both`.
    pub wrapping_both_stderr: Option<f64>,
    /// The standard error of `core_density`.
    pub core_density_stderr: Option<f64>,
    /// The share of all sites that is in the core's largest cluster, if clusters were measured.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub largest_cluster: Option<f64>,
    /// The mean size of a site's cluster, over the sites of the core outside the largest.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub mean_cluster: Option<f64>,
    /// The standard error of `largest_cluster`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub largest_cluster_stderr: Option<f64>,
    /// The standard error of `mean_cluster`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub mean_cluster_stderr: Option<f64>,
}

pub(super) fn of(sample: &Sample, densities: Vec<f64>) -> Vec<Point> {
    let wraps = Histogram::new(&sample.trials, |trial| trial.wraps);
    let wraps_both = Histogram::new(&sample.trials, |trial| trial.wraps_both);
    let (sites, trials) = (f64::from(sample.sites), sample.trials.len() as f64);
    let counts = sample.sum_by_group(|_| 1.0);
    let point = |p: f64| {
        let likely = Binomial::new(sample.sites, p);
        let measure = |observable, unit: f64| {
            let sums = sample.groups.as_ref().and_then(|groups| groups.at(observable, &likely));
            let (mean, stderr) = sums.map(|sums| groups::mean(&sums, &counts)).unzip();
            [mean, stderr.flatten()].map(|value| value.map(|value| rounded(value / unit)))
        };
        let (wrapping, wrapping_stderr) = wraps.share_reached(&likely);
        let (wrapping_both, wrapping_both_stderr) = wraps_both.share_reached(&likely);
        let core_density = sample.core_sums.as_ref().map_or(f64::NAN, |sums| {
            rounded(likely.mean(trials, |n| sums[n as usize] as f64 / sites))
        });
        let [_, core_density_stderr] = measure(Observable::Core, sites);
        let [largest_cluster, largest_cluster_stderr] = measure(Observable::LargestCluster, sites);
        let [mean_cluster, mean_cluster_stderr] = measure(Observable::MeanCluster, 1.0);
        Point {
            p,
            wrapping,
            wrapping_both,
            core_density,
            wrapping_stderr,
            wrapping_both_stderr,
            core_density_stderr,
            largest_cluster,
            mean_cluster,
            largest_cluster_stderr,
            mean_cluster_stderr,
        }
    };
    densities.into_iter().map(point).collect()
}

fn rounded(value: f64) -> f64 {
    (value * 1e9).round() / 1e9
}

/// At how many occupied sites the trials wrapped.
struct Histogram {
    /// In rising order.
    counts: Vec<u32>,
    /// Each count once, with the number of trials that have it.
    bins: Vec<(u32, f64)>,
}

impl Histogram {
    fn new(trials: &[Trial], count: fn(&Trial) -> u32) -> Self {
        let mut counts = Vec::from_iter(trials.iter().map(count));
        counts.sort_unstable();
        let bins = counts.chunk_by(u32::eq).map(|same| (same[0], same.len() as f64)).collect();
        Self { counts, bins }
    }

    /// The mean of the trials' chances to have wrapped, and its standard error.
    fn share_reached(&self, likely: &Binomial) -> (f64, Option<f64>) {
        let reached = |n: u32| self.counts.partition_point(|&count| count <= n) as f64;
        let trials = self.counts.len() as f64;
        let mean = match reached(likely.first) == reached(likely.last()) {
            true => reached(likely.first) / trials,
            false => likely.mean(trials, reached),
        };
        // Going down, the weight of at least so many sites only gains terms.
        let (mut at_least, mut fewer, mut squares) = (0.0, &likely.weights[..], 0.0);
        for &(count, same) in self.bins.iter().rev() {
            let (rest, more) =
                fewer.split_at((count.saturating_sub(likely.first) as usize).min(fewer.len()));
            (at_least, fewer) = (at_least + more.iter().sum::<f64>(), rest);
            squares += same * (at_least / likely.total - mean).powi(2);
        }
        let stderr = (squares / (trials - 1.0) / trials).sqrt();
        (rounded(mean), (trials > 1.0).then(|| rounded(stderr)))
    }
}
