//! JavaScript's one options object as the options of each job.

use std::str::FromStr;

use tilewalk::binding::With;
use tilewalk::check::CheckOptions;
use tilewalk::{
    EvolveOptions, FlipOptions, IdentifyOptions, Orientation, PeelOptions, Runtime, WalkOptions,
};
use wasm_bindgen::prelude::*;

use crate::convert::Result;

#[wasm_bindgen]
extern "C" {
    /// Options whose types JavaScript has checked: numbers are safe integers, and none is negative.
    #[wasm_bindgen(typescript_type = "{ maxMemory: number }")]
    pub type Options;

    #[wasm_bindgen(method, getter)]
    fn orientation(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn days(this: &Options) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn lattice(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter = minNeighbors)]
    fn min_neighbors(this: &Options) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn rounds(this: &Options) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn occupied(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn rule(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn generations(this: &Options) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn layout(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn edges(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn engine(this: &Options) -> Option<String>;
    #[wasm_bindgen(method, getter = maxGenerations)]
    fn max_generations(this: &Options) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn part(this: &Options) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn messy(this: &Options) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn lenient(this: &Options) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn shrink(this: &Options) -> Option<bool>;
    #[wasm_bindgen(method, getter = maxMemory)]
    fn max_memory(this: &Options) -> f64;
}

impl Options {
    pub(crate) fn runtime(&self) -> Runtime {
        Runtime::new().max_memory(self.max_memory() as u64)
    }

    pub(crate) fn orientation_or(&self, default: Orientation) -> Result<Orientation> {
        Ok(self.orientation().map_or(Ok(default), |name| name.parse())?)
    }

    pub(crate) fn day_count(&self) -> u64 {
        self.days().unwrap_or_default() as u64
    }

    pub(crate) fn generation_count(&self) -> u64 {
        self.generations().unwrap_or_default() as u64
    }

    pub(crate) fn for_walk(&self) -> Result<WalkOptions> {
        let orientation = self.orientation_or(Orientation::Flat)?;
        Ok(WalkOptions::new().orientation(orientation).runtime(self.runtime()))
    }

    pub(crate) fn for_flip(&self) -> Result<FlipOptions> {
        let orientation = self.orientation_or(Orientation::Pointy)?;
        Ok(FlipOptions::new()
            .days(self.day_count())
            .orientation(orientation)
            .runtime(self.runtime()))
    }

    pub(crate) fn for_peel(&self) -> Result<PeelOptions> {
        Ok(PeelOptions::new()
            .runtime(self.runtime())
            .with(parse(self.lattice())?, PeelOptions::lattice)
            .with(self.min_neighbors().map(|count| count as u32), PeelOptions::min_neighbors)
            .with(self.rounds().map(|count| count as u64), PeelOptions::rounds)
            .with(self.occupied(), PeelOptions::occupied)
            .with(parse(self.layout())?, PeelOptions::layout)
            .with(parse(self.edges())?, PeelOptions::edges))
    }

    pub(crate) fn for_evolve(&self) -> Result<EvolveOptions> {
        Ok(EvolveOptions::new()
            .runtime(self.runtime())
            .generations(self.generation_count())
            .with(parse(self.rule())?, EvolveOptions::rule)
            .with(self.occupied(), EvolveOptions::occupied)
            .with(parse(self.layout())?, EvolveOptions::layout)
            .with(parse(self.edges())?, EvolveOptions::edges)
            .with(parse(self.engine())?, EvolveOptions::engine))
    }

    pub(crate) fn for_identify(&self) -> Result<IdentifyOptions> {
        let most = self.max_generations().map(|count| count as u64);
        Ok(IdentifyOptions::new()
            .reading(self.for_evolve()?)
            .with(most, IdentifyOptions::max_generations))
    }

    pub(crate) fn for_check(&self) -> Result<CheckOptions> {
        let part = self.part().map(|part| (part as u32).try_into()).transpose()?;
        Ok(CheckOptions::new()
            .runtime(self.runtime())
            .with(part, CheckOptions::part)
            .with(self.messy(), CheckOptions::messy)
            .with(self.lenient(), CheckOptions::lenient)
            .with(self.shrink(), CheckOptions::shrink))
    }
}

fn parse<T: FromStr>(name: Option<String>) -> Result<Option<T>, T::Err> {
    name.map(|name| name.parse()).transpose()
}
