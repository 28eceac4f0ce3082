//! What lies beyond the rectangle of an input.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quote};

/// What lies beyond the input's own rectangle.
///
/// ```
/// use tilewalk::{Edges, EvolveOptions};
///
/// let options = EvolveOptions::new().edges(Edges::Wrap);
/// let result = tilewalk::evolve(".....\n.@@@.\n.....\n.....\n", &options)?;
/// assert_eq!(result.rule.to_string(), "B3/S23:T5,4");
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// The endless plane.
    #[default]
    Open,
    /// Cells that stay empty.
    Walls,
    /// The opposite edge.
    Wrap,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Open => "open",
            Self::Walls => "walls",
            Self::Wrap => "wrap",
        })
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Open, Self::Walls, Self::Wrap];
        all.into_iter().find(|edges| edges.to_string() == name).ok_or_else(|| {
            let expected = "expected open, walls or wrap";
            Error::bad_option(format!("`{}` is not a kind of edge: {expected}", quote(name)))
        })
    }
}
