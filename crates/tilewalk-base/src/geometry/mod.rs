//! Places and their neighbors: cells, hexagons, lattices, and the edges of a bounded grid.

mod cell;
mod hex;
mod lattice;
mod symmetry;
mod topology;

pub use cell::{Bounds, Cell};
pub use hex::{Direction, Hex, Orientation};
pub use lattice::Lattice;
pub use symmetry::{Axis, Symmetry};
pub use topology::{EdgePair, Joins, Topology};
