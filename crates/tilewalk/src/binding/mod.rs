//! What the bindings for Python and JavaScript share. It is not part of the stable interface.

mod lists;
mod snapshot;
mod universe;

pub use crate::runtime::{Buffer, Reservation};
pub use lists::{Pairs, black_tiles, cells, round_map_shape, route};
pub use universe::IndexedUniverse;

/// Fills any options type from a front end whose options may be left out.
pub trait With: Sized {
    /// Calls the setter if the option was given.
    fn with<T>(self, value: Option<T>, set: fn(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, set)
    }
}

impl<Options> With for Options {}
