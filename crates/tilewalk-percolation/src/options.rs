//! What to estimate, and which requests are impossible.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use crate::densities::Densities;
use crate::lattice::SiteLattice;
use crate::study::Model;

/// What to ask of [`percolate`](super::percolate).
#[derive(Clone, Debug)]
pub struct PercolateOptions {
    sizes: Vec<u32>,
    /// This and the next have one number, or one for each size.
    trials: Vec<u64>,
    first_trials: Vec<u64>,
    lattice: SiteLattice,
    min_neighbors: u32,
    seed: u64,
    pub(super) clusters: bool,
    pub(super) densities: Option<Densities>,
    pub(super) runtime: Runtime,
}

/// The trials that are asked for at one size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Plan {
    pub(super) size: u32,
    pub(super) sites: u32,
    pub(super) first_trial: u64,
    pub(super) trials: u64,
}

impl PercolateOptions {
    /// This many trials on a torus of each size, for the 4-core on the Moore lattice, with seed 0.
    /// A size counts the unit cells along each side.
    pub fn new(sizes: impl IntoIterator<Item = u32>, trials: u64) -> Self {
        Self {
            sizes: sizes.into_iter().collect(),
            trials: vec![trials],
            first_trials: vec![0],
            lattice: SiteLattice::Moore,
            min_neighbors: 4,
            seed: 0,
            clusters: false,
            densities: None,
            runtime: Runtime::new(),
        }
    }

    /// Which sites are neighbors: a [`SiteLattice`], or the `Lattice` of a grid.
    #[must_use]
    pub fn lattice(self, lattice: impl Into<SiteLattice>) -> Self {
        Self { lattice: lattice.into(), ..self }
    }

    /// Chooses the random orders. A trial's depends only on the seed, the size and its number.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A number of trials for each size, in the order in which the sizes were given.
    #[must_use]
    pub fn trials_by_size(self, trials: impl IntoIterator<Item = u64>) -> Self {
        Self { trials: trials.into_iter().collect(), ..self }
    }

    /// Numbers the trials from here instead of from 0, so that several jobs can share a study.
    #[must_use]
    pub fn first_trial(self, first_trial: u64) -> Self {
        self.first_trial_by_size([first_trial])
    }

    /// A first trial for each size, in the order in which the sizes were given.
    #[must_use]
    pub fn first_trial_by_size(self, first_trials: impl IntoIterator<Item = u64>) -> Self {
        Self { first_trials: first_trials.into_iter().collect(), ..self }
    }

    /// Also measures the largest and the mean cluster of the core, which takes longer.
    #[must_use]
    pub fn clusters(self, clusters: bool) -> Self {
        Self { clusters, ..self }
    }

    /// The densities of the curves. By default they resolve the transition at every size.
    #[must_use]
    pub fn p(self, densities: Densities) -> Self {
        Self { densities: Some(densities), ..self }
    }

    setters!(min_neighbors, runtime);

    pub(super) fn model(&self) -> Result<Model> {
        Model::new(self.lattice, self.min_neighbors, self.seed)
    }

    /// Each size once, in rising order.
    pub(super) fn plans(&self) -> Result<Vec<Plan>> {
        if self.sizes.is_empty() {
            return Err(self.bad_size("no size is given".into()));
        }
        for (list, option) in [(&self.trials, "trials"), (&self.first_trials, "first_trial")] {
            let (numbers, sizes) = (list.len(), self.sizes.len());
            if numbers != 1 && numbers != sizes {
                let message = format!("the number of sizes is {sizes}, but a list has {numbers}");
                return Err(refusal(message, "give one number, or one for each size,", option));
            }
        }
        let ranges = self.first_trials.iter().cycle().zip(self.trials.iter().cycle());
        let plans = self.sizes.iter().zip(ranges);
        let plans = plans.map(|(&size, (&first, &trials))| self.plan(size, first, trials));
        let mut plans = plans.collect::<Result<Vec<_>>>()?;
        plans.sort_unstable();
        plans.dedup();
        match plans.windows(2).find(|pair| pair[0].size == pair[1].size) {
            Some(pair) => {
                let message = format!("size {} is given twice, with other trials", pair[0].size);
                Err(refusal(message, "give it once", "size"))
            }
            None => Ok(plans),
        }
    }

    fn plan(&self, size: u32, first_trial: u64, trials: u64) -> Result<Plan> {
        let Some(sites) = self.lattice.sites(size) else {
            return Err(self.bad_size(format!("a size of {size} is impossible")));
        };
        if trials == 0 {
            return Err(refusal("0 trials give no estimate".into(), "choose 1 or more", "trials"));
        }
        if first_trial.checked_add(trials - 1).is_none() {
            let message = format!("the trials' numbers would pass {}", u64::MAX);
            return Err(refusal(message, "start earlier", "first_trial"));
        }
        Ok(Plan { size, sites, first_trial, trials })
    }

    fn bad_size(&self, message: String) -> Error {
        let (smallest, largest) = (SiteLattice::SMALLEST_SIZE, self.lattice.largest_size());
        refusal(message, &format!("choose one from {smallest} to {largest}"), "size")
    }
}

fn refusal(message: String, help: &str, option: &'static str) -> Error {
    Error::bad_option(message).with_option(help, option)
}
