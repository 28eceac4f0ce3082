//! What a front end needs to find out how a program takes its input.

use tilewalk_base::error::Result;

use super::CheckOptions;
use super::judge::right_answers;
use super::output::Output;
use super::run::Run;
use super::suite::Suite;
use crate::mistakes::{Job, Part};

/// The first input of a check.
pub struct Sample {
    /// The input.
    pub text: String,
    expected: [u64; 2],
}

impl Sample {
    /// That of a check with these options.
    pub fn new(job: Job, options: &CheckOptions) -> Result<Self> {
        let suite = Suite::new(job, options.seed)?;
        let case = &suite.samples()[0];
        Ok(Self { text: case.text(), expected: right_answers(case)? })
    }

    /// Whether a run printed the right answer to either part.
    pub fn is_answered_by(&self, run: &Run) -> bool {
        let output = Output::new(run, self.expected);
        output.mentions(Part::One) || output.mentions(Part::Two)
    }

    /// Whether two runs ended with the same complaint or none, and printed the same numbers, apart from times.
    pub fn are_alike(&self, runs: [&Run; 2]) -> bool {
        let [first, second] = runs.map(|run| Output::new(run, self.expected));
        runs[0].ending == runs[1].ending
            && runs[0].complaint() == runs[1].complaint()
            && first.values().eq(second.values())
    }
}
