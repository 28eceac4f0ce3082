//! What is laid over the cells, as shapes in pixels that both the raster and SVG can paint.

use tilewalk_base::grid::Stagger;

use super::color::Color;
use super::geometry::Point;
use super::mark::Mark;
use super::scene::border::{Arrow, Border, reach};
use super::scene::{Scene, Style};
use super::theme::Theme;
use super::view::Projection;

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

    /// A `>` around `middle`, which points along `heading` and reaches as far to each side.
    pub(super) fn arrowhead(middle: Point, heading: Point, color: Color) -> Self {
        let (back, aside) = (middle - heading * 0.5, heading.turned());
        let points = vec![back + aside, middle + heading * 0.5, back - aside];
        Self::new(Mark::Line, points, 0.45 * heading.length(), color)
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
        if let Some(border) = self.border {
            let Style { mark, role, .. } = border.style();
            let (color, width) = (theme.color(role), 1.5 * projection.ratio);
            shapes.push(Shape::new(mark, outline(border, projection), width, color));
            let arrows = border.arrows().into_iter();
            shapes.extend(arrows.flat_map(|arrow| arrowheads(arrow, projection, color)));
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

/// A closed line just outside the cells of a grid.
fn outline(border: Border, projection: &Projection) -> Vec<Point> {
    let seen = projection.visible();
    let (wide, high) = (seen.width as i64 / 2, seen.height as i64 / 2);
    let corners = border.corners(projection.tiling).map(|(mut cell, way)| {
        // A tube's far ends are brought to just out of sight, where pixels are still exact.
        if border.rows.stagger == Stagger::None {
            cell.x = cell.x.clamp(seen.x - wide, seen.last().x + wide);
            cell.y = cell.y.clamp(seen.y - high, seen.last().y + high);
        }
        projection.pixel(cell) + way * (projection.scale + 2.0 * projection.ratio)
    });
    corners.into_iter().chain([corners[0]]).collect()
}

/// The heads of an arrow, just outside the outline.
fn arrowheads(arrow: Arrow, projection: &Projection, color: Color) -> impl Iterator<Item = Shape> {
    let Projection { tiling, scale, ratio, .. } = *projection;
    let (outward, heading) = (tiling.center(arrow.outward), tiling.center(arrow.heading));
    let size = (projection.cell_size() * 0.25).clamp(4.0, 9.0) * ratio;
    let aside = heading.turned() * outward.dot(heading.turned()).signum();
    let on_outline = projection.pixel(arrow.cell) + outward * (reach(tiling) * scale);
    let middle = on_outline + aside * (1.25 * size + 2.0 * ratio);
    (0..arrow.heads).map(move |head| {
        let along = (f64::from(head) - f64::from(arrow.heads - 1) / 2.0) * 1.3 * size;
        Shape::arrowhead(middle + heading * along, heading * size, color)
    })
}
