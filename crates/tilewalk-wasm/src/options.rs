//! JavaScript's options object as a request.

use tilewalk::{ErrorKind, Runtime};
use tilewalk_frontend::Request;
use wasm_bindgen::prelude::*;

use crate::convert::{Fault, Result};

#[wasm_bindgen]
extern "C" {
    /// Options whose types JavaScript has checked.
    #[wasm_bindgen(typescript_type = "{ maxMemory: number; part?: number | undefined }")]
    pub type Options;
}

impl Options {
    pub(crate) fn read(self) -> Result<(Request, Runtime)> {
        let request: Request = serde_wasm_bindgen::from_value(self.into())
            .map_err(|error| Fault::new(ErrorKind::Option, error.to_string()))?;
        let runtime = request.runtime();
        Ok((request, runtime))
    }
}
