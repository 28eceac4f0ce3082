//! What came of running the solver on one input.

use super::case::Case;
use super::failure::Failure;
use super::output::Found;
use super::run::{Ending, Run};
use crate::mistakes::Part;

/// Why a solver's logic cannot be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    NeverStarted,
    MissesFile,
    IgnoresInput,
    /// The same, but it has been given its input.
    IsConstant,
    PrintsNothing,
    AlwaysCrashes,
    /// The same, but no way was found to bring it its input.
    CrashesUnsupplied,
}

impl Obstacle {
    pub(super) fn is_of_delivery(self) -> bool {
        matches!(self, Self::MissesFile | Self::IgnoresInput | Self::CrashesUnsupplied)
    }
}

/// One run, judged.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub(super) case: Case,
    /// With only the ends of what was printed.
    pub(super) run: Run,
    /// One for each part that is asked.
    pub(super) results: Vec<PartResult>,
}

impl Observation {
    pub(super) fn failure(&self) -> Option<Failure> {
        self.failure_in(self.first_wrong().part)
    }

    pub(super) fn failure_in(&self, part: Part) -> Option<Failure> {
        let result = self.results.iter().find(|result| result.part == part)?;
        match self.run.ending {
            Ending::Timeout(_) => Some(Failure::Timeout),
            Ending::EndlessOutput(_) => Some(Failure::EndlessOutput),
            Ending::Crashed(_) => Some(Failure::Crash),
            Ending::Finished if result.is_right() => None,
            Ending::Finished if result.found.is_some() => Some(Failure::WrongAnswer),
            Ending::Finished => Some(Failure::NoAnswer),
        }
    }

    /// A wrong answer says more than a missing one. If all are right, this is the first.
    pub(super) fn first_wrong(&self) -> &PartResult {
        let rank = |result: &&PartResult| (result.is_right(), result.found.is_none());
        self.results.iter().min_by_key(rank).unwrap_or(&self.results[0])
    }

    /// Higher is better.
    pub(super) fn score(&self) -> (usize, bool) {
        let right = self.results.iter().filter(|result| result.is_right()).count();
        (right, self.run.ending == Ending::Finished)
    }
}

#[derive(Clone, Debug)]
pub(super) struct PartResult {
    pub(super) part: Part,
    pub(super) expected: u64,
    pub(super) found: Option<Found>,
}

impl PartResult {
    pub(super) fn is_right(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.answer.is(self.expected))
    }
}
