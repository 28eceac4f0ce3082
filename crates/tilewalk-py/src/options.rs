//! Python's one options object as the options of each job.

use std::str::FromStr;

use pyo3::prelude::*;
use tilewalk::binding::With;
use tilewalk::check::CheckOptions;
use tilewalk::mistakes::Part;
use tilewalk::{
    EvolveOptions, FlipOptions, IdentifyOptions, Orientation, PeelOptions, Runtime, WalkOptions,
};

use crate::convert::Result;

/// Options whose types Python has checked.
#[derive(FromPyObject)]
pub(crate) struct Options {
    orientation: Option<String>,
    pub(crate) lattice: Option<String>,
    rule: Option<String>,
    occupied: Option<String>,
    layout: Option<String>,
    edges: Option<String>,
    engine: Option<String>,
    days: Option<u64>,
    min_neighbors: Option<u64>,
    rounds: Option<u64>,
    generations: Option<u64>,
    max_generations: Option<u64>,
    part: Option<u64>,
    messy: Option<bool>,
    lenient: Option<bool>,
    shrink: Option<bool>,
    threads: Option<u64>,
    max_memory: Option<u64>,
    /// The size of the copy that Python has made of the input.
    pub(crate) kept_bytes: u64,
}

impl Options {
    pub(crate) fn runtime(&self) -> Runtime {
        Runtime::new()
            .with(self.threads.map(|count| narrow(count) as usize), Runtime::threads)
            .with(self.max_memory, Runtime::max_memory)
    }

    pub(crate) fn days(&self) -> u64 {
        self.days.unwrap_or_default()
    }

    pub(crate) fn generations(&self) -> u64 {
        self.generations.unwrap_or_default()
    }

    pub(crate) fn min_neighbors(&self) -> Option<u32> {
        self.min_neighbors.map(narrow)
    }

    pub(crate) fn part(&self) -> Result<Option<Part>> {
        Ok(self.part.map(|part| narrow(part).try_into()).transpose()?)
    }

    pub(crate) fn floor_orientation(&self) -> Result<Orientation> {
        Ok(parse(&self.orientation)?.unwrap_or(Orientation::Pointy))
    }

    pub(crate) fn for_walk(&self, runtime: &Runtime) -> Result<WalkOptions> {
        let options = WalkOptions::new().runtime(runtime.clone());
        Ok(options.with(parse(&self.orientation)?, WalkOptions::orientation))
    }

    pub(crate) fn for_flip(&self, runtime: &Runtime) -> Result<FlipOptions> {
        let options = FlipOptions::new().runtime(runtime.clone());
        Ok(options.days(self.days()).orientation(self.floor_orientation()?))
    }

    pub(crate) fn for_peel(&self, runtime: &Runtime) -> Result<PeelOptions> {
        Ok(PeelOptions::new()
            .runtime(runtime.clone())
            .with(parse(&self.lattice)?, PeelOptions::lattice)
            .with(self.min_neighbors(), PeelOptions::min_neighbors)
            .with(self.rounds, PeelOptions::rounds)
            .with(self.occupied.clone(), PeelOptions::occupied)
            .with(parse(&self.layout)?, PeelOptions::layout)
            .with(parse(&self.edges)?, PeelOptions::edges))
    }

    pub(crate) fn for_evolve(&self, runtime: &Runtime) -> Result<EvolveOptions> {
        Ok(EvolveOptions::new()
            .runtime(runtime.clone())
            .with(parse(&self.rule)?, EvolveOptions::rule)
            .with(self.occupied.clone(), EvolveOptions::occupied)
            .with(parse(&self.layout)?, EvolveOptions::layout)
            .with(parse(&self.edges)?, EvolveOptions::edges)
            .with(parse(&self.engine)?, EvolveOptions::engine))
    }

    pub(crate) fn for_identify(&self, runtime: &Runtime) -> Result<IdentifyOptions> {
        let options = IdentifyOptions::new().reading(self.for_evolve(runtime)?);
        Ok(options.with(self.max_generations, IdentifyOptions::max_generations))
    }

    pub(crate) fn for_check(&self) -> Result<CheckOptions> {
        Ok(CheckOptions::new()
            .runtime(self.runtime())
            .with(self.part()?, CheckOptions::part)
            .with(self.messy, CheckOptions::messy)
            .with(self.lenient, CheckOptions::lenient)
            .with(self.shrink, CheckOptions::shrink))
    }
}

/// Refuses if `what`, which Python is about to make, would pass the memory limit.
#[pyfunction]
pub(crate) fn check_memory(bytes: u64, what: &str, options: Options) -> Result<()> {
    Ok(options.runtime().reserve(bytes, what).map(drop)?)
}

pub(crate) fn parse<T: FromStr>(name: &Option<String>) -> Result<Option<T>, T::Err> {
    name.as_deref().map(str::parse).transpose()
}

/// A count that is too large stays too large, for the library to refuse.
pub(crate) fn narrow(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
