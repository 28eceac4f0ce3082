//! The threshold and its error, from the trials of one size.

use tilewalk_base::geometry::Lattice;

use super::curve::Point;
use super::sample::{Model, Trial};

/// What the trials of one size give.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The mean, over the trials, of the density midway between wrapping in one direction and two.
    pub threshold: f64,
    /// The standard error of that mean; `None` for a single trial.
    pub stderr: Option<f64>,
    /// Whether the threshold is known to drift toward 1 as the size grows.
    pub drifts: bool,
    /// Which cells are neighbors.
    #[cfg_attr(feature = "serde", serde(serialize_with = "by_name"))]
    pub lattice: Lattice,
    /// The k of the k-core.
    pub min_neighbors: u32,
    /// The number of cells along each side of the torus.
    pub size: u32,
    /// The number of trials.
    pub trials: u64,
    /// The number of the first of them.
    pub first_trial: u64,
    /// The seed of their random orders.
    pub seed: u64,
    /// The densities from 0 to 1, in steps of 0.001.
    pub curve: Vec<Point>,
    /// Each trial, in order. They are not serialized.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub outcomes: Vec<Trial>,
}

impl Estimate {
    pub(super) fn new(model: Model, size: u32, outcomes: Vec<Trial>, curve: Vec<Point>) -> Self {
        let Model { lattice, min_neighbors, seed } = model;
        let (trials, first_trial) = (outcomes.len() as u64, outcomes[0].number);
        let (values, count) = (outcomes.iter().map(|t| t.threshold(size)), trials as f64);
        let threshold = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - threshold) * (value - threshold)).sum();
        Self {
            threshold,
            stderr: (trials > 1).then(|| (squares / (count - 1.0) / count).sqrt()),
            // A cell that needs over half of its neighbors cannot hold the corner of a large hole,
            // so one such hole eats the whole core, and a larger torus is likelier to have one.
            drifts: 2 * min_neighbors as usize > lattice.neighbors().len(),
            lattice,
            min_neighbors,
            size,
            trials,
            first_trial,
            seed,
            curve,
            outcomes,
        }
    }
}

#[cfg(feature = "serde")]
fn by_name<S: serde::Serializer>(lattice: &Lattice, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(lattice)
}
