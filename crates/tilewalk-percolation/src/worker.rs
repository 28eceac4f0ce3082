//! Runs trials on one thread, and keeps their sums until they are collected.

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use crate::clusters::Clusters;
use crate::culling::Cores;
use crate::groups::{Groups, Observable};
use crate::sample::{Sample, Trial, add};
use crate::study::Model;
use crate::torus::{Layout, Torus};

/// Bytes for each site: 9 for culling, 8 for clusters and 4 for sums.
pub(super) const SITE_COST: u64 = 21;

pub(super) struct Worker {
    model: Model,
    size: u32,
    has_clusters: bool,
    cores: Cores,
    clusters: Clusters,
    /// The smallest core that has wrapped so far. It changes the speed, and no result.
    earliest_wrap: Option<u32>,
    pub(super) trials: Vec<Trial>,
    /// They are collected before they could overflow.
    core_sums: Vec<u32>,
    groups: Groups,
}

impl Worker {
    pub(super) fn new(model: Model, size: u32, sites: u32, has_clusters: bool) -> Self {
        Self {
            model,
            size,
            has_clusters,
            cores: Cores::default(),
            clusters: Clusters::default(),
            earliest_wrap: None,
            trials: Vec::new(),
            core_sums: vec![0; sites as usize + 1],
            groups: Groups::new(sites, has_clusters),
        }
    }

    /// Runs the trials with these numbers, and calls `on_done` after each.
    pub(super) fn run(
        &mut self,
        layout: &Layout,
        numbers: &mut dyn Iterator<Item = u64>,
        on_done: &dyn Fn() -> Result<()>,
        runtime: &Runtime,
    ) -> Result<()> {
        let run = match self.model.lattice.degree() {
            3 => Self::run_with::<3>,
            4 => Self::run_with::<4>,
            5 => Self::run_with::<5>,
            6 => Self::run_with::<6>,
            _ => Self::run_with::<8>,
        };
        run(self, layout, numbers, on_done, runtime)
    }

    fn run_with<const DEGREE: usize>(
        &mut self,
        layout: &Layout,
        numbers: &mut dyn Iterator<Item = u64>,
        on_done: &dyn Fn() -> Result<()>,
        runtime: &Runtime,
    ) -> Result<()> {
        let torus = Torus::<DEGREE>::new(layout);
        for number in numbers {
            let random = Random::stream(self.model.seed, &[self.size.into(), number]);
            self.cores.cull(&torus, self.model.min_neighbors, random, runtime)?;
            self.clusters.clear(torus.sites());
            match self.has_clusters {
                true => self.measure_clusters(&torus, number, runtime)?,
                false => self.find_wrapping(&torus, runtime)?,
            }
            self.record(number);
            on_done()?;
        }
        Ok(())
    }

    fn measure_clusters<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        number: u64,
        runtime: &Runtime,
    ) -> Result<()> {
        // Nothing is summed until the trial can no longer be cancelled.
        let mut measured = Vec::with_capacity(self.groups.knots.len());
        for &knot in &self.groups.knots {
            let core = &self.cores.arrivals()[..self.cores.sizes()[knot as usize] as usize];
            self.clusters.grow(torus, core, |_| false, runtime)?;
            let second_moment = self.clusters.squares() as f64 / torus.sites() as f64;
            measured.push((self.clusters.largest(), self.clusters.mean_size(), second_moment));
        }
        for (knot, (largest, mean, second_moment)) in measured.into_iter().enumerate() {
            self.groups.record(Observable::LargestCluster, number, knot, largest.into());
            self.groups.record(Observable::MeanCluster, number, knot, mean);
            self.groups.record(Observable::SecondMoment, number, knot, second_moment);
        }
        Ok(())
    }

    fn find_wrapping<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        runtime: &Runtime,
    ) -> Result<()> {
        let arrivals = self.cores.arrivals();
        // As many sites as have never wrapped yet are skipped, or else somewhat fewer, or none.
        let never = self.earliest_wrap.map(|earliest| earliest as usize - 1);
        for count in never.into_iter().flat_map(|count| [count, count - count / 8]) {
            if self.clusters.skip(torus, &arrivals[..count], runtime)? {
                break;
            }
        }
        self.clusters.grow(torus, arrivals, |clusters| clusters.wrapping().is_some(), runtime)
    }

    fn record(&mut self, number: u64) {
        let arrivals = self.clusters.wrapping().expect("a full torus wraps in two directions");
        self.earliest_wrap = Some(self.earliest_wrap.unwrap_or(u32::MAX).min(arrivals[0]));
        let [wraps, wraps_both] = arrivals.map(|count| self.cores.occupied_for(count));
        self.trials.push(Trial { number, wraps, wraps_both });
        let sizes = self.cores.sizes();
        add(&mut self.core_sums, sizes.iter().copied());
        for knot in 0..self.groups.knots.len() {
            let core = sizes[self.groups.knots[knot] as usize];
            self.groups.record(Observable::Core, number, knot, core.into());
        }
    }

    /// Moves all that it has found into a sample.
    pub(super) fn hand_over(&mut self, sample: &mut Sample) {
        sample.trials.append(&mut self.trials);
        if let (Some(core_sums), Some(groups)) = (&mut sample.core_sums, &mut sample.groups) {
            add(core_sums, self.core_sums.iter_mut().map(std::mem::take));
            add(&mut groups.sums, self.groups.sums.iter_mut().map(std::mem::take));
        }
    }
}
