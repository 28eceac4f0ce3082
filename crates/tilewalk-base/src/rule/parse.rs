//! Reads a rule in any of its notations, and says where a mistyped one goes wrong.

use std::ops::Range;
use std::str::FromStr;

use super::cursor::Cursor;
use super::notations::read_name;
use super::{Rule, families, grids};
use crate::error::{Error, Result, quote};
use crate::geometry::Topology;

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).map_err(|(error, _)| error)
    }
}

impl Rule {
    /// Like `from_str`, but an error comes with the bytes of `text` that are at fault.
    pub fn parse(text: &str) -> Result<Self, (Error, Range<usize>)> {
        let whole = Cursor::new(text);
        let (name, grid) = whole.split_at_last(':').map_or((whole, None), |(a, b)| (a, Some(b)));
        let (lattice, transition) = read_name(name).map_err(|fault| {
            families::identify(name).map_or_else(|| fault.describe(whole), |of| refuse(of, whole))
        })?;
        let topology = grid.map_or(Ok(Topology::NONE), grids::read);
        Ok(Self { lattice, transition, topology: topology.map_err(|fault| fault.describe(whole))? })
    }

    /// Whether `text` is a rule with the markings of Golly's `History`, which are not kept.
    pub fn is_history(text: &str) -> bool {
        let whole = Cursor::new(text);
        whole.split_at_last(':').map_or(whole, |(name, _)| name).take_suffix("history")
    }
}

fn refuse(family: &str, rule: Cursor) -> (Error, Range<usize>) {
    let message = format!("`{}` is {family}, which tilewalk does not run", quote(rule.as_str()));
    let help = "it runs the two-state rules of nearest neighbors, such as B3/S23 or B2o/S2m34H";
    (Error::bad_option(message).with_help(help), rule.start..rule.end)
}
