//! What is laid over the cells, as shapes in pixels that both the raster and SVG can paint.

use super::geometry::{Point, Tiling};
use super::mark::Mark;
use super::scene::Scene;
use super::theme::{Color, Theme};
use super::view::Projection;
use crate::geometry::{Bounds, Cell};

/// The length of a dash, and of a dash with its gap, in widths of the line.
pub(super) const DASH: [f64; 2] = [2.0, 4.2];

/// A line or a mark, in one color.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) mark: Mark,
    /// The corners of a line, or the center of any other mark.
    pub(super) points: Vec<Point>,
    /// The width of a line, or the radius of any other mark.
    pub(super) size: f64,
    /// How far the shape is grown on all sides.
    pub(super) halo: f64,
    pub(super) color: Color,
}

impl Shape {
    pub(super) fn new(mark: Mark, points: Vec<Point>, size: f64, color: Color) -> Self {
        Self { mark, points, size, halo: 0.0, color }
    }

    /// What clears the background around this shape, and inside a ring.
    fn backdrop(&self, halo: f64, background: Color) -> Self {
        let (mark, halo) = match self.mark {
            Mark::Ring => (Mark::Disc, halo + 0.35 * self.size),
            mark => (mark, halo),
        };
        Self { mark, halo, color: background, ..self.clone() }
    }
}

impl Scene {
    /// The edge, the strokes and the markers, in the order of painting.
    pub(super) fn overlay(&self, projection: &Projection, theme: &Theme) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if let (Some((region, _)), Some(style)) = (self.edge, self.edge_style()) {
            let color = theme.color(style.role);
            shapes.push(Shape::new(
                style.mark,
                border(region, projection),
                1.5 * projection.ratio,
                color,
            ));
        }
        for stroke in &self.strokes {
            let mut points: Vec<_> =
                stroke.corners.iter().map(|&cell| projection.pixel(cell)).collect();
            points.dedup_by(|next, kept| (*next - *kept).length() < 1.0);
            let width = projection.line_width().max(2.5 * projection.ratio);
            let shape =
                Shape::new(stroke.style.mark, points, width, theme.color(stroke.style.role));
            shapes.extend([shape.backdrop(1.2 * projection.ratio, theme.background), shape]);
        }
        let markers = self.markers.iter().map(|marker| {
            let color = theme.color(marker.style.role);
            Shape::new(
                marker.style.mark,
                vec![projection.pixel(marker.cell)],
                projection.marker_radius(),
                color,
            )
        });
        // All backdrops come first, so that markers on one cell do not wipe each other out.
        shapes.extend(
            markers.clone().map(|marker| marker.backdrop(1.5 * projection.ratio, theme.background)),
        );
        shapes.extend(markers);
        shapes
    }
}

/// A closed line just outside the cells of `region`.
fn border(region: Bounds, projection: &Projection) -> Vec<Point> {
    let reach = if projection.tiling == Tiling::Square { 0.5 } else { 2.0 / 3.0 };
    let reach = reach * projection.scale + projection.ratio;
    let (seen, last) = (projection.visible(), region.last());
    let corner = |x: i64, y: i64, right: f64, down: f64| {
        // A tube's far ends are brought to just out of sight, where pixels are still exact.
        let (wide, high) = (seen.width as i64 / 2, seen.height as i64 / 2);
        let x = x.clamp(seen.x - wide, seen.last().x + wide);
        let y = y.clamp(seen.y - high, seen.last().y + high);
        projection.pixel(Cell::new(x, y))
            + projection.tiling.project(Point::new(right, down)) * reach
    };
    let first = corner(region.x, region.y, -1.0, -1.0);
    let second = corner(last.x, region.y, 1.0, -1.0);
    let third = corner(last.x, last.y, 1.0, 1.0);
    let fourth = corner(region.x, last.y, -1.0, 1.0);
    vec![first, second, third, fourth, first]
}
