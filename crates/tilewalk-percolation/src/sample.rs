//! Runs the trials of one size. Only whole numbers are summed, so threads change no result.

use std::sync::atomic::{AtomicU64, Ordering};

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Lattice;
use tilewalk_base::runtime::random::Random;

use super::PercolateOptions;
use super::clusters::Clusters;
use super::culling::Cores;
use super::torus::Torus;

/// Cells in all trials together below which threads cost more than they save.
const WORTH_THREADS: u64 = 1 << 16;

/// When the core wrapped in one random order of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Its number among the trials of its seed and size.
    pub number: u64,
    /// The fewest occupied cells whose core has a loop around the torus.
    pub wraps: u32,
    /// The fewest whose core has loops in two independent directions.
    pub wraps_both: u32,
}

impl Trial {
    /// The midpoint as a density. Of `m` uniform numbers, the `n`-th is `n / (m + 1)` on average.
    pub(super) fn threshold(self, size: u32) -> f64 {
        f64::from(self.wraps + self.wraps_both) / 2.0 / f64::from(size * size + 1)
    }
}

/// What all trials of a study have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Model {
    pub(super) lattice: Lattice,
    pub(super) min_neighbors: u32,
    pub(super) seed: u64,
}

/// Some trials of one size.
pub(super) struct Sample {
    pub(super) size: u32,
    pub(super) trials: Vec<Trial>,
    /// The sizes of all trials' cores, summed for each number of occupied cells.
    pub(super) core_sums: Vec<u64>,
}

impl Sample {
    pub(super) fn add(&mut self, other: Self) {
        self.trials.extend(other.trials);
        self.core_sums.iter_mut().zip(other.core_sums).for_each(|(sum, share)| *sum += share);
    }

    pub(super) fn sort(&mut self) {
        self.trials.sort_unstable_by_key(|trial| trial.number);
    }
}

pub(super) fn collect(options: &PercolateOptions, size: u32) -> Result<Sample> {
    let work = match options.lattice {
        Lattice::VonNeumann => Queue::work::<4>,
        Lattice::Hex => Queue::work::<6>,
        Lattice::Moore => Queue::work::<8>,
    };
    let queue = Queue { options, size, taken: AtomicU64::new(0), done: AtomicU64::new(0) };
    if options.trials.saturating_mul(u64::from(size * size)) < WORTH_THREADS {
        return work(&queue);
    }
    let threads = &options.runtime.threads;
    let workers = (threads.count() as u64).min(options.trials).min(options.room(size)).max(1);
    let _memory = options.reserve_trials(size, workers)?;
    let mut shares = threads.map((0..workers).collect(), |_| work(&queue));
    let mut whole = shares.swap_remove(0)?;
    for share in shares {
        whole.add(share?);
    }
    whole.sort();
    Ok(whole)
}

/// Hands out the trials to whichever thread is free.
struct Queue<'a> {
    options: &'a PercolateOptions,
    size: u32,
    taken: AtomicU64,
    done: AtomicU64,
}

impl Queue<'_> {
    fn work<const DEGREE: usize>(&self) -> Result<Sample> {
        let PercolateOptions { lattice, min_neighbors, seed, runtime, .. } = self.options;
        let torus = Torus::<DEGREE>::new(*lattice, self.size);
        let (mut order, mut cores, mut clusters) = (vec![], Cores::default(), Clusters::default());
        let core_sums = vec![0; torus.cells() + 1];
        let mut sample = Sample { size: self.size, trials: Vec::new(), core_sums };
        while let Some(number) = self.take() {
            shuffle(&mut order, *seed, self.size, number);
            cores.cull(&torus, *min_neighbors, &order, runtime)?;
            let arrivals = clusters.wrap(&torus, cores.arrivals(), runtime)?;
            let [wraps, wraps_both] = arrivals.map(|count| cores.occupied_for(count));
            sample.trials.push(Trial { number, wraps, wraps_both });
            for (sum, &size) in sample.core_sums.iter_mut().zip(cores.sizes()) {
                *sum += u64::from(size);
            }
            let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
            runtime.report("trials", done, Some(self.options.trials))?;
        }
        Ok(sample)
    }

    fn take(&self) -> Option<u64> {
        let index = self.taken.fetch_add(1, Ordering::Relaxed);
        (index < self.options.trials).then(|| self.options.first_trial + index)
    }
}

/// Sets `order` to that in which a trial occupies the cells.
pub(super) fn shuffle(order: &mut Vec<u32>, seed: u64, size: u32, trial: u64) {
    order.clear();
    order.extend(0..size * size);
    Random::stream(seed, &[size.into(), trial]).shuffle(order);
}
