//! Makes a report of what the survey and the diagnosis found.

use std::rc::Rc;

use super::case::Endings;
use super::condition::Condition;
use super::failure::Failure;
use super::judge::Judge;
use super::observation::{Observation, Obstacle};
use super::report::{Context, Finding, Report};
use super::run::Ending;
use super::survey::Survey;
use crate::mistakes::{Mistake, Part};

impl Report {
    /// The first `cases` observations are those of the survey.
    pub(super) fn new(survey: &Survey, judge: &Judge, cases: usize) -> Self {
        let options = judge.options;
        let right = judge.observations.iter().find(|observation| observation.failure().is_none());
        let observation = survey.failed.as_ref().or(right).unwrap_or(&judge.observations[0]);
        let was_seen_right = [Part::One, Part::Two].map(|part| judge.places.has_seen(part));
        let context = Context {
            job: judge.job,
            observation: Observation::clone(observation),
            obstacle: judge.obstacle,
            is_lenient: options.lenient,
            is_shrunk: options.shrink,
            is_bare: survey.is_bare,
            solves_more: options.parts.len() == 1 && was_seen_right == [true; 2],
            was_seen_right,
            found_wrong_late: None,
            first_failures: survey
                .first_failures
                .iter()
                .filter_map(|(&part, it)| Some((part, it.failure_in(part)?)))
                .collect(),
            other_timeout: judge
                .observations
                .iter()
                .find(|it| it.failure() == Some(Failure::Timeout))
                .filter(|_| observation.failure() != Some(Failure::Timeout))
                .map(|it| it.case.size()),
        };
        let only_when = if survey.has_bug { Vec::new() } else { survey.assumptions.clone() };
        let is_counted = |observation: &&Rc<Observation>| {
            !survey.is_bare || observation.case.endings != Endings::Clean
        };
        Self {
            passed: survey.failed.is_none(),
            cases: judge.observations[..cases].iter().filter(is_counted).count() as u64,
            skipped: survey.skipped,
            seed: options.seed,
            input_file: None,
            reversed: judge.is_reversed && !observation.run.is_function,
            parts: survey.parts.clone(),
            finding: survey.failed.as_ref().and_then(|_| context.finding(only_when)),
            context,
        }
    }

    /// Puts the shrunk observation in place of the first that failed.
    pub(super) fn show(
        &mut self,
        observation: &Observation,
        minimal: bool,
        mistakes: Vec<Mistake>,
        doubtful: bool,
    ) {
        self.context.observation = observation.clone();
        for result in observation.results.iter().filter(|result| !result.is_right()) {
            if self.parts.insert(result.part, false) == Some(true) {
                self.context.found_wrong_late = Some(result.part);
            }
        }
        let finding = self.finding.take().and_then(|first| self.context.finding(first.only_when));
        self.finding = finding.map(|finding| Finding { minimal, mistakes, doubtful, ..finding });
    }
}

impl Context {
    fn finding(&self, only_when: Vec<Condition>) -> Option<Finding> {
        let (observation, result) = (&self.observation, self.observation.first_wrong());
        let failure = match self.obstacle {
            Some(Obstacle::IgnoresInput | Obstacle::IsConstant | Obstacle::MissesFile) => {
                Failure::IgnoresInput
            }
            _ => observation.failure()?,
        };
        Some(Finding {
            failure,
            input: observation.case.text(),
            minimal: false,
            part: result.part,
            expected: result.expected,
            got: result
                .found
                .clone()
                .filter(|_| observation.run.ending == Ending::Finished)
                .map(|found| found.answer),
            status: if let Ending::Crashed(status) = &observation.run.ending {
                status.clone()
            } else {
                None
            },
            stdout: observation.run.stdout.clone(),
            stderr: observation.run.stderr.clone(),
            delivered: !self.obstacle.is_some_and(Obstacle::is_of_delivery),
            started: self.obstacle != Some(Obstacle::NeverStarted),
            only_when,
            mistakes: Vec::new(),
            doubtful: false,
        })
    }
}
