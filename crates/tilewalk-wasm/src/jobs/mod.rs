//! What the npm package calls. Here are the jobs that give only numbers.

pub mod cells;
pub mod learn;
#[expect(missing_docs, reason = "each method is documented in the library and in TypeScript")]
pub mod universe;

use serde::Serialize;
use tilewalk::generate;
use tilewalk::mistakes::Job;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};
use crate::options::Options;
use crate::source::Source;

/// See [`tilewalk::walk()`].
#[wasm_bindgen]
pub fn walk(input: Source, options: &Options) -> Result<JsValue> {
    to_js(&tilewalk::walk(input, &options.for_walk()?)?)
}

/// See [`tilewalk::flip()`].
#[wasm_bindgen]
pub fn flip(input: Source, options: &Options) -> Result<JsValue> {
    to_js(&tilewalk::flip(input, &options.for_flip()?)?)
}

/// See [`tilewalk::peel()`].
#[wasm_bindgen]
pub fn peel(input: Source, options: &Options) -> Result<JsValue> {
    to_js(&tilewalk::peel(input, &options.for_peel()?)?)
}

/// See [`tilewalk::evolve()`].
#[wasm_bindgen]
pub fn evolve(input: Source, options: &Options) -> Result<JsValue> {
    to_js(&tilewalk::evolve(input, &options.for_evolve()?)?)
}

/// See [`tilewalk::identify()`]. The result gains `speed`.
#[wasm_bindgen]
pub fn identify(input: Source, options: &Options) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Worded {
        speed: Option<String>,
        #[serde(flatten)]
        found: tilewalk::Identify,
    }
    let found = tilewalk::identify(input, &options.for_identify()?)?;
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
