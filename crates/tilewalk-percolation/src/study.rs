//! The result of a study, and the files that it writes.

use std::io::{BufWriter, Write};

use tilewalk_base::error::Result;

use crate::curve::{self, Point};
use crate::estimate::Estimate;
use crate::plot;
use crate::sample::{Model, Sample, Trial};

/// The result of [`percolate`](crate::percolate). It serializes as its largest size, with all of them in `sizes`.
#[derive(Clone, Debug, PartialEq)]
pub struct Percolation {
    /// Never empty.
    pub(super) sizes: Vec<Estimate>,
    /// What each size's core densities were made of. The rounded curves could not be pooled exactly.
    pub(super) core_sums: Vec<Vec<u64>>,
}

impl Percolation {
    pub(crate) fn new(model: Model, samples: Vec<Sample>) -> Self {
        let estimate = |sample: Sample| {
            let curve = curve::of(&sample);
            (Estimate::new(model, sample.size, sample.trials, curve), sample.core_sums)
        };
        let (sizes, core_sums) = samples.into_iter().map(estimate).unzip();
        Self { sizes, core_sums }
    }

    pub(crate) fn model(&self) -> Model {
        let &Estimate { lattice, min_neighbors, seed, .. } = self.largest();
        Model { lattice, min_neighbors, seed }
    }

    pub(super) fn samples(&self) -> impl Iterator<Item = Sample> {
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
