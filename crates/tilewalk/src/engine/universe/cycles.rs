//! Runs a bounded grid, and skips the whole periods that remain once it has fallen into a cycle.
//!
//! It is Brent's algorithm, on every `stride`-th generation so that looking costs little. That
//! finds a multiple of the period, which serves as well.

use super::mark::Mark;
use crate::engine::Automaton;
use crate::engine::run::Run;
use crate::error::Result;
use crate::geometry::Cell;

/// The fewest generations between looks. It is even, and so then is what is skipped.
const FIRST_STRIDE: u64 = 64;
/// The looks before the first mark, which a short run never pays for.
const FIRST_LOOKS: u64 = 8;
/// A stride is lengthened until it takes this many visits for each chunk that a look reads.
const VISITS_PER_LOOK: u64 = 32;

pub(super) fn run_bounded(automaton: &mut Automaton, run: Run) -> Result<()> {
    let (mut stride, mut mark) = (FIRST_STRIDE, None::<Mark>);
    let mut looks = FIRST_LOOKS;
    loop {
        let work_before = automaton.work();
        for _ in 0..looks {
            let remaining = run.end - automaton.generation();
            automaton.run(
                if automaton.is_settled() { remaining } else { remaining.min(stride) },
                u64::MAX,
            )?;
            run.report(automaton.generation(), automaton.runtime())?;
            let remaining = run.end - automaton.generation();
            if remaining == 0 {
                return Ok(());
            }
            let is_back =
                |mark: &mut Mark| mark.displacement_of(automaton) == Some(Cell::default());
            if let Some(mark) = mark.take_if(is_back) {
                automaton.skip(remaining - remaining % (automaton.generation() - mark.generation));
            }
        }
        let looking = looks * VISITS_PER_LOOK * automaton.chunk_count() as u64;
        // Whichever doubles, the time until the next mark does.
        *(if automaton.work() - work_before < looking { &mut stride } else { &mut looks }) *= 2;
        drop(mark.take());
        mark = Some(Mark::of(automaton)?);
    }
}
