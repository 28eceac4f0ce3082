//! Treats each mistake as a hypothesis about a solver that can be asked again and again.
//!
//! A mistake is confirmed if one variant of it predicts every answer that the solver gave, among
//! them several wrong ones and that to its own probe.

use tilewalk_base::error::Result;

use super::catalog::{Puzzle, Question, Suspect};
use super::explanation::Mistake;
use super::options::ExplainOptions;
use super::probe::Probes;
use super::{Job, flip, peel, walk};

/// A mistake must predict this many wrong answers.
const SEVERAL: usize = 3;

/// A solver whose answers to one part are to be explained.
pub(crate) trait Answerer {
    /// Every input that it has answered, with the answer.
    fn answers(&self) -> Vec<(String, i64)>;

    /// Runs it on one more input, and tells whether it gave an answer.
    fn ask(&mut self, input: &str) -> Result<bool>;

    /// Runs it on inputs of all sizes, unless it has seen those.
    fn ask_broadly(&mut self) -> Result<()>;
}

/// The confirmed mistakes. There are several only if no input that was tried tells them apart.
pub(crate) fn confirm(
    job: Job,
    solver: &mut dyn Answerer,
    has_final_newline: bool,
    options: &ExplainOptions,
) -> Result<Vec<Mistake>> {
    let confirm = match job {
        Job::Walk => confirm_in::<walk::Path>,
        Job::Flip => confirm_in::<flip::Paths>,
        Job::Peel => confirm_in::<peel::Warehouse>,
    };
    confirm(solver, has_final_newline, options)
}

fn confirm_in<P: Puzzle>(
    solver: &mut dyn Answerer,
    has_final_newline: bool,
    options: &ExplainOptions,
) -> Result<Vec<Mistake>> {
    let mut inquiry = Inquiry::<P>::new(options);
    inquiry.weigh(solver)?;
    if !inquiry.suspects.is_empty() {
        solver.ask_broadly()?;
        inquiry.weigh(solver)?;
    }
    let probes = Probes::new(has_final_newline, options)?;
    // An answer that rules a suspect out may change the best probes of the others.
    loop {
        let (before, mut mistakes) = (inquiry.suspects.len(), Vec::<Mistake>::new());
        for suspect in &inquiry.suspects {
            if mistakes.iter().all(|mistake| mistake.id != suspect.entry.id)
                && let Some(probe) = probes.best(suspect, &inquiry.suspects)
                && solver.ask(probe.input)?
            {
                mistakes.push(suspect.with_probe(probe));
                if inquiry.wrong_answers < SEVERAL {
                    for (more, _) in probes.showing(suspect).take(SEVERAL) {
                        solver.ask(more.input)?;
                    }
                }
            }
        }
        inquiry.weigh(solver)?;
        if inquiry.suspects.len() == before {
            return Ok(if inquiry.wrong_answers < SEVERAL { Vec::new() } else { mistakes });
        }
    }
}

struct Inquiry<'a, P: 'static> {
    /// The variants that predict all answers weighed so far.
    suspects: Vec<Suspect<P>>,
    weighed: usize,
    wrong_answers: usize,
    options: &'a ExplainOptions,
}

impl<'a, P: Puzzle> Inquiry<'a, P> {
    fn new(options: &'a ExplainOptions) -> Self {
        let entries = P::catalog().iter().filter(|entry| entry.parts.contains(&options.part));
        let suspects = entries
            .flat_map(|entry| entry.variants.iter().map(move |variant| Suspect { entry, variant }));
        Self { suspects: suspects.collect(), weighed: 0, wrong_answers: 0, options }
    }

    /// Drops the suspects that the solver's new answers contradict.
    fn weigh(&mut self, solver: &dyn Answerer) -> Result<()> {
        let mut answers = Vec::new();
        for (input, answer) in solver.answers().into_iter().skip(self.weighed) {
            let question = Question::<P>::read(input.as_bytes(), self.options)?;
            answers.push((answer == question.expected as i64, input.len(), question, answer));
        }
        self.weighed += answers.len();
        // Wrong answers to small inputs rule out the most for the least work.
        answers.sort_by_key(|&(is_right, size, ..)| (is_right, size));
        for (is_right, _, question, answer) in answers {
            self.options.runtime.check_cancelled()?;
            self.wrong_answers += usize::from(!is_right);
            self.suspects.retain(|suspect| suspect.predict(&question) == Some(answer));
        }
        Ok(())
    }
}
