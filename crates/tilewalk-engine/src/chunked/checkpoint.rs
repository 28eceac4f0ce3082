//! A generation that is kept to see whether a later one repeats it.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;

use super::ChunkEngine;
use crate::Stepper;

/// Populations and boxes tell nearly all generations apart, and the cells decide the rest.
pub struct Checkpoint {
    pub(super) generation: u64,
    population: u128,
    bounds: Option<Bounds>,
    cells: Grid,
}

impl Checkpoint {
    /// Keeps the present generation.
    pub fn of(engine: &ChunkEngine) -> Result<Self> {
        let cells = engine.to_grid(None)?;
        let (generation, population) = (engine.generation(), engine.population());
        Ok(Self { generation, population, bounds: cells.bounds(), cells })
    }

    /// How far the kept cells have moved, if `later` has the same shape and the same future.
    pub fn displacement_of(&self, later: &ChunkEngine) -> Option<Cell> {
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

    /// Whether each cell of `later` is a kept one, once it is moved `back`.
    fn has_all_of(&self, later: &ChunkEngine, back: Cell) -> bool {
        later.board.chunks().all(|(key, chunk)| {
            let parts = chunk.placed_at(key.corner() + back);
            parts.iter().all(|(key, part)| match self.cells.chunk(*key) {
                Some(kept) => part.zip(kept, |part, kept| part & !kept).is_empty(),
                None => part.is_empty(),
            })
        })
    }
}
