//! The three puzzles and their two parts.

use std::fmt;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result, quote};

/// A job that is also a puzzle, with the puzzle's own options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Job {
    /// A path over flat hexagons. The parts are its distance and its furthest distance.
    Walk,
    /// Paths over pointy hexagons. The parts are the black tiles on day 0 and on day 100.
    Flip,
    /// A grid whose cells need 4 of 8 neighbors. The parts are the accessible and removed cells.
    Peel,
}

/// One of a puzzle's two questions. It converts from the numbers 1 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// The first.
    #[default]
    One = 1,
    /// The second.
    Two = 2,
}

impl Part {
    /// This part's share of a pair.
    pub(crate) fn of<T>(self, [first, second]: [T; 2]) -> T {
        if self == Self::One { first } else { second }
    }
}

impl TryFrom<u32> for Part {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(Error::bad_option(format!("there is no part {number}: expected 1 or 2"))),
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Walk => "walk",
            Self::Flip => "flip",
            Self::Peel => "peel",
        })
    }
}

impl FromStr for Job {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "walk" => Ok(Self::Walk),
            "flip" => Ok(Self::Flip),
            "peel" => Ok(Self::Peel),
            _ => Err(Error::bad_option(format!(
                "`{}` is not a puzzle: expected walk, flip or peel",
                quote(name)
            ))),
        }
    }
}
