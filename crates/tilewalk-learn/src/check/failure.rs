//! The ways in which a solver fails.

/// The ways in which a solver can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Failure {
    /// It gave another number.
    WrongAnswer,
    /// It gave no number for a part.
    NoAnswer,
    /// It ended with an error.
    Crash,
    /// It took too long.
    Timeout,
    /// It printed too much.
    EndlessOutput,
    /// It gives the same numbers whatever the input.
    IgnoresInput,
}
