//! A file for each subcommand: its flags, and its report.

pub(crate) mod check;
pub(crate) mod evolve;
pub(crate) mod explain;
pub(crate) mod flip;
pub(crate) mod generate;
pub(crate) mod peel;
pub(crate) mod percolate;
pub(crate) mod walk;

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewalk::{Lattice, Orientation};

fn orientations() -> impl TypedValueParser<Value = Orientation> {
    PossibleValuesParser::new(["flat", "pointy"]).try_map(|name| Orientation::from_str(&name))
}

fn lattices() -> impl TypedValueParser<Value = Lattice> {
    PossibleValuesParser::new(["moore", "von-neumann", "hex"])
        .try_map(|name| Lattice::from_str(&name))
}
