//! Limits a scene to a part of the plane, and counts what that leaves out.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::chunk::Chunk;
use tilewalk_base::runtime::Runtime;

use super::Cells;
use crate::render::geometry::{Extent, Point, Tiling};

/// A window of up to so many cells can be unfolded, and cut cell by cell.
const MOST_CUT_CELLS: u64 = 1 << 26;
/// More than the rounding of a center, and less than the way to the next.
const SLACK: f64 = 0.2;

/// The cells of a rectangle whose centers lie in an extent. On hexagons the two differ in shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    tiling: Tiling,
    pub(crate) bounds: Bounds,
    pub(crate) extent: Extent,
}

impl Window {
    pub(crate) fn of_cells(tiling: Tiling, bounds: Bounds) -> Self {
        let extent = Extent::around(bounds.corners().map(|cell| tiling.center(cell)));
        Self { tiling, bounds, extent: extent.unwrap_or_default() }
    }

    pub(crate) fn of_extent(tiling: Tiling, extent @ Extent { min, max }: Extent) -> Self {
        let corners = [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)];
        let places = Extent::around(corners.map(|it| tiling.unproject(it))).unwrap_or_default();
        let cell = |Point { x, y }: Point| Cell::new(x.round() as i64, y.round() as i64);
        let whole = Self::of_cells(tiling, Bounds::spanning(cell(places.min), cell(places.max)));
        if tiling != Tiling::Square && whole.is_small() { Self { extent, ..whole } } else { whole }
    }

    pub(in crate::render) fn contains(&self, cell: Cell) -> bool {
        let (Point { x, y }, Extent { min, max }) = (self.tiling.center(cell), self.extent);
        let within = |at: f64, least: f64, most: f64| least - SLACK <= at && at <= most + SLACK;
        self.bounds.contains(cell) && within(x, min.x, max.x) && within(y, min.y, max.y)
    }

    fn is_small(&self) -> bool {
        self.bounds.width.saturating_mul(self.bounds.height) <= MOST_CUT_CELLS
    }

    pub(super) fn cut(&self, cells: &Cells, runtime: &Runtime) -> Result<Cells> {
        Ok(match cells {
            Cells::Chunks(grid) => self.cut_grid(grid, runtime)?.into(),
            Cells::Folded(tree) if self.is_small() => self
                .cut_grid(&tree.unfold(Some(self.bounds), runtime)?.into_lowest_plane(), runtime)?
                .into(),
            Cells::Folded(tree) => Cells::Folded(tree.cropped(self.bounds, runtime)?.into()),
        })
    }

    pub(super) fn cut_grid(&self, grid: &Grid, runtime: &Runtime) -> Result<Grid> {
        let mut inside = Grid::within(runtime);
        for (key, chunk) in grid.chunks() {
            let mut kept =
                chunk.zip(&Chunk::within(key, self.bounds), |cells, within| cells & within);
            if kept
                .bounds(key)
                .is_some_and(|it| !it.corners().iter().all(|&cell| self.contains(cell)))
            {
                for cell in chunk.cells(key).filter(|&cell| !self.contains(cell)) {
                    let Cell { x, y } = cell - key.corner();
                    kept.rows[y as usize] &= !(1 << x);
                }
            }
            inside.add(key, &kept)?;
        }
        Ok(inside)
    }
}
