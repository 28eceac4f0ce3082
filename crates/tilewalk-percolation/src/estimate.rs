//! The threshold and its error, from the trials of one size.

use crate::curve::{self, Point};
use crate::densities::{self, Densities};
use crate::fit::Moments;
use crate::lattice::SiteLattice;
use crate::sample::{Sample, Trial};
use crate::study::Model;

/// What the trials of one size give.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the trials' estimates. In the plane, each is the density midway between
    /// wrapping in one direction and in two.
    pub threshold: f64,
    /// The standard error of that mean; `None` for a single trial.
    pub stderr: Option<f64>,
    /// Whether the threshold is known to drift toward 1 as the size grows.
    pub drifts: bool,
    /// Which sites are neighbors.
    pub lattice: SiteLattice,
    /// The k of the k-core.
    pub min_neighbors: u32,
    /// The number of unit cells along each side of the torus.
    pub size: u32,
    /// The number of trials.
    pub trials: u64,
    /// The number of the first of them.
    pub first_trial: u64,
    /// The seed of their random orders.
    pub seed: u64,
    /// The curves, at rising densities.
    pub curve: Vec<Point>,
    /// Each trial, in order. They are not serialized.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub outcomes: Vec<Trial>,
}

impl Estimate {
    pub(super) fn new(model: Model, sample: &Sample, densities: Option<Densities>) -> Self {
        let Model { lattice, min_neighbors, seed } = model;
        let (trials, first_trial) = (sample.trials.len() as u64, sample.trials[0].number);
        let values = sample.trials.iter().copied().map(model.estimator(sample.sites));
        let count = trials as f64;
        let threshold = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - threshold) * (value - threshold)).sum();
        let resolving = || densities::resolving(threshold, Moments::new(model, sample).width(None));
        Self {
            threshold,
            stderr: (trials > 1).then(|| (squares / (count - 1.0) / count).sqrt()),
            drifts: model.drifts(),
            lattice,
            min_neighbors,
            size: sample.size,
            trials,
            first_trial,
            seed,
            curve: curve::of(sample, densities.map_or_else(resolving, Densities::to_vec)),
            outcomes: sample.trials.clone(),
        }
    }
}
