//! Runs the solver on a case, and compares what it gives with the right answers.

use std::rc::Rc;

use tilewalk_base::error::Result;

use super::CheckOptions;
use super::case::{Case, Endings};
use super::condition::Condition;
use super::observation::{Observation, Obstacle, PartResult};
use super::output::Output;
use super::places::AnswerPlaces;
use super::run::{Ending, Run, tail};
use super::solver::Solver;
use super::suite::Suite;
use crate::mistakes::{Job, Part, explain, solve};

pub(super) struct Judge<'a> {
    pub(super) job: Job,
    pub(super) solver: &'a mut dyn Solver,
    pub(super) options: &'a CheckOptions,
    pub(super) places: AnswerPlaces,
    /// What the samples showed to be wrong whatever the input.
    pub(super) obstacle: Option<Obstacle>,
    /// Whether the solver prints part 2 first, and does not say so.
    pub(super) is_reversed: bool,
    /// Every run so far, in order. No input is run twice.
    pub(super) observations: Vec<Rc<Observation>>,
}

impl<'a> Judge<'a> {
    /// Runs the samples, to learn how the solver prints.
    pub(super) fn new(
        job: Job,
        solver: &'a mut dyn Solver,
        options: &'a CheckOptions,
        suite: &Suite,
    ) -> Result<Self> {
        let (places, observations) = (AnswerPlaces::default(), Vec::new());
        let mut judge =
            Self { job, solver, options, places, obstacle: None, is_reversed: false, observations };
        let mut runs = Vec::new();
        // A solver that trips over the final line break shows its ways only without one.
        for endings in [Endings::Clean, Endings::NoFinalNewline] {
            let mut is_right = true;
            for case in suite.samples().iter().map(|case| case.with(endings)) {
                options.runtime.report(
                    "inputs",
                    runs.len() as u64,
                    Some(suite.cases().count() as u64),
                )?;
                let (run, expected) = (judge.run(&case)?, right_answers(&case)?);
                let (output, was_stopped) = (Output::new(&run, expected), run.was_stopped());
                is_right &= options.parts.iter().all(|&part| output.mentions(part));
                runs.push((case, run, expected));
                if was_stopped {
                    break;
                }
            }
            if is_right {
                break;
            }
        }
        let outputs: Vec<_> = runs.iter().map(|(_, run, right)| Output::new(run, *right)).collect();
        judge.places = AnswerPlaces::learn(&outputs, options.parts, |index, answer| {
            explain(job, &runs[index].0.text(), answer, &CheckOptions::for_part(Part::One))
                .is_ok_and(|found| !found.mistakes.is_empty())
        });
        judge.obstacle = obstacle(&Vec::from_iter(runs.iter().map(|it| &it.1)), &outputs);
        judge.is_reversed = outputs.iter().any(|output| judge.places.are_reversed(output));
        if judge.obstacle == Some(Obstacle::AlwaysCrashes) && !judge.solver.is_supplied() {
            judge.obstacle = Some(Obstacle::CrashesUnsupplied);
        }
        // Two wrong answers can be equal by chance, but hardly those to the smallest input too.
        if judge.obstacle == Some(Obstacle::IgnoresInput) {
            let case = Case::smallest(job);
            let (run, expected) = (judge.run(&case)?, right_answers(&case)?);
            if !Output::new(&run, expected).values().eq(outputs[0].values()) {
                judge.obstacle = None;
            } else if run.is_function || run.has_read_input {
                judge.obstacle = Some(Obstacle::IsConstant);
            }
        }
        for (case, run, expected) in runs {
            judge.record(case, &run, expected);
        }
        Ok(judge)
    }

    pub(super) fn test(&mut self, case: &Case) -> Result<Rc<Observation>> {
        if let Some(observation) = self.recall(case) {
            return Ok(observation);
        }
        let run = self.run(case)?;
        Ok(self.record(case.clone(), &run, right_answers(case)?))
    }

    pub(super) fn recall(&self, case: &Case) -> Option<Rc<Observation>> {
        self.observations.iter().find(|observation| observation.case == *case).cloned()
    }

    fn run(&mut self, case: &Case) -> Result<Run> {
        self.options.runtime.check_cancelled()?;
        self.solver.run(&case.text())
    }

    fn record(&mut self, case: Case, run: &Run, expected: [u64; 2]) -> Rc<Observation> {
        let (output, parts) = (Output::new(run, expected), self.options.parts);
        let results = parts.iter().map(|&part| PartResult {
            part,
            expected: part.of(expected),
            found: self.places.read(&output, part, parts),
        });
        let (stdout, stderr, ending) = (tail(&run.stdout), tail(&run.stderr), run.ending.clone());
        let run = Run { stdout, stderr, ending, ..*run };
        let observation = Rc::new(Observation { case, run, results: results.collect() });
        self.observations.push(Rc::clone(&observation));
        observation
    }
}

fn obstacle(runs: &[&Run], outputs: &[Output]) -> Option<Obstacle> {
    let all = |test: fn(&Run) -> bool| runs.iter().all(|run| test(run));
    let has_numbers = outputs.iter().any(|output| output.values().next().is_some());
    let is_constant = outputs.iter().all(|output| output.values().eq(outputs[0].values()));
    let is_finished = all(|run| run.ending == Ending::Finished);
    if all(Run::never_started) {
        Some(Obstacle::NeverStarted)
    } else if all(|run| run.missing_file().is_some()) && is_constant && !runs[0].is_function {
        Some(Obstacle::MissesFile)
    } else if is_finished && is_constant {
        Some(if has_numbers { Obstacle::IgnoresInput } else { Obstacle::PrintsNothing })
    } else if is_constant && all(|run| matches!(run.ending, Ending::Crashed(_))) {
        Some(Obstacle::AlwaysCrashes)
    } else {
        None
    }
}

pub(super) fn right_answers(case: &Case) -> Result<[u64; 2]> {
    let answer = |part| solve(case.job, &case.text(), &CheckOptions::for_part(part));
    Ok([answer(Part::One)?, answer(Part::Two)?])
}

pub(super) fn conditions(case: &Case) -> Result<Vec<Condition>> {
    Condition::all_of(case, solve(case.job, &case.text(), &CheckOptions::for_part(Part::Two))?)
}
