//! A scene as lists of points, for a plotting library to draw.

use tilewalk_base::geometry::{Bounds, Cell, Direction};

use super::{Scene, Style};
use crate::render::geometry::{Extent, Point};
use crate::render::theme::Theme;

/// More polygons than a plotting library draws in a few seconds.
const MOST_POLYGONS: u64 = 100_000;

type Pair = [f64; 2];

/// What a scene shows, on the plane where neighbors are one unit apart and y grows downward.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Diagram {
    /// The top left and the bottom right corner of all cells.
    extent: [Pair; 2],
    /// Those of a cell, from its center.
    corners: Vec<Pair>,
    /// The color behind the cells, if their rule has one.
    background: Option<String>,
    /// The centers of each kind of cell, unless they are too many.
    cells: Option<Vec<Drawn<Pair>>>,
    /// The ends of each piece of each line.
    lines: Vec<Drawn<[Pair; 2]>>,
    markers: Vec<Drawn<Pair>>,
}

#[derive(Clone, Debug, serde::Serialize)]
struct Drawn<T> {
    label: String,
    color: String,
    at: Vec<T>,
}

impl<T> Drawn<T> {
    fn new(Style { label, role, .. }: &Style, at: impl IntoIterator<Item = T>) -> Self {
        Self {
            label: label.clone(),
            color: Theme::LIGHT.color(*role).to_string(),
            at: Vec::from_iter(at),
        }
    }
}

impl Diagram {
    /// Whether the cells are too many to be listed, and need a picture in their place.
    pub fn lacks_cells(&self) -> bool {
        self.cells.is_none()
    }

    /// That of a scene, on a plane whose origin is the center of a cell.
    pub(crate) fn new(scene: &Scene, origin: Cell) -> Self {
        let (tiling, is_small) = (scene.tiling, scene.has_at_most(MOST_POLYGONS));
        let pair = |Point { x, y }: Point| [x, y];
        let center = |cell: Cell| pair(tiling.center(cell - origin));
        let Extent { min, max } = scene.extent().grown(tiling.cell_size() * 0.5);
        let cells = scene.layers.iter().map(|layer| {
            Drawn::new(&layer.style, layer.cells.covering(Bounds::PLANE).cells().map(center))
        });
        let steps = scene.exits.iter().zip(Direction::ALL).flat_map(|(exits, way)| {
            exits.cells().map(move |cell| [cell, cell + way.offset().into()].map(center))
        });
        let path = scene.styles().next().filter(|_| is_small && !scene.exits.is_empty());
        let strokes = scene.strokes.iter().map(|it| {
            Drawn::new(&it.style, it.corners.windows(2).map(|ends| [ends[0], ends[1]].map(center)))
        });
        Self {
            extent: [min, max].map(|corner| pair(corner - tiling.center(origin))),
            background: scene.empty_color.map(|color| color.to_string()),
            corners: tiling.corners().map(pair).collect(),
            cells: is_small.then(|| cells.collect()),
            lines: path.map(|style| Drawn::new(&style, steps)).into_iter().chain(strokes).collect(),
            markers: scene
                .markers
                .iter()
                .map(|it| Drawn::new(&it.style, [center(it.cell)]))
                .collect(),
        }
    }
}
