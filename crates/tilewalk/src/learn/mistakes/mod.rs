//! Why an answer is wrong: known mistakes, each a small wrong solver that is run on the input.
//!
//! ```
//! use tilewalk::mistakes::{ExplainOptions, Job, explain};
//!
//! let explanation = explain(Job::Flip, "e\ne\nw\n", 0, &ExplainOptions::new())?;
//! assert_eq!((explanation.correct, explanation.expected), (false, 1));
//!
//! let explanation = explain(Job::Flip, "e\ne\nw", 2, &ExplainOptions::new())?;
//! assert_eq!(explanation.mistakes[0].id, "never-flipped-back");
//! # Ok::<(), tilewalk::Error>(())
//! ```

mod catalog;
mod confirm;
mod flip;
mod peel;
mod probe;
mod puzzle;
#[cfg(test)]
mod tests;
mod walk;
mod words;

use std::borrow::Cow;

use super::answer::Answer;
use crate::error::Result;
use crate::input::{Input, Source, is_line_end};
use crate::runtime::{Buffer, Reservation, Runtime, setters};
use crate::{FlipOptions, WalkOptions};
use catalog::{Puzzle, Suspect, TOO_LARGE};
use probe::Probes;

pub(super) use confirm::{Witness, confirm};
pub use puzzle::{Job, Part};

/// What to ask of [`explain`] and [`solve`].
#[derive(Clone, Debug, Default)]
pub struct ExplainOptions {
    part: Part,
    runtime: Runtime,
}

impl ExplainOptions {
    /// Part 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// The part that the answer is for.
    #[must_use]
    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    setters!(runtime);
}

/// The result of [`explain`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the answer is right.
    pub correct: bool,
    /// The right answer. Learners may not want to see it.
    pub expected: u64,
    /// The known mistakes that give exactly the wrong answer on this input, perhaps by chance.
    pub mistakes: Vec<Mistake>,
    /// The known mistakes that could not be run on this input, and so are not ruled out.
    pub untried: Vec<Untried>,
    #[cfg_attr(feature = "serde", serde(skip))]
    answer: Answer,
    #[cfg_attr(feature = "serde", serde(skip))]
    part: Part,
}

/// A known way to get a puzzle wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Mistake {
    /// A lasting name, such as `manhattan-distance`.
    pub id: &'static str,
    /// What goes wrong, and how to fix it.
    pub description: &'static str,
    /// An input on which to try a solver for this mistake.
    pub probe: Probe,
}

/// A tiny input on which a mistake's answer differs from the right one and, where possible, from
/// those of the other mistakes listed. The answers are to the part that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Probe {
    /// The text.
    pub input: &'static str,
    /// The right answer.
    pub expected: u64,
    /// The answer of a solver with the mistake.
    pub mistaken: i64,
    #[cfg_attr(feature = "serde", serde(skip))]
    needs_line_break: bool,
}

/// A known mistake that was not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Untried {
    /// As in [`Mistake::id`].
    pub id: &'static str,
    /// Why not, such as `the input is too large`.
    pub reason: &'static str,
}

/// Tells whether `answer` is right for this input and, if not, which known mistakes give it.
///
/// Some mistakes concern line breaks, so the input should be just what the solver was given.
/// It is held in memory, within the limit.
pub fn explain<'a>(
    job: Job,
    input: impl Into<Input<'a>>,
    answer: i64,
    options: &ExplainOptions,
) -> Result<Explanation> {
    explain_answer(job, input.into(), answer.into(), options)
}

/// Like [`explain`], for an answer of any size.
#[doc(hidden)]
pub fn explain_answer(
    job: Job,
    input: Input,
    answer: Answer,
    options: &ExplainOptions,
) -> Result<Explanation> {
    let (text, _memory) = read_whole(input, &options.runtime)?;
    let expected = solve(job, &text, options)?;
    let correct = answer.is(expected);
    let (mistakes, untried) = match job {
        _ if correct => Default::default(),
        Job::Walk => try_all::<walk::Path>(&text, answer.truncated(), options)?,
        Job::Flip => try_all::<flip::Paths>(&text, answer.truncated(), options)?,
        Job::Peel => try_all::<peel::Warehouse>(&text, answer.truncated(), options)?,
    };
    Ok(Explanation { correct, expected, mistakes, untried, answer, part: options.part })
}

/// The mistakes that give a wrong answer, and those that could not be run.
fn try_all<P: Puzzle>(
    text: &[u8],
    answer: i64,
    options: &ExplainOptions,
) -> Result<(Vec<Mistake>, Vec<Untried>)> {
    let puzzle = P::read(text, options)?;
    let (mut suspects, mut untried) = (Vec::new(), Vec::new());
    'entries: for entry in P::catalog().iter().filter(|it| it.parts.contains(&options.part)) {
        let mut obstacle = None;
        for variant in entry.variants.iter().filter(|variant| !variant.is_rare) {
            let attempt = (variant.solve)(&puzzle);
            options.runtime.check_cancelled()?;
            if attempt == Ok(answer) {
                suspects.push(Suspect { entry, variant });
                continue 'entries;
            }
            obstacle = attempt.err().or(obstacle);
            // The other variants would use up their budgets in vain too.
            if obstacle == Some(TOO_LARGE) {
                break;
            }
        }
        untried.extend(obstacle.map(|reason| Untried { id: entry.id, reason }));
    }
    if suspects.is_empty() {
        return Ok((Vec::new(), untried));
    }
    let probes = Probes::new(ends_with_newline(text), options)?;
    let mistakes =
        suspects.iter().filter_map(|it| Some(it.with_probe(probes.best(it, &suspects)?)));
    Ok((mistakes.collect(), untried))
}

fn ends_with_newline(text: &[u8]) -> bool {
    text.last().copied().is_some_and(is_line_end)
}

/// The right answer to a part of a puzzle.
///
/// ```
/// use tilewalk::mistakes::{ExplainOptions, Job, Part, solve};
///
/// assert_eq!(solve(Job::Walk, "ne,ne,sw", &ExplainOptions::new().part(Part::Two))?, 2);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn solve<'a>(job: Job, input: impl Into<Input<'a>>, options: &ExplainOptions) -> Result<u64> {
    let (input, part, runtime) = (input.into(), options.part, options.runtime.clone());
    match job {
        Job::Walk => crate::walk(input, &WalkOptions::new().runtime(runtime))
            .map(|walk| part.of([walk.distance, walk.furthest])),
        Job::Flip => {
            crate::flip(input, &FlipOptions::new().days(flip::days(part)).runtime(runtime))
                .map(|flip| flip.black)
        }
        Job::Peel => crate::peel(input, &peel::options(runtime))
            .map(|peel| part.of([peel.accessible, peel.removed])),
    }
}

/// The whole input, and the memory for it and for what a wrong solver reads from it.
fn read_whole<'a>(input: Input<'a>, runtime: &Runtime) -> Result<(Cow<'a, [u8]>, Reservation)> {
    const WHAT: &str = "keeping the whole input";
    let text = match input.decode(runtime)? {
        Source::Memory(text) => return Ok((text.into(), runtime.reservation())),
        Source::Stream(stream) => Buffer::of(stream, WHAT, runtime)?.into_bytes(),
    };
    let memory = runtime.reserve((text.capacity() + 2 * text.len()) as u64, WHAT)?;
    Ok((text.into(), memory))
}
