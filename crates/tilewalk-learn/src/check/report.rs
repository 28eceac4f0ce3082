//! What a check found.

use std::collections::BTreeMap;

use super::condition::Condition;
use super::failure::Failure;
use super::observation::{Observation, Obstacle};
use crate::answer::Answer;
use crate::mistakes::{Job, Mistake, Part};

/// The result of [`check`](super::check). `Display` puts it in words.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Report {
    /// Whether the solver was right on every input.
    pub passed: bool,
    /// The inputs that were tried for the verdict, without those of the shrinking.
    pub cases: u64,
    /// The inputs that were left out because the solver is slow. A function gets them all.
    pub skipped: u64,
    /// The seed that repeats this check.
    pub seed: u64,
    /// The file that the solver reads, if it is a program that names its own.
    pub input_file: Option<String>,
    /// Whether it prints the answer to part 2 first, with no label to say so.
    pub reversed: bool,
    /// For each part that was asked, whether all its answers were right.
    #[cfg_attr(feature = "serde", serde(serialize_with = "keyed_by_number"))]
    pub parts: BTreeMap<Part, bool>,
    /// What is wrong, unless the solver passed.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub finding: Option<Finding>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) context: Context,
}

/// One input on which a solver fails, and what is known of the cause.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// How it fails.
    pub failure: Failure,
    /// The input.
    pub input: String,
    /// Whether the input was shrunk until nothing more could go.
    pub minimal: bool,
    /// The first part that is wrong, or else missing.
    #[cfg_attr(feature = "serde", serde(serialize_with = "by_number"))]
    pub part: Part,
    /// The right answer to that part.
    pub expected: u64,
    /// The solver's answer to it, if it ran to its end.
    pub got: Option<Answer>,
    /// How a program that crashed ended.
    pub status: Option<String>,
    /// The last lines that a program printed, or the values that a function returned.
    pub stdout: String,
    /// The last lines of its errors.
    pub stderr: String,
    /// False if no way was found to bring the solver its input, so that nothing is known of it.
    pub delivered: bool,
    /// False for a solver that never ran, as one with a syntax error does not.
    pub started: bool,
    /// The conditions without which the solver passes. There are none if it has a bug.
    pub only_when: Vec<Condition>,
    /// The mistakes that predict every answer to that part.
    pub mistakes: Vec<Mistake>,
    /// Whether a known mistake gives `got` on this input by chance, and so is not named.
    pub doubtful: bool,
}

/// What the words need besides the keys.
#[derive(Clone, Debug)]
pub(super) struct Context {
    pub(super) job: Job,
    /// The run that is shown: that of the finding, or a sample's.
    pub(super) observation: Observation,
    pub(super) obstacle: Option<Obstacle>,
    pub(super) is_lenient: bool,
    pub(super) is_shrunk: bool,
    /// Whether the inputs went without their final line break, for the solver's sake.
    pub(super) is_bare: bool,
    /// Whether the solver also printed the right answer to a part that was not asked.
    pub(super) solves_more: bool,
    /// For each part, whether its right answer was printed for a sample.
    pub(super) was_seen_right: [bool; 2],
    /// How each part that is not right first failed.
    pub(super) first_failures: BTreeMap<Part, Failure>,
    /// The size of an input on which it ran out of time, if another failure is shown.
    pub(super) other_timeout: Option<String>,
    /// A part that was right until the input was shrunk.
    pub(super) found_wrong_late: Option<Part>,
}

#[cfg(feature = "serde")]
fn by_number<S: serde::Serializer>(part: &Part, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(*part as u8)
}

#[cfg(feature = "serde")]
fn keyed_by_number<S: serde::Serializer>(
    parts: &BTreeMap<Part, bool>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(parts.iter().map(|(part, is_right)| (part.of(["1", "2"]), is_right)))
}
