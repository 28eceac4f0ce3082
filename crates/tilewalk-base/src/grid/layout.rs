//! Where the rows and columns of a character grid or an array lie on the plane.

use std::fmt;
use std::str::FromStr;

use super::Grid;
use crate::error::{Error, Result, quote};
use crate::geometry::{Bounds, Cell, Lattice};

/// How rows of hexagons lie on one another.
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
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 4] = [Self::OddR, Self::EvenR, Self::Axial, Self::Skewed];

    /// How far the skew of [`Cell`] moves a row to the right.
    pub fn skew(self, row: i64) -> i64 {
        match self {
            Self::OddR => (row + 1) >> 1,
            Self::EvenR => row >> 1,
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
        matches!(self, Self::OddR | Self::EvenR)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::Axial => "axial",
            Self::Skewed => "skewed",
        })
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|layout| layout.to_string() == name).ok_or_else(|| {
            let expected = "expected odd-r, even-r, axial or skewed";
            Error::bad_option(format!("`{}` is not a layout: {expected}", quote(name)))
        })
    }
}

/// The rows and columns of an input, and where they lie on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextLayout {
    /// The leftmost cell of the first row.
    pub corner: Cell,
    /// The cells in each row.
    pub columns: u64,
    /// The number of rows.
    pub rows: u64,
    /// How each row lies against the one above.
    pub stagger: Stagger,
}

/// How each row is moved from its plain place below the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Not at all: square cells.
    None,
    /// Rows of hexagons.
    Hex(Layout),
    /// The same on a torus as wide as the rows: what passes the right edge comes in at the left.
    Wrapped(Layout),
    /// Axial rows turned from left to right, which is how they fit between Golly's walls.
    Mirrored,
}

impl Stagger {
    /// In an order that never changes, since a pickled universe holds an index into it.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_hexagons =
            Layout::ALL.into_iter().flat_map(|rows| [Self::Hex(rows), Self::Wrapped(rows)]);
        [Self::None, Self::Mirrored].into_iter().chain(of_hexagons)
    }

    /// How the rows lie in the input, if they are hexagons.
    pub fn layout(self) -> Option<Layout> {
        match self {
            Self::None => None,
            Self::Hex(layout) | Self::Wrapped(layout) => Some(layout),
            Self::Mirrored => Some(Layout::Axial),
        }
    }
}

impl TextLayout {
    /// The smallest layout that holds the grid; one cell if that is empty.
    pub fn around(grid: &Grid, lattice: Lattice) -> Self {
        let corner = grid.bounds().map_or(Cell::default(), Bounds::first);
        let is_hex = lattice == Lattice::Hex;
        let stagger = if is_hex { Stagger::Hex(Layout::OddR) } else { Stagger::None };
        let trial = Self { corner, columns: 1, rows: 1, stagger };
        trial.span(grid).map_or(trial, |span| Self {
            corner: corner + span.first(),
            columns: span.width,
            rows: span.height,
            stagger,
        })
    }

    /// The cell at a column and row of the text.
    pub fn cell(&self, column: i64, row: i64) -> Cell {
        let columns = self.columns as i64;
        let x = match self.stagger {
            Stagger::None => column,
            Stagger::Hex(layout) => column + layout.skew(row),
            Stagger::Wrapped(layout) => (column + layout.skew(row)).rem_euclid(columns),
            Stagger::Mirrored => columns - 1 - column,
        };
        self.corner + Cell::new(x, row)
    }

    /// The column (as `x`) and the row (as `y`) of a cell, which may lie off the layout.
    pub fn place(&self, cell: Cell) -> Cell {
        let (x, row, columns) =
            (cell.x - self.corner.x, cell.y - self.corner.y, self.columns as i64);
        let column = match self.stagger {
            Stagger::Hex(layout) => x - layout.skew(row),
            Stagger::Wrapped(layout) if (0..columns).contains(&x) => {
                (x - layout.skew(row)).rem_euclid(columns)
            }
            Stagger::None | Stagger::Wrapped(_) => x,
            Stagger::Mirrored => columns - 1 - x,
        };
        Cell::new(column, row)
    }

    /// All cells in the input's reading order, as stretches that each run from a first cell to the
    /// right. A row is one stretch, or more if it is wrapped or mirrored.
    pub fn stretches(self) -> impl Iterator<Item = (Cell, u64)> {
        (0..self.rows as i64).flat_map(move |row| self.stretches_of(row))
    }

    /// The stretches of one row.
    pub(crate) fn stretches_of(self, row: i64) -> impl Iterator<Item = (Cell, u64)> {
        let mut column = 0;
        std::iter::from_fn(move || {
            let (first, left) = (self.cell(column as i64, row), self.columns - column);
            let length = match self.stagger {
                Stagger::None | Stagger::Hex(_) => left,
                Stagger::Wrapped(_) => left.min(self.columns - first.x.abs_diff(self.corner.x)),
                Stagger::Mirrored => left.min(1),
            };
            column += length;
            (length > 0).then_some((first, length))
        })
    }

    /// The columns and rows that the occupied cells span.
    fn span(&self, grid: &Grid) -> Option<Bounds> {
        let rows = grid.chunks().flat_map(|(key, chunk)| {
            (0..).zip(&chunk.rows).filter(|&(_, &row)| row != 0).flat_map(move |(y, row)| {
                let place = |x: u32| self.place(key.corner() + Cell::new(x.into(), y));
                [row.trailing_zeros(), row.ilog2()].map(place).map(|at| Bounds::spanning(at, at))
            })
        });
        rows.reduce(Bounds::union)
    }

    /// The columns and rows, from 0.
    pub fn places(&self) -> Bounds {
        Bounds { x: 0, y: 0, width: self.columns, height: self.rows }
    }

    /// Whether all occupied cells lie in the rows.
    pub fn holds(&self, grid: &Grid) -> bool {
        self.span(grid).is_none_or(|span| self.places().union(span) == self.places())
    }
}
