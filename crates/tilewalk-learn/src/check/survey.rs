//! Runs the suite, and tells a bug from an assumption.
//!
//! A failure on an input like the puzzle's is a bug. One on an input with a [`Condition`] may be
//! an assumption, so the survey goes on without such inputs, and sees whether all the rest pass.

use std::collections::BTreeMap;
use std::rc::Rc;

use tilewalk_base::error::Result;

use super::case::{Case, Endings};
use super::condition::Condition;
use super::failure::Failure;
use super::judge::{Judge, conditions};
use super::observation::Observation;
use super::suite::Suite;
use crate::mistakes::Part;

#[derive(Default)]
pub(super) struct Survey {
    /// The failure to show: a bug if there is one.
    pub(super) failed: Option<Rc<Observation>>,
    pub(super) has_bug: bool,
    /// The conditions under which the solver failed, and which were left out from then on.
    pub(super) assumptions: Vec<Condition>,
    /// Those that the input shown must not get by being shrunk.
    pub(super) avoided: Vec<Condition>,
    pub(super) parts: BTreeMap<Part, bool>,
    /// For each part that is not right, the first run that showed it.
    pub(super) first_failures: BTreeMap<Part, Rc<Observation>>,
    /// The inputs for which there was no time.
    pub(super) skipped: u64,
    /// Whether the solver does better without the final line break.
    pub(super) is_bare: bool,
}

impl Survey {
    pub(super) fn take(judge: &mut Judge, suite: &Suite) -> Result<Self> {
        let options = judge.options;
        let parts = options.parts.iter().map(|&part| (part, true)).collect();
        let mut survey = Self { parts, ..Self::default() };
        if options.lenient {
            survey.avoided.extend(Condition::UNLIKE_THE_PUZZLE);
        }
        if judge.obstacle.is_some() {
            survey.note_bug(&judge.observations[0]);
            return Ok(survey);
        }
        survey.run(judge, suite, Endings::Clean)?;
        if survey.is_bare {
            survey.run(judge, suite, Endings::NoFinalNewline)?;
        } else if options.messy && survey.failed.is_none() {
            // All clean inputs went first, so that a line end is blamed only when it is at fault.
            if !options.lenient {
                survey.run(judge, suite, Endings::NoFinalNewline)?;
            }
            survey.run(judge, suite, Endings::Crlf)?;
        }
        survey.assumptions.sort();
        if survey.has_bug {
            survey.avoided.extend(&survey.assumptions);
        }
        Ok(survey)
    }

    fn run(&mut self, judge: &mut Judge, suite: &Suite, endings: Endings) -> Result<()> {
        let total = suite.cases().count() as u64;
        for (index, case) in suite.cases().map(|case| case.with(endings)).enumerate() {
            judge.options.runtime.report("inputs", index as u64, Some(total))?;
            let conditions = conditions(&case)?;
            if self.is_decided() {
                break;
            } else if conditions.iter().any(|it| self.leaves_out(it)) {
                continue;
            } else if index >= suite.core.len() && judge.solver.is_out_of_time() {
                self.skipped += u64::from(judge.recall(&case).is_none());
                continue;
            }
            let observation = judge.test(&case)?;
            if observation.failure().is_none() {
                continue;
            } else if endings == Endings::Clean && self.try_bare(judge, &observation)? {
                break;
            }
            self.attribute(judge, &observation, &conditions)?;
        }
        Ok(())
    }

    /// Finds out whether a solver that has failed does better without the final line break.
    fn try_bare(&mut self, judge: &mut Judge, failed: &Observation) -> Result<bool> {
        let bare = |case: &Case| case.with(Endings::NoFinalNewline);
        // A solver that has read line breaks well and then runs out of time is just slow.
        let cases = match failed.run.was_stopped() {
            _ if self.has_bug => vec![],
            true => Vec::from_iter(judge.recall(&bare(&failed.case)).map(|_| failed.case.clone())),
            // The smallest shows the difference even if the solver has a bug besides.
            false => vec![failed.case.clone(), Case::smallest(judge.job)],
        };
        for case in cases {
            let observation = judge.test(&case)?;
            if observation.failure().is_some()
                && judge.test(&bare(&case))?.score() > observation.score()
            {
                self.is_bare = true;
                if !judge.options.lenient {
                    self.note_assumption(Condition::FinalNewline, &observation);
                }
            }
        }
        Ok(self.is_bare)
    }

    /// Takes a failure for an assumption, unless it shows without the case's conditions too.
    fn attribute(
        &mut self,
        judge: &mut Judge,
        observation: &Rc<Observation>,
        conditions: &[Condition],
    ) -> Result<()> {
        // Of several conditions the others have had cases of their own, so blame the size.
        let Some(&condition) = conditions.last().filter(|_| !self.has_bug) else {
            self.note_bug(observation);
            return Ok(());
        };
        if condition != Condition::LargeInput {
            let enlarged = judge.test(&observation.case.enlarged())?;
            if enlarged.failure().is_some() {
                self.note_bug(&enlarged);
                return Ok(());
            }
        }
        self.note_assumption(condition, observation);
        Ok(())
    }

    fn leaves_out(&self, condition: &Condition) -> bool {
        self.avoided.contains(condition) || self.assumptions.contains(condition)
    }

    /// Once a bug is found, the survey goes on only for a part that has been right so far.
    fn is_decided(&self) -> bool {
        self.has_bug && self.parts.values().all(|&is_right| !is_right)
    }

    fn note_assumption(&mut self, condition: Condition, observation: &Rc<Observation>) {
        if !self.assumptions.contains(&condition) {
            self.assumptions.push(condition);
        }
        // The puzzle's own input is large, so that failure is the one to show.
        if self.failed.is_none() || condition == Condition::LargeInput {
            self.failed = Some(Rc::clone(observation));
        }
        self.note_parts(observation);
    }

    pub(super) fn note_bug(&mut self, observation: &Rc<Observation>) {
        // A wrong answer to one part says more than none to the other.
        let failures = [self.failed.as_ref().and_then(|it| it.failure()), observation.failure()];
        let says_more = failures == [Some(Failure::NoAnswer), Some(Failure::WrongAnswer)];
        if !std::mem::replace(&mut self.has_bug, true) || says_more {
            self.failed = Some(Rc::clone(observation));
        }
        self.note_parts(observation);
    }

    fn note_parts(&mut self, observation: &Rc<Observation>) {
        for result in observation.results.iter().filter(|result| !result.is_right()) {
            self.parts.insert(result.part, false);
            self.first_failures.entry(result.part).or_insert_with(|| Rc::clone(observation));
        }
    }
}
