//! The result of any of the four jobs.

use tilewalk_core::jobs::{Evolve, Flip, Peel, Walk};

/// The result of a job. It is serialized as that result, with the keys of the command's JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Outcome {
    /// That of `walk`.
    Walk(Walk),
    /// That of `flip`.
    Flip(Flip),
    /// That of `peel`.
    Peel(Peel),
    /// That of `evolve`.
    Evolve(Evolve),
}
