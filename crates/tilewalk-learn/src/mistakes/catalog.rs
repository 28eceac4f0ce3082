//! What a catalog of mistakes is: for each, the small wrong solvers that make it.

use tilewalk_base::error::Result;

use super::explanation::{Mistake, Probe};
use super::options::ExplainOptions;
use super::solve::solve;
use super::{Job, Part};

/// A wrong solver's answer, or why it has none.
pub(super) type Attempt<T = i64> = Result<T, &'static str>;

pub(super) const TOO_LARGE: &str = "the input is too large";
pub(super) const NO_FINAL_NEWLINE: &str =
    "the input does not end with a line break; add one if your program's input does";

pub(super) const BOTH: &[Part] = &[Part::One, Part::Two];
pub(super) const FIRST: &[Part] = &[Part::One];
pub(super) const SECOND: &[Part] = &[Part::Two];

/// An input of one job, read for one part, as that job's wrong solvers take it.
pub(super) trait Puzzle: Sized + 'static {
    const JOB: Job;

    fn read(text: &[u8], options: &ExplainOptions) -> Result<Self>;

    /// The known mistakes: the slips of its model, and those that no parameter of that gives.
    fn catalog() -> &'static [Entry<Self>];

    /// Inputs on which to show a mistake, the smallest first. Each ends with a line break.
    fn probes() -> &'static [String];

    /// Small random inputs, whose answers rule out nearly all slips for little work.
    fn measurements() -> Vec<String>;
}

/// A mistake that can be made on a `P`.
pub(super) struct Entry<P> {
    pub(super) id: &'static str,
    pub(super) description: &'static str,
    pub(super) parts: &'static [Part],
    pub(super) variants: Vec<Variant<P>>,
}

/// One way to make a mistake, such as one choice of axes.
pub(super) struct Variant<P> {
    pub(super) solve: Box<Solve<P>>,
    pub(super) rank: Rank,
    /// What it says in place of its entry's description.
    pub(super) words: Option<String>,
}

/// How soon a variant is suspected.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// One answer is enough to suggest it.
    Common,
    /// One of so many that some would give a single number by chance. Only `check` tries these.
    Rare,
    /// A setting of the model, which is tried if nothing above fits.
    Fitted,
    /// Two common slips at once, which come last.
    Pair,
}

type Solve<P> = dyn Fn(&P) -> Attempt + Send + Sync;

impl<P: 'static> Entry<P> {
    pub(super) fn new(id: &'static str, parts: &'static [Part], description: &'static str) -> Self {
        Self { id, description, parts, variants: Vec::new() }
    }

    /// Adds a variant.
    pub(super) fn by(self, solve: fn(&P) -> Attempt) -> Self {
        self.by_each([solve], |puzzle, solve| solve(puzzle))
    }

    /// Adds a variant for each choice.
    pub(super) fn by_each<T: Copy + Send + Sync + 'static>(
        mut self,
        choices: impl IntoIterator<Item = T>,
        solve: fn(&P, T) -> Attempt,
    ) -> Self {
        self.variants.extend(choices.into_iter().map(|choice| Variant {
            solve: Box::new(move |puzzle: &P| solve(puzzle, choice)),
            rank: Rank::Common,
            words: None,
        }));
        self
    }

    /// Adds a [rare](Rank::Rare) variant for each choice.
    pub(super) fn rarely_by_each<T: Copy + Send + Sync + 'static>(
        self,
        choices: impl IntoIterator<Item = T>,
        solve: fn(&P, T) -> Attempt,
    ) -> Self {
        let common = self.variants.len();
        let mut entry = self.by_each(choices, solve);
        entry.variants[common..].iter_mut().for_each(|variant| variant.rank = Rank::Rare);
        entry
    }
}

/// The variant of a mistake that fits what is known of someone's solver.
pub(super) struct Suspect<P: 'static> {
    pub(super) entry: &'static Entry<P>,
    pub(super) variant: &'static Variant<P>,
}

impl<P> Suspect<P> {
    /// What a solver with this mistake answers, if that can be worked out.
    pub(super) fn predict(&self, question: &Question<P>) -> Option<i64> {
        match (self.variant.solve)(&question.puzzle) {
            Err(NO_FINAL_NEWLINE) => Some(question.expected as i64),
            attempt => attempt.ok(),
        }
    }

    pub(super) fn description(&self) -> &'static str {
        self.variant.words.as_deref().unwrap_or(self.entry.description)
    }

    pub(super) fn with_probe(&self, probe: Probe) -> Mistake {
        Mistake { id: self.entry.id, description: self.description(), probe }
    }
}

/// An input with its right answer.
pub(super) struct Question<P> {
    pub(super) puzzle: P,
    pub(super) expected: u64,
}

impl<P: Puzzle> Question<P> {
    pub(super) fn read(text: &[u8], options: &ExplainOptions) -> Result<Self> {
        Ok(Self { puzzle: P::read(text, options)?, expected: solve(P::JOB, text, options)? })
    }
}

/// Every pair of an item of the one and an item of the other.
pub(super) fn pairs<A: Copy, B: Copy>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B>,
) -> impl Iterator<Item = (A, B)> {
    let seconds = Vec::from_iter(seconds);
    firsts.into_iter().flat_map(move |a| seconds.clone().into_iter().map(move |b| (a, b)))
}

/// The work that one wrong solver may do, counted in steps or cells: about half a second's.
/// They are as plain as a learner's, so some inputs would take them hours.
pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new() -> Self {
        Self(1 << 25)
    }

    pub(super) fn spend(&mut self, work: u64) -> Attempt<()> {
        self.0 = self.0.checked_sub(work).ok_or(TOO_LARGE)?;
        Ok(())
    }
}
