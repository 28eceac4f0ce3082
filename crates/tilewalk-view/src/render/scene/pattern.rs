//! The scenes of cells under a rule: a pattern, a universe and a floor.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell, Orientation, Topology};
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::grid::{Grid, Layout, TextLayout};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

use super::border::Border;
use super::input_rows::InputRows;
use super::style::Style;
use super::{Cells, Layer, Scene, states};
use crate::render::color::Color;
use crate::render::geometry::{Extent, Tiling};
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

/// A folded pattern that fills more chunks than this is drawn from its tree.
const MOST_UNFOLDED_CHUNKS: u64 = 512;

impl Scene {
    /// The cells of a pattern, and the edge of its grid if the rule gives it one.
    /// Only hexagons heed the orientation, and not those that were read in columns.
    pub fn pattern(pattern: Pattern, orientation: Orientation) -> Self {
        // It has been granted its cells, and only a caller's own change could give it a state too many.
        let unlimited = Runtime::new().max_memory(u64::MAX);
        let empty = Self::without_cells(&pattern, orientation);
        Self::of_pattern(pattern, orientation, &unlimited).unwrap_or(empty)
    }

    fn of_pattern(pattern: Pattern, orientation: Orientation, runtime: &Runtime) -> Result<Self> {
        let (scene, rule) = (Self::without_cells(&pattern, orientation), pattern.rule.clone());
        Ok(scene.with_states(&rule, pattern.into_layers(runtime)?.into_iter().map(Cells::from)))
    }

    /// The scene with the cells of each state from 1.
    fn with_states(self, rule: &Rule, cells: impl IntoIterator<Item = Cells>) -> Self {
        let layers = states::styles(rule)
            .into_iter()
            .zip(cells)
            .map(|(style, cells)| Layer { style, cells });
        Self { layers: layers.collect(), empty_color: rule.color(0).map(Color), ..self }
    }

    /// The present generation of a universe, as [`Self::pattern`] shows it. A huge pattern stays
    /// folded, so that drawing it costs its pixels and not its cells.
    ///
    /// Fails if it passes the memory limit.
    pub fn universe(universe: &Universe, orientation: Orientation) -> Result<Self> {
        let stepper = universe.stepper();
        let (rule, runtime) = (universe.rule(), universe.runtime());
        let is_huge = !cfg!(tilewalk_puzzles) && stepper.chunk_count() > MOST_UNFOLDED_CHUNKS;
        let Some(tree) = stepper.tree().filter(|_| is_huge) else {
            return Self::of_pattern(universe.to_pattern()?, orientation, runtime);
        };
        let layer = |(state, count): (u8, u128)| {
            Ok(match tree {
                _ if count == 0 => Grid::new().into(),
                Folded::Bits(tree) => {
                    Cells::Folded(tree.check_clone(runtime).map(|()| tree.clone())?.into())
                }
                Folded::States(_) => Cells::Folded(tree.select(|it| it == state, runtime)?.into()),
            })
        };
        let layers =
            (1..=u8::MAX).zip(stepper.state_counts()).map(layer).collect::<Result<Vec<_>>>()?;
        let mut scene = Self::without_cells(&Pattern::new(Grid::new(), rule.clone()), orientation)
            .with_states(&rule, layers);
        scene.extent = scene
            .layers
            .iter()
            .filter_map(|it| it.cells.extent(scene.tiling))
            .reduce(Extent::union);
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
        let (tiling, grids) = (Tiling::new(pattern.rule.lattice, orientation), pattern.footprint());
        let mut scene = Self {
            extent: grids.iter().filter_map(|grid| tiling.extent(grid)).reduce(Extent::union),
            ..Self::blank(tiling)
        };
        let topology = pattern.rule.topology;
        let (Some(border), Some(region)) = (Border::of(topology), topology.region()) else {
            return scene;
        };
        (scene.border, scene.layout) = (Some(border), Some(border.rows));
        scene.input_rows = InputRows::of(pattern);
        // A tube has no ends to show, and a vast grid would shrink its pattern to a speck.
        let used = grids
            .iter()
            .filter_map(|grid| grid.bounds())
            .reduce(Bounds::union)
            .unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 });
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
