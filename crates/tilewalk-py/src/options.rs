//! Python's options object as a request.

use pyo3::prelude::*;
use serde::Deserialize;
use tilewalk_frontend::Request;

use crate::convert::Result;

/// Options whose types Python has checked.
#[derive(Deserialize)]
pub(crate) struct Options {
    #[serde(flatten)]
    pub(crate) request: Request,
    /// The size of the copy that Python has made of the input.
    pub(crate) kept_bytes: u64,
}

impl FromPyObject<'_, '_> for Options {
    type Error = PyErr;

    fn extract(options: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let json: String = options.call_method0("to_json")?.extract()?;
        Ok(serde_json::from_str(&json).map_err(std::io::Error::from)?)
    }
}

/// Refuses if `what`, which Python is about to make, would pass the memory limit.
#[pyfunction]
pub(crate) fn check_memory(bytes: u64, what: &str, options: Options) -> Result<()> {
    Ok(options.request.runtime().check_memory(bytes, what)?)
}
