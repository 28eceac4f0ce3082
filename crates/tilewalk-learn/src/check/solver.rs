//! How a check reaches the solver.

use tilewalk_base::error::Result;

use super::report::Report;
use super::run::Run;

/// What a check needs of the front end that runs the solver.
pub trait Solver {
    /// Runs the solver once.
    fn run(&mut self, input: &str) -> Result<Run>;

    /// Whether the present stage has used up its time. Only the core of the suite ignores that.
    fn is_out_of_time(&self) -> bool {
        false
    }

    /// Whether a way was found to bring the solver its input.
    fn is_supplied(&self) -> bool {
        true
    }

    /// Hears that the shrinking or the diagnosis begins, each of which has a time of its own.
    fn on_stage(&mut self) {}

    /// Hears of a failure as soon as the verdict stands. For a bug, that is before it is shrunk.
    fn on_verdict(&mut self, _report: &Report) {}
}

impl<F: FnMut(&str) -> Result<Run>> Solver for F {
    fn run(&mut self, input: &str) -> Result<Run> {
        self(input)
    }
}
