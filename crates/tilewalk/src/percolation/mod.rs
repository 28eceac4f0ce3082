//! The density at which the k-core of a random torus wraps around it.
//!
//! A trial occupies the cells in a random order, and finds exactly when the core first wraps in
//! some direction and when it wraps in two. At the threshold a large torus is as likely to wrap in
//! two directions as in none, so these lie evenly about it. The estimate is their midpoint, from
//! which the leading finite-size bias cancels.
//!
//! ```
//! use tilewalk::Lattice;
//! use tilewalk::percolation::{PercolateOptions, percolate};
//!
//! let options = PercolateOptions::new([32], 400).lattice(Lattice::Hex).min_neighbors(0);
//! assert!((percolate(&options)?.largest().threshold - 0.5).abs() < 0.01);
//! # Ok::<(), tilewalk::Error>(())
//! ```

mod clusters;
mod culling;
mod curve;
mod estimate;
mod options;
mod plot;
mod pool;
mod sample;
#[cfg(test)]
mod tests;
mod torus;
mod transfer;

use std::io::{BufWriter, Write};

use crate::error::Result;
use sample::{Model, Sample};

pub use curve::Point;
pub use estimate::Estimate;
pub use options::PercolateOptions;
pub use pool::pool;
pub use sample::Trial;

/// Runs the trials at each size. The result does not depend on the number of threads.
pub fn percolate(options: &PercolateOptions) -> Result<Percolation> {
    options.validate()?;
    let _records = options.runtime.reserve(options.record_bytes(), "keeping the trials")?;
    let &PercolateOptions { lattice, min_neighbors, seed, .. } = options;
    let samples = options.sizes.iter().map(|&size| sample::collect(options, size));
    Ok(Percolation::new(Model { lattice, min_neighbors, seed }, samples.collect::<Result<_>>()?))
}

/// The result of [`percolate`]. It serializes as its largest size, with all of them in `sizes`.
#[derive(Clone, Debug, PartialEq)]
pub struct Percolation {
    /// Never empty.
    sizes: Vec<Estimate>,
    /// What each size's core densities were made of. The rounded curves could not be pooled exactly.
    core_sums: Vec<Vec<u64>>,
}

impl Percolation {
    fn new(model: Model, samples: Vec<Sample>) -> Self {
        let estimate = |sample: Sample| {
            let curve = curve::of(&sample);
            (Estimate::new(model, sample.size, sample.trials, curve), sample.core_sums)
        };
        let (sizes, core_sums) = samples.into_iter().map(estimate).unzip();
        Self { sizes, core_sums }
    }

    fn model(&self) -> Model {
        let &Estimate { lattice, min_neighbors, seed, .. } = self.largest();
        Model { lattice, min_neighbors, seed }
    }

    fn samples(&self) -> impl Iterator<Item = Sample> {
        self.sizes.iter().zip(&self.core_sums).map(|(estimate, core_sums)| Sample {
            size: estimate.size,
            trials: estimate.outcomes.clone(),
            core_sums: core_sums.clone(),
        })
    }

    /// The estimate for each size, from the smallest to the largest.
    pub fn sizes(&self) -> &[Estimate] {
        &self.sizes
    }

    /// The estimate for the largest size.
    pub fn largest(&self) -> &Estimate {
        &self.sizes[self.sizes.len() - 1]
    }

    /// Writes the curves as CSV, with a row for each size and density.
    pub fn write_curves(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "size,p,wrapping,wrapping_both,core_density")?;
        for Estimate { size, curve, .. } in &self.sizes {
            for Point { p, wrapping, wrapping_both, core_density } in curve {
                writeln!(out, "{size},{p},{wrapping},{wrapping_both},{core_density}")?;
            }
        }
        Ok(out.flush()?)
    }

    /// Writes a row of CSV for each trial. A row says all about itself, so files can be pooled.
    pub fn write_trials(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "lattice,min_neighbors,size,seed,trial,wraps,wraps_both,threshold")?;
        for Estimate { lattice, min_neighbors, size, seed, outcomes, .. } in &self.sizes {
            for trial @ Trial { number, wraps, wraps_both } in outcomes {
                write!(out, "{lattice},{min_neighbors},{size},{seed},")?;
                writeln!(out, "{number},{wraps},{wraps_both},{}", trial.threshold(*size))?;
            }
        }
        Ok(out.flush()?)
    }

    /// Plots the curves of all sizes together, as SVG.
    pub fn write_plot(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        plot::write(&self.sizes, self.largest(), &mut out)?;
        Ok(out.flush()?)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Percolation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            largest: &'a Estimate,
            sizes: &'a [Estimate],
        }
        Keys { largest: self.largest(), sizes: &self.sizes }.serialize(serializer)
    }
}
