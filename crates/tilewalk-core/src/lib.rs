//! From bytes to answers: [`input`] gives lines, [`format`](mod@format) reads a [`pattern`] from them, a
//! [`universe`] steps that, and [`jobs`] are what users ask for.

#![forbid(unsafe_code)]

pub mod format;
pub mod input;
pub mod jobs;
pub mod pattern;
#[cfg(test)]
mod tests;
pub mod text;
pub mod universe;
