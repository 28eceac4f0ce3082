//! Writes a figure as SVG, with one path for each kind of cell.

mod cells;
pub(super) mod elements;

use std::io::{self, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;

use super::bitmap;
use super::layout::{CAPTION_HEIGHT, INDENT, LABEL_OFFSET, LETTER_WIDTH, Layout, SWATCH};
use crate::render::geometry::Point;
use crate::render::raster::canvas::Canvas;
use crate::render::scene::Scene;
use crate::render::theme::Theme;
use crate::render::view::View;
use elements::{escape, fill, outline, repeat_path, text, write_shape};

/// More cells than this, or smaller ones, would bog a browser down and be no sharper.
const MOST_SHAPES: u64 = 100_000;
const SMALLEST_SHAPE: f64 = 2.0;

pub(super) fn write(
    layout: &Layout,
    scene: &Scene,
    caption: &str,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let Layout { theme, view, height, top, .. } = layout;
    let (projection, width) = (view.projection(), view.width);
    open(Point::new(width, *height), caption, theme, out)?;
    inset(scene, view, Point::new(0.0, *top), theme, out, runtime)?;

    if *top == 0.0 {
        return Ok(writeln!(out, "</svg>")?);
    }
    open_lettering(theme, out)?;
    text(&layout.fit_caption(caption), Point::new(INDENT, 0.6 * CAPTION_HEIGHT), out)?;
    for (entry, middle) in &layout.legend {
        if entry.mark.is_cell() {
            repeat_path(&outline(projection.tiling, SWATCH), [*middle], &fill(entry.color), out)?;
        }
        write_shape(&layout.sample(entry, *middle), out)?;
        text(&entry.label, *middle + Point::new(LABEL_OFFSET, 0.0), out)?;
    }
    Ok(writeln!(out, "</g>\n</svg>")?)
}

/// A view of a scene, with its top left corner at a point.
pub(super) fn inset(
    scene: &Scene,
    view: &View,
    Point { x, y }: Point,
    theme: &Theme,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let projection = view.projection();
    writeln!(out, r#"<svg x="{x}" y="{y}" width="{}" height="{}">"#, view.width, view.height)?;
    if scene.has_at_most(MOST_SHAPES) && projection.scale >= SMALLEST_SHAPE {
        cells::write(scene, &projection, theme, out)?;
    } else {
        image(scene, view, theme, out, runtime)?;
    }
    scene.overlay(&projection, theme).iter().try_for_each(|shape| write_shape(shape, out))?;
    Ok(writeln!(out, "</svg>")?)
}

/// Starts a picture of some size, with its title and its background.
pub(super) fn open(
    Point { x: width, y: height }: Point,
    title: &str,
    theme: &Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(title))?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{}"/>"#, theme.background)
}

pub(super) fn open_lettering(theme: &Theme, out: &mut dyn Write) -> io::Result<()> {
    // Monospaced fonts are 0.6 of their size wide.
    let (size, color) = (LETTER_WIDTH / 0.6, theme.text);
    writeln!(
        out,
        r#"<g font-family="ui-monospace, Menlo, monospace" font-size="{size}" fill="{color}">"#
    )
}

/// The cells as an embedded PNG, with more pixels where the file stays small.
fn image(
    scene: &Scene,
    view: &View,
    theme: &Theme,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let is_small = view.width <= 1000.0 && scene.has_at_most(MOST_SHAPES);
    let view = View { pixel_ratio: if is_small { 2.0 } else { 1.0 }, ..*view };
    let _memory = bitmap::reserve(&view, view.device_size(), runtime)?;
    let (projection, mut png) = (view.projection(), Vec::new());
    let mut rgba = vec![0; projection.width * projection.height * 4];
    scene.draw_cells(&mut Canvas::new(&mut rgba, projection.width), &projection, theme);
    bitmap::write_png(rgba, view.device_size(), &mut png)?;
    let data = Base64Display::new(&png, &BASE64_STANDARD);
    Ok(writeln!(out, r#"<image width="100%" height="100%" href="data:image/png;base64,{data}"/>"#)?)
}
