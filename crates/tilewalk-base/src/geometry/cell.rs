//! Cells, and rectangles of them.

use std::ops::{Add, Sub};
use std::str::FromStr;

use super::Hex;
use crate::error::{Error, Result, quote};

/// A place on a grid, with `x` growing to the right and `y` downward.
///
/// Hexagons are stored skewed, as Golly stores them: `x = q + r` and `y = r`.
///
/// ```
/// use tilewalk::{Cell, Hex};
///
/// assert_eq!(Cell::from(Hex::new(2, 1)), Cell::new(3, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Cell {
    /// No coordinate or size in a file may pass this, so sums stay exact even in JavaScript.
    /// It is a whole number of chunks.
    pub const LIMIT: i64 = 1_000_000_000_000_000;

    /// The cell at `(x, y)`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl From<Hex> for Cell {
    fn from(hex: Hex) -> Self {
        Self::new(hex.q + hex.r, hex.r)
    }
}

impl From<Cell> for Hex {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x - cell.y, cell.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bounds {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Bounds {
    /// All places at which there can be cells.
    pub const PLANE: Self = {
        let side = 2 * Cell::LIMIT as u64;
        Self { x: -Cell::LIMIT, y: -Cell::LIMIT, width: side, height: side }
    };

    /// The rectangle from the top left cell `first` to the bottom right cell `last`.
    #[inline]
    pub fn spanning(first: Cell, last: Cell) -> Self {
        let size = |first: i64, last: i64| first.abs_diff(last).saturating_add(1);
        let (width, height) = (size(first.x, last.x), size(first.y, last.y));
        Self { x: first.x, y: first.y, width, height }
    }

    /// The top left cell.
    #[inline]
    pub fn first(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// The bottom right cell.
    #[inline]
    pub fn last(self) -> Cell {
        Cell::new(
            self.x.wrapping_add_unsigned(self.width).wrapping_sub(1),
            self.y.wrapping_add_unsigned(self.height).wrapping_sub(1),
        )
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (last, other_last) = (self.last(), other.last());
        Self::spanning(
            Cell::new(self.x.min(other.x), self.y.min(other.y)),
            Cell::new(last.x.max(other_last.x), last.y.max(other_last.y)),
        )
    }

    /// The rectangle with so many more cells on each side.
    pub fn grown(self, margin: i64) -> Self {
        let margin = Cell::new(margin, margin);
        Self::spanning(self.first() - margin, self.last() + margin)
    }

    /// The cells at its four corners.
    pub fn corners(self) -> [Cell; 4] {
        let (first, last) = (self.first(), self.last());
        [first, Cell::new(last.x, first.y), Cell::new(first.x, last.y), last]
    }

    /// The cells that lie in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let overlap = |[a, b]: [(i64, u64); 2]| {
            let end = |(start, size): (i64, u64)| start.saturating_add_unsigned(size);
            let (start, end) = (a.0.max(b.0), end(a).min(end(b)));
            (start < end).then(|| (start, end.abs_diff(start)))
        };
        let (x, width) = overlap([(self.x, self.width), (other.x, other.width)])?;
        let (y, height) = overlap([(self.y, self.height), (other.y, other.height)])?;
        Some(Self { x, y, width, height })
    }

    /// Whether the cell lies inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        let within = |at: i64, start: i64, size: u64| at >= start && at.abs_diff(start) < size;
        within(cell.x, self.x, self.width) && within(cell.y, self.y, self.height)
    }
}

/// Reads `X,Y,W,H`.
impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |word: &str| {
            word.trim().parse().ok().filter(|it: &i64| it.unsigned_abs() <= Self::PLANE.width)
        };
        match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y, width, height]) if width.min(height) > 0 => {
                Ok(Self { x, y, width: width as u64, height: height as u64 })
            }
            _ => {
                let expected = "expected X,Y,W,H, with a width and a height of 1 or more";
                Err(Error::bad_option(format!("`{}` is no rectangle: {expected}", quote(text))))
            }
        }
    }
}
