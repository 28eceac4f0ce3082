//! The scenes of paths: a walk, and one line traced over a floor.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Direction, Hex};
use tilewalk_base::grid::Grid;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::Route;

use super::style::Style;
use super::{Layer, Marker, Scene, Stroke};
use crate::render::geometry::Tiling;
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

impl Scene {
    /// A walk after its first `steps` steps, or after all if it has fewer: the path so far, its
    /// start, its end, its furthest point, and the shortest path to that end.
    ///
    /// Fails if the cells on the path pass the memory limit.
    pub fn walk(route: &Route, steps: u64, runtime: &Runtime) -> Result<Self> {
        let taken = steps.min(route.steps().len() as u64) as usize;
        let mut scene = Self::blank(Tiling::Hex(route.orientation()));
        scene.include(route.positions().map(Into::into));
        scene.include(shortest_path(route.result().end));
        scene.exits = vec![Grid::within(runtime); Direction::ALL.len()];

        let (mut end, mut furthest) = (Hex::ORIGIN, Hex::ORIGIN);
        for &step in &route.steps()[..taken] {
            let way = Direction::ALL.iter().position(|&way| way == step).unwrap_or_default();
            scene.exits[way].try_set(end.into(), true)?;
            end += step.offset();
            if end.distance() > furthest.distance() {
                furthest = end;
            }
        }
        let mut cells = Grid::within(runtime);
        cells.try_set(end.into(), true)?;
        for (key, chunk) in scene.exits.iter().flat_map(Grid::chunks) {
            cells.add(key, chunk)?;
        }
        let style = Style::new("path", ColorRole::Visited, Mark::Cell, '→');
        scene.layers.push(Layer { style, cells: cells.into() });

        let style = Style::new("shortest path", ColorRole::Accent, Mark::Dashes, '*');
        scene.strokes.push(Stroke { style, corners: shortest_path(end) });
        scene.add_marker(furthest, Style::new("furthest", ColorRole::Furthest, Mark::Diamond, 'F'));
        scene.add_marker(Hex::ORIGIN, Style::new("start", ColorRole::Start, Mark::Ring, 'S'));
        scene.add_marker(end, Style::new("end", ColorRole::Accent, Mark::Disc, 'E'));
        Ok(scene)
    }

    /// Lays a path over a floor, from the reference tile to the tile that it flips.
    #[must_use]
    pub fn trace(mut self, steps: &[Direction]) -> Self {
        let (mut end, mut corners) = (Hex::ORIGIN, vec![Hex::ORIGIN.into()]);
        for straight in steps.chunk_by(PartialEq::eq) {
            straight.iter().for_each(|step| end += step.offset());
            corners.push(end.into());
        }
        self.include(corners.iter().copied());
        let style = Style::new("path", ColorRole::Accent, Mark::Line, '*');
        self.strokes.push(Stroke { style, corners });
        self.add_marker(
            Hex::ORIGIN,
            Style::new("reference tile", ColorRole::Start, Mark::Ring, 'S'),
        );
        self.add_marker(end, Style::new("flipped tile", ColorRole::Accent, Mark::Disc, 'E'));
        self
    }

    fn add_marker(&mut self, hex: Hex, style: Style) {
        self.markers.push(Marker { style, cell: hex.into() });
    }
}

/// The corners of the shortest path to a hexagon.
fn shortest_path(end: Hex) -> Vec<Cell> {
    let (mut at, mut corners) = (Hex::ORIGIN, vec![Hex::ORIGIN.into()]);
    for (way, count) in end.legs() {
        at += Hex::new(way.offset().q * count as i64, way.offset().r * count as i64);
        corners.push(at.into());
    }
    corners
}
