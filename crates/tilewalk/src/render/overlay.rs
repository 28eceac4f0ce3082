//! What is laid over the cells, as shapes in pixels that both the raster and SVG can paint.

use super::geometry::{Point, Tiling};
use super::mark::Mark;
use super::scene::Scene;
use super::theme::{Color, Theme};
use super::view::Lens;
use crate::geometry::{Bounds, Cell};

/// The length of a dash, and of a dash with its gap, in widths of the line.
pub(super) const DASH: [f64; 2] = [2.0, 4.2];

/// One coat of paint.
#[derive(Clone, Debug)]
pub(super) struct Coat {
    pub(super) mark: Mark,
    /// The corners of a line, or the center of any other mark.
    pub(super) points: Vec<Point>,
    /// The width of a line, or the radius of any other mark.
    pub(super) size: f64,
    /// How far the shape is grown on all sides.
    pub(super) halo: f64,
    pub(super) color: Color,
}

impl Coat {
    pub(super) fn new(mark: Mark, points: Vec<Point>, size: f64, color: Color) -> Self {
        Self { mark, points, size, halo: 0.0, color }
    }

    /// What clears the paper around this coat, and inside a ring.
    fn undercoat(&self, halo: f64, paper: Color) -> Self {
        let (mark, halo) = match self.mark {
            Mark::Ring => (Mark::Disc, halo + 0.35 * self.size),
            mark => (mark, halo),
        };
        Self { mark, halo, color: paper, ..self.clone() }
    }
}

impl Scene {
    /// The edge, the strokes and the pins, in the order of painting.
    pub(super) fn overlay(&self, lens: &Lens, theme: &Theme) -> Vec<Coat> {
        let mut coats = Vec::new();
        if let (Some((region, _)), Some(style)) = (self.edge, self.edge_style()) {
            let color = theme.color(style.ink);
            coats.push(Coat::new(style.mark, border(region, lens), 1.5 * lens.ratio, color));
        }
        for stroke in &self.strokes {
            let mut points: Vec<_> = stroke.corners.iter().map(|&cell| lens.pixel(cell)).collect();
            points.dedup_by(|next, kept| (*next - *kept).length() < 1.0);
            let width = lens.line_width().max(2.5 * lens.ratio);
            let coat = Coat::new(stroke.style.mark, points, width, theme.color(stroke.style.ink));
            coats.extend([coat.undercoat(1.2 * lens.ratio, theme.background), coat]);
        }
        let pins = self.pins.iter().map(|pin| {
            let color = theme.color(pin.style.ink);
            Coat::new(pin.style.mark, vec![lens.pixel(pin.cell)], lens.pin_radius(), color)
        });
        // All undercoats come first, so that pins on one cell do not wipe each other out.
        coats.extend(pins.clone().map(|pin| pin.undercoat(1.5 * lens.ratio, theme.background)));
        coats.extend(pins);
        coats
    }
}

/// A closed line just outside the cells of `region`.
fn border(region: Bounds, lens: &Lens) -> Vec<Point> {
    let reach = if lens.tiling == Tiling::Square { 0.5 } else { 2.0 / 3.0 };
    let reach = reach * lens.scale + lens.ratio;
    let (seen, last) = (lens.visible(), region.last());
    let corner = |x: i64, y: i64, right: f64, down: f64| {
        // A tube's far ends are brought to just out of sight, where pixels are still exact.
        let (wide, high) = (seen.width as i64 / 2, seen.height as i64 / 2);
        let x = x.clamp(seen.x - wide, seen.last().x + wide);
        let y = y.clamp(seen.y - high, seen.last().y + high);
        lens.pixel(Cell::new(x, y)) + lens.tiling.project(Point::new(right, down)) * reach
    };
    let first = corner(region.x, region.y, -1.0, -1.0);
    let second = corner(last.x, region.y, 1.0, -1.0);
    let third = corner(last.x, last.y, 1.0, 1.0);
    let fourth = corner(region.x, last.y, -1.0, 1.0);
    vec![first, second, third, fourth, first]
}
