//! Tests someone's solver on many inputs, and says what is wrong with it.
//!
//! ```
//! use tilewalk::check::{CheckOptions, Run, check};
//! use tilewalk::mistakes::{Job, Part};
//!
//! // This solver counts the lines, so it never flips a tile back.
//! let solver = |input: &str| Ok(Run::returned([input.lines().count()]));
//! let report = check(Job::Flip, solver, &CheckOptions::new().part(Part::One))?;
//! assert_eq!(report.finding.unwrap().input, "e\ne\n");
//! # Ok::<(), tilewalk::Error>(())
//! ```

// A check goes through these steps, none of which needs a clock or a thread:
//
// 1. `places` learns from two samples where the solver prints its answers.
// 2. `survey` runs the `suite`, and tells a bug from an assumption that the puzzle allows.
// 3. `shrink` makes the input that failed small.
// 4. `diagnosis` names the mistake or the fitted model that predicts every answer, if there is one.

mod case;
mod conclusion;
mod condition;
mod diagnosis;
mod evidence;
mod failure;
mod judge;
#[cfg(test)]
mod mutants;
mod numbers;
mod observation;
mod options;
mod output;
mod places;
mod report;
mod run;
mod sample;
mod shrink;
mod solver;
mod suite;
mod survey;
#[cfg(test)]
mod tests;
mod verdict;

use tilewalk_base::error::Result;

use super::mistakes::Job;
use judge::Judge;
use suite::Suite;
use survey::Survey;

pub use super::answer::Answer;
pub use condition::Condition;
pub use failure::Failure;
pub use options::CheckOptions;
pub use report::{Finding, Report};
pub use run::{Ending, Run};
pub use sample::Sample;
pub use solver::Solver;

/// Runs `solver` on inputs from one step or cell up to a puzzle's size.
///
/// A solver that fails gives a [`Report`] too. An error of `solver` ends the check.
pub fn check(
    job: Job,
    mut solver: impl FnMut(&str) -> Result<Run>,
    options: &CheckOptions,
) -> Result<Report> {
    check_solver(job, &mut solver, options)
}

/// Like [`check`], for a front end that has a clock or shows the verdict early.
pub fn check_solver(job: Job, solver: &mut dyn Solver, options: &CheckOptions) -> Result<Report> {
    let suite = Suite::new(job, options.seed)?;
    let mut judge = Judge::new(job, solver, options, &suite)?;
    let mut survey = Survey::take(&mut judge, &suite)?;
    let cases = judge.observations.len();
    let Some(first) = survey.failed.clone() else { return Ok(Report::new(&survey, &judge, cases)) };
    let announce = |survey: &Survey, judge: &mut Judge| {
        let report = Report::new(survey, judge, cases);
        judge.solver.on_verdict(&report);
        report
    };
    // What looks like an assumption may prove to be a bug as it shrinks, so its verdict waits.
    let is_settled = survey.has_bug || !options.shrink || first.run.was_stopped();
    let early = is_settled.then(|| announce(&survey, &mut judge));
    let (observation, minimal) = match options.shrink {
        true => diagnosis::smallest_failure(&mut judge, &suite, first, &mut survey)?,
        false => (first, false),
    };
    let mut report = early.unwrap_or_else(|| announce(&survey, &mut judge));
    let (mistakes, doubtful) = diagnosis::mistakes(&mut judge, &suite, &observation)?;
    report.show(&observation, minimal, mistakes, doubtful);
    Ok(report)
}
