//! What all of tilewalk stands on. Each module builds on those before it: [`error`], [`runtime`],
//! [`geometry`], [`rule`] and [`grid`].

#![forbid(unsafe_code)]

pub mod error;
pub mod geometry;
pub mod grid;
pub mod rule;
pub mod runtime;
