//! Chooses the tiny input that shows a mistake, and tells it from the other suspects.

use tilewalk_base::error::Result;

use super::catalog::{NO_FINAL_NEWLINE, Puzzle, Question, Suspect};
use super::explanation::Probe;
use super::options::ExplainOptions;

/// The job's probes, in the form that someone's solver is known to read.
pub(super) struct Probes<P> {
    questions: Vec<(&'static str, Question<P>)>,
    /// Any input without a final line break.
    bare: P,
}

impl<P: Puzzle> Probes<P> {
    pub(super) fn new(has_final_newline: bool, options: &ExplainOptions) -> Result<Self> {
        let questions = P::probes().iter().map(|text| {
            let input = if has_final_newline { text } else { text.trim_end() };
            Ok((input, Question::read(input.as_bytes(), options)?))
        });
        let bare = P::read(P::probes()[0].trim_end().as_bytes(), options)?;
        Ok(Self { questions: questions.collect::<Result<_>>()?, bare })
    }

    pub(super) fn all(&self) -> &[(&'static str, Question<P>)] {
        &self.questions
    }

    /// Those on which the suspect is wrong, the smallest first.
    pub(super) fn showing(
        &self,
        suspect: &Suspect<P>,
    ) -> impl Iterator<Item = (Probe, &Question<P>)> {
        let needs_line_break = (suspect.variant.solve)(&self.bare) == Err(NO_FINAL_NEWLINE);
        self.questions.iter().filter_map(move |(input, question)| {
            let (mistaken, expected) = (suspect.predict(question)?, question.expected);
            let probe = Probe { input, expected, mistaken, needs_line_break };
            (mistaken != expected as i64).then_some((probe, question))
        })
    }

    /// The smallest of those that the suspect shares with the fewest other mistakes.
    pub(super) fn best(&self, suspect: &Suspect<P>, all: &[Suspect<P>]) -> Option<Probe> {
        let mut best: Option<(usize, Probe)> = None;
        for (probe, question) in self.showing(suspect) {
            let others = all.iter().filter(|other| other.entry.id != suspect.entry.id);
            let shared = others.filter(|it| it.predict(question) == Some(probe.mistaken)).count();
            if shared == 0 {
                return Some(probe);
            } else if best.is_none_or(|(fewest, _)| shared < fewest) {
                best = Some((shared, probe));
            }
        }
        best.map(|(_, probe)| probe)
    }
}
