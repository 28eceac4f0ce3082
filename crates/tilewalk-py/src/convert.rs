//! Inputs from Python, and results and errors for it.

use std::io;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::Serialize;
use tilewalk::{Error, ErrorKind, Input};

pyo3::import_exception!(tilewalk._errors, TilewalkError);

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// An exception, which `?` can also make of the library's errors.
pub(crate) struct Fault(PyErr);

impl Fault {
    pub(crate) fn in_saving(path: &Path) -> impl Fn(Error) -> Self {
        move |error| Self::new(&error, format!("cannot write {}: {error}", path.display()))
    }

    pub(crate) fn in_file(path: &Path) -> impl Fn(Error) -> Self {
        move |error| Self::new(&error, format!("{}: {error}", path.display()))
    }

    fn new(error: &Error, message: String) -> Self {
        let kind = match error.kind() {
            ErrorKind::Io(kind) => return io::Error::new(kind, message).into(),
            ErrorKind::Option => "option",
            ErrorKind::Limit => "limit",
            _ => "input",
        };
        let (line, column) = error.location().map(|place| (place.line, place.column)).unzip();
        Self(TilewalkError::new_err((message, kind, line, column)))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(&error, error.to_string())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Fault {
    fn from(exception: PyErr) -> Self {
        Self(exception)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

/// The bytes of an input, or a file to stream them from.
#[derive(FromPyObject)]
pub(crate) enum Content {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

impl Content {
    pub(crate) fn input(&self) -> Result<Input<'_>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::File(path) => Ok(Input::open(path)?),
        }
    }
}

/// A result as the command's JSON, from which Python fills its classes.
pub(crate) fn json(result: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(result).map_err(io::Error::from)?)
}
