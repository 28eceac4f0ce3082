//! A file for each subcommand: its flags, and its report.

pub(crate) mod census;
pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod evolve;
pub(crate) mod explain;
pub(crate) mod flip;
pub(crate) mod generate;
pub(crate) mod identify;
pub(crate) mod peel;
pub(crate) mod percolate;
pub(crate) mod pool;
pub(crate) mod walk;
