//! The names of the engines.

use std::fmt;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result, quote};

/// What computes the generations of a `Universe`. Results never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is faster on the pattern at hand, which may change as it runs.
    #[default]
    Auto,
    /// Every generation is computed, wherever something changes.
    Chunks,
    /// The future of each distinct square is computed once. It runs only on the open plane.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Chunks => "chunks",
            Self::HashLife => "hashlife",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "auto" => Ok(Self::Auto),
            "chunks" => Ok(Self::Chunks),
            "hashlife" => Ok(Self::HashLife),
            _ => Err(Error::bad_option(format!(
                "`{}` is not an engine: expected auto, chunks or hashlife",
                quote(name)
            ))),
        }
    }
}
