//! For learners and teachers: why an answer is wrong, and whether a whole solver is right.

#![forbid(unsafe_code)]

mod answer;
pub mod check;
pub mod mistakes;
mod prose;
