//! The right answers.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Lattice;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::input::{Input, is_line_end};
use tilewalk_core::jobs::{FlipOptions, PeelOptions, WalkOptions};

use super::Part;
use super::options::ExplainOptions;
use super::puzzle::Job;

pub(crate) fn ends_with_newline(text: &[u8]) -> bool {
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
        Job::Walk => tilewalk_core::jobs::walk(input, &WalkOptions::new().runtime(runtime))
            .map(|walk| part.of([walk.distance, walk.furthest])),
        Job::Flip => {
            tilewalk_core::jobs::flip(input, &FlipOptions::new().days(days(part)).runtime(runtime))
                .map(|flip| flip.black)
        }
        Job::Peel => tilewalk_core::jobs::peel(input, &peel_options(runtime))
            .map(|peel| part.of([peel.accessible, peel.removed])),
    }
}

pub(crate) const DAYS: u64 = 100;

pub(crate) fn days(part: Part) -> u64 {
    part.of([0, DAYS])
}

/// The puzzle counts eight neighbors, whatever rule a pattern file has.
pub(super) fn peel_options(runtime: Runtime) -> PeelOptions {
    PeelOptions::new().lattice(Lattice::Moore).runtime(runtime)
}
