//! A generation that is kept to see whether a later one repeats it.

use crate::engine::Automaton;
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::Grid;

/// Populations and boxes tell nearly all generations apart, and the cells decide the rest.
pub(crate) struct Mark {
    pub(crate) generation: u64,
    population: u64,
    bounds: Option<Bounds>,
    cells: Grid,
}

impl Mark {
    pub(crate) fn of(automaton: &Automaton) -> Result<Self> {
        let cells = automaton.to_pattern()?.grid;
        let (generation, population) = (automaton.generation(), automaton.population());
        Ok(Self { generation, population, bounds: cells.bounds(), cells })
    }

    /// How far the marked cells have moved, if `later` has the same shape and the same future.
    pub(crate) fn displacement_of(&self, later: &Automaton) -> Option<Cell> {
        if later.population() != self.population {
            return None;
        }
        let Some((then, now)) = self.bounds.zip(later.bounds()) else {
            return Some(Cell::default());
        };
        let (rule, x, y) = (later.rule(), now.x - then.x, now.y - then.y);
        // Under a flashing rule, odd and even generations have different backgrounds.
        let is_in_step =
            !rule.is_flashing() || (later.generation() - self.generation).is_multiple_of(2);
        // A grid with edges that way lets nothing travel for ever.
        let may_move =
            (x == 0 || rule.topology.width == 0) && (y == 0 || rule.topology.height == 0);
        let is_match = is_in_step
            && may_move
            && (then.width, then.height) == (now.width, now.height)
            && self.has_all_of(later, Cell::new(-x, -y));
        is_match.then_some(Cell::new(x, y))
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
