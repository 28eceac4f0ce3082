//! Spaceships in empty space are taken out of the engine, and moved by addition.
//!
//! A ship is put back before anything can reach it, so no result depends on this.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::Key;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use super::catalog::Catalog;

/// The generations between looks at the pattern. The commonest periods divide it.
pub(super) const STRIDE: u64 = 24;
const MOST_CELLS: u64 = 18;
/// Each is compared with all the others, so a gun must not add ever more.
const MOST_SHIPS: usize = 48;

struct Ship {
    /// Its cells, counted from `first`.
    shape: Vec<Cell>,
    first: Cell,
    /// How far it moves in a stride.
    step: Cell,
    /// Around its cells and their neighbors for the next stride.
    reach: Bounds,
}

#[derive(Default)]
pub(super) struct FreeShips(Vec<Ship>);

impl FreeShips {
    /// Runs the engine and the ships for a stride, and gives their population.
    pub(super) fn advance(&mut self, engine: &mut ChunkEngine, catalog: &Catalog) -> Result<u128> {
        self.take_out(engine, catalog)?;
        while let Some(at) = (0..self.0.len()).find(|&at| !self.is_clear(&self.0[at], engine, None))
        {
            self.0.swap_remove(at).set(engine, true)?;
        }
        engine.advance(STRIDE)?;
        self.0.iter_mut().for_each(Ship::advance);
        Ok(engine.population() + self.0.iter().map(|ship| ship.shape.len() as u128).sum::<u128>())
    }

    /// Makes the engine hold the whole pattern again.
    pub(super) fn put_back(&mut self, engine: &mut ChunkEngine) -> Result<()> {
        self.0.drain(..).try_for_each(|ship| ship.set(engine, true))
    }

    fn take_out(&mut self, engine: &mut ChunkEngine, catalog: &Catalog) -> Result<()> {
        let (old, mut shape) = (self.0.len(), Vec::with_capacity(MOST_CELLS as usize));
        for (key, chunk) in engine.sparse_chunks(MOST_CELLS) {
            shape.clear();
            chunk.cells(key).for_each(|cell| shape.push(cell));
            let ship = Ship::of(&mut shape, catalog).filter(|_| self.0.len() < MOST_SHIPS);
            let free = ship.filter(|ship| self.is_clear(ship, engine, Some(key)));
            self.0.extend(free);
        }
        self.0[old..].iter().try_for_each(|ship| ship.set(engine, false))
    }

    /// Whether nothing can reach a ship within a stride, except from its `own` chunk.
    fn is_clear(&self, ship: &Ship, engine: &ChunkEngine, own: Option<Key>) -> bool {
        let meets = |other: &Ship| {
            other.first != ship.first && ship.reach.intersection(other.reach).is_some()
        };
        let light = Cell::new(STRIDE as i64, STRIDE as i64);
        let around = Bounds::spanning(ship.reach.first() - light, ship.reach.last() + light);
        let [(first, ..), (last, ..)] = [around.first(), around.last()].map(Key::locate);
        let mut keys =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Key { x, y }));
        !self.0.iter().any(meets)
            && keys.all(|key| own == Some(key) || engine.is_empty_within(key, around))
    }
}

impl Ship {
    /// The ship that some cells in reading order are, if it is known and in phase after a stride.
    fn of(cells: &mut [Cell], catalog: &Catalog) -> Option<Self> {
        let first = cells[0];
        cells.iter_mut().for_each(|cell| *cell = *cell - first);
        let cycle = catalog
            .known(cells)
            .filter(|it| it.displacement != Cell::default() && STRIDE.is_multiple_of(it.period))?;
        let periods = (STRIDE / cycle.period) as i64;
        let step = Cell::new(cycle.displacement.x * periods, cycle.displacement.y * periods);
        let reach = cycle.bounds_at(first, 1).union(cycle.bounds_at(first + step, 1));
        Some(Self { shape: cells.to_vec(), first, step, reach })
    }

    fn advance(&mut self) {
        self.first = self.first + self.step;
        self.reach =
            Bounds { x: self.reach.x + self.step.x, y: self.reach.y + self.step.y, ..self.reach };
    }

    fn set(&self, engine: &mut ChunkEngine, occupied: bool) -> Result<()> {
        self.shape.iter().try_for_each(|&cell| engine.set_state(self.first + cell, occupied.into()))
    }
}
