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
mod flip;
mod peel;
mod puzzle;
#[cfg(test)]
mod tests;
mod walk;

use std::borrow::Cow;
use std::io::Read;

use crate::error::Result;
use crate::input::{Input, Source};
use crate::runtime::{Runtime, setters};
use crate::{FlipOptions, WalkOptions};
use catalog::Suspects;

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
    /// The known mistakes that give exactly the wrong answer on this input.
    pub mistakes: Vec<Mistake>,
    /// The known mistakes that could not be run on this input, and so are not ruled out.
    pub untried: Vec<Untried>,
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
    let ExplainOptions { part, runtime } = options;
    let text = read_whole(input.into(), runtime)?;
    let expected = solve(job, &text, options)?;
    if u64::try_from(answer) == Ok(expected) {
        return Ok(Explanation { correct: true, expected, mistakes: vec![], untried: vec![] });
    }
    let suspects = match job {
        Job::Walk => walk::suspects,
        Job::Flip => flip::suspects,
        Job::Peel => peel::suspects,
    };
    let Suspects { mistakes, untried } = suspects(&text, *part, answer, runtime)?;
    Ok(Explanation { correct: false, expected, mistakes, untried })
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

fn read_whole<'a>(input: Input<'a>, runtime: &Runtime) -> Result<Cow<'a, [u8]>> {
    let mut stream = match input.decode(runtime)? {
        Source::Memory(text) => return Ok(text.into()),
        Source::Stream(stream) => stream,
    };
    let mut text = Vec::new();
    while stream.by_ref().take(1 << 16).read_to_end(&mut text)? > 0 {
        // A list that grows may take twice its length, and what is read from it as much again.
        runtime.check_memory(4 * text.len() as u64, "keeping the whole input")?;
    }
    Ok(text.into())
}
