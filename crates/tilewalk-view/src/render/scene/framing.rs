//! Chooses the part of a scene that a picture shows.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::SIDE;
use tilewalk_base::runtime::Runtime;

use super::{Cells, Scene, Window};
use crate::render::geometry::{Extent, Point};

/// Up to so many cells are weighed one by one, and up to so many chunks at all.
const MOST_PLACES: u64 = 100_000;
/// So many cells are few in any pattern: forty gliders.
const FEW: f64 = 200.0;

impl Scene {
    /// The part in a window, and the number of cells outside it.
    pub(crate) fn within(mut self, window: Window, runtime: &Runtime) -> Result<(Self, u128)> {
        let before = self.population();
        for layer in &mut self.layers {
            layer.cells = window.cut(&layer.cells, runtime)?;
        }
        for exits in &mut self.exits {
            *exits = window.cut_grid(exits, runtime)?;
        }
        let outside = before - self.population();
        Ok((Self { extent: Some(window.extent), window: Some(window), ..self }, outside))
    }

    /// The same scene, for an animation whose view moves to have this point in its middle.
    pub(crate) fn focused_on(self, focus: Point) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// The extent without a few far cells, if those would make it more than twice as large.
    ///
    /// Counted outward from the median, the nearest two thirds of the cells are its bulk. That goes on
    /// up to the first wide gap, and at most three times as far.
    pub(crate) fn bulk(&self, runtime: &Runtime) -> Result<Option<Extent>> {
        let ([layer], None, []) = (&*self.layers, self.layout, &*self.markers) else {
            return Ok(None);
        };
        let Some(places) = places(&layer.cells) else { return Ok(None) };
        let quantile = |share: f64, key: &dyn Fn(Cell) -> i64| {
            let mut values =
                Vec::from_iter(places.iter().map(|&(cell, weight)| (key(cell), weight)));
            values.sort_unstable_by_key(|&(value, _)| value);
            let mut left = share * self.population() as f64;
            values.into_iter().find_map(|(value, weight)| {
                left -= weight;
                (left <= 0.0).then_some(value)
            })
        };
        let middle = |key: &dyn Fn(Cell) -> i64| quantile(0.5, key).unwrap_or(0);
        let median = Cell::new(middle(&|cell| cell.x), middle(&|cell| cell.y));
        let distance = |cell: Cell| (cell.x - median.x).abs().max((cell.y - median.y).abs());
        let grain = if self.population() > MOST_PLACES.into() { 2 * SIDE as i64 } else { 12 };
        let inner = quantile(2.0 / 3.0, &distance).unwrap_or(0);
        let mut distances = Vec::from_iter(places.iter().map(|&(cell, _)| distance(cell)));
        distances.sort_unstable();
        let next = |reach: i64, at: i64| {
            if at <= (reach + reach / 3).min(3 * inner) + grain { reach.max(at) } else { reach }
        };
        let reach = distances.into_iter().fold(inner, next) + grain / 2;
        let fence =
            Bounds::spanning(median - Cell::new(reach, reach), median + Cell::new(reach, reach));
        let near = Window::of_cells(self.tiling, fence).cut(&layer.cells, runtime)?;
        let far = (self.population() - near.population()) as f64;
        let side = |extent: Extent| extent.size().x.max(extent.size().y) + 16.0;
        let is_worth_it = |&bulk: &Extent| 2.0 * side(bulk) < side(self.extent());
        Ok(near
            .extent(self.tiling)
            .filter(is_worth_it)
            .filter(|_| far <= FEW.max(self.population() as f64 / 20.0)))
    }

    fn population(&self) -> u128 {
        self.layers.iter().map(|layer| layer.cells.population()).sum()
    }
}

/// Where the cells lie and how many lie there, unless that is at too many places.
fn places(cells: &Cells) -> Option<Vec<(Cell, f64)>> {
    let mut places = Vec::new();
    match cells {
        Cells::Chunks(grid) if grid.population() > MOST_PLACES => {
            places.extend(
                grid.chunks().map(|(key, chunk)| (key.corner(), chunk.population() as f64)),
            );
        }
        Cells::Folded(tree) if tree.chunk_count() > MOST_PLACES => return None,
        _ => {
            let shift = if cells.population() > MOST_PLACES.into() { SIDE.ilog2() } else { 0 };
            cells.count_blocks(shift, &mut |cell, count| places.push((cell, count)));
        }
    }
    Some(places)
}
