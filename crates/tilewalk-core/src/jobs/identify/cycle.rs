//! Finds the first repeat of a pattern: its period, and then its start, by stepping two copies that
//! are a period apart until they match.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::Rule;
use tilewalk_engine::{Checkpoint, ChunkStepper, CycleFinder, on_chunks};

use super::growth::GrowthCheck;
use super::separation::most_cells;
use crate::universe::Universe;

/// Generations between reports of progress, and between checks of the growth.
const TURN: u64 = 256;

pub(super) struct Cycle {
    pub(super) start: u64,
    pub(super) period: u64,
    pub(super) displacement: Cell,
    /// The pattern at `start`.
    pub(super) first: Box<dyn ChunkStepper>,
}

/// The cycle, if its first round is over within `limit` generations, or if no cell is left by then.
pub(super) fn find(universe: &Universe, rule: &Rule, limit: u64) -> Result<Option<Cycle>> {
    let beginning = || {
        on_chunks(
            universe.stepper().to_states(None)?,
            rule,
            universe.generation(),
            universe.runtime(),
        )
    };
    let Some(period) = find_period(&mut *beginning()?, limit)? else { return Ok(None) };
    let (mut early, mut late) = (beginning()?, beginning()?);
    late.advance(period)?;
    let size = |engine: &dyn ChunkStepper| engine.bounds().map(|b| (b.width, b.height));
    for start in 0..=limit {
        if (period <= limit - start || early.population() == 0)
            && early.population() == late.population()
            && size(&*early) == size(&*late)
            && let Some(displacement) = Checkpoint::of(&*early)?.displacement_of(&*late)
        {
            return Ok(Some(Cycle { start, period, displacement, first: early }));
        }
        early.advance(1)?;
        late.advance(1)?;
        if start % TURN == TURN - 1 {
            early.runtime().report("generations", start, None)?;
        }
    }
    Ok(None)
}

/// The period, unless the pattern is sure not to repeat within `limit`, or explodes.
fn find_period(engine: &mut dyn ChunkStepper, limit: u64) -> Result<Option<u64>> {
    // A cycle that is over by the limit has the generation at the limit in it. So the last
    // checkpoint is set there, and gets as long again to come back.
    let (mut finder, mut growth) = (CycleFinder::new(limit), GrowthCheck::new(engine, limit));
    let rule = engine.rule();
    // Most soups of Generations explode, and would take hours to reach the limit.
    let may_explode = rule.two_state().is_none() && !rule.is_bounded();
    let most_cells = if may_explode { most_cells(engine.population()) } else { u128::MAX };
    let stays_empty = !rule.fills_empty_space();
    finder.look(engine)?;
    for done in 1..=limit.saturating_mul(2) {
        engine.advance(1)?;
        let population = engine.population();
        if population == 0 && stays_empty || population > most_cells {
            break;
        } else if let Some((period, _)) = finder.look(engine)? {
            return Ok(Some(period));
        }
        if done % TURN == 0 {
            engine.runtime().report("generations", done / 2, Some(limit))?;
            if growth.rules_out_repeat(engine) {
                return Ok(None);
            }
        }
    }
    Ok((engine.population() == 0 && stays_empty).then_some(1))
}
