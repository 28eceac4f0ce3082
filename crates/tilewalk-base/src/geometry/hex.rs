//! Positions and directions on a floor of hexagons.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

use crate::error::{Error, Result, quote};

/// A hexagon in axial coordinates, with `r` growing downward.
///
/// Axial coordinates add like vectors, which offset rows do not, and they are the same for both
/// orientations. They convert from and to the `[i32; 2]` of other hex libraries.
///
/// ```
/// use tilewalk::Hex;
///
/// assert_eq!((Hex::new(3, -1) + Hex::from([-1, 2])).distance(), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Hex {
    /// Grows to the east on pointy hexagons, and to the south-east on flat ones.
    pub q: i64,
    /// Grows to the south-east on pointy hexagons, and to the south on flat ones.
    pub r: i64,
}

impl Hex {
    /// Where every path starts.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The hexagon at `(q, r)`.
    pub const fn new(q: i64, r: i64) -> Self {
        Self { q, r }
    }

    /// The fewest steps that lead here from the origin.
    pub fn distance(self) -> u64 {
        self.q.unsigned_abs().max(self.r.unsigned_abs()).max((self.q + self.r).unsigned_abs())
    }

    /// A shortest path from the origin, as at most two adjacent directions with their step counts.
    pub fn legs(self) -> impl Iterator<Item = (Direction, u64)> {
        let cross = |a: Self, b: Self| a.q * b.r - a.r * b.q;
        // Adjacent directions span a sixth of the floor. By Cramer's rule the cross products are
        // the step counts, and only in the right sixth are both of them possible.
        let sixth = (0..6).find_map(|index| {
            let (first, second) = (Direction::ALL[index], Direction::ALL[(index + 1) % 6]);
            let firsts = u64::try_from(cross(self, second.offset())).ok()?;
            let seconds = u64::try_from(cross(first.offset(), self)).ok()?;
            Some([(first, firsts), (second, seconds)])
        });
        sixth.into_iter().flatten().filter(|&(_, count)| count > 0)
    }
}

impl Add for Hex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.q + other.q, self.r + other.r)
    }
}

impl AddAssign for Hex {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Hex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.q - other.q, self.r - other.r)
    }
}

impl From<[i32; 2]> for Hex {
    fn from([q, r]: [i32; 2]) -> Self {
        Self::new(q.into(), r.into())
    }
}

impl TryFrom<Hex> for [i32; 2] {
    type Error = std::num::TryFromIntError;

    fn try_from(hex: Hex) -> Result<Self, Self::Error> {
        Ok([hex.q.try_into()?, hex.r.try_into()?])
    }
}

/// One of the six steps from a hexagon to a neighbor. Its name depends on the [`Orientation`].
///
/// ```
/// use tilewalk::{Direction, Hex, Orientation};
///
/// let first = Direction::ALL[0];
/// assert_eq!(first.offset(), Hex::new(1, 0));
/// assert_eq!((first.name(Orientation::Pointy), first.name(Orientation::Flat)), ("e", "se"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(u8);

impl Direction {
    /// All six, clockwise from `(1, 0)`.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Where one step from the origin leads.
    pub const fn offset(self) -> Hex {
        let (q, r) = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)][self.0 as usize];
        Hex::new(q, r)
    }

    /// The step as it is written in a path.
    pub const fn name(self, orientation: Orientation) -> &'static str {
        match orientation {
            Orientation::Pointy => ["e", "se", "sw", "w", "nw", "ne"][self.0 as usize],
            Orientation::Flat => ["se", "s", "sw", "nw", "n", "ne"][self.0 as usize],
        }
    }
}

/// Which way up the hexagons lie. It names the directions and turns pictures, and is never
/// guessed: `ne,se` leads two tiles away on flat hexagons and one on pointy ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// An edge on top. The steps are `n`, `ne`, `se`, `s`, `sw` and `nw`.
    Flat,
    /// A corner on top. The steps are `e`, `se`, `sw`, `w`, `nw` and `ne`.
    Pointy,
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Flat => "flat",
            Self::Pointy => "pointy",
        })
    }
}

impl FromStr for Orientation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "flat" => Ok(Self::Flat),
            "pointy" => Ok(Self::Pointy),
            _ => Err(Error::bad_option(format!(
                "`{}` is not an orientation: expected flat or pointy",
                quote(name)
            ))),
        }
    }
}
