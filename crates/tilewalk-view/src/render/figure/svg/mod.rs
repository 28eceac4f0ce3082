//! Writes a figure as SVG, with one path for each kind of cell.

mod elements;

use std::io::{self, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Direction};
use tilewalk_base::runtime::Runtime;

use super::bitmap;
use super::layout::{CAPTION_HEIGHT, INDENT, LABEL_OFFSET, LETTER_WIDTH, Layout, SWATCH};
use crate::render::geometry::Point;
use crate::render::mark::Mark;
use crate::render::raster::canvas::Canvas;
use crate::render::scene::Scene;
use crate::render::theme::Theme;
use crate::render::view::{CUTOUT_RADIUS, Projection, View};
use elements::{Xy, escape, fill, mark_shape, outline, repeat_path, stroke, text, write_shape};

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
    let Layout { theme, view, height, .. } = layout;
    let (projection, width, background) = (view.projection(), view.width, theme.background);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(caption))?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{background}"/>"#)?;
    writeln!(out, r#"<svg y="{CAPTION_HEIGHT}" width="{width}" height="{}">"#, view.height)?;
    if scene.has_at_most(MOST_SHAPES) && projection.scale >= SMALLEST_SHAPE {
        write_cells(scene, &projection, theme, out)?;
    } else {
        image(scene, view, theme, out, runtime)?;
    }
    scene.overlay(&projection, theme).iter().try_for_each(|shape| write_shape(shape, out))?;
    writeln!(out, "</svg>")?;

    // Monospaced fonts are 0.6 of their size wide.
    let (size, color) = (LETTER_WIDTH / 0.6, theme.text);
    writeln!(
        out,
        r#"<g font-family="ui-monospace, Menlo, monospace" font-size="{size}" fill="{color}">"#
    )?;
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

fn write_cells(
    scene: &Scene,
    projection: &Projection,
    theme: &Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    let outline = outline(projection.tiling, projection.scale - projection.gap());
    let seen = projection.visible();
    if projection.cell_size() >= 7.0 && seen.width * seen.height <= 2 * MOST_SHAPES {
        let row = |y: i64| (seen.x..=seen.last().x).map(move |x| Cell::new(x, y));
        let is_empty = |&cell: &Cell| {
            scene.has_cell(cell) && !scene.layers.iter().any(|layer| layer.cells.contains(cell))
        };
        let in_sight = |Point { x, y }: &Point| {
            let within = |at: f64, size: usize| {
                (-projection.scale..size as f64 + projection.scale).contains(&at)
            };
            within(*x, projection.width) && within(*y, projection.height)
        };
        let empty = (seen.y..=seen.last().y).flat_map(row).filter(is_empty);
        let centers = empty.map(|cell| projection.pixel(cell)).filter(in_sight);
        repeat_path(&outline, centers, &fill(projection.empty_color(theme)), out)?;
    }
    for layer in &scene.layers {
        let (color, cutout) = projection.appearance(layer.style.role, layer.style.mark, theme);
        let cells = layer.cells.covering(seen);
        let centers = || cells.cells().map(|cell| projection.pixel(cell));
        repeat_path(&outline, centers(), &fill(color), out)?;
        if cutout != Mark::Cell {
            let (shape, paint) =
                mark_shape(cutout, CUTOUT_RADIUS * projection.scale, 0.0, theme.background);
            repeat_path(&shape, centers(), &paint, out)?;
        }
    }
    for (exits, way) in scene.exits.iter().zip(Direction::ALL).filter(|_| projection.shows_lines())
    {
        let step = Xy(projection.tiling.center(way.offset().into()) * projection.scale);
        let centers = exits.cells().map(|cell| projection.pixel(cell));
        repeat_path(
            &format!("l{step}"),
            centers,
            &stroke(theme.path, projection.line_width()),
            out,
        )?;
    }
    Ok(())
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
