//! Draws a figure into pixels, lettering included, and encodes them as PNG.

use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tilewalk_base::error::Result;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::layout::{CAPTION_HEIGHT, INDENT, LABEL_OFFSET, Layout, SWATCH};
use crate::render::color::Color;
use crate::render::geometry::Point;
use crate::render::packed_color::PackedColor;
use crate::render::raster::canvas::Canvas;
use crate::render::raster::density;
use crate::render::scene::Scene;
use crate::render::view::View;

/// The memory for drawing a view into a picture of some size, and for encoding that.
pub(super) fn reserve(
    view: &View,
    (width, height): (u32, u32),
    runtime: &Runtime,
) -> Result<Reservation> {
    let (_, blocks) = density::blocks(&view.projection());
    let bytes = 10 * u64::from(width) * u64::from(height) + 12 * blocks.width * blocks.height;
    runtime.reserve(bytes, &format!("a picture of {width} x {height} pixels"))
}

pub(super) fn draw(layout: &Layout, scene: &Scene, caption: &str, rgba: &mut Vec<u8>) {
    let (theme, ratio) = (&layout.theme, layout.view.pixel_ratio);
    let (width, height) = layout.device_size();
    let (width, projection) = (width as usize, layout.view.projection());
    draw_caption(layout, caption, rgba);
    let top = rgba.len();
    fill_up(rgba, width * height as usize, theme.background);
    let band = &mut rgba[top..][..projection.height * width * 4];
    scene.draw_on(&mut Canvas::new(band, width), &projection, theme);

    let canvas = &mut Canvas::new(rgba, width);
    for (entry, middle) in &layout.legend {
        if entry.mark.is_cell() {
            let (tiling, size) = (projection.tiling, SWATCH * ratio);
            let depth =
                |offset: Point| tiling.nearest_edge(tiling.unproject(offset * size.recip())).1;
            canvas.paint(*middle * ratio, size, entry.color, &|offset| 0.5 + depth(offset) * size);
        }
        canvas.draw(&layout.sample(entry, *middle));
        draw_text(canvas, &entry.label, *middle + Point::new(LABEL_OFFSET, 0.0), ratio, theme.text);
    }
}

/// Replaces the content of `rgba` with only the rows above the scene.
pub(super) fn draw_caption(layout: &Layout, caption: &str, rgba: &mut Vec<u8>) {
    let width = layout.device_size().0 as usize;
    rgba.clear();
    fill_up(rgba, layout.caption_pixels(), layout.theme.background);
    let start = Point::new(INDENT, 0.6 * CAPTION_HEIGHT);
    let (ratio, color) = (layout.view.pixel_ratio, layout.theme.text);
    draw_text(&mut Canvas::new(rgba, width), &layout.fit_caption(caption), start, ratio, color);
}

/// Adds pixels of one color until there are `pixels` in all.
pub(super) fn fill_up(rgba: &mut Vec<u8>, pixels: usize, color: Color) {
    let old = rgba.len();
    rgba.resize(4 * pixels, 0);
    rgba[old..].as_chunks_mut().0.fill(PackedColor::of(color).pixel());
}

/// Writes a line of text, from the middle of its left end.
pub(super) fn draw_text(canvas: &mut Canvas, text: &str, start: Point, ratio: f64, color: Color) {
    let size = match ratio {
        2.0.. => RasterHeight::Size32,
        1.5.. => RasterHeight::Size24,
        _ => RasterHeight::Size16,
    };
    let raster = |character: char| get_raster(character, FontWeight::Regular, size);
    let half = size.val() as f64 / 2.0;
    let mut corner = Point::new((start.x * ratio).round(), (start.y * ratio - half).round());
    for glyph in text.chars().filter_map(|character| raster(character).or_else(|| raster('?'))) {
        canvas.paint(corner + Point::new(half, half), half, color, &|offset| {
            let opacity = glyph.pixel((offset.x + half) as usize, (offset.y + half) as usize);
            f64::from(opacity.unwrap_or(0)) / 255.0
        });
        corner.x += glyph.width() as f64;
    }
}

pub(super) fn write_png(
    mut rgba: Vec<u8>,
    (width, height): (u32, u32),
    out: impl Write,
) -> Result<()> {
    let pixels = rgba.len() / 4;
    (0..pixels).for_each(|pixel| rgba.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&rgba[..3 * pixels])?;
        writer.finish()
    });
    Ok(written.map_err(|error| match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })?)
}
