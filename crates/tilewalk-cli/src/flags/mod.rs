//! Flags that several commands share.

pub(crate) mod generations;
pub(crate) mod grid;
