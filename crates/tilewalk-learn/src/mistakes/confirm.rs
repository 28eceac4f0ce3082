//! Treats each mistake as a hypothesis about a solver that can be asked again and again.
//!
//! A mistake is confirmed if one variant of it predicts every answer that the solver gave, among
//! them several wrong ones and that to its own probe. The likelier [ranks](Rank) are tried first.

use tilewalk_base::error::Result;

use super::catalog::{Puzzle, Question, Rank, Suspect};
use super::explanation::Mistake;
use super::options::ExplainOptions;
use super::probe::Probes;
use super::{Job, flip, peel, walk};

/// A mistake must predict this many wrong answers.
const SEVERAL: usize = 3;

/// The probes that a solver is given for one mistake, if it does not answer them all.
const MOST_PROBES: usize = 8;

/// An input of up to so many bytes takes the wrong solvers no time.
const SMALL_INPUT: usize = 200;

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
    let probes = Probes::new(has_final_newline, options)?;
    for ranks in [&[Rank::Common, Rank::Rare][..], &[Rank::Fitted], &[Rank::Pair]] {
        let is_fitted = ranks[0] >= Rank::Fitted;
        for input in P::measurements().iter().filter(|_| is_fitted) {
            solver.ask(if has_final_newline { input } else { input.trim_end() })?;
        }
        let mut mistakes = Inquiry::<P>::new(ranks, options).confirm(solver, &probes)?;
        if !mistakes.is_empty() {
            // Settings that no probe tells apart are one behavior in other words.
            mistakes.truncate(if is_fitted { 1 } else { usize::MAX });
            return Ok(mistakes);
        }
    }
    Ok(Vec::new())
}

struct Inquiry<'a, P: 'static> {
    /// The variants that predict all answers weighed so far.
    suspects: Vec<Suspect<P>>,
    weighed: usize,
    wrong_answers: usize,
    options: &'a ExplainOptions,
}

impl<'a, P: Puzzle> Inquiry<'a, P> {
    fn new(ranks: &[Rank], options: &'a ExplainOptions) -> Self {
        let entries = P::catalog().iter().filter(|entry| entry.parts.contains(&options.part));
        let suspects = entries
            .flat_map(|entry| entry.variants.iter().map(move |variant| Suspect { entry, variant }));
        let suspects = suspects.filter(|suspect| ranks.contains(&suspect.variant.rank)).collect();
        Self { suspects, weighed: 0, wrong_answers: 0, options }
    }

    fn confirm(mut self, solver: &mut dyn Answerer, probes: &Probes<P>) -> Result<Vec<Mistake>> {
        self.weigh(solver)?;
        if !self.suspects.is_empty() {
            solver.ask_broadly()?;
            self.weigh(solver)?;
        }
        for (input, question) in probes.all() {
            if self.is_divided_by(question) && solver.ask(input)? {
                self.weigh(solver)?;
            }
        }
        // An answer that rules a suspect out may change the best probes of the others.
        loop {
            let (before, mut mistakes) = (self.suspects.len(), Vec::<Mistake>::new());
            for suspect in &self.suspects {
                if mistakes.iter().all(|mistake| mistake.id != suspect.entry.id) {
                    mistakes.extend(self.probe(suspect, solver, probes)?);
                }
            }
            self.weigh(solver)?;
            if self.suspects.len() == before {
                return Ok(if self.wrong_answers < SEVERAL { Vec::new() } else { mistakes });
            }
        }
    }

    /// Whether suspects that are described in other words predict other answers.
    fn is_divided_by(&self, question: &Question<P>) -> bool {
        let Some((first, others)) = self.suspects.split_first() else { return false };
        let mut rivals =
            others.iter().filter(|it| it.description() != first.description()).peekable();
        rivals.peek().is_some() && {
            let answer = first.predict(question);
            rivals.any(|rival| rival.predict(question) != answer)
        }
    }

    /// Gives the solver the inputs that show a suspect, and keeps the first that it answers.
    fn probe(
        &self,
        suspect: &Suspect<P>,
        solver: &mut dyn Answerer,
        probes: &Probes<P>,
    ) -> Result<Option<Mistake>> {
        let (best, mut answered) = (probes.best(suspect, &self.suspects), Vec::new());
        let others = probes.showing(suspect).map(|(probe, _)| probe).filter(|&it| Some(it) != best);
        for probe in best.into_iter().chain(others).take(MOST_PROBES) {
            answered.extend(solver.ask(probe.input)?.then_some(probe));
            if answered.len() >= if self.wrong_answers < SEVERAL { SEVERAL } else { 1 } {
                break;
            }
        }
        Ok(answered.first().map(|&probe| suspect.with_probe(probe)))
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
        answers.sort_by_key(|&(is_right, size, ..)| (size > SMALL_INPUT, is_right, size));
        for (is_right, _, question, answer) in answers {
            self.options.runtime.check_cancelled()?;
            self.wrong_answers += usize::from(!is_right);
            self.suspects.retain(|suspect| suspect.predict(&question) == Some(answer));
        }
        Ok(())
    }
}
