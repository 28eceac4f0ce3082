//! What a picture shows, whatever it is drawn on: layers of cells, lines over them, and markers.

pub(super) mod border;
mod cells;
#[cfg(all(feature = "images", feature = "serde"))]
mod diagram;
#[cfg(feature = "images")]
mod framing;
mod input_rows;
mod pattern;
mod peel;
mod states;
mod style;
mod walk;
#[cfg(feature = "images")]
mod window;

use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Grid, TextLayout};

use super::color::Color;
use super::geometry::{Extent, Tiling};
use super::mark::Mark;
use super::theme::{ColorRole, Theme};
use border::Border;
use input_rows::InputRows;

pub(super) use cells::Cells;
#[cfg(all(feature = "images", feature = "serde"))]
pub use diagram::Diagram;
pub(super) use style::Style;
#[cfg(feature = "images")]
pub(crate) use window::Window;

/// One moment of a job, ready to be drawn. It owns its cells: keep it while the view moves.
///
/// ```
/// use tilewalk::render::{Scene, Tiling};
/// use tilewalk::{Floor, Orientation};
///
/// let floor = Floor::read("e\nse\n", &Default::default())?;
/// let scene = Scene::floor(&floor, Orientation::Pointy)?;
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
    pub(super) border: Option<Border>,
    input_rows: Option<InputRows>,
    /// The color that its rule gives to empty cells.
    empty_color: Option<Color>,
    /// The part to which it was cut.
    #[cfg(feature = "images")]
    window: Option<Window>,
    /// The middle of a view that moves.
    #[cfg(feature = "images")]
    pub(super) focus: Option<super::Point>,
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

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layer {
    pub(super) style: Style,
    pub(super) cells: Cells,
}

/// A line through the centers of cells, straight along the lattice from each to the next.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stroke {
    pub(super) style: Style,
    pub(super) corners: Vec<Cell>,
}

/// A mark on one cell that stays visible however small the cells are.
#[derive(Clone, Debug, PartialEq)]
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
            border: None,
            input_rows: None,
            empty_color: None,
            #[cfg(feature = "images")]
            window: None,
            #[cfg(feature = "images")]
            focus: None,
        }
    }

    fn include(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let added = Extent::around(cells.into_iter().map(|cell| self.tiling.center(cell)));
        self.extent = self.extent.into_iter().chain(added).reduce(Extent::union);
    }

    fn include_rows(&mut self, layout: TextLayout) {
        let (right, bottom) = (layout.columns as i64 - 1, layout.rows as i64 - 1);
        for row in [0, bottom.min(1), bottom] {
            self.include([0, right.min(1), right].map(|column| layout.cell(column, row)));
        }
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

    /// The theme that it is drawn in. A rule that colors its states also chooses their background.
    pub fn theme(&self, wanted: &Theme) -> Theme {
        self.empty_color.map_or_else(|| wanted.clone(), Theme::around)
    }

    /// What the colors and marks stand for.
    pub fn legend(&self, theme: &Theme) -> Vec<LegendEntry> {
        let theme = &self.theme(theme);
        let entry = |Style { label, role, mark, prefix_length, .. }: Style| LegendEntry {
            label,
            color: theme.color(role),
            mark,
            prefix_length,
        };
        let border = self.border.map(Border::style).into_iter().chain(self.arrow_style());
        self.styles().chain(border).map(entry).collect()
    }

    pub(super) fn styles(&self) -> impl Iterator<Item = Style> {
        let listed = self.layers.iter().filter(|layer| layer.style.is_listed);
        let layers = listed.map(|layer| match layer.style.role {
            ColorRole::Visited => {
                Style { role: ColorRole::Path, mark: Mark::Line, ..layer.style.clone() }
            }
            _ => layer.style.clone(),
        });
        let strokes = self.strokes.iter().map(|stroke| stroke.style.clone());
        layers.chain(strokes).chain(self.markers.iter().map(|marker| marker.style.clone()))
    }

    pub(super) fn arrow_style(&self) -> Option<Style> {
        self.border?.arrow_style()
    }

    /// Whether there is a cell at all, occupied or not.
    pub(super) fn has_cell(&self, cell: Cell) -> bool {
        #[cfg(feature = "images")]
        if self.window.is_some_and(|window| !window.contains(cell)) {
            return false;
        }
        self.layout.is_none_or(|layout| layout.places().contains(layout.place(cell)))
    }

    /// Whether all layers together have at most so many cells.
    pub(super) fn has_at_most(&self, cells: u64) -> bool {
        let left = |room: u64, layer: &Layer| Some(room - layer.cells.count_up_to(room)?);
        self.layers.iter().try_fold(cells, left).is_some()
    }

    /// Whether the two are sure to give the same pixels in any view.
    #[cfg(feature = "images")]
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let Self {
            tiling,
            layers,
            exits,
            strokes,
            markers,
            layout,
            border,
            window,
            focus,
            extent: _,
            input_rows: _,
            empty_color: _,
        } = self;
        (tiling, markers, strokes, layout, border)
            == (&other.tiling, &other.markers, &other.strokes, &other.layout, &other.border)
            && (window, focus) == (&other.window, &other.focus)
            && (layers, exits) == (&other.layers, &other.exits)
    }

    /// The bytes that its cells take.
    #[cfg(feature = "images")]
    pub(super) fn memory(&self) -> u64 {
        self.layers.iter().map(|layer| layer.cells.memory()).sum::<u64>()
            + cells::memory(&self.exits)
    }
}
