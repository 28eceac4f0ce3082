//! Censuses and their soups.

use tilewalk::ErrorKind;
use tilewalk::census::{self as library, Census};
use tilewalk_frontend::Buffer;
use wasm_bindgen::prelude::*;

use crate::convert::{Fault, Result, to_js};
use crate::options::Options;

/// See [`library::census`].
#[wasm_bindgen]
pub fn census(options: Options) -> Result<JsValue> {
    let (request, runtime) = options.read()?;
    to_js(&library::census(&request.for_census(&runtime)?)?)
}

/// See [`library::pool`].
#[wasm_bindgen]
pub fn pool(parts: JsValue) -> Result<JsValue> {
    let no_censuses =
        |_| Fault::new(ErrorKind::Input, "`pool` takes an array of the results of `census`");
    let parts: Vec<Census> = serde_wasm_bindgen::from_value(parts).map_err(no_censuses)?;
    to_js(&library::pool(&parts)?)
}

/// The text of a soup.
#[wasm_bindgen]
pub fn soup(options: Options) -> Result<String> {
    let (request, runtime) = options.read()?;
    let mut out = Buffer::new("the output", &runtime);
    request.generate("soup", None, None, &mut out, &runtime)?;
    Ok(out.into_text())
}
