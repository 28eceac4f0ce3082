//! Separates what a pattern leaves into objects, as Catagolue counts them.
//!
//! `settling` runs the pattern, and tries a separation whenever its population looks periodic. That
//! finds `groups` of cells that are too far apart to touch, and shows that each repeats alone and
//! that none will meet another. The `catalog` then names each group, or the `parts` that it has.
//! On the way, `ships` spares the engine those that fly free.

mod catalog;
mod groups;
mod growth;
mod names;
mod parts;
mod sets;
mod settling;
mod ships;
#[cfg(test)]
mod tests;

pub(crate) use catalog::Catalog;
pub(crate) use growth::EXPLOSIVE;
pub use names::common_name;
pub(crate) use settling::{LONGEST_PERIOD, Limits, separate, settle};
