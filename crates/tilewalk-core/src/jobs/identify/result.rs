//! What `identify` finds, and the words for it.

use std::fmt;

use tilewalk_base::geometry::{Cell, Hex, Lattice};
use tilewalk_base::rule::Rule;

/// The result of [`identify`](super::identify). It is displayed as a phrase, such as
/// "an oscillator of period 15". What a pattern of its kind does not have is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Identify {
    /// The rule that was run.
    pub rule: Rule,
    /// What the pattern is, or becomes.
    pub kind: PatternKind,
    /// The generations until the cycle begins or, if it has settled, until its population repeats.
    pub start: Option<u64>,
    /// The generations that the cycle takes.
    pub period: Option<u64>,
    /// How far the pattern moves in one period.
    pub displacement: Option<Displacement>,
    /// Catagolue's name for the cycle, which is the same in every phase and orientation.
    pub apgcode: Option<String>,
    /// The number of occupied cells at `start`.
    pub population: Option<u64>,
    /// The objects that it falls into, the commonest first.
    pub objects: Option<Vec<ObjectCount>>,
    /// What the reader skipped or assumed, a line each.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub notes: Vec<String>,
}

/// How often a pattern has one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ObjectCount {
    /// Catagolue's name for it.
    pub apgcode: String,
    /// How many there are.
    pub count: u64,
}

/// How a pattern repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum PatternKind {
    /// No cell is left.
    Empty,
    /// It does not change.
    StillLife,
    /// It comes back to the same cells.
    Oscillator,
    /// It comes back to the same shape in another place.
    Spaceship,
    /// Its parts all repeat, but it does not, since some move away from others.
    Settled,
    /// It gains as many cells in each period, as a gun or a puffer does.
    LinearGrowth,
    /// It has not repeated in the generations allowed.
    Unknown,
}

/// A move across the plane, in the coordinates of [`Cell`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Displacement {
    /// Columns to the right.
    pub x: i64,
    /// Rows down.
    pub y: i64,
}

impl Identify {
    pub(super) fn unknown(rule: Rule, notes: Vec<String>) -> Self {
        Self {
            rule,
            kind: PatternKind::Unknown,
            start: None,
            period: None,
            displacement: None,
            apgcode: None,
            population: None,
            objects: None,
            notes,
        }
    }

    /// The speed and direction of a spaceship, in lowest terms: `c/4 diagonal`, `2c/5 orthogonal`
    /// or `(2,1)c/6 oblique`. On hexagons, `c` is one step to a neighbor in each generation.
    pub fn speed(&self) -> Option<String> {
        let (Displacement { x, y }, period) = self.displacement.zip(self.period)?;
        let is_hex = self.rule.lattice() == Lattice::Hex;
        // The move as steps in two adjacent directions: the axes, or two sides of a hexagon.
        let (across, down) = (x.unsigned_abs(), y.unsigned_abs());
        let (distance, lesser) = match is_hex {
            true => (Hex::from(Cell::new(x, y)).distance(), across.min(down).min(x.abs_diff(y))),
            false => (across.max(down), across.min(down)),
        };
        let greater = if is_hex { distance - lesser } else { distance };
        let direction = match lesser {
            _ if distance == 0 => return None,
            0 => "orthogonal",
            _ if lesser == greater => "diagonal",
            _ if is_hex => "oblique",
            _ => {
                let common = gcd(gcd(greater, lesser), period);
                let [greater, lesser, period] = [greater, lesser, period].map(|n| n / common);
                return Some(format!("({greater},{lesser})c/{period} oblique"));
            }
        };
        let common = gcd(distance, period);
        let unless_one =
            |sign: &str, n: u64| if n == 1 { String::new() } else { format!("{sign}{n}") };
        let (cells, time) = (unless_one("", distance / common), unless_one("/", period / common));
        Some(format!("{cells}c{time} {direction}"))
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl fmt::Display for Identify {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = self.period.unwrap_or_default();
        match self.kind {
            PatternKind::Empty => f.write_str("empty")?,
            PatternKind::StillLife => f.write_str("a still life")?,
            PatternKind::Oscillator => write!(f, "an oscillator of period {period}")?,
            PatternKind::Spaceship => write!(f, "a spaceship of period {period}")?,
            PatternKind::Settled => f.write_str("a settled field of objects")?,
            PatternKind::LinearGrowth => write!(f, "linear growth of period {period}")?,
            PatternKind::Unknown => f.write_str("a pattern that has not repeated")?,
        }
        if let Some(speed) = self.speed() {
            write!(f, ", moving at {speed}")?;
        }
        match self.start {
            None | Some(0) => Ok(()),
            Some(1) => f.write_str(", after 1 generation"),
            Some(start) => write!(f, ", after {start} generations"),
        }
    }
}

impl fmt::Display for PatternKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Settled => "settled",
            Self::LinearGrowth => "linear-growth",
            Self::Unknown => "unknown",
        })
    }
}
