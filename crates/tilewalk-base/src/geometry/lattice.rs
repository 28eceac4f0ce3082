//! Which cells are neighbors.

use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::error::{Error, Result, quote};

/// Which cells are neighbors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// Squares that share an edge or a corner: eight neighbors.
    #[default]
    Moore,
    /// Squares that share an edge: four neighbors.
    VonNeumann,
    /// Hexagons: six neighbors. In the skew of [`Cell`], north-east and south-west are left out.
    Hex,
}

impl Lattice {
    /// The offsets from a cell to its neighbors.
    ///
    /// ```
    /// assert_eq!(tilewalk::Lattice::Hex.neighbors().len(), 6);
    /// ```
    pub const fn neighbors(self) -> &'static [Cell] {
        // Each lattice has the neighbors of the one before it, and a few more.
        const OFFSETS: &[Cell] = &[
            Cell::new(1, 0),
            Cell::new(-1, 0),
            Cell::new(0, 1),
            Cell::new(0, -1),
            Cell::new(1, 1),
            Cell::new(-1, -1),
            Cell::new(1, -1),
            Cell::new(-1, 1),
        ];
        match self {
            Self::VonNeumann => OFFSETS.split_at(4).0,
            Self::Hex => OFFSETS.split_at(6).0,
            Self::Moore => OFFSETS,
        }
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moore => "moore",
            Self::VonNeumann => "von-neumann",
            Self::Hex => "hex",
        })
    }
}

impl FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "moore" => Ok(Self::Moore),
            "von-neumann" => Ok(Self::VonNeumann),
            "hex" => Ok(Self::Hex),
            "square" => Err(Error::bad_option("`square` could mean two lattices here").with_help(
                "the square lattice of physics, with four neighbors, is von-neumann; with the \
                 diagonals too it is moore; hex is the triangular lattice, not the honeycomb",
            )),
            "triangular" | "honeycomb" => {
                Err(Error::bad_option(format!("`{name}` is not a lattice here")).with_help(
                    "the triangular lattice of physics, with six neighbors, is hex; hex is not \
                     the honeycomb lattice, which has three and which only `percolate` runs",
                ))
            }
            _ => Err(Error::bad_option(format!(
                "`{}` is not a lattice: expected moore, von-neumann or hex",
                quote(name)
            ))),
        }
    }
}
