//! For learners and teachers: why an answer is wrong, and whether a whole solver is right.

mod answer;
pub mod check;
pub mod mistakes;
mod prose;
