//! What the widgets' worker calls: the library's player, in the page's pixels and colors.

mod palette;
#[cfg(not(tilewalk_puzzles))]
pub mod patterns;
pub mod player;
#[cfg(feature = "playground")]
pub mod playground;
mod viewport;

use wasm_bindgen::prelude::*;

use crate::convert::Result;
use crate::options::Options;
use crate::source::Source;

/// The text of a file, unpacked, for the browser to decode.
#[wasm_bindgen]
pub fn unpack(input: Source, options: Options) -> Result<Vec<u8>> {
    Ok(tilewalk_frontend::text(input.input()?, &options.read()?.1)?.into_bytes())
}
