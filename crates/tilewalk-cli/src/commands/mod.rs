//! A file for each subcommand: its flags, and its report.

pub(crate) mod check;
pub(crate) mod evolve;
pub(crate) mod explain;
pub(crate) mod flip;
pub(crate) mod generate;
pub(crate) mod identify;
pub(crate) mod peel;
pub(crate) mod percolate;
pub(crate) mod walk;

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tilewalk::{Lattice, Orientation};

fn orientations() -> impl TypedValueParser<Value = Orientation> {
    PossibleValuesParser::new(["flat", "pointy"]).try_map(|name| Orientation::from_str(&name))
}

fn lattices() -> impl TypedValueParser<Value = Lattice> {
    // The library has a remedy for each of the names that people try, so they are let through.
    let tried =
        ["square", "triangular", "honeycomb"].map(|name| PossibleValue::new(name).hide(true));
    let names = ["moore", "von-neumann", "hex"].map(PossibleValue::new);
    PossibleValuesParser::new(names.into_iter().chain(tried))
        .try_map(|name| Lattice::from_str(&name))
}
