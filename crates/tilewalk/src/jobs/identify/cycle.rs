//! Finds the first repeat of a pattern with Brent's algorithm, which keeps one old generation.
//!
//! ```text
//! period:  compare each generation with the one last marked; mark those at 0, 1, 2, 4, 8...
//! start:   step two copies, a period apart, until they match
//! ```

use super::scout::Scout;
use crate::engine::{Automaton, Mark, Universe};
use crate::error::Result;
use crate::geometry::Cell;

/// Generations between reports of progress, and between the scout's turns.
const TURN: u64 = 256;

pub(super) struct Cycle {
    pub(super) start: u64,
    pub(super) period: u64,
    pub(super) displacement: Cell,
    /// The pattern at `start`.
    pub(super) first: Automaton,
}

/// The cycle, if its first round is over within `limit` generations, or if no cell is left by then.
pub(super) fn find(universe: &Universe, limit: u64) -> Result<Option<Cycle>> {
    let beginning = || Automaton::new(universe.to_pattern()?, universe.runtime());
    let Some(period) = find_period(beginning()?, limit)? else { return Ok(None) };
    let (mut early, mut late) = (beginning()?, beginning()?);
    late.run(period, u64::MAX)?;
    let size = |automaton: &Automaton| automaton.bounds().map(|b| (b.width, b.height));
    for start in 0..=limit {
        if (period <= limit - start || early.population() == 0)
            && early.population() == late.population()
            && size(&early) == size(&late)
            && let Some(displacement) = Mark::of(&early)?.displacement_of(&late)
        {
            return Ok(Some(Cycle { start, period, displacement, first: early }));
        }
        early.run(1, u64::MAX)?;
        late.run(1, u64::MAX)?;
        if start % TURN == TURN - 1 {
            early.runtime().report("generations", start, None)?;
        }
    }
    Ok(None)
}

/// The period, unless the pattern is sure not to repeat within `limit`.
fn find_period(mut automaton: Automaton, limit: u64) -> Result<Option<u64>> {
    let (mut mark, mut scout) = (Mark::of(&automaton)?, Scout::new(&automaton, limit));
    // A cycle that is over by the limit has the generation at the limit in it. So the last mark is
    // set there, and gets as long again to come back.
    for done in 1..=limit.saturating_mul(2) {
        automaton.run(1, u64::MAX)?;
        if automaton.population() == 0 {
            break;
        } else if mark.displacement_of(&automaton).is_some() {
            return Ok(Some(automaton.generation() - mark.generation));
        }
        if done == limit || done < limit && done.is_power_of_two() {
            mark = Mark::of(&automaton)?;
        }
        if done % TURN == 0 {
            automaton.runtime().report("generations", done / 2, Some(limit))?;
            if scout.rules_out_repeat(&automaton) {
                return Ok(None);
            }
        }
    }
    Ok((automaton.population() == 0).then_some(1))
}
