//! What to estimate, and which requests are impossible.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Lattice;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::{Reservation, Runtime};
use tilewalk_base::setters;

use super::torus::Torus;

/// Bytes for each cell and thread: 4 for the order, 9 for culling, 8 for clusters and 8 for sums.
const CELL_COST: u64 = 29;
/// Bytes for each trial, in lists that grow and are then joined.
const TRIAL_COST: u64 = 48;

/// What to ask of [`percolate`](super::percolate).
#[derive(Clone, Debug)]
pub struct PercolateOptions {
    /// In rising order, each once.
    pub(super) sizes: Vec<u32>,
    pub(super) trials: u64,
    pub(super) first_trial: u64,
    pub(super) lattice: Lattice,
    pub(super) min_neighbors: u32,
    pub(super) seed: u64,
    pub(super) runtime: Runtime,
}

impl PercolateOptions {
    /// This many trials on a torus of each size, for the 4-core on the Moore lattice, with seed 0.
    pub fn new(sizes: impl IntoIterator<Item = u32>, trials: u64) -> Self {
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_unstable();
        sizes.dedup();
        let (lattice, runtime) = (Lattice::Moore, Runtime::new());
        Self { sizes, trials, first_trial: 0, lattice, min_neighbors: 4, seed: 0, runtime }
    }

    /// Which cells are neighbors.
    #[must_use]
    pub fn lattice(self, lattice: Lattice) -> Self {
        Self { lattice, ..self }
    }

    /// Chooses the random orders. A trial's depends only on the seed, the size and its number.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Numbers the trials from here instead of from 0, so that several jobs can share a study.
    #[must_use]
    pub fn first_trial(self, first_trial: u64) -> Self {
        Self { first_trial, ..self }
    }

    setters!(min_neighbors, runtime);

    pub(super) fn validate(&self) -> Result<()> {
        Rule::peeling(self.lattice, self.min_neighbors)?;
        let refuse = |message: String, help: String, option| {
            Err(Error::bad_option(message).with_option(help, option))
        };
        let choose_size = format!("choose one from {} to {}", Torus::SMALLEST, Torus::LARGEST);
        let Some(&largest) = self.sizes.last() else {
            return refuse("no size is given".into(), choose_size, "size");
        };
        let possible = Torus::SMALLEST..=Torus::LARGEST;
        if let Some(size) = self.sizes.iter().find(|size| !possible.contains(size)) {
            return refuse(format!("a size of {size} is impossible"), choose_size, "size");
        }
        if self.trials == 0 {
            return refuse("0 trials give no estimate".into(), "choose 1 or more".into(), "trials");
        }
        if self.first_trial.checked_add(self.trials - 1).is_none() {
            let message = format!("the trials' numbers would pass {}", u64::MAX);
            return refuse(message, "start earlier".into(), "first_trial");
        }
        self.runtime
            .check_memory(self.trial_bytes(), &format!("keeping {} trials", self.trials))?;
        let bytes = self.record_bytes().saturating_add(thread_bytes(largest));
        self.runtime.check_memory(bytes, &format!("a torus of {largest} x {largest} cells"))
    }

    /// How many trials of this size fit the memory limit side by side.
    pub(super) fn room(&self, size: u32) -> u64 {
        self.runtime.spare_memory() / thread_bytes(size)
    }

    /// The memory for so many trials of this size side by side.
    pub(super) fn reserve_trials(&self, size: u32, count: u64) -> Result<Reservation> {
        self.runtime
            .reserve(count * thread_bytes(size), &format!("a torus of {size} x {size} cells"))
    }

    /// What is kept while the last size runs: all trials, and the sums of the sizes before it.
    pub(super) fn record_bytes(&self) -> u64 {
        let cells = self.sizes.iter().rev().skip(1).map(|&size| u64::from(size).pow(2));
        self.trial_bytes().saturating_add(size_of::<u64>() as u64 * cells.sum::<u64>())
    }

    fn trial_bytes(&self) -> u64 {
        self.trials.saturating_mul(TRIAL_COST * self.sizes.len() as u64)
    }
}

fn thread_bytes(size: u32) -> u64 {
    CELL_COST * u64::from(size).pow(2)
}
