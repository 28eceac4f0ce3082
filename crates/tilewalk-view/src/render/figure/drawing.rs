//! A page of lines, words and small scenes, as SVG or PNG.

use std::io::Write;

use tilewalk_base::error::Result;

use super::settings::Figure;
use super::svg::elements;
use super::{bitmap, svg};
use crate::render::geometry::Point;
use crate::render::overlay::Shape;
use crate::render::raster::canvas::Canvas;
use crate::render::scene::Scene;
use crate::render::view::View;

pub(super) struct Drawing {
    pub(super) size: Point,
    pub(super) lines: Vec<Shape>,
    /// Each with the middle of its left end.
    pub(super) texts: Vec<(String, Point)>,
    /// Each with its top left corner.
    pub(super) insets: Vec<(Scene, View, Point)>,
}

impl Drawing {
    pub(super) fn write_svg(
        &self,
        title: &str,
        figure: &Figure,
        out: &mut dyn Write,
    ) -> Result<()> {
        svg::open(self.size, title, &figure.theme, out)?;
        self.insets.iter().try_for_each(|(scene, view, corner)| {
            svg::inset(scene, view, *corner, &figure.theme, out, &figure.runtime)
        })?;
        self.lines.iter().try_for_each(|line| elements::write_shape(line, out))?;
        svg::open_lettering(&figure.theme, out)?;
        self.texts.iter().try_for_each(|(text, at)| elements::text(text, *at, out))?;
        Ok(writeln!(out, "</g>\n</svg>")?)
    }

    pub(super) fn write_png(
        self,
        ratio: f64,
        Figure { theme, runtime, .. }: &Figure,
        out: &mut dyn Write,
    ) -> Result<()> {
        let [width, height] =
            [self.size.x, self.size.y].map(|side| (side * ratio).round() as usize);
        let _memory = runtime.reserve(10 * width as u64 * height as u64, "the picture")?;
        let (mut rgba, mut inset) = (Vec::new(), Vec::new());
        bitmap::fill_up(&mut rgba, width * height, theme.background);
        for (scene, view, corner) in self.insets {
            let (view, [x, y]) = (
                View { pixel_ratio: ratio, ..view },
                [corner.x, corner.y].map(|it| (it * ratio) as usize),
            );
            scene.draw(&view, theme, &mut inset);
            for (y, row) in (y..).zip(inset.chunks(4 * view.device_size().0 as usize)) {
                rgba[4 * (y * width + x)..][..row.len()].copy_from_slice(row);
            }
        }
        let canvas = &mut Canvas::new(&mut rgba, width);
        for line in self.lines {
            let points = line.points.iter().map(|&point| point * ratio).collect();
            canvas.draw(&Shape { points, size: line.size * ratio, ..line });
        }
        self.texts
            .iter()
            .for_each(|(text, at)| bitmap::draw_text(canvas, text, *at, ratio, theme.text));
        bitmap::write_png(rgba, (width as u32, height as u32), out)
    }
}
