//! Reads and writes files, and identifies patterns, which the script for the puzzles does without.

use serde::Serialize;
use tilewalk::{IdentifyOptions, PatternFormat, Universe};
use wasm_bindgen::prelude::*;

use super::player::Player;
use crate::convert::{Result, to_js};
use crate::options::Options;
use crate::source::Source;

/// The text of a file, unpacked, for the browser to decode.
#[wasm_bindgen]
pub fn unpack(input: Source, options: Options) -> Result<Vec<u8>> {
    Ok(tilewalk_frontend::text(input.input()?, &options.read()?.1)?.into_bytes())
}

/// What [`Universe::identify_whole`] finds, as a phrase and an apgcode.
#[wasm_bindgen]
pub fn identity(text: &str, options: Options) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Identity {
        words: String,
        apgcode: Option<String>,
        repeats: bool,
    }
    let (request, runtime) = options.read()?;
    let limit = request.max_generations.unwrap_or(IdentifyOptions::MAX_GENERATIONS);
    let found = Universe::read(text, &request.for_evolve(&runtime)?)?.identify_whole(limit)?;
    let (words, repeats) = (found.to_string(), found.period.is_some());
    to_js(&Identity { words, apgcode: found.apgcode, repeats })
}

#[wasm_bindgen]
impl Player {
    /// An input that starts with the generation shown.
    pub fn restart(&self) -> Result<String> {
        Ok(self.inner.restart()?)
    }

    /// The cells that are shown as a file, with its notes.
    pub fn write(&self, format: &str) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Written {
            text: String,
            notes: Vec<String>,
        }
        let format = match format {
            "grid" => PatternFormat::Text,
            "macrocell" => PatternFormat::Macrocell,
            _ => PatternFormat::Rle,
        };
        let (text, notes) = self.inner.export(format)?;
        to_js(&Written { text, notes })
    }
}
