//! One run's output, in which a number can be pointed to and looked up.

use super::numbers::{Digits, Number, last_integers, numbers};
use super::run::{Run, excerpt};
use crate::answer::Answer;
use crate::mistakes::Part;

/// An answer is at most this far from the first or the last number of its kind.
pub(super) const REACH: usize = 4;

/// An answer that was read, with its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Found {
    pub(super) answer: Answer,
    pub(super) line: String,
}

/// A way to find a number again in every run's output.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// The last integer on a line, counting those that hold one from the end.
    Line(usize),
    FromStart(Digits, Among, usize),
    FromEnd(Digits, Among, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    Part(Part),
    Label(u64),
    All,
}

/// A run's output, taken apart, with the right answers to both parts.
pub(super) struct Output<'a> {
    pub(super) run: &'a Run,
    pub(super) expected: [u64; 2],
    grouped: Vec<Number<'a>>,
    plain: Vec<Number<'a>>,
}

impl<'a> Output<'a> {
    pub(super) fn new(run: &'a Run, expected: [u64; 2]) -> Self {
        let text = if run.was_stopped() { "" } else { run.output() };
        let [grouped, plain] = [Digits::Grouped, Digits::Plain].map(|digits| numbers(text, digits));
        Self { run, expected, grouped, plain }
    }

    /// Its numbers, apart from times. A small fraction is taken for one, even without a unit.
    pub(super) fn values(&self) -> impl Iterator<Item = &Answer> {
        let values = self.plain.iter().map(|number| &number.value);
        values.filter(|value| value.is_whole() || value.truncated().unsigned_abs() >= 20)
    }

    /// Whether the part's right answer is anywhere in it.
    pub(super) fn mentions(&self, part: Part) -> bool {
        self.grouped.iter().chain(&self.plain).any(|it| it.value.is(part.of(self.expected)))
    }

    /// A function gives a pair, or a value for the first part that is asked.
    pub(super) fn returned(&self, part: Part, parts: &[Part]) -> Option<Found> {
        let line = match *Vec::from_iter(self.run.stdout.lines()) {
            [first, second] => part.of([first, second]),
            [only] if part == parts[0] => only,
            _ => return None,
        };
        Some(Found { answer: line.parse().ok()?, line: excerpt(line) })
    }

    pub(super) fn numbers(&self, digits: Digits) -> &[Number<'a>] {
        if digits == Digits::Grouped { &self.grouped } else { &self.plain }
    }

    /// The positions of the numbers of one kind.
    pub(super) fn among(
        &self,
        digits: Digits,
        among: Among,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let all = self.numbers(digits);
        (0..all.len()).filter(move |&at| match among {
            Among::Part(part) => all[at].part == Some(part),
            Among::Label(label) => all[at].label == label,
            Among::All => true,
        })
    }

    pub(super) fn at(&self, place: Place) -> Option<Found> {
        let (digits, at) = match place {
            Place::Line(_) if self.run.was_stopped() => return None,
            Place::Line(n) => {
                let (answer, line) = last_integers(self.run.output()).nth(n)?;
                return Some(Found { answer, line: excerpt(line) });
            }
            Place::FromStart(digits, among, n) => (digits, self.among(digits, among).nth(n)?),
            Place::FromEnd(digits, among, n) => (digits, self.among(digits, among).nth_back(n)?),
        };
        let Number { value, line, .. } = &self.numbers(digits)[at];
        Some(Found { answer: value.clone(), line: excerpt(line) })
    }

    pub(super) fn is_right_at(&self, place: Place, part: Part) -> bool {
        self.at(place).is_some_and(|found| found.answer.is(part.of(self.expected)))
    }

    /// Which of the numbers stands in a place, when they are read in this way.
    pub(super) fn position(&self, place: Place, digits: Digits) -> Option<usize> {
        let found = self.at(place)?;
        let is_it = |it: &Number| it.value == found.answer && excerpt(it.line) == found.line;
        self.numbers(digits).iter().rposition(is_it)
    }

    /// The ways to find a number again in other outputs, the most specific first.
    pub(super) fn places_of(&self, at: usize, digits: Digits) -> Vec<Place> {
        let number = &self.numbers(digits)[at];
        let kinds =
            [number.part.map(Among::Part), Some(Among::Label(number.label)), Some(Among::All)];
        let places = kinds.into_iter().flatten().flat_map(|among| {
            let from_end = self.among(digits, among).rev().take(REACH).position(|it| it == at);
            let from_start = self.among(digits, among).take(REACH).position(|it| it == at);
            [
                from_end.map(|n| Place::FromEnd(digits, among, n)),
                from_start.map(|n| Place::FromStart(digits, among, n)),
            ]
        });
        places.flatten().collect()
    }

    /// Whether a number is one of many with the same words, as in a list of rounds or days.
    pub(super) fn is_in_series(&self, at: usize, digits: Digits) -> bool {
        self.among(digits, Among::Label(self.numbers(digits)[at].label)).nth(REACH).is_some()
    }
}
