//! The ways in which hexagons are put in rows and columns.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quote};

/// How the rows and columns of an input lie on hexagons.
///
/// ```text
///  odd-r     even-r    axial      skewed
///  @ @ @      @ @ @    @ @ @        @ @ @
///   @ @ @    @ @ @      @ @ @      @ @ @
///  @ @ @      @ @ @      @ @ @    @ @ @
/// ```
///
/// ```
/// use tilewalk::{Lattice, Layout, PeelOptions};
///
/// let options = PeelOptions::new().lattice(Lattice::Hex).min_neighbors(3).layout(Layout::Axial);
/// assert_eq!(tilewalk::peel(".@@\n@@@\n@@.\n", &options)?.remaining, 7);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Rows 1, 3, 5… lie half a cell to the right.
    #[default]
    OddR,
    /// Rows 0, 2, 4… lie half a cell to the right.
    EvenR,
    /// Each row lies half a cell to the right of the one above.
    Axial,
    /// Each row lies half a cell to the left of the one above, as in Golly.
    Skewed,
    /// The hexagons are flat, and columns 1, 3, 5… lie half a cell lower.
    OddQ,
    /// The hexagons are flat, and columns 0, 2, 4… lie half a cell lower.
    EvenQ,
    /// Only every second column of a row is a cell: the even ones in row 0, and the odd in row 1.
    Doubled,
    /// The same with the odd columns in row 0. [`Self::Doubled`] reads such rows too.
    DoubledOdd,
}

impl Layout {
    /// Every layout. Pickles hold an index into it.
    pub const ALL: [Self; 8] = [
        Self::OddR,
        Self::EvenR,
        Self::Axial,
        Self::Skewed,
        Self::OddQ,
        Self::EvenQ,
        Self::Doubled,
        Self::DoubledOdd,
    ];

    /// The layout of the same hexagons in plain rows: transposed, or without their gaps.
    pub fn in_rows(self) -> Self {
        match self {
            Self::OddQ | Self::Doubled => Self::OddR,
            Self::EvenQ | Self::DoubledOdd => Self::EvenR,
            plain => plain,
        }
    }

    /// Whether its rows are plain rows of hexagons, which can be drawn by indenting them.
    pub fn is_in_rows(self) -> bool {
        self == self.in_rows()
    }

    /// Whether the hexagons are flat, and stand in columns.
    pub fn is_in_columns(self) -> bool {
        matches!(self, Self::OddQ | Self::EvenQ)
    }

    /// Whether every second column of a row is a gap.
    pub fn is_doubled(self) -> bool {
        matches!(self, Self::Doubled | Self::DoubledOdd)
    }

    /// How far the skew of [`Cell`](crate::geometry::Cell) moves a plain row to the right.
    pub fn skew(self, row: i64) -> i64 {
        match self {
            Self::OddR | Self::OddQ | Self::Doubled => (row + 1) >> 1,
            Self::EvenR | Self::EvenQ | Self::DoubledOdd => row >> 1,
            Self::Axial => row,
            Self::Skewed => 0,
        }
    }

    /// How many half cells to the right of row 0 a row is drawn.
    pub fn offset(self, row: i64) -> i64 {
        2 * self.skew(row) - row
    }

    /// Whether the rows go to and fro, and so make a rectangle rather than a rhombus.
    pub fn is_staggered(self) -> bool {
        !matches!(self, Self::Axial | Self::Skewed)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::Axial => "axial",
            Self::Skewed => "skewed",
            Self::OddQ => "odd-q",
            Self::EvenQ => "even-q",
            Self::Doubled => "doubled",
            Self::DoubledOdd => "doubled-odd",
        })
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|layout| layout.to_string() == name).ok_or_else(|| {
            let expected = "expected odd-r, even-r, axial, skewed, odd-q, even-q or doubled";
            Error::bad_option(format!("`{}` is not a layout: {expected}", quote(name)))
        })
    }
}
