//! Runs the trials of a study in batches, after each of which it can be stored or given up.

use std::sync::atomic::{AtomicU64, Ordering};

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::{Reservation, Runtime};

use crate::analysis::Percolation;
use crate::groups::Groups;
use crate::options::{PercolateOptions, Plan};
use crate::sample::Sample;
use crate::study::Study;
use crate::torus::Layout;
use crate::worker::{self, Worker};

/// Sites in all trials together below which threads cost more than they save.
const WORTH_THREADS: u64 = 1 << 16;
/// Sites that a thread handles in one batch, which takes about a tenth of a second.
const BATCH_SITES: u64 = 1 << 21;
/// Bytes for each trial, in lists that grow and are then copied.
const TRIAL_COST: u64 = 48;

/// A study under way. The sizes run from the smallest to the largest.
///
/// ```
/// use tilewalk::percolation::{PercolateOptions, Simulation, Study, percolate};
///
/// let options = PercolateOptions::new([8, 16], 50);
/// let mut first = Simulation::new(&options)?;
/// first.advance()?;
/// let stored = first.study().to_bytes();
///
/// let mut second = Simulation::new(&options)?;
/// second.resume(Study::from_bytes(&stored)?)?;
/// while !second.is_done() {
///     second.advance()?;
/// }
/// assert_eq!(second.finish()?, percolate(&options)?);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub struct Simulation {
    plans: Vec<Plan>,
    has_clusters: bool,
    study: Study,
    team: Option<Team>,
    runtime: Runtime,
    _memory: Reservation,
}

/// What runs the trials of one size.
struct Team {
    size: u32,
    layout: Layout,
    workers: Vec<Worker>,
    _memory: Reservation,
}

impl Simulation {
    /// Refuses what is impossible or would pass the memory limit, and runs nothing yet.
    pub fn new(options: &PercolateOptions) -> Result<Self> {
        let (model, plans, runtime) = (options.model()?, options.plans()?, options.runtime.clone());
        let trials = plans.iter().map(|plan| plan.trials).fold(0, u64::saturating_add);
        let keeping = format!("keeping {trials} trials");
        let mut memory = runtime.reserve(trials.saturating_mul(TRIAL_COST), &keeping)?;
        for plan in &plans {
            let sums = size_of::<u64>() as u64 * u64::from(plan.sites);
            memory.grow(sums + Groups::bytes(plan.sites, options.clusters), &plan.torus())?;
        }
        let largest = plans[plans.len() - 1];
        runtime.check_memory(largest.team_bytes(1, options.clusters), &largest.torus())?;
        let (has_clusters, densities) = (options.clusters, options.densities);
        let study = Study { model, has_clusters: Some(has_clusters), densities, samples: vec![] };
        Ok(Self { plans, has_clusters, study, team: None, runtime, _memory: memory })
    }

    /// Takes over the trials that an earlier run has done. They must be the first of those that
    /// are asked for, so that none is lost.
    pub fn resume(&mut self, earlier: Study) -> Result<()> {
        let other_file = "run it as before, or choose another file";
        let refuse = |message| Err(Error::input(message).with_option(other_file, "study"));
        if earlier.samples.iter().any(|sample| sample.groups.is_none()) {
            let error = Error::input("its trials can be pooled, but lack the sums to go on from");
            return Err(error.with_option("choose another file", "study"));
        }
        if (earlier.model, earlier.has_clusters) != (self.study.model, self.study.has_clusters) {
            return refuse(format!("it holds another study: {}", earlier.subject()));
        }
        for sample in &earlier.samples {
            sample.check_unbroken()?;
            let (size, first, trials) = (sample.size, sample.trials[0].number, sample.trials.len());
            let is_start = |plan: &Plan| {
                (plan.size, plan.first_trial) == (size, first) && plan.trials >= trials as u64
            };
            if !self.plans.iter().any(is_start) {
                let last = first + (trials as u64 - 1);
                return refuse(format!(
                    "it holds trials {first} to {last} of size {size}, which this run does not \
                     start with"
                ));
            }
        }
        self.study.samples = earlier.samples;
        Ok(())
    }

    /// The trials that are done.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// Whether all trials have run.
    pub fn is_done(&self) -> bool {
        self.unfinished().is_none()
    }

