//! Once a solver has failed: the smallest input that shows it, and the mistake behind it.

use std::rc::Rc;

use super::CheckOptions;
use super::case::{Case, Cut, Endings};
use super::condition::Condition;
use super::judge::{Judge, Trial, conditions};
use super::report::Failure;
use super::shrink::shrink;
use super::suite::Suite;
use crate::error::Result;
use crate::learn::mistakes::{Mistake, Part, Witness, confirm, explain};

/// Each run that is stopped costs the solver's whole time, so shrinking ends after this many.
const MAX_STOPPED_RUNS: usize = 2;

/// The suite's cases of up to this many steps or cells are tried before anything is taken away.
const SMALL: usize = 16;

/// The smallest trial that fails as `first` does, and whether the search came to its end.
pub(super) fn smallest_failure(
    judge: &mut Judge,
    suite: &Suite,
    first: Rc<Trial>,
    avoided: &[Condition],
) -> Result<(Rc<Trial>, bool)> {
    let kind = |trial: &Trial| (trial.failure(), trial.first_wrong().part);
    let (mut smallest, mut minimal, mut stopped) = (Rc::clone(&first), true, 0);
    let mut fails = |case: &Case| {
        if !avoided.is_empty() && conditions(case)?.iter().any(|it| avoided.contains(it)) {
            return Ok(Some(false));
        }
        minimal = stopped < MAX_STOPPED_RUNS && !judge.solver.is_out_of_time();
        if !minimal {
            return Ok(None);
        }
        judge.options.runtime.report(
            "inputs tried while shrinking",
            judge.trials.len() as u64,
            None,
        )?;
        let trial = judge.test(case)?;
        stopped += usize::from(trial.run.was_stopped());
        let is_same = kind(&trial) == kind(&first);
        if is_same {
            smallest = trial;
        }
        Ok(Some(is_same))
    };
    let size = |case: &Case| case.count(Cut::Pieces);
    let limit = SMALL.min(size(&first.case) - 1);
    let mut small: Vec<_> = suite.cases().filter(|case| size(case) <= limit).collect();
    small.sort_by_key(|case| size(case));
    let mut start = first.case.clone();
    for case in small.into_iter().map(|case| case.with(first.case.endings)) {
        if fails(&case)? == Some(true) {
            start = case;
            break;
        }
    }
    shrink(start, fails)?;
    Ok((smallest, minimal))
}

/// The confirmed mistakes, and whether there is none though one would give this trial's answer.
pub(super) fn mistakes(
    judge: &mut Judge,
    suite: &Suite,
    trial: &Trial,
) -> Result<(Vec<Mistake>, bool)> {
    let result = trial.first_wrong();
    let is_wrong = trial.failure() == Some(Failure::WrongAnswer) && judge.obstacle.is_none();
    let Some(found) = result.found.as_ref().filter(|_| is_wrong) else {
        return Ok((Vec::new(), false));
    };
    let (job, endings, options) =
        (judge.job, trial.case.endings, CheckOptions::for_part(result.part));
    let mut witness = PartOfSolver { judge, suite, part: result.part, endings };
    let confirmed = confirm(job, &mut witness, endings != Endings::NoFinalNewline, &options)?;
    let doubtful = confirmed.is_empty()
        && !explain(job, &trial.case.text(), found.answer.truncated(), &options)?
            .mistakes
            .is_empty();
    Ok((confirmed, doubtful))
}

struct PartOfSolver<'a, 'b> {
    judge: &'a mut Judge<'b>,
    suite: &'a Suite,
    part: Part,
    endings: Endings,
}

impl PartOfSolver<'_, '_> {
    fn answer(&self, trial: &Trial) -> Option<i64> {
        let result = trial.results.iter().find(|result| result.part == self.part)?;
        Some(result.found.as_ref()?.answer.truncated())
    }
}

impl Witness for PartOfSolver<'_, '_> {
    fn answers(&self) -> Vec<(String, i64)> {
        // What a solver makes of a line break that it trips over says nothing about its other faults.
        let is_bare = |endings| endings == Endings::NoFinalNewline;
        let trials = self
            .judge
            .trials
            .iter()
            .filter(|it| !is_bare(self.endings) || is_bare(it.case.endings));
        trials.filter_map(|trial| Some((trial.case.text(), self.answer(trial)?))).collect()
    }

    fn ask(&mut self, input: &str) -> Result<bool> {
        let case = Case::new(self.judge.job, input).with(self.endings);
        // A case has no blank lines, so a probe that needs one cannot be asked.
        if case.text() != input {
            return Ok(false);
        }
        let trial = self.judge.test(&case)?;
        Ok(self.answer(&trial).is_some())
    }

    fn ask_broadly(&mut self) -> Result<()> {
        for case in &self.suite.core {
            if !conditions(case)?.iter().any(|it| Condition::UNLIKE_THE_PUZZLE.contains(it)) {
                self.judge.test(&case.with(self.endings))?;
            }
        }
        Ok(())
    }
}
