//! What is found out about an answer.

use super::puzzle::Part;
use crate::answer::Answer;

/// The result of [`explain`](super::explain).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the answer is right.
    pub correct: bool,
    /// The right answer. Learners may not want to see it.
    pub expected: u64,
    /// The known mistakes that give exactly the wrong answer on this input, perhaps by chance.
    pub mistakes: Vec<Mistake>,
    /// The known mistakes that could not be run on this input, and so are not ruled out.
    pub untried: Vec<Untried>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) answer: Answer,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) part: Part,
}

/// A known way to get a puzzle wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Mistake {
    /// A lasting name, such as `manhattan-distance`.
    pub id: &'static str,
    /// What goes wrong, and how to fix it.
    pub description: &'static str,
    /// An input on which to try a solver for this mistake.
    pub probe: Probe,
}

/// A tiny input on which a mistake's answer differs from the right one and, where possible, from
/// those of the other mistakes listed. The answers are to the part that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Probe {
    /// The text.
    pub input: &'static str,
    /// The right answer.
    pub expected: u64,
    /// The answer of a solver with the mistake.
    pub mistaken: i64,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) needs_line_break: bool,
}

/// A known mistake that was not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Untried {
    /// As in [`Mistake::id`].
    pub id: &'static str,
    /// Why not, such as `the input is too large`.
    pub reason: &'static str,
}
