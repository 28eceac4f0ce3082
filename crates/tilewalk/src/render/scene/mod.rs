//! What a picture shows, whatever it is drawn on: layers of cells, lines over them, and markers.

mod peel;
mod walk;

use super::geometry::{Extent, Tiling};
use super::mark::Mark;
use super::theme::{Color, ColorRole, Theme};

use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Orientation};
use crate::grid::{Grid, Pattern, Stagger, TextLayout};
use crate::runtime::Runtime;

/// What a chunk of one layer costs against the memory limit, in bytes.
const LAYER_CHUNK_COST: u64 = 1024;

/// One moment of a job, ready to be drawn. It owns its cells: keep it while the view moves.
///
/// ```
/// use tilewalk::render::{Scene, Tiling};
/// use tilewalk::{Floor, Orientation};
///
/// let floor = Floor::read("e\nse\n", &Default::default())?;
/// let scene = Scene::floor(&floor, Orientation::Pointy);
/// assert_eq!(scene.tiling(), Tiling::Hex(Orientation::Pointy));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) tiling: Tiling,
    extent: Option<Extent>,
    /// No cell is in two of them.
    pub(super) layers: Vec<Layer>,
    /// For each direction, the cells that a walk left by it. However long the walk, drawing it
    /// then costs only what is in sight.
    pub(super) exits: Vec<Grid>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) markers: Vec<Marker>,
    /// Where there are empty cells, if not everywhere.
    pub(super) layout: Option<TextLayout>,
    /// The cells of a bounded grid, and whether its opposite edges are joined.
    pub(super) edge: Option<(Bounds, bool)>,
}

/// One line of a legend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// What the mark stands for.
    pub label: String,
    /// Its color.
    pub color: Color,
    /// Its shape.
    pub mark: Mark,
    /// The bytes at the start of the label that a series of entries shares, such as `round `.
    pub(crate) prefix_length: usize,
}

/// How one kind of thing looks, and what it is called.
#[derive(Clone, Debug)]
pub(super) struct Style {
    pub(super) label: String,
    pub(super) role: ColorRole,
    pub(super) mark: Mark,
    /// What stands for it in a terminal.
    pub(super) glyph: char,
    /// As in [`LegendEntry`].
    pub(super) prefix_length: usize,
}

impl Style {
    fn new(label: impl Into<String>, role: ColorRole, mark: Mark, glyph: char) -> Self {
        Self { label: label.into(), role, mark, glyph, prefix_length: 0 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) style: Style,
    pub(super) cells: Grid,
}

/// A line through the centers of cells, straight along the lattice from each to the next.
#[derive(Clone, Debug)]
pub(super) struct Stroke {
    pub(super) style: Style,
    pub(super) corners: Vec<Cell>,
}

/// A mark on one cell that stays visible however small the cells are.
#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub(super) style: Style,
    pub(super) cell: Cell,
}

impl Scene {
    fn blank(tiling: Tiling) -> Self {
        Self {
            tiling,
            extent: None,
            layers: Vec::new(),
            exits: Vec::new(),
            strokes: Vec::new(),
            markers: Vec::new(),
            layout: None,
            edge: None,
        }
    }

    /// The occupied cells of a pattern, and the edge of its grid if the rule gives it one.
    /// Only hexagons heed the orientation.
    pub fn pattern(pattern: Pattern, orientation: Orientation) -> Self {
        let label = match u8::from(pattern.rule.has_b0()) {
            0 => "occupied",
            _ => "differs from the background",
        };
        let style = Style::new(label, ColorRole::Occupied, Mark::Cell, '@');
        let empty = Self::without_cells(&pattern, orientation);
        Self { layers: vec![Layer { style, cells: pattern.grid }], ..empty }
    }

    /// The black tiles of a floor on its present day.
    pub fn floor(floor: &crate::Floor, orientation: Orientation) -> Self {
        Self::pattern(floor.automaton().pattern(), orientation).into_floor()
    }

