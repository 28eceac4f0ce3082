//! What only the playground's worker calls.

use wasm_bindgen::prelude::*;

use super::palette::Palette;
use super::player::Player;
use crate::convert::Result;

/// See [`tilewalk::common_name`].
#[wasm_bindgen(js_name = commonName)]
pub fn common_name(apgcode: &str, rule: &str) -> Result<Option<String>> {
    Ok(tilewalk::common_name(apgcode, &rule.parse()?).map(str::to_owned))
}

#[wasm_bindgen]
impl Player {
    /// The whole job as a GIF.
    pub fn animate(&self, palette: &Palette) -> Result<Vec<u8>> {
        Ok(self.inner.animate(self.theme(palette))?)
    }
}
