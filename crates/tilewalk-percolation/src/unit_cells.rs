//! Each lattice as a table: the sites of its unit cell, and the edges that leave them.
//!
//! The axes of the lattices with sixfold symmetry are 120° apart. The numbers of the sites decide
//! what a seed gives, so they must never change.

/// What repeats along each axis of a lattice.
pub(super) struct UnitCell {
    pub(super) name: &'static str,
    pub(super) sites: u32,
    /// The largest k whose threshold stays below 1 as the torus grows.
    pub(super) largest_steady_k: u32,
    /// Each edge once: a site, its neighbor, and the offset to the neighbor's unit cell.
    pub(super) edges: &'static [(u32, u32, [i32; 3])],
}

pub(super) const VON_NEUMANN: UnitCell = UnitCell {
    name: "von-neumann",
    sites: 1,
    largest_steady_k: 2,
    edges: &[(0, 0, [1, 0, 0]), (0, 0, [0, 1, 0])],
};

pub(super) const HEX: UnitCell = UnitCell {
    name: "hex",
    sites: 1,
    largest_steady_k: 3,
    edges: &[(0, 0, [1, 0, 0]), (0, 0, [0, 1, 0]), (0, 0, [1, 1, 0])],
};

#[rustfmt::skip]
pub(super) const MOORE: UnitCell = UnitCell {
    name: "moore",
    sites: 1,
    largest_steady_k: 4,
    edges: &[(0, 0, [1, 0, 0]), (0, 0, [0, 1, 0]), (0, 0, [1, 1, 0]), (0, 0, [1, -1, 0])],
};

/// The ends of an edge.
pub(super) const HONEYCOMB: UnitCell = UnitCell {
    name: "honeycomb",
    sites: 2,
    largest_steady_k: 2,
    edges: &[(0, 1, [0, 0, 0]), (0, 1, [0, -1, 0]), (0, 1, [1, 0, 0])],
};

/// Half of a hexagon.
#[rustfmt::skip]
pub(super) const KAGOME: UnitCell = UnitCell {
    name: "kagome",
    sites: 3,
    largest_steady_k: 2,
    edges: &[
        (0, 1, [0, 0, 0]), (1, 2, [0, 0, 0]), (0, 1, [0, -1, 0]), (0, 2, [0, -1, 0]),
        (0, 2, [1, 0, 0]), (1, 2, [1, 0, 0]),
    ],
};

/// Half of a dodecagon.
#[rustfmt::skip]
pub(super) const TRUNCATED_HEXAGONAL: UnitCell = UnitCell {
    name: "3.12.12",
    sites: 6,
    largest_steady_k: 2,
    edges: &[
        (0, 1, [0, 0, 0]), (1, 2, [0, 0, 0]), (2, 3, [0, 0, 0]), (3, 4, [0, 0, 0]),
        (0, 4, [1, 0, 0]), (0, 5, [1, 0, 0]), (1, 4, [1, 0, 0]), (2, 5, [1, 1, 0]),
        (3, 5, [1, 1, 0]),
    ],
};

/// A dodecagon.
#[rustfmt::skip]
pub(super) const TRUNCATED_TRIHEXAGONAL: UnitCell = UnitCell {
    name: "4.6.12",
    sites: 12,
    largest_steady_k: 2,
    edges: &[
        (0, 1, [0, 0, 0]), (0, 11, [0, 0, 0]), (1, 2, [0, 0, 0]), (2, 3, [0, 0, 0]),
        (3, 4, [0, 0, 0]), (4, 5, [0, 0, 0]), (5, 6, [0, 0, 0]), (6, 7, [0, 0, 0]),
        (7, 8, [0, 0, 0]), (8, 9, [0, 0, 0]), (9, 10, [0, 0, 0]), (10, 11, [0, 0, 0]),
        (0, 5, [1, 0, 0]), (1, 8, [1, 1, 0]), (2, 7, [1, 1, 0]), (3, 10, [0, 1, 0]),
        (4, 9, [0, 1, 0]), (6, 11, [-1, 0, 0]),
    ],
};

/// A square.
#[rustfmt::skip]
pub(super) const TRUNCATED_SQUARE: UnitCell = UnitCell {
    name: "4.8.8",
    sites: 4,
    largest_steady_k: 2,
    edges: &[
        (0, 1, [0, 0, 0]), (0, 3, [0, 0, 0]), (1, 2, [0, 0, 0]), (2, 3, [0, 0, 0]),
        (0, 2, [1, 0, 0]), (1, 3, [0, 1, 0]),
    ],
};

/// A hexagon. With the twelve sites around it, it is a finite 3-core.
#[rustfmt::skip]
pub(super) const RHOMBITRIHEXAGONAL: UnitCell = UnitCell {
    name: "3.4.6.4",
    sites: 6,
    largest_steady_k: 3,
    edges: &[
        (0, 1, [0, 0, 0]), (0, 5, [0, 0, 0]), (1, 2, [0, 0, 0]), (2, 3, [0, 0, 0]),
        (3, 4, [0, 0, 0]), (4, 5, [0, 0, 0]), (0, 2, [1, 0, 0]), (0, 4, [1, 1, 0]),
        (1, 3, [1, 1, 0]), (1, 5, [0, 1, 0]), (2, 4, [0, 1, 0]), (3, 5, [-1, 0, 0]),
    ],
};

/// A hexagon.
#[rustfmt::skip]
pub(super) const SNUB_HEXAGONAL: UnitCell = UnitCell {
    name: "3.3.3.3.6",
    sites: 6,
    largest_steady_k: 3,
    edges: &[
        (0, 1, [0, 0, 0]), (0, 5, [0, 0, 0]), (1, 2, [0, 0, 0]), (2, 3, [0, 0, 0]),
        (3, 4, [0, 0, 0]), (4, 5, [0, 0, 0]), (0, 2, [1, 0, 0]), (0, 3, [1, 0, 0]),
        (0, 4, [1, 1, 0]), (1, 3, [1, 1, 0]), (1, 4, [1, 1, 0]), (1, 5, [0, 1, 0]),
        (2, 4, [0, 1, 0]), (2, 5, [0, 1, 0]), (3, 5, [-1, 0, 0]),
    ],
};

/// The ends of an edge between two squares.
#[rustfmt::skip]
pub(super) const ELONGATED_TRIANGULAR: UnitCell = UnitCell {
    name: "3.3.3.4.4",
    sites: 2,
    largest_steady_k: 3,
    edges: &[
        (0, 1, [0, 0, 0]), (0, 0, [1, 0, 0]), (0, 1, [-1, -1, 0]), (0, 1, [0, -1, 0]),
        (1, 1, [1, 0, 0]),
    ],
};

/// A square.
#[rustfmt::skip]
pub(super) const SNUB_SQUARE: UnitCell = UnitCell {
    name: "3.3.4.3.4",
    sites: 4,
    largest_steady_k: 3,
    edges: &[
        (0, 1, [0, 0, 0]), (0, 3, [0, 0, 0]), (1, 2, [0, 0, 0]), (2, 3, [0, 0, 0]),
        (0, 1, [1, 0, 0]), (0, 2, [0, 1, 0]), (0, 3, [0, 1, 0]), (1, 2, [0, 1, 0]),
        (1, 3, [-1, 0, 0]), (2, 3, [-1, 0, 0]),
    ],
};

pub(super) const CUBIC: UnitCell = UnitCell {
    name: "cubic",
    sites: 1,
    largest_steady_k: 3,
    edges: &[(0, 0, [1, 0, 0]), (0, 0, [0, 1, 0]), (0, 0, [0, 0, 1])],
};
