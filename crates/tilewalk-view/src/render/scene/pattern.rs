//! The scenes of cells under a rule: a pattern, a universe and a floor.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell, Orientation, Topology};
use tilewalk_base::grid::{Grid, Layout, TextLayout};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

use super::border::Border;
use super::input_rows::InputRows;
use super::style::Style;
use super::{Cells, Layer, Scene};
use crate::render::geometry::Tiling;
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

/// A folded pattern that fills more chunks than this is drawn from its tree.
const MOST_UNFOLDED_CHUNKS: u64 = 512;

impl Scene {
    /// The occupied cells of a pattern, and the edge of its grid if the rule gives it one.
    /// Only hexagons heed the orientation, and not those that were read in columns.
    pub fn pattern(pattern: Pattern, orientation: Orientation) -> Self {
        let label = if pattern.rule.has_b0() { "differs from the background" } else { "occupied" };
        let style = Style::new(label, ColorRole::Occupied, Mark::Cell, '@');
        let empty = Self::without_cells(&pattern, orientation);
        Self { layers: vec![Layer { style, cells: pattern.grid.into() }], ..empty }
    }

    /// The present generation of a universe, as [`Self::pattern`] shows it. A huge pattern stays
    /// folded, so that drawing it costs its pixels and not its cells.
    ///
    /// Fails if it passes the memory limit.
    pub fn universe(universe: &Universe, orientation: Orientation) -> Result<Self> {
        let stepper = universe.stepper();
        if stepper.tree().is_none() || stepper.chunk_count() <= MOST_UNFOLDED_CHUNKS {
            return Ok(Self::pattern(universe.to_pattern()?, orientation));
        }
        let mut scene = Self::pattern(Pattern::new(Grid::new(), universe.rule()), orientation);
        scene.layers[0].cells = Cells::Folded(stepper.to_tree(u64::MAX)?.into());
        scene.extent = scene.layers[0].cells.extent(scene.tiling);
        Ok(scene)
    }

    /// The black tiles of a floor on its present day.
    ///
    /// Fails if it passes the memory limit.
    pub fn floor(floor: &tilewalk_core::jobs::Floor, orientation: Orientation) -> Result<Self> {
        Self::black_tiles(floor.universe(), orientation)
    }

    /// The cells of a universe as black tiles.
    pub(crate) fn black_tiles(floor: &Universe, orientation: Orientation) -> Result<Self> {
        let mut scene = Self::universe(floor, orientation)?;
        scene.layers[0].style = Style::new("black tile", ColorRole::Occupied, Mark::Cell, '#');
        Ok(scene)
    }

    /// The place of a pattern, without its cells.
    pub(super) fn without_cells(pattern: &Pattern, orientation: Orientation) -> Self {
        let layout = pattern.layout.and_then(|rows| rows.stagger.layout());
        let is_flat = layout.is_some_and(Layout::is_in_columns);
        let orientation = if is_flat { Orientation::Flat } else { orientation };
        let tiling = Tiling::new(pattern.rule.lattice, orientation);
        let mut scene = Self { extent: tiling.extent(&pattern.grid), ..Self::blank(tiling) };
        let topology = pattern.rule.topology;
        let (Some(border), Some(region)) = (Border::of(topology), topology.region()) else {
            return scene;
        };
        (scene.border, scene.layout) = (Some(border), Some(border.rows));
        scene.input_rows = InputRows::of(pattern);
        // A tube has no ends to show, and a vast grid would shrink its pattern to a speck.
        let used = pattern.grid.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 });
        let is_shown = |size: u64, used: u64| size <= used.saturating_mul(8).max(1024);
        let across = if is_shown(region.width, used.width) { region } else { used };
        let down = if is_shown(region.height, used.height) { region } else { used };
        for x in [across.x, across.last().x] {
            scene.include([down.y, down.last().y].map(|y| Cell::new(x, y)));
        }
        if across == down && down == region {
            scene.include(border.arrows().into_iter().map(|arrow| arrow.outside()));
        }
        scene
    }
}

impl Scene {
    /// Moves the cells to where their input has them. The cells of a view of this scene must then
    /// pass through [`Self::kept_cell`].
    pub(crate) fn in_input_rows(mut self, runtime: &Runtime) -> Result<Self> {
        let (Some(rows), Some(border)) = (self.input_rows, &mut self.border) else {
            return Ok(self);
        };
        // As drawn, these edges meet straight across.
        let TextLayout { columns, rows: height, .. } = rows.drawn;
        if border.topology.wraps() {
            border.topology = Topology::torus(columns, height);
        }
        (border.rows, self.layout) = (rows.drawn, Some(rows.drawn));
        for layer in &mut self.layers {
            if let Cells::Chunks(grid) = &layer.cells {
                layer.cells = rows.drawn_grid(grid, runtime)?.into();
            }
        }
        self.extent = None;
        self.include_rows(rows.drawn);
        Ok(self)
    }

    /// The cell of the job that [`Self::in_input_rows`] draws at a cell of the picture, if any.
    pub(crate) fn kept_cell(&self, drawn: Cell) -> Option<Cell> {
        let Some(rows) = self.input_rows else { return Some(drawn) };
        let Cell { x, y } = rows.drawn.place(drawn);
        self.has_cell(drawn).then(|| rows.kept.cell(x, y))
    }

    /// The inverse of [`Self::kept_cell`].
    pub(crate) fn drawn_cell(&self, kept: Cell) -> Cell {
        self.input_rows.map_or(kept, |rows| rows.drawn_cell(kept))
    }
}
