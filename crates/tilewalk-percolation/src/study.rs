//! The trials of a study at all its sizes, and how parts of it are joined.

use tilewalk_base::error::{Error, Result};

use crate::densities::Densities;
use crate::lattice::SiteLattice;
use crate::sample::{Sample, Trial};

/// In space, the threshold lies before the first wrapping by this share of the way from the first
/// to the second. No symmetry gives the number, but it is the same for all of the universality class.
const LEAD_IN_SPACE: f64 = 0.025;

/// What all trials of a study have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Model {
    pub(super) lattice: SiteLattice,
    pub(super) min_neighbors: u32,
    pub(super) seed: u64,
}

impl Model {
    pub(super) fn new(lattice: SiteLattice, min_neighbors: u32, seed: u64) -> Result<Self> {
        let most = lattice.degree();
        if min_neighbors > most {
            let message =
                format!("k is {min_neighbors}, but a site has only {most} neighbors on {lattice}");
            let help = format!("choose a number from 0 to {most}");
            return Err(Error::bad_option(message).with_option(help, "min_neighbors"));
        }
        Ok(Self { lattice, min_neighbors, seed })
    }

    /// With a larger k, one large enough hole eats the whole core, and a larger torus is likelier
    /// to have one.
    pub(super) fn drifts(self) -> bool {
        self.min_neighbors > self.lattice.unit_cell().largest_steady_k
    }

    /// What gives a trial's estimate of the threshold, on a torus of so many sites.
    pub(super) fn estimator(self, sites: u32) -> impl Fn(Trial) -> f64 + Copy {
        let share =
            if self.lattice.dimensions() == 2 || self.drifts() { 0.5 } else { -LEAD_IN_SPACE };
        move |Trial { wraps, wraps_both, .. }| {
            // Of `m` uniform numbers, the `n`-th is `n / (m + 1)` on average.
            (f64::from(wraps) + share * f64::from(wraps_both - wraps)) / f64::from(sites + 1)
        }
    }
}

/// Trials and their sums, before they are analyzed. It may be a part of a larger study.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub(super) model: Model,
    /// A table of trials does not tell.
    pub(super) has_clusters: Option<bool>,
    pub(super) densities: Option<Densities>,
    /// In rising order of size, and none without trials.
    pub(super) samples: Vec<Sample>,
}

impl Study {
    /// The trials of both. It fails if they are of different studies, or share a trial.
    ///
    /// A curve is kept at each size where both have what it needs. The densities of the curves
    /// are kept if both have the same.
    pub fn join(mut self, other: Self) -> Result<Self> {
        let clusters = self.has_clusters.zip(other.has_clusters);
        if self.model != other.model || clusters.is_some_and(|(ours, theirs)| ours != theirs) {
            let (one, other) = (self.subject(), other.subject());
            return Err(Error::input(format!("one part is of {one}, and another of {other}"))
                .with_help("give all parts the same lattice, k, seed and choice of clusters"));
        }
        self.has_clusters = self.has_clusters.or(other.has_clusters);
        self.densities = self.densities.filter(|_| self.densities == other.densities);
        for sample in other.samples {
            let (index, sample) =
                match self.samples.binary_search_by_key(&sample.size, |it| it.size) {
                    Ok(index) => (index, self.samples.remove(index).join(sample)?),
                    Err(index) => (index, sample),
                };
            self.samples.insert(index, sample);
        }
        Ok(self)
    }

    /// Chooses the densities of the curves.
    #[must_use]
    pub fn p(self, densities: Densities) -> Self {
        Self { densities: Some(densities), ..self }
    }

    /// The number of trials at all sizes together.
    pub fn trials(&self) -> u64 {
        self.samples.iter().map(|sample| sample.trials.len() as u64).sum()
    }

    /// What it is of, in words.
    pub fn subject(&self) -> String {
        let Model { lattice, min_neighbors, seed } = self.model;
        let clusters = if self.has_clusters == Some(true) { " and clusters" } else { "" };
        format!("the {min_neighbors}-core on {lattice} with seed {seed}{clusters}")
    }
}
