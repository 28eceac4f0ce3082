//! The result of a study, and the files that it writes.

use std::io::{BufWriter, Write};

use tilewalk_base::error::{Error, Result};

use crate::curve::Point;
use crate::estimate::Estimate;
use crate::fit::Fit;
use crate::plot;
use crate::sample::Sample;
use crate::study::Study;

/// A column of the curves' table.
type Column = (&'static str, fn(&Point) -> Option<f64>);

const COLUMNS: [Column; 7] = [
    ("p", |at| Some(at.p)),
    ("wrapping", |at| Some(at.wrapping)),
    ("wrapping_both", |at| Some(at.wrapping_both)),
    ("core_density", |at| Some(at.core_density)),
    ("wrapping_stderr", |at| at.wrapping_stderr),
    ("wrapping_both_stderr", |at| at.wrapping_both_stderr),
    ("core_density_stderr", |at| at.core_density_stderr),
];
const CLUSTER_COLUMNS: [Column; 4] = [
    ("largest_cluster", |at| at.largest_cluster),
    ("mean_cluster", |at| at.mean_cluster),
    ("largest_cluster_stderr", |at| at.largest_cluster_stderr),
    ("mean_cluster_stderr", |at| at.mean_cluster_stderr),
];

/// The result of [`percolate`](crate::percolate). It serializes as its largest size, with all of them in `sizes`.
#[derive(Clone, Debug, PartialEq)]
pub struct Percolation {
    pub(super) study: Study,
    /// Never empty.
    pub(super) sizes: Vec<Estimate>,
    pub(super) fit: Option<Fit>,
    pub(super) is_cut_short: bool,
}

impl Study {
    /// Its thresholds, curves and fit. It fails if it has no trials, or a gap in those of a size.
    pub fn analyze(self) -> Result<Percolation> {
        if self.samples.is_empty() {
            return Err(Error::input("no trial is done yet"));
        }
        self.samples.iter().try_for_each(Sample::check_unbroken)?;
        let sizes = self.samples.iter().map(|it| Estimate::new(self.model, it, self.densities));
        let (sizes, fit) = (sizes.collect(), Fit::of(self.model, &self.samples));
        Ok(Percolation { study: self, sizes, fit, is_cut_short: false })
    }
}

impl Percolation {
    /// The estimate for each size, from the smallest to the largest.
    pub fn sizes(&self) -> &[Estimate] {
        &self.sizes
    }

    /// The estimate for the largest size.
    pub fn largest(&self) -> &Estimate {
        &self.sizes[self.sizes.len() - 1]
    }

    /// The extrapolation to infinite size. It takes three sizes with ten trials each, and a
    /// threshold that does not drift.
    pub fn fit(&self) -> Option<&Fit> {
        self.fit.as_ref()
    }

    /// Whether the run was stopped before all trials that were asked for were done.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The trials and sums that it was made of.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// What a reader of the numbers should know, in words.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.is_cut_short {
            notes.push("the run was cut short; these are the trials that were done".into());
        }
        match &self.fit {
            _ if self.largest().drifts => {
                notes.push("with this k, the threshold drifts toward 1 as the size grows".into());
            }
            None if self.sizes.len() > 2 => notes.push("there are too few trials for a fit".into()),
            Some(Fit { biased, sizes, .. }) if !biased.is_empty() => notes.push(format!(
                "size {} biases the fit of {}; leave it out, or add larger sizes",
                sizes[0],
                biased.join(", ").replace("_over_", "/")
            )),
            _ => {}
        }
        if self.study.samples.iter().any(|sample| sample.core_sums.is_none()) {
            notes.push("a table of trials gives no curve of the core or of its clusters".into());
        }
        notes
    }

    /// Writes the curves as CSV, with a row for each size and density. What is unknown is `NaN`.
    pub fn write_curves(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        let of_clusters = CLUSTER_COLUMNS.iter().filter(|_| self.study.has_clusters == Some(true));
        let (names, values): (Vec<_>, Vec<_>) = COLUMNS.iter().chain(of_clusters).copied().unzip();
        writeln!(out, "size,{}", names.join(","))?;
        for Estimate { size, curve, .. } in &self.sizes {
            for point in curve {
                write!(out, "{size}")?;
                for value in &values {
                    write!(out, ",{}", value(point).unwrap_or(f64::NAN))?;
                }
                writeln!(out)?;
            }
        }
        Ok(out.flush()?)
    }

    /// Writes a row of CSV for each trial, which [`Study::read_trials`] reads.
    pub fn write_trials(&self, out: impl Write) -> Result<()> {
        self.study.write_trials(out)
    }

    /// Plots the curves of all sizes together as SVG, with their collapse if there is a fit.
    pub fn write_plot(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        plot::write(self, &mut out)?;
        Ok(out.flush()?)
    }

    /// All that [`pool`](crate::pool()) needs of it: the bytes of its [`study`](Self::study).
    pub fn to_bytes(&self) -> Vec<u8> {
        self.study.to_bytes()
    }

    /// The result that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Study::from_bytes(bytes)?.analyze()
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
            #[serde(skip_serializing_if = "Option::is_none")]
            fit: Option<&'a Fit>,
            cut_short: bool,
        }
        let (largest, sizes, fit) = (self.largest(), self.sizes(), self.fit());
        Keys { largest, sizes, fit, cut_short: self.is_cut_short }.serialize(serializer)
    }
}