    /// The present generation of a universe, as [`Self::pattern`] shows it.
    pub fn universe(universe: &Universe, orientation: Orientation) -> Result<Self> {
        Ok(Self::pattern(universe.to_pattern()?, orientation))
    }

    /// Calls the cells of a pattern black tiles.
    pub(crate) fn into_floor(mut self) -> Self {
        self.layers[0].style = Style::new("black tile", ColorRole::Occupied, Mark::Cell, '#');
        self
    }

    /// The place of a pattern, without its cells.
    fn without_cells(pattern: &Pattern, orientation: Orientation) -> Self {
        let tiling = Tiling::new(pattern.rule.lattice, orientation);
        let mut scene = Self { extent: tiling.extent(&pattern.grid), ..Self::blank(tiling) };
        let topology = pattern.rule.topology;
        if let Some(region) = topology.region() {
            let (corner, columns, rows) = (region.first(), region.width, region.height);
            scene.layout = Some(TextLayout { corner, columns, rows, stagger: Stagger::None });
            scene.edge = Some((region, topology.wraps()));
            // A tube has no ends to show, and a vast grid would shrink its pattern to a speck.
            let used = pattern.grid.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 });
            let is_shown = |size: u64, used: u64| size <= used.saturating_mul(8).max(1024);
            let across = if is_shown(columns, used.width) { region } else { used };
            let down = if is_shown(rows, used.height) { region } else { used };
            for x in [across.x, across.last().x] {
                scene.include([down.y, down.last().y].map(|y| Cell::new(x, y)));
            }
        }
        scene
    }

    fn include(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let added = Extent::around(cells.into_iter().map(|cell| self.tiling.center(cell)));
        self.extent = self.extent.into_iter().chain(added).reduce(Extent::union);
    }

    /// The shape of the cells.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The part of the plane that holds all there is to see. It is the same for every step of a
    /// walk and for every round of a peel.
    pub fn extent(&self) -> Extent {
        self.extent.unwrap_or_default()
    }

    /// What the colors and marks stand for.
    pub fn legend(&self, theme: &Theme) -> Vec<LegendEntry> {
        let entry = |Style { label, role, mark, prefix_length, .. }: Style| LegendEntry {
            label,
            color: theme.color(role),
            mark,
            prefix_length,
        };
        self.styles().chain(self.edge_style()).map(entry).collect()
    }

    pub(super) fn styles(&self) -> impl Iterator<Item = Style> {
        let layers = self.layers.iter().map(|layer| match layer.style.role {
            ColorRole::Visited => {
                Style { role: ColorRole::Path, mark: Mark::Line, ..layer.style.clone() }
            }
            _ => layer.style.clone(),
        });
        let strokes = self.strokes.iter().map(|stroke| stroke.style.clone());
        layers.chain(strokes).chain(self.markers.iter().map(|marker| marker.style.clone()))
    }

    pub(super) fn edge_style(&self) -> Option<Style> {
        self.edge.map(|(_, wraps)| match wraps {
            true => Style::new("joined edges", ColorRole::Edge, Mark::Dashes, ' '),
            false => Style::new("wall", ColorRole::Edge, Mark::Line, ' '),
        })
    }

    /// Whether there is a cell at all, occupied or not.
    pub(super) fn has_cell(&self, cell: Cell) -> bool {
        self.layout.is_none_or(|layout| {
            Bounds { x: 0, y: 0, width: layout.columns, height: layout.rows }
                .contains(layout.place(cell))
        })
    }

    fn check_size(&self, runtime: &Runtime) -> Result<()> {
        let grids = self.layers.iter().map(|layer| &layer.cells).chain(&self.exits);
        let chunks: usize = grids.map(|grid| grid.chunks().len()).sum();
        runtime.check_memory(chunks as u64 * LAYER_CHUNK_COST, "the picture")
    }
}
