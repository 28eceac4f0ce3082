//! What the npm package calls. Here are the jobs that give only numbers.

pub mod cells;
pub mod census;
pub mod learn;
#[expect(missing_docs, reason = "each method is documented in the library and in TypeScript")]
pub mod universe;

use serde::Serialize;
use tilewalk::generate;
use tilewalk::mistakes::Job;
use tilewalk_frontend::Outcome;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, population, to_js};
use crate::options::Options;
use crate::source::Source;

/// The numbers of `walk`, `flip`, `peel` or `evolve`.
#[wasm_bindgen]
pub fn run(job: &str, input: Source, options: Options) -> Result<JsValue> {
    let (request, runtime) = options.read()?;
    let outcome = request.run(job.parse()?, input.input()?, &runtime)?;
    if let Outcome::Evolve(evolved) = &outcome {
        population(evolved.population)?;
    }
    to_js(&outcome)
}

/// See [`tilewalk::identify()`]. The result gains `speed`.
#[wasm_bindgen]
pub fn identify(input: Source, options: Options) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Worded {
        speed: Option<String>,
        #[serde(flatten)]
        found: tilewalk::Identify,
    }
    let (request, runtime) = options.read()?;
    let found = tilewalk::identify(input.input()?, &request.for_identify(&runtime)?)?;
    to_js(&Worded { speed: found.speed(), found })
}

/// A random input for a puzzle. Only that of `peel` has a density.
#[wasm_bindgen]
pub fn generate(job: &str, size: u32, density: f64, seed: u32) -> Result<String> {
    let (size, seed, mut text) = (size.into(), seed.into(), Vec::new());
    match job.parse()? {
        Job::Walk => generate::walk(size, seed, &mut text)?,
        Job::Flip => generate::flip(size, seed, &mut text)?,
        _ => generate::grid(size, density, seed, &mut text)?,
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
