//! The shapes that tell things apart where color does not.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fmt;

use super::geometry::Point;

/// How something in a legend is drawn. It is displayed as its name in kebab case: `crossed-cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A filled cell.
    Cell,
    /// A filled cell with a cross in the color of the background.
    CrossedCell,
    /// A filled cell with a dot in the color of the background.
    DottedCell,
    /// A solid line.
    Line,
    /// A dashed line.
    Dashes,
    /// A hollow circle.
    Ring,
    /// A filled circle.
    Disc,
    /// A filled square that stands on a corner.
    Diamond,
    /// The head of an arrow: `>`.
    Arrow,
}

impl Mark {
    #[cfg(feature = "images")]
    pub(super) fn is_cell(self) -> bool {
        matches!(self, Self::Cell | Self::CrossedCell | Self::DottedCell)
    }

    /// How far a point lies outside the shape, which has a radius of about 1; negative inside.
    /// The shape of a cell is what is cut out of it.
    #[inline]
    pub(super) fn distance(self, point: Point) -> f64 {
        let (x, y) = (point.x.abs(), point.y.abs());
        match self {
            Self::Cell | Self::Line | Self::Dashes | Self::Arrow => f64::INFINITY,
            Self::CrossedCell => {
                ((x - y).abs() * FRAC_1_SQRT_2 - 0.18).max((x + y) * FRAC_1_SQRT_2 - 0.9)
            }
            Self::DottedCell => point.length() - 0.36,
            Self::Ring => (point.length() - 0.85).abs() - 0.22,
            Self::Disc => point.length() - 0.72,
            Self::Diamond => (x + y - 1.3) * FRAC_1_SQRT_2,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cell => "cell",
            Self::CrossedCell => "crossed-cell",
            Self::DottedCell => "dotted-cell",
            Self::Line => "line",
            Self::Dashes => "dashes",
            Self::Ring => "ring",
            Self::Disc => "disc",
            Self::Diamond => "diamond",
            Self::Arrow => "arrow",
        })
    }
}
