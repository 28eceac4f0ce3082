//! Why an answer is wrong: wrong solvers are run on the input. Each puzzle has a model of a solver
//! with parameters to set wrong, and a few mistakes that no parameter gives.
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
mod explanation;
mod flip;
mod model;
mod options;
mod peel;
mod probe;
mod puzzle;
mod solve;
#[cfg(test)]
mod tests;
mod walk;
mod words;

use tilewalk_base::error::Result;
use tilewalk_core::input::Input;

use super::answer::Answer;
use catalog::{Puzzle, Rank, Suspect, TOO_LARGE};
use probe::Probes;
use solve::ends_with_newline;

pub(super) use confirm::{Answerer, confirm};
pub use explanation::{Explanation, Mistake, Probe, Untried};
pub use options::ExplainOptions;
pub(super) use peel::winding_band;
pub use puzzle::{Job, Part};
pub use solve::solve;

/// Tells whether `answer` is right for this input and, if not, which known mistakes give it.
///
/// Some mistakes concern line breaks, so the input should be just what the solver was given.
/// It is held in memory, within the limit.
pub fn explain<'a>(
    job: Job,
    input: impl Into<Input<'a>>,
    answer: impl Into<Answer>,
    options: &ExplainOptions,
) -> Result<Explanation> {
    let (text, answer) = (tilewalk_core::text::text(input, &options.runtime)?, answer.into());
    let text = text.as_ref();
    let _copies = options.runtime.reserve(2 * text.len() as u64, "what wrong solvers read")?;
    let expected = solve(job, text, options)?;
    let correct = answer.is(expected);
    let (mistakes, untried) = match job {
        _ if correct => Default::default(),
        Job::Walk => try_all::<walk::Path>(text, answer.truncated(), options)?,
        Job::Flip => try_all::<flip::Paths>(text, answer.truncated(), options)?,
        Job::Peel => try_all::<peel::Warehouse>(text, answer.truncated(), options)?,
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
        for variant in entry.variants.iter().filter(|variant| variant.rank == Rank::Common) {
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
