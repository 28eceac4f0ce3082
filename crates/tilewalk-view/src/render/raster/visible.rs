//! Which cells a view can show.

use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::chunk::{Chunk, Key, SIDE};

/// The size, in device pixels, from which cells are drawn one by one.
pub(crate) const SMALLEST_TILE: f64 = 1.4;

/// The chunks of a grid that reach into `bounds`.
pub(crate) fn chunks_within(grid: &Grid, bounds: Bounds) -> impl Iterator<Item = (Key, &Chunk)> {
    let rim = SIDE as i64 - 1;
    let corners = Bounds::spanning(bounds.first() + Cell::new(-rim, -rim), bounds.last());
    grid.chunks().filter(move |(key, _)| corners.contains(key.corner()))
}
