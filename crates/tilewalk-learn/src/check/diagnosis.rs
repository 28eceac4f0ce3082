//! Once a solver has failed: the smallest input that shows it, and the mistake behind it.

use std::rc::Rc;

use tilewalk_base::error::Result;

use super::CheckOptions;
use super::case::{Case, Cut, Endings};
use super::condition::Condition;
use super::failure::Failure;
use super::judge::{Judge, conditions};
use super::observation::Observation;
use super::shrink::shrink;
use super::suite::Suite;
use super::survey::Survey;
use crate::mistakes::{Answerer, Mistake, Part, confirm, explain};

/// Each run that is stopped costs the solver's whole time, so shrinking ends after this many.
const MAX_STOPPED_RUNS: usize = 2;

/// The suite's cases of up to this many steps or cells are tried before anything is taken away.
const SMALL: usize = 16;

/// The smallest observation that fails as `first` does, and whether the search came to its end.
/// If it has lost the trait that the solver was thought to assume, the survey learns of a bug.
pub(super) fn smallest_failure(
    judge: &mut Judge,
    suite: &Suite,
    first: Rc<Observation>,
    survey: &mut Survey,
) -> Result<(Rc<Observation>, bool)> {
    judge.solver.on_stage();
    let own = conditions(&first.case)?;
    let is_assumed = |it: &&Condition| !survey.has_bug && survey.assumptions.contains(it);
    let assumed: Vec<_> = own.iter().filter(is_assumed).copied().collect();
    let others = survey.assumptions.iter().filter(|it| !assumed.is_empty() && !own.contains(it));
    let avoided: Vec<_> = survey.avoided.iter().chain(others).copied().collect();
    // A failure on a large input may be a bug that is merely rare, unless it is one of time.
    let may_lose_trait =
        assumed.is_empty() || assumed == [Condition::LargeInput] && !first.run.was_stopped();
    let has_trait = |conditions: &[Condition]| assumed.iter().any(|it| conditions.contains(it));
    let kind = |observation: &Observation| (observation.failure(), observation.first_wrong().part);
    let (mut smallest, mut minimal, mut stopped) = (Rc::clone(&first), true, 0);
    let mut fails = |case: &Case| {
        if !avoided.is_empty() || !may_lose_trait {
            let conditions = conditions(case)?;
            if conditions.iter().any(|it| avoided.contains(it))
                || !may_lose_trait && !has_trait(&conditions)
            {
                return Ok(Some(false));
            }
        }
        minimal = stopped < MAX_STOPPED_RUNS && !judge.solver.is_out_of_time();
        if !minimal {
            return Ok(None);
        }
        judge.options.runtime.report(
            "inputs tried while shrinking",
            judge.observations.len() as u64,
            None,
        )?;
        let observation = judge.test(case)?;
        stopped += usize::from(observation.run.was_stopped());
        let is_same = kind(&observation) == kind(&first);
        if is_same {
            smallest = observation;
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
    if !assumed.is_empty() && !has_trait(&conditions(&smallest.case)?) {
        survey.note_bug(&smallest);
    }
    Ok((smallest, minimal))
}

/// The confirmed mistakes, and whether there is none though one would give this observation's answer.
pub(super) fn mistakes(
    judge: &mut Judge,
    suite: &Suite,
    observation: &Observation,
) -> Result<(Vec<Mistake>, bool)> {
    let result = observation.first_wrong();
    let is_wrong = observation.failure() == Some(Failure::WrongAnswer) && judge.obstacle.is_none();
    let Some(found) = result.found.as_ref().filter(|_| is_wrong) else {
        return Ok((Vec::new(), false));
    };
    let (job, endings, options) =
        (judge.job, observation.case.endings, CheckOptions::for_part(result.part));
    judge.solver.on_stage();
    let mut solver = PartOfSolver { judge, suite, part: result.part, endings };
    let confirmed = confirm(job, &mut solver, endings != Endings::NoFinalNewline, &options)?;
    let doubtful = confirmed.is_empty()
        && !explain(job, &observation.case.text(), found.answer.truncated(), &options)?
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
    fn answer(&self, observation: &Observation) -> Option<i64> {
        let result = observation.results.iter().find(|result| result.part == self.part)?;
        Some(result.found.as_ref()?.answer.truncated())
    }
}

impl Answerer for PartOfSolver<'_, '_> {
    fn answers(&self) -> Vec<(String, i64)> {
        // What a solver makes of a line break that it trips over says nothing about its other faults.
        let is_bare = |endings| endings == Endings::NoFinalNewline;
        let observations = self
            .judge
            .observations
            .iter()
            .filter(|it| !is_bare(self.endings) || is_bare(it.case.endings));
        observations
            .filter_map(|observation| Some((observation.case.text(), self.answer(observation)?)))
            .collect()
    }

    fn ask(&mut self, input: &str) -> Result<bool> {
        let case = Case::new(self.judge.job, input).with(self.endings);
        // A case has no blank lines, so a probe that needs one cannot be asked.
        let is_late = self.judge.solver.is_out_of_time() && self.judge.recall(&case).is_none();
        if case.text() != input || is_late {
            return Ok(false);
        }
        let observation = self.judge.test(&case)?;
        Ok(self.answer(&observation).is_some())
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
