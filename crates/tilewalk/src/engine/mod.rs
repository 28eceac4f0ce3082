//! Steps a pattern under its rule.

mod chunked;
mod kernel;
mod universe;

pub use chunked::Automaton;
pub use universe::{Engine, Universe};
