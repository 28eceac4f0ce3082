//! A generation that is kept to see whether a later one repeats it.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::StateGrid;
use tilewalk_base::grid::chunk::Chunk;

use crate::ChunkStepper;

/// Populations and boxes tell nearly all generations apart, and the cells decide the rest.
pub struct Checkpoint {
    pub(super) generation: u64,
    population: u128,
    bounds: Option<Bounds>,
    cells: StateGrid,
}

impl Checkpoint {
    /// Keeps the present generation.
    pub fn of(engine: &dyn ChunkStepper) -> Result<Self> {
        let cells = engine.to_states(None)?;
        let (generation, population) = (engine.generation(), engine.population());
        Ok(Self { generation, population, bounds: engine.bounds(), cells })
    }

    /// How far the kept cells have moved, if `later` has the same shape and the same future.
    pub fn displacement_of(&self, later: &dyn ChunkStepper) -> Option<Cell> {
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
            && self.has_cells_of(later, Cell::new(-x, -y));
        is_match.then_some(Cell::new(x, y))
    }

    /// Whether `later` has the kept cells, once it is moved `back`: no others, and as many.
    fn has_cells_of(&self, later: &dyn ChunkStepper, back: Cell) -> bool {
        let (planes, mut bits) = (self.cells.planes(), 0);
        let has_no_others = later.all_chunks(&mut |bit, key, chunk| {
            bits += chunk.population();
            chunk.placed_at(key.corner() + back).iter().all(|(key, part)| {
                let kept = planes.get(bit).and_then(|plane| plane.chunk(*key));
                part.zip(kept.unwrap_or(&Chunk::EMPTY), |part, kept| part & !kept).is_empty()
            })
        });
        has_no_others && bits == planes.iter().map(|plane| plane.population()).sum()
    }
}