    /// Runs a batch of trials: about a tenth of a second, or one trial on each thread.
    ///
    /// If the runtime is cancelled it fails, and the study holds the trials that were done by then.
    pub fn advance(&mut self) -> Result<()> {
        let Some((plan, done)) = self.unfinished() else { return Ok(()) };
        self.runtime.check_cancelled()?;
        let mut team = match self.team.take().filter(|team| team.size == plan.size) {
            Some(team) => team,
            None => self.team_for(plan, plan.trials - done)?,
        };
        let (sites, workers) = (u64::from(plan.sites), team.workers.len() as u64);
        let most_in_a_sum = u64::from(u32::MAX) / sites;
        let share = BATCH_SITES.div_ceil(sites).min(most_in_a_sum);
        let count = (share * workers).min(plan.trials - done);

        let (taken, finished, runtime) = (AtomicU64::new(0), AtomicU64::new(done), &self.runtime);
        let next = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        let on_done = || {
            let finished = finished.fetch_add(1, Ordering::Relaxed) + 1;
            runtime.report("trials", finished, Some(plan.trials))
        };
        let first = plan.first_trial + done;
        let work = |worker: &mut Worker| {
            let indexes = std::iter::from_fn(next).take(most_in_a_sum as usize);
            worker.run(&team.layout, &mut indexes.map(|index| first + index), &on_done, runtime)
        };
        let outcome = match &mut team.workers[..] {
            [only] => work(only),
            workers => {
                runtime.threads.map(workers.iter_mut().collect(), work).into_iter().collect()
            }
        };
        self.collect(plan, first, &mut team.workers);
        outcome.map(|()| self.team = Some(team))
    }

    /// The result of the trials that are done. If others are not, it says that it was cut short.
    pub fn finish(mut self) -> Result<Percolation> {
        let is_cut_short = !self.is_done();
        self.team = None;
        self.study.analyze().map(|result| Percolation { is_cut_short, ..result })
    }

    /// The first size that lacks trials, and how many it has.
    fn unfinished(&self) -> Option<(Plan, u64)> {
        let done = |size| self.study.samples.iter().find(|sample| sample.size == size);
        let with_done =
            |&plan: &Plan| (plan, done(plan.size).map_or(0, |it| it.trials.len()) as u64);
        self.plans.iter().map(with_done).find(|(plan, done)| *done < plan.trials)
    }

    /// As many workers as have a thread, memory and work.
    fn team_for(&self, plan: Plan, trials: u64) -> Result<Team> {
        let (model, runtime) = (self.study.model, &self.runtime);
        let is_small = trials.saturating_mul(plan.sites.into()) < WORTH_THREADS;
        let most = if is_small { 1 } else { trials.min(runtime.threads.count() as u64) };
        let bytes = |workers| plan.team_bytes(workers, self.has_clusters);
        let count = (1..=most).rfind(|&count| bytes(count) <= runtime.spare_memory()).unwrap_or(1);
        let memory = runtime.reserve(bytes(count), &plan.torus())?;
        let worker = |_| Worker::new(model, plan.size, plan.sites, self.has_clusters);
        let (layout, workers) = (Layout::new(model.lattice, plan.size), (0..count).map(worker));
        Ok(Team { size: plan.size, layout, workers: workers.collect(), _memory: memory })
    }

    /// Moves a batch into the study, unless a trial that was cancelled midway left a gap in it.
    fn collect(&mut self, Plan { size, sites, .. }: Plan, first: u64, workers: &mut [Worker]) {
        let indexes = workers.iter().flat_map(|it| &it.trials).map(|trial| trial.number - first);
        if indexes.clone().max().is_none_or(|last| last + 1 != indexes.count() as u64) {
            return;
        }
        let samples = &mut self.study.samples;
        let index = samples.binary_search_by_key(&size, |it| it.size).unwrap_or_else(|index| {
            let core_sums = Some(vec![0; sites as usize + 1]);
            let groups = Some(Groups::new(sites, self.has_clusters));
            samples.insert(index, Sample { size, sites, trials: vec![], core_sums, groups });
            index
        });
        let (before, sample) = (samples[index].trials.len(), &mut samples[index]);
        workers.iter_mut().for_each(|worker| worker.hand_over(sample));
        sample.trials[before..].sort_by_key(|trial| trial.number);
    }
}

impl Plan {
    fn torus(self) -> String {
        format!("a torus of size {}, with {} sites,", self.size, self.sites)
    }

    /// The layout takes a byte for each site.
    fn team_bytes(self, workers: u64, has_clusters: bool) -> u64 {
        let sites = u64::from(self.sites);
        sites + workers * (worker::SITE_COST * sites + Groups::bytes(self.sites, has_clusters))
    }
}
