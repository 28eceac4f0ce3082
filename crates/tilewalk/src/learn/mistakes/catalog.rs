//! What a catalog of mistakes is, and how it is tried on an answer.

use super::{Mistake, Part, Untried};

/// A wrong solver's answer, or why it has none.
pub(super) type Attempt<T = u64> = Result<T, &'static str>;

pub(super) const TOO_LARGE: &str = "the input is too large";
pub(super) const NO_FINAL_NEWLINE: &str =
    "the input does not end with a line break; add one if your program's input does";

pub(super) const BOTH: &[Part] = &[Part::One, Part::Two];
pub(super) const FIRST: &[Part] = &[Part::One];
pub(super) const SECOND: &[Part] = &[Part::Two];

/// A mistake that can be made on a `Puzzle`. To add one, add an entry to its job's catalog.
pub(super) struct Entry<Puzzle: 'static> {
    pub(super) id: &'static str,
    pub(super) description: &'static str,
    pub(super) parts: &'static [Part],
    /// One for each common way to make the mistake, such as each choice of axes.
    pub(super) solvers: &'static [fn(&Puzzle) -> Attempt],
}

/// The mistakes that give a wrong answer, and those that may.
pub(super) struct Suspects {
    pub(super) mistakes: Vec<Mistake>,
    pub(super) untried: Vec<Untried>,
}

pub(super) fn try_all<Puzzle>(
    catalog: &[Entry<Puzzle>],
    puzzle: &Puzzle,
    part: Part,
    answer: i64,
) -> Suspects {
    let is_answer = |number: u64| u64::try_from(answer) == Ok(number);
    let (mut mistakes, mut untried) = (Vec::new(), Vec::new());
    for &Entry { id, description, parts, solvers } in catalog {
        if !parts.contains(&part) {
            continue;
        }
        let mut obstacle = None;
        let mut attempts = solvers.iter().map(|solve| solve(puzzle));
        if attempts.any(|attempt| attempt.map_err(|why| obstacle = Some(why)).is_ok_and(is_answer))
        {
            mistakes.push(Mistake { id, description });
        } else if let Some(reason) = obstacle {
            untried.push(Untried { id, reason });
        }
    }
    Suspects { mistakes, untried }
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
