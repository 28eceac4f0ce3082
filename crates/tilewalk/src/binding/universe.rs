//! A universe whose cell (0, 0) is the first of the rows that it was read from.
//!
//! On a bounded grid, such as edges make, rows are centered on the origin as in Golly. But whoever
//! hands over an array expects to find its first row at y = 0.

use super::Pairs;
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::input::Input;
use crate::jobs::EvolveOptions;

/// Its methods are those of [`Universe`] that take or give coordinates.
#[derive(Clone, Debug)]
pub struct IndexedUniverse {
    /// For all that needs no coordinates.
    pub universe: Universe,
    pub(super) origin: Cell,
}

impl IndexedUniverse {
    /// See [`Universe::read`].
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let universe = Universe::read(input, options)?;
        let origin = universe.layout().map(|rows| rows.corner).unwrap_or_default();
        Ok(Self { universe, origin })
    }

    /// See [`Universe::get`].
    pub fn get(&self, cell: Cell) -> bool {
        self.universe.get(self.inward(cell))
    }

    /// See [`Universe::set`].
    pub fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        let (place, rule) = (self.inward(cell), self.universe.rule());
        if rule.topology.region().is_some_and(|region| !region.contains(place)) {
            let Cell { x, y } = cell;
            return Err(Error::input(format!("({x}, {y}) lies outside the grid of {rule}")));
        }
        self.universe.set(place, occupied)
    }

    /// See [`Universe::bounds`].
    pub fn bounds(&self) -> Option<Bounds> {
        let bounds = self.universe.bounds()?;
        Some(Bounds { x: bounds.x - self.origin.x, y: bounds.y - self.origin.y, ..bounds })
    }

    /// See [`cells`](super::cells).
    pub fn cells(&self, within: Option<Bounds>) -> Result<Pairs> {
        let within = within.map(|bounds| {
            let Cell { x, y } = self.inward(bounds.first());
            Bounds { x, y, ..bounds }
        });
        let mut cells = super::cells(&self.universe, within)?;
        for [x, y] in &mut cells {
            (*x, *y) = (*x - self.origin.x, *y - self.origin.y);
        }
        Ok(cells)
    }

    fn inward(&self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x.saturating_add(self.origin.x), y.saturating_add(self.origin.y))
    }
}
