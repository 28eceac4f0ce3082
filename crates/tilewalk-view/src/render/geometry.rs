//! Where cells lie on the plane, on which neighbors that share an edge are one unit apart.

use std::ops::{Add, Mul, Sub};

use tilewalk_base::geometry::{Cell, Lattice, Orientation};
use tilewalk_base::grid::Grid;

/// The distance between rows of hexagons: half the root of 3.
pub(super) const ROW: f64 = 0.866_025_403_784_438_6;

/// A place on the plane or in a picture, with `y` growing downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downward.
    pub y: f64,
}

impl Point {
    /// The point at `(x, y)`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn of(cell: Cell) -> Self {
        Self::new(cell.x as f64, cell.y as f64)
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Turned by a right angle, clockwise.
    pub(super) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle on the plane, around the centers of some cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Extent {
    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn middle(self) -> Point {
        self.min + self.size() * 0.5
    }

    pub(crate) fn grown(self, margin: Point) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }
}

/// The shape in which cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiling {
    /// Squares.
    Square,
    /// Regular hexagons.
    Hex(Orientation),
}

impl Tiling {
    /// The tiling of a lattice. Only hexagons heed the orientation.
    pub(super) fn new(lattice: Lattice, orientation: Orientation) -> Self {
        if lattice == Lattice::Hex { Self::Hex(orientation) } else { Self::Square }
    }

    /// The center of a cell on the plane, on which cells that share an edge are one unit apart.
    pub fn center(self, cell: Cell) -> Point {
        self.project(Point::of(cell))
    }

    /// From the coordinates of [`Cell`], with fractions, to the plane.
    #[inline]
    pub(super) fn project(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Square => Point::new(x, y),
            Self::Hex(Orientation::Pointy) => Point::new(x - y / 2.0, y * ROW),
            Self::Hex(Orientation::Flat) => Point::new((x - y) * ROW, (x + y) / 2.0),
        }
    }

    /// The inverse of [`Self::project`].
    pub(super) fn unproject(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Square => Point::new(x, y),
            Self::Hex(Orientation::Pointy) => Point::new(x + y / ROW / 2.0, y / ROW),
            Self::Hex(Orientation::Flat) => Point::new(y + x / ROW / 2.0, y - x / ROW / 2.0),
        }
    }

    /// The corners of the cell at the origin, clockwise on the plane.
    pub(super) fn corners(self) -> impl Iterator<Item = Point> {
        let sixths: &[[i8; 2]] = match self {
            Self::Square => &[[3, 3], [-3, 3], [-3, -3], [3, -3]],
            Self::Hex(_) => &[[4, 2], [2, 4], [-2, 2], [-4, -2], [-2, -4], [2, -2]],
        };
        sixths.iter().map(move |&[x, y]| self.project(Point::new(x.into(), y.into()) * (1.0 / 6.0)))
    }

    /// The width and the height of a cell.
    #[cfg(feature = "images")]
    pub(super) fn cell_size(self) -> Point {
        Extent::around(self.corners()).unwrap_or_default().size()
    }

    /// The cell that holds a place given in cell coordinates, and the offset from its center.
    #[inline]
    pub(super) fn locate(self, place: Point) -> (Cell, Point) {
        // `floor` is a library call on the x86 baseline, and this runs for every pixel.
        let round = |at: f64| {
            let whole = (at + 0.5) as i64;
            whole - i64::from(whole as f64 > at + 0.5)
        };
        let cell = Cell::new(round(place.x), round(place.y));
        let offset = place - Point::of(cell);
        // Rounding finds a rhombus, whose sharp ends belong to other hexagons.
        match self.nearest_edge(offset) {
            (across, depth) if depth < 0.0 => (cell + across, offset - Point::of(across)),
            _ => (cell, offset),
        }
    }

    /// For an offset from a cell's center, the step across the nearest edge and how far that is.
    #[inline]
    pub(super) fn nearest_edge(self, Point { x, y }: Point) -> (Cell, f64) {
        let [east, south, diagonal] = match self {
            Self::Square => [x, y, 0.0],
            Self::Hex(_) => [x - y / 2.0, y - x / 2.0, (x + y) / 2.0],
        };
        let longer = |a: (f64, Cell), b: (f64, Cell)| if b.0.abs() > a.0.abs() { b } else { a };
        let straight = longer((east, Cell::new(1, 0)), (south, Cell::new(0, 1)));
        let (reach, axis) = longer(straight, (diagonal, Cell::new(1, 1)));
        let sign = if reach < 0.0 { -1 } else { 1 };
        (Cell::new(sign * axis.x, sign * axis.y), 0.5 - reach.abs())
    }

    /// The rectangle around the occupied cells, if there are any.
    pub(super) fn extent(self, grid: &Grid) -> Option<Extent> {
        let row_ends = grid.chunks().flat_map(|(key, chunk)| {
            (0..).zip(&chunk.rows).filter(|&(_, &row)| row != 0).flat_map(move |(y, row)| {
                [row.trailing_zeros(), row.ilog2()].map(|x| key.corner() + Cell::new(x.into(), y))
            })
        });
        Extent::around(row_ends.map(|cell| self.center(cell)))
    }
}
