//! Spaceships in empty space are taken out of the engine, and moved by addition.
//!
//! A ship is put back before anything can reach it, so no result depends on this.

use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::Key;
use tilewalk_engine::{ChunkEngine, Stepper};

use super::catalog::{Catalog, Cycle};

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
    cycle: Arc<Cycle>,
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
        self.0.iter_mut().for_each(|ship| ship.first = ship.first + ship.step);
        Ok(engine.population() + self.0.iter().map(|ship| ship.shape.len() as u128).sum::<u128>())
    }

    /// Makes the engine hold the whole pattern again.
    pub(super) fn put_back(&mut self, engine: &mut ChunkEngine) -> Result<()> {
        self.0.drain(..).try_for_each(|ship| ship.set(engine, true))
    }

    fn take_out(&mut self, engine: &mut ChunkEngine, catalog: &Catalog) -> Result<()> {
        let (old, mut shape) = (self.0.len(), Vec::new());
        for (key, chunk) in engine.sparse_chunks(MOST_CELLS) {
            shape.clear();
            shape.extend(chunk.cells(key));
            let ship = Ship::of(&mut shape, catalog).filter(|_| self.0.len() < MOST_SHIPS);
            let free = ship.filter(|ship| self.is_clear(ship, engine, Some(key)));
            self.0.extend(free);
        }
        self.0[old..].iter().try_for_each(|ship| ship.set(engine, false))
    }

    /// Whether nothing can reach a ship within a stride, except from its `own` chunk.
    fn is_clear(&self, ship: &Ship, engine: &ChunkEngine, own: Option<Key>) -> bool {
        let (near, far) = (ship.reach(0), ship.reach(STRIDE as i64));
        let meets =
            |other: &Ship| other.first != ship.first && near.intersection(other.reach(0)).is_some();
        let [(first, ..), (last, ..)] = [far.first(), far.last()].map(Key::locate);
        let mut keys =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Key { x, y }));
        !self.0.iter().any(meets) && keys.all(|key| own == Some(key) || engine.is_empty_at(key))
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
        Some(Self { shape: cells.to_vec(), first, step, cycle: Arc::clone(cycle) })
    }

    /// A box around its cells and their neighbors for the next stride, grown by a margin.
    fn reach(&self, margin: i64) -> Bounds {
        let at = |first| self.cycle.bounds_at(first, margin + 1);
        at(self.first).union(at(self.first + self.step))
    }

    fn set(&self, engine: &mut ChunkEngine, occupied: bool) -> Result<()> {
        self.shape.iter().try_for_each(|&cell| engine.set(self.first + cell, occupied))
    }
}
