//! The rotations and reflections of a lattice.

use std::str::FromStr;

use super::{Cell, Joins, Lattice, Topology};
use crate::error::{Error, Result, quote};

/// The coordinate that a reflection reverses, as the cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left and right change places.
    X,
    /// Top and bottom change places.
    Y,
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "x" => Ok(Self::X),
            "y" => Ok(Self::Y),
            _ => Err(Error::bad_option(format!("`{}` is no axis: expected x or y", quote(name)))),
        }
    }
}

/// A rotation or a reflection about the origin, given by where it takes the two unit steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    right: Cell,
    down: Cell,
}

impl Symmetry {
    /// Leaves every cell where it is.
    pub const IDENTITY: Self = Self::new([1, 0], [0, 1]);
    /// Exchanges the axial coordinates of hexagons.
    pub const SWAP_Q_AND_R: Self = Self::new([1, 1], [0, -1]);

    const fn new([a, b]: [i64; 2], [c, d]: [i64; 2]) -> Self {
        Self { right: Cell::new(a, b), down: Cell::new(c, d) }
    }

    /// A clockwise turn, by a multiple of 90 degrees on squares and of 60 on hexagons.
    pub fn rotation(lattice: Lattice, degrees: i64) -> Result<Self> {
        let (cells, angle, turn) = match lattice {
            Lattice::Hex => ("hexagons", 60, Self::new([1, 1], [-1, 0])),
            _ => ("squares", 90, Self::new([0, 1], [-1, 0])),
        };
        if degrees % angle != 0 {
            let message = format!("{cells} turn by multiples of {angle} degrees, not by {degrees}");
            return Err(Error::bad_option(message));
        }
        Ok((0..degrees.rem_euclid(360) / angle).fold(Self::IDENTITY, |all, _| all.then(turn)))
    }

    /// A reflection of squares, or of hexagons that are drawn pointy or else flat.
    pub fn reflection(lattice: Lattice, axis: Axis, is_flat: bool) -> Self {
        let across = match lattice {
            Lattice::Hex if is_flat => Self::new([0, 1], [1, 0]),
            Lattice::Hex => Self::new([-1, 0], [1, 1]),
            _ => Self::new([-1, 0], [0, 1]),
        };
        if axis == Axis::X { across } else { across.then(Self::new([-1, 0], [0, -1])) }
    }

    /// Where it takes a cell.
    #[inline]
    pub fn of(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(self.right.x * x + self.down.x * y, self.right.y * x + self.down.y * y)
    }

    /// This one, followed by another.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self { right: next.of(self.right), down: next.of(self.down) }
    }

    /// The one that undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        let Self { right, down } = self;
        let sign = right.x * down.y - down.x * right.y;
        Self::new([sign * down.y, -sign * right.y], [-sign * down.x, sign * right.x])
    }

    /// Whether it takes a grid to one of the same shape, whose edges are joined in the same way.
    pub fn keeps(self, topology: Topology) -> bool {
        let (width, height) = (topology.width as i64, topology.height as i64);
        let is_upright = (self.right.y, self.down.x) == (0, 0);
        let is_sideways = (self.right.x, self.down.y) == (0, 0);
        match topology.edges {
            _ if topology.region().is_none() => true,
            Joins::Torus { shift } => [Cell::new(width, -shift.y), Cell::new(-shift.x, height)]
                .iter()
                .all(|&lap| topology.place(self.of(lap)) == Some(Cell::default())),
            Joins::Walls | Joins::CrossSurface => is_upright || is_sideways && width == height,
            Joins::KleinBottle { is_shifted: false, .. } => is_upright,
            Joins::KleinBottle { .. } => self == Self::IDENTITY,
            Joins::Sphere => is_upright && self.right.x == self.down.y,
        }
    }
}
