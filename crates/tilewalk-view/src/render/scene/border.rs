//! The edge of a bounded grid, and the arrows that show how its sides are joined.
//!
//! As in topology, two sides with like arrows are glued so that the arrows lie on each other:
//!
//! ```text
//!   shifted torus    Klein bottle    cross-surface      sphere
//!    ┌──────→─┐       ┌───←───┐       ┌───←───┐       ┌───⇒───┐
//!    ⇓        ⇓       ⇓       ⇓       ⇑       ⇓       ⇓       ↓
//!    └─→──────┘       └───→───┘       └───→───┘       └───→───┘
//! ```

use tilewalk_base::geometry::{Bounds, Cell, EdgePair, Joins, Topology};
use tilewalk_base::grid::{Layout, Stagger, TextLayout};

use super::style::Style;
use crate::render::geometry::{Point, ROW, Tiling};
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

// Each side is named by the step that leaves the grid across it.
const TOP: Cell = Cell::new(0, -1);
const BOTTOM: Cell = Cell::new(0, 1);
const LEFT: Cell = Cell::new(-1, 0);
const RIGHT: Cell = Cell::new(1, 0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::render) struct Border {
    /// The cells inside, as they are drawn.
    pub(in crate::render) rows: TextLayout,
    pub(super) topology: Topology,
}

/// An arrow along one side of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::render) struct Arrow {
    /// The cell inside the grid beside which it lies.
    pub(in crate::render) cell: Cell,
    /// The step from there across the edge.
    pub(in crate::render) outward: Cell,
    pub(in crate::render) heading: Cell,
    /// The two arrows of one seam have one head, and those of the other two.
    pub(in crate::render) heads: u8,
}

impl Arrow {
    /// The place just outside the grid, where a terminal shows it.
    pub(in crate::render) fn outside(self) -> Cell {
        self.cell + self.outward
    }
}

impl Border {
    pub(super) fn of(topology: Topology) -> Option<Self> {
        let region = topology.region()?;
        let (corner, columns, rows) = (region.first(), region.width, region.height);
        Some(Self { rows: TextLayout { corner, columns, rows, stagger: Stagger::None }, topology })
    }

    pub(in crate::render) fn style(self) -> Style {
        match self.topology.wraps() {
            true => Style::new("joined edges", ColorRole::Edge, Mark::Dashes, ' '),
            false => Style::new("wall", ColorRole::Edge, Mark::Line, ' '),
        }
    }

    /// The style of the arrows. Walls have none, nor do edges that meet straight across.
    pub(in crate::render) fn arrow_style(self) -> Option<Style> {
        let surface = match self.topology.edges {
            Joins::Walls | Joins::Torus { shift: Cell { x: 0, y: 0 } } => return None,
            Joins::Torus { shift } => format!("torus shifted by {}", shift.x + shift.y),
            Joins::KleinBottle { is_shifted: false, .. } => "Klein bottle".to_owned(),
            Joins::KleinBottle { is_shifted: true, .. } => "shifted Klein bottle".to_owned(),
            Joins::CrossSurface => "cross-surface".to_owned(),
            Joins::Sphere => "sphere".to_owned(),
        };
        Some(Style::new(format!("like arrows meet: {surface}"), ColorRole::Edge, Mark::Arrow, '→'))
    }

    /// An arrow for each side, if they need arrows.
    pub(in crate::render) fn arrows(self) -> Vec<Arrow> {
        let Some(region) = self.topology.region().filter(|_| self.arrow_style().is_some()) else {
            return Vec::new();
        };
        let (shift, twists) = match self.topology.edges {
            Joins::Torus { shift } => (shift, [false; 2]),
            Joins::KleinBottle { twisted, .. } => (
                Cell::default(),
                [twisted == EdgePair::TopAndBottom, twisted == EdgePair::LeftAndRight],
            ),
            edges => (Cell::default(), [edges == Joins::CrossSurface; 2]),
        };
        let seams = match self.topology.edges {
            Joins::Sphere => [(BOTTOM, RIGHT), (TOP, LEFT)],
            _ => [(BOTTOM, TOP), (RIGHT, LEFT)],
        };
        let along = |side: Cell, sign: i64| Cell::new(sign * side.y.abs(), sign * side.x.abs());
        let mut arrows = Vec::new();
        for (heads, ((near, far), is_twisted)) in (1..).zip(seams.into_iter().zip(twists)) {
            let cell = beside(region, near, shift);
            let first = Arrow { cell, outward: near, heading: along(near, 1), heads };
            let heading = along(far, if is_twisted { -1 } else { 1 });
            let across = self.topology.place(first.outside());
            arrows.push(first);
            arrows.extend(across.map(|cell| Arrow { cell, outward: far, heading, heads }));
        }
        arrows
    }

    /// Its corners, clockwise: each a cell, and the way on the plane from that cell's center.
    pub(in crate::render) fn corners(self, tiling: Tiling) -> [(Cell, Point); 4] {
        let (right, bottom) = (self.rows.columns as i64 - 1, self.rows.rows as i64 - 1);
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y): (f64, f64)| {
            let (column, row) = (if x > 0.0 { right } else { 0 }, if y > 0.0 { bottom } else { 0 });
            // From the center of a row's last cell to the end of the rows that stick out.
            let along = |layout: Layout, row: i64, side: f64| {
                let half_cells = layout.offset(row ^ 1) - layout.offset(row);
                side * (1.0 + (half_cells as f64 * side).max(0.0)) / 2.0
            };
            let way = match self.rows.stagger.layout() {
                Some(layout) if layout.is_in_columns() => {
                    Point::new(x * ROW * reach(tiling), along(layout, column, y))
                }
                Some(layout) if layout.is_staggered() => {
                    Point::new(along(layout, row, x), y * ROW * reach(tiling))
                }
                Some(Layout::Axial) => Point::new(x + y / 2.0, y * ROW) * reach(tiling),
                _ => tiling.project(Point::new(x, y)) * reach(tiling),
            };
            (self.rows.cell(column, row), way)
        })
    }
}

/// From the center of an outermost cell to the border, in steps of the lattice.
pub(in crate::render) fn reach(tiling: Tiling) -> f64 {
    if tiling == Tiling::Square { 0.5 } else { 2.0 / 3.0 }
}

/// The cell on a side from which a shifted crossing lands as far past the middle as it starts
/// before it.
fn beside(region: Bounds, side: Cell, shift: Cell) -> Cell {
    let place = |first: i64, size: u64, side: i64, shift: i64| {
        let size = size as i64;
        let shortest = (shift + size / 2).rem_euclid(size) - size / 2;
        first + if side == 0 { (size - 1 - shortest) / 2 } else { side.max(0) * (size - 1) }
    };
    Cell::new(
        place(region.x, region.width, side.x, shift.x),
        place(region.y, region.height, side.y, shift.y),
    )
}
