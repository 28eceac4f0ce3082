//! Steps a pattern under its rule.

mod chunked;
mod kernel;

pub use chunked::Automaton;
