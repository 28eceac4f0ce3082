//! For learners and teachers: why an answer is wrong.

pub mod mistakes;
