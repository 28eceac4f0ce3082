//! Rows of pixels, and smooth shapes on them. A shape is given by the distance to its outline.

use crate::render::color::Color;
use crate::render::geometry::Point;
use crate::render::mark::Mark;
use crate::render::overlay::{DASH, Shape};
use crate::render::packed_color::PackedColor;

pub(in crate::render) struct Canvas<'a> {
    pixels: &'a mut [[u8; 4]],
    width: usize,
}

impl<'a> Canvas<'a> {
    pub(in crate::render) fn new(rgba: &'a mut [u8], width: usize) -> Self {
        Self { pixels: rgba.as_chunks_mut().0, width }
    }

    pub(super) fn rows(&mut self) -> impl Iterator<Item = (usize, &mut [[u8; 4]])> {
        self.pixels.chunks_exact_mut(self.width).enumerate()
    }

    fn size(&self) -> Point {
        Point::new(self.width as f64, (self.pixels.len() / self.width) as f64)
    }

    /// Paints the pixels within `reach` of `center`, each as far as `cover` says for its offset.
    pub(in crate::render) fn paint(
        &mut self,
        center: Point,
        reach: f64,
        color: Color,
        cover: &dyn Fn(Point) -> f64,
    ) {
        let span =
            |at: f64, size: f64| (at - reach) as usize..(at + reach + 1.0).min(size) as usize;
        for y in span(center.y, self.size().y) {
            for x in span(center.x, self.size().x) {
                let pixel = &mut self.pixels[y * self.width + x];
                let opacity = cover(Point::new(x as f64 + 0.5, y as f64 + 0.5) - center);
                *pixel = PackedColor::of_pixel(*pixel).mix(PackedColor::of(color), opacity).pixel();
            }
        }
    }

    pub(in crate::render) fn draw(&mut self, shape: &Shape) {
        match shape.mark {
            Mark::Line | Mark::Dashes => self.line(shape),
            mark => self.mark(shape.points[0], shape.size, mark, shape.halo, shape.color),
        }
    }

    /// Draws a mark, grown on all sides by `halo`.
    pub(super) fn mark(&mut self, center: Point, radius: f64, mark: Mark, halo: f64, color: Color) {
        let cover = |offset: Point| 0.5 + halo - mark.distance(offset * radius.recip()) * radius;
        self.paint(center, 1.3 * radius + 1.5 * halo + 1.0, color, &cover);
    }

    /// Draws a line with round ends, solid or in [`Mark::Dashes`].
    fn line(&mut self, Shape { mark, points, size, halo, color }: &Shape) {
        let [dash, period] = DASH.map(|length| length * size);
        let dash = if *mark == Mark::Dashes { dash } else { period };
        let (width, color) = (size + 2.0 * halo, *color);
        for pair in points.windows(2) {
            let (from, length) = (pair[0], (pair[1] - pair[0]).length());
            let heading = (pair[1] - from) * length.recip();
            let (enters, leaves) = self.clip(from, heading, length, width);
            // Short pieces keep the painted squares near the line. Only those in sight are made.
            let first = (enters / period).floor();
            for piece in 0..((leaves / period).ceil() - first) as u32 {
                let start = (first + f64::from(piece)) * period;
                let half = dash.min(length - start) / 2.0;
                let cover = |offset: Point| {
                    let along = offset.dot(heading).min(half).max(-half);
                    0.5 + width / 2.0 - (offset - heading * along).length()
                };
                self.paint(from + heading * (start + half), half + width, color, &cover);
            }
        }
    }

    /// How far along a line it comes within `rim` of the canvas, and how far it stays.
    fn clip(&self, from: Point, heading: Point, length: f64, rim: f64) -> (f64, f64) {
        let size = self.size();
        let axes = [(from.x, heading.x, size.x), (from.y, heading.y, size.y)];
        axes.into_iter().fold((0.0, length), |(enters, leaves), (start, speed, size)| {
            let [near, far] = [-rim, size + rim].map(|side| (side - start) / speed);
            (near.min(far).max(enters), near.max(far).min(leaves))
        })
    }
}
