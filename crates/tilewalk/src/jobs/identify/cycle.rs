//! Finds the first repeat of a pattern with Brent's algorithm, which keeps one old generation.
//!
//! ```text
//! period:  compare each generation with the one last marked; mark those at 0, 1, 2, 4, 8...
//! start:   step two copies, a period apart, until they match
//! ```
//!
//! Populations and boxes rule out nearly all pairs, and the cells decide the rest.

use super::Displacement;
use crate::engine::{Automaton, Universe};
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::Grid;

/// Generations between reports of progress.
const REPORT_EVERY: u64 = 64;

pub(super) struct Cycle {
    pub(super) start: u64,
    pub(super) period: u64,
    pub(super) displacement: Displacement,
    /// The pattern at `start`.
    pub(super) first: Automaton,
}

/// The cycle, if its first round is over within `limit` generations.
pub(super) fn find(universe: &Universe, limit: u64) -> Result<Option<Cycle>> {
    let mut early = Automaton::new(universe.to_pattern()?, universe.runtime())?;
    let origin = early.generation();
    let (period, displacement) = match find_period(early.clone(), limit)? {
        Some(found) => found,
        None => return Ok(None),
    };
    let mut late = early.clone();
    late.advance(period)?;
    for start in 0..=limit {
        // A pattern that is gone need not be seen to repeat.
        let is_in_time = early.population() == 0 || period <= limit - start;
        let may_match = is_in_time && early.population() == late.population();
        if may_match && Mark::matches_later(&early, &late) {
            debug_assert_eq!(early.generation(), origin + start);
            return Ok(Some(Cycle { start, period, displacement, first: early }));
        }
        early.advance(1)?;
        late.advance(1)?;
    }
    Ok(None)
}

/// The period and displacement, unless the pattern is sure not to repeat within `limit`.
fn find_period(mut automaton: Automaton, limit: u64) -> Result<Option<(u64, Displacement)>> {
    let mut mark = Mark::of(&automaton);
    // A cycle that begins by the limit has the generation at the limit in it, so the last mark is
    // set there and gets as long again to come back.
    let last = limit.saturating_mul(2);
    for done in 1..=last.max(1) {
        automaton.advance(1)?;
        if let Some(displacement) = mark.displacement_of(&automaton) {
            return Ok(Some((automaton.generation() - mark.generation, displacement)));
        }
        if done == limit || done < limit && done.is_power_of_two() || automaton.population() == 0 {
            mark = Mark::of(&automaton);
        }
        if done % REPORT_EVERY == 0 {
            automaton.runtime().report("generations", done / 2, Some(limit))?;
        }
    }
    Ok((automaton.population() == 0).then_some((1, Displacement::default())))
}

/// A generation that later ones are compared with.
struct Mark {
    generation: u64,
    population: u64,
    bounds: Option<Bounds>,
    cells: Grid,
}

impl Mark {
    fn of(automaton: &Automaton) -> Self {
        Self {
            generation: automaton.generation(),
            population: automaton.population(),
            bounds: automaton.bounds(),
            cells: automaton.pattern().grid,
        }
    }

    fn matches_later(early: &Automaton, late: &Automaton) -> bool {
        let size = |automaton: &Automaton| automaton.bounds().map(|b| (b.width, b.height));
        size(early) == size(late) && Self::of(early).displacement_of(late).is_some()
    }

    /// How far the marked cells have moved, if `later` has the same shape and the same future.
    fn displacement_of(&self, later: &Automaton) -> Option<Displacement> {
        if later.population() != self.population {
            return None;
        }
        let Some((then, now)) = self.bounds.zip(later.bounds()) else {
            return Some(Displacement::default());
        };
        let (rule, x, y) = (later.rule(), now.x - then.x, now.y - then.y);
        // Under a flashing rule, odd and even generations have different backgrounds.
        let is_in_step = rule.transitions()[0] == rule.transitions()[1]
            || (later.generation() - self.generation) % 2 == 0;
        // A grid with edges that way lets nothing travel for ever.
        let may_move =
            (x == 0 || rule.topology.width == 0) && (y == 0 || rule.topology.height == 0);
        let is_match = is_in_step
            && may_move
            && (then.width, then.height) == (now.width, now.height)
            && self.has_all_of(later, Cell::new(-x, -y));
        is_match.then_some(Displacement { x, y })
    }

    /// Whether each cell of `later` is a marked one, once it is moved `back`.
    fn has_all_of(&self, later: &Automaton, back: Cell) -> bool {
        later.present_chunks().all(|(key, chunk)| {
            let parts = chunk.placed_at(key.corner() + back);
            parts.iter().all(|(key, part)| match self.cells.chunk(*key) {
                Some(marked) => part.zip(marked, |part, marked| part & !marked).is_empty(),
                None => part.is_empty(),
            })
        })
    }
}
