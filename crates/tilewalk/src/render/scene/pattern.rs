//! The scenes of cells under a rule: a pattern, a universe and a floor.

use super::border::Border;
use super::input_rows::InputRows;
use super::{Cells, Layer, Scene, Style};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Orientation};
use crate::grid::{Grid, Pattern};
use crate::render::geometry::Tiling;
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

/// A folded pattern that fills more chunks than this is drawn from its tree.
const MOST_UNFOLDED_CHUNKS: u64 = 512;

impl Scene {
    /// The occupied cells of a pattern, and the edge of its grid if the rule gives it one.
    /// Only hexagons heed the orientation.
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
        let Some(tree) = universe.tree().filter(|tree| tree.chunk_count() > MOST_UNFOLDED_CHUNKS)
        else {
            return Ok(Self::pattern(universe.to_pattern()?, orientation));
        };
        tree.check_clone(universe.runtime())?;
        let mut scene = Self::pattern(Pattern::new(Grid::new(), universe.rule()), orientation);
        scene.layers[0].cells = Cells::Folded(tree.clone().into());
        scene.extent = scene.layers[0].cells.extent(scene.tiling);
        Ok(scene)
    }

    /// The black tiles of a floor on its present day.
    pub fn floor(floor: &crate::Floor, orientation: Orientation) -> Self {
        Self::pattern(floor.automaton().pattern(), orientation).into_floor()
    }

    /// Calls the cells of a pattern black tiles.
    pub(crate) fn into_floor(mut self) -> Self {
        self.layers[0].style = Style::new("black tile", ColorRole::Occupied, Mark::Cell, '#');
        self
    }

    /// The place of a pattern, without its cells.
    pub(super) fn without_cells(pattern: &Pattern, orientation: Orientation) -> Self {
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
