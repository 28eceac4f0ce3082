//! What the widgets' worker calls: the library's player, in the page's pixels and colors.

mod palette;
pub mod player;
mod viewport;

use serde::Serialize;
use tilewalk::{IdentifyOptions, edit};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, to_js};
use crate::options::Options;
use crate::source::Source;

/// The text of a file, unpacked and decoded.
#[wasm_bindgen]
pub fn decode(input: Source, options: &Options) -> Result<String> {
    Ok(edit::text(input, &options.runtime())?)
}

/// What [`tilewalk::identify()`] finds, as a phrase and an apgcode.
#[wasm_bindgen]
pub fn identity(text: &str, options: &Options, max_generations: u32) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Identity {
        words: String,
        apgcode: Option<String>,
        repeats: bool,
    }
    let search = IdentifyOptions::new().max_generations(max_generations.into());
    let found = tilewalk::identify(text, &search.reading(options.for_evolve()?))?;
    let (words, repeats) = (found.to_string(), found.period.is_some());
    to_js(&Identity { words, apgcode: found.apgcode, repeats })
}
