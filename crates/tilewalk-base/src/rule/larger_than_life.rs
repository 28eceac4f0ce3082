//! Rules that count the live cells in a wide neighborhood.

use std::ops::RangeInclusive;

use crate::geometry::{Cell, Lattice};

/// Larger than Life, or HROT as it is called with lists of counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LargerThanLife {
    /// How many cells away a neighbor may be.
    pub range: u32,
    /// Which of the cells within the range are neighbors.
    pub shape: Shape,
    /// With more than two, cells decay.
    pub states: u16,
    /// The counts at which an empty cell is born: in order, and with gaps between them.
    pub birth: Vec<RangeInclusive<u32>>,
    /// Likewise, those at which a live cell stays so. It does not count itself.
    pub survival: Vec<RangeInclusive<u32>>,
}

/// The shape of a wide neighborhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A square.
    Moore,
    /// A diamond.
    VonNeumann,
    /// The cells less than the range and a half away.
    Circle,
    /// A hexagon of hexagons.
    Hexagon,
    /// A cell's row and column.
    Cross,
    /// The cells of the other color on a checkerboard.
    Checkerboard,
}

impl Shape {
    /// The shape of its cells.
    pub(super) fn lattice(self) -> Lattice {
        match self {
            Self::VonNeumann => Lattice::VonNeumann,
            Self::Hexagon => Lattice::Hex,
            _ => Lattice::Moore,
        }
    }

    /// From one neighbor in a row to the next.
    pub fn stride(self) -> usize {
        if self == Self::Checkerboard { 2 } else { 1 }
    }

    /// The first and the last column that it has in row `y`, counted from its middle.
    pub fn span(self, range: u32, y: i64) -> RangeInclusive<i64> {
        let range = i64::from(range);
        let reach = match self {
            Self::Moore => range,
            Self::VonNeumann => range - y.abs(),
            Self::Circle => (range * range + range - y * y).isqrt(),
            Self::Hexagon => return y.max(0) - range..=y.min(0) + range,
            Self::Cross => range * i64::from(y == 0),
            Self::Checkerboard => range - i64::from((range + y) % 2 == 0),
        };
        -reach..=reach
    }

    /// The offsets of its cells. Only a checkerboard leaves out the middle.
    pub(super) fn offsets(self, range: u32) -> impl Iterator<Item = Cell> {
        let row = move |y| self.span(range, y).step_by(self.stride()).map(move |x| Cell::new(x, y));
        (-i64::from(range)..=range.into()).flat_map(row)
    }

    /// The number of neighbors.
    pub fn size(self, range: u32) -> u32 {
        let row = |y| self.span(range, y).step_by(self.stride()).count() as u32;
        (-i64::from(range)..=range.into()).map(row).sum::<u32>() - u32::from(self.has_middle())
    }

    /// Whether the middle cell lies among those of its row.
    pub fn has_middle(self) -> bool {
        self != Self::Checkerboard
    }
}
