//! Takes a universe to a later generation, in slices between which the engine may change.

use super::auto::Chooser;
use super::cycles::run_bounded;
use super::{Engine, State, Universe};
use crate::engine::Automaton;
use crate::engine::hashlife::HashLife;
use crate::engine::run::Run;
use crate::error::Result;

/// The visits to chunks between reports of progress, which take some milliseconds.
const CHUNK_SLICE: u64 = 1 << 18;
/// A slice also lasts this many visits for each chunk, since all are counted at its end.
const SLICE_PER_CHUNK: u64 = 32;

impl Universe {
    /// Runs some generations. With HashLife, many at once may take no longer than a few.
    ///
    /// If it fails or is cancelled, the universe is whole, at some generation on the way.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_in("generations", generations)
    }

    /// Like [`Self::advance`], with the name that progress reports give to a generation.
    pub(crate) fn advance_in(&mut self, unit: &'static str, generations: u64) -> Result<()> {
        let run = Run::new(unit, self.generation(), generations)?;
        let is_bounded = self.rule().topology.region().is_some();
        let mut last_rescue = None;
        while self.generation() < run.end {
            let outcome = match &mut self.state {
                State::Chunks(automaton) if is_bounded => return run_bounded(automaton, run),
                _ => self.run_slice(run),
            };
            // An engine that runs out of memory hands over, unless it was just handed to.
            let may_rescue = self.engine == Engine::Auto && last_rescue != Some(self.generation());
            match outcome {
                Err(error) if may_rescue && error.is_out_of_memory() => {
                    last_rescue = Some(self.generation());
                    self.change_engine().map_err(|_| error)?;
                }
                outcome => outcome?,
            }
        }
        if let State::Folded(hashlife) = &mut self.state {
            hashlife.release_memory();
        }
        Ok(())
    }

    fn run_slice(&mut self, run: Run) -> Result<()> {
        let mut chooser = (self.engine == Engine::Auto).then_some(&mut self.chooser);
        match &mut self.state {
            State::Chunks(automaton) => {
                let remaining = run.end - automaton.generation();
                if let Some(chooser) = &mut chooser
                    && let Some(bytes) = chooser.offer_trial(automaton, remaining)
                    && let Ok(hashlife) = fold_within(automaton, bytes)
                {
                    self.state = State::Folded(Box::new(hashlife));
                    return Ok(());
                }
                run_chunks(automaton, remaining, chooser)?;
                run.report(automaton.generation(), automaton.runtime())
            }
            State::Folded(hashlife) => {
                let budget = chooser.as_ref().map(|chooser| chooser.future_allowance(hashlife));
                hashlife.run(run.end, budget.unwrap_or(u64::MAX))?;
                run.report(hashlife.progress(), &hashlife.runtime)?;
                if chooser.is_some_and(|chooser| chooser.has_lost(hashlife, run.end)) {
                    // If it cannot be unfolded after all, HashLife goes on.
                    self.change_engine().ok();
                }
                Ok(())
            }
        }
    }

    /// Hands the pattern to the other engine. If that fails, it stays where it is.
    fn change_engine(&mut self) -> Result<()> {
        self.state = match &mut self.state {
            State::Chunks(automaton) => State::Folded(Box::new(fold_within(automaton, u64::MAX)?)),
            State::Folded(hashlife) => {
                hashlife.forget();
                State::Chunks(Box::new(Automaton::new(hashlife.to_pattern()?, &hashlife.runtime)?))
            }
        };
        self.chooser.begin_trial(self.generation());
        Ok(())
    }
}

fn run_chunks(
    automaton: &mut Automaton,
    remaining: u64,
    chooser: Option<&mut Chooser>,
) -> Result<()> {
    let (start, work) = (automaton.generation(), automaton.work());
    let allowance = chooser.as_ref().map(|chooser| chooser.chunk_allowance());
    let (generations, visits) = allowance.unwrap_or((u64::MAX, u64::MAX));
    let visits = visits.min(CHUNK_SLICE).max(SLICE_PER_CHUNK * automaton.chunk_count() as u64);
    automaton.run(remaining.min(generations), visits)?;
    if let Some(chooser) = chooser {
        chooser.record(
            automaton.work() - work,
            automaton.generation() - start,
            automaton.chunk_count(),
        );
    }
    Ok(())
}

/// The pattern on HashLife, if it folds into so many bytes and leaves HashLife room to work.
fn fold_within(automaton: &Automaton, bytes: u64) -> Result<HashLife> {
    HashLife::fold(automaton, bytes.min(automaton.runtime().memory_limit() / 4))
}
