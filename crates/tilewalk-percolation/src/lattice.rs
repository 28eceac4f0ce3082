//! The lattices whose sites can be occupied.

use std::fmt;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::Lattice;

use crate::unit_cells::{self, UnitCell};

/// The eleven Archimedean lattices, Moore's, and the simple cubic one.
///
/// Those without a short name are spelled as the polygons around a site, such as `4.8.8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SiteLattice {
    /// Squares with their diagonals: eight neighbors.
    Moore,
    /// The square lattice: four neighbors.
    VonNeumann,
    /// The triangular lattice: six neighbors.
    Hex,
    /// `6.6.6`: three neighbors.
    Honeycomb,
    /// `3.6.3.6`: four neighbors.
    Kagome,
    /// `3.12.12`: three neighbors.
    TruncatedHexagonal,
    /// `4.6.12`: three neighbors.
    TruncatedTrihexagonal,
    /// `4.8.8`: three neighbors.
    TruncatedSquare,
    /// `3.4.6.4`: four neighbors.
    Rhombitrihexagonal,
    /// `3.3.3.3.6`: five neighbors.
    SnubHexagonal,
    /// `3.3.3.4.4`: five neighbors.
    ElongatedTriangular,
    /// `3.3.4.3.4`: five neighbors.
    SnubSquare,
    /// The simple cubic lattice: six neighbors, in three dimensions.
    Cubic,
}

impl SiteLattice {
    /// Every lattice.
    pub const ALL: &[Self] = &[
        Self::Moore,
        Self::VonNeumann,
        Self::Hex,
        Self::Honeycomb,
        Self::Kagome,
        Self::TruncatedHexagonal,
        Self::TruncatedTrihexagonal,
        Self::TruncatedSquare,
        Self::Rhombitrihexagonal,
        Self::SnubHexagonal,
        Self::ElongatedTriangular,
        Self::SnubSquare,
        Self::Cubic,
    ];

    pub(super) fn unit_cell(self) -> &'static UnitCell {
        match self {
            Self::Moore => &unit_cells::MOORE,
            Self::VonNeumann => &unit_cells::VON_NEUMANN,
            Self::Hex => &unit_cells::HEX,
            Self::Honeycomb => &unit_cells::HONEYCOMB,
            Self::Kagome => &unit_cells::KAGOME,
            Self::TruncatedHexagonal => &unit_cells::TRUNCATED_HEXAGONAL,
            Self::TruncatedTrihexagonal => &unit_cells::TRUNCATED_TRIHEXAGONAL,
            Self::TruncatedSquare => &unit_cells::TRUNCATED_SQUARE,
            Self::Rhombitrihexagonal => &unit_cells::RHOMBITRIHEXAGONAL,
            Self::SnubHexagonal => &unit_cells::SNUB_HEXAGONAL,
            Self::ElongatedTriangular => &unit_cells::ELONGATED_TRIANGULAR,
            Self::SnubSquare => &unit_cells::SNUB_SQUARE,
            Self::Cubic => &unit_cells::CUBIC,
        }
    }

    /// Its name in the command and in files.
    pub fn name(self) -> &'static str {
        self.unit_cell().name
    }

    /// The number of neighbors of each site.
    pub fn degree(self) -> u32 {
        2 * self.unit_cell().edges.len() as u32 / self.unit_cell().sites
    }

    /// 3 for the cubic lattice, and else 2.
    pub fn dimensions(self) -> u32 {
        if self.unit_cell().edges.iter().all(|(.., [_, _, z])| *z == 0) { 2 } else { 3 }
    }

    /// The sites of a torus with `size` unit cells along each side, or `None` if that size is
    /// impossible.
    pub fn sites(self, size: u32) -> Option<u32> {
        let sites = size.checked_pow(self.dimensions())?.checked_mul(self.unit_cell().sites)?;
        (size >= Self::SMALLEST_SIZE && sites < Self::SITE_LIMIT).then_some(sites)
    }

    /// On a smaller torus, a site could be its neighbor's neighbor twice.
    pub(super) const SMALLEST_SIZE: u32 = 3;
    /// A site's number, and the sum of two, must fit an `i32`.
    const SITE_LIMIT: u32 = 1 << 30;

    pub(super) fn largest_size(self) -> u32 {
        (Self::SMALLEST_SIZE..).take_while(|&size| self.sites(size).is_some()).last().unwrap_or(0)
    }
}

impl From<Lattice> for SiteLattice {
    fn from(lattice: Lattice) -> Self {
        match lattice {
            Lattice::Moore => Self::Moore,
            Lattice::VonNeumann => Self::VonNeumann,
            Lattice::Hex => Self::Hex,
        }
    }
}

impl fmt::Display for SiteLattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SiteLattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(&lattice) = Self::ALL.iter().find(|lattice| lattice.name() == name) {
            return Ok(lattice);
        }
        // A grid's lattices have a remedy for the names that physicists try.
        name.parse::<Lattice>().map(Self::from).map_err(|error| match error.help() {
            Some(_) => error,
            None => {
                let names = Vec::from_iter(Self::ALL.iter().map(|it| it.name())).join(", ");
                Error::bad_option(format!("`{}` is not a lattice: expected {names}", quote(name)))
            }
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for SiteLattice {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
