//! Writes the cells of a scene as SVG, with one path for each kind.

use std::hash::BuildHasher;
use std::io::{self, Write};

use rustc_hash::FxBuildHasher;
use tilewalk_base::geometry::{Cell, Direction};

use super::elements::{Xy, fill, mark_shape, outline, repeat_path, stroke};
use crate::render::geometry::Point;
use crate::render::mark::Mark;
use crate::render::scene::Scene;
use crate::render::theme::Theme;
use crate::render::view::{CUTOUT_RADIUS, Projection};

/// Up to so many cells are each spelled out, which any program can edit.
const MOST_OUTLINES: u64 = 1000;
/// Among more places than this, the empty cells are not drawn.
const MOST_PLACES: u64 = 200_000;

/// A path in relative commands, and its paint.
type Stamp = (String, String);

pub(super) fn write(
    scene: &Scene,
    projection: &Projection,
    theme: &Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    let outline = outline(projection.tiling, projection.scale - projection.gap());
    let (seen, is_small) = (projection.visible(), scene.has_at_most(MOST_OUTLINES));
    let mut stamp =
        |stamps: &[Stamp], cells: &[Cell]| match is_small && cells.len() as u64 <= MOST_OUTLINES {
            true => stamps.iter().try_for_each(|(shape, paint)| {
                repeat_path(shape, cells.iter().map(|&cell| projection.pixel(cell)), paint, out)
            }),
            false => as_markers(stamps, cells, projection, out),
        };
    if projection.cell_size() >= 7.0 && seen.width * seen.height <= MOST_PLACES {
        let row = |y: i64| (seen.x..=seen.last().x).map(move |x| Cell::new(x, y));
        let is_empty = |&cell: &Cell| {
            scene.has_cell(cell) && !scene.layers.iter().any(|layer| layer.cells.contains(cell))
        };
        let in_sight = |&cell: &Cell| {
            let (Point { x, y }, rim) = (projection.pixel(cell), projection.scale);
            let within = |at: f64, size: usize| (-rim..size as f64 + rim).contains(&at);
            within(x, projection.width) && within(y, projection.height)
        };
        let empty = Vec::from_iter(
            (seen.y..=seen.last().y).flat_map(row).filter(is_empty).filter(in_sight),
        );
        stamp(&[(outline.clone(), fill(projection.empty_color(theme)))], &empty)?;
    }
    for layer in &scene.layers {
        let (color, cutout) = projection.appearance(layer.style.role, layer.style.mark, theme);
        let mut stamps = vec![(outline.clone(), fill(color))];
        let radius = CUTOUT_RADIUS * projection.scale;
        stamps.extend(
            (cutout != Mark::Cell).then(|| mark_shape(cutout, radius, 0.0, theme.background)),
        );
        stamp(&stamps, &Vec::from_iter(layer.cells.covering(seen).cells()))?;
    }
    for (exits, way) in scene.exits.iter().zip(Direction::ALL).filter(|_| projection.shows_lines())
    {
        let step = Xy(projection.tiling.center(way.offset().into()) * projection.scale);
        let line = (format!("l{step}"), stroke(theme.path, projection.line_width()));
        stamp(&[line], &Vec::from_iter(exits.cells()))?;
    }
    Ok(())
}

/// Makes the shapes the marker of an unseen line through the cells, which costs the few digits of each step.
fn as_markers(
    stamps: &[Stamp],
    cells: &[Cell],
    projection: &Projection,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(&first) = cells.first() else { return Ok(()) };
    let (Projection { tiling, scale, .. }, units) =
        (*projection, [Point::new(1.0, 0.0), Point::new(0.0, 1.0)]);
    let matrix = |[a, b]: [Point; 2], at: Point| {
        format!("matrix({} {} {} {} {})", a.x, a.y, b.x, b.y, Xy(at))
    };
    let to_pixels = matrix(units.map(|unit| tiling.project(unit) * scale), projection.pixel(first));
    let to_cells =
        matrix(units.map(|unit| tiling.unproject(unit) * scale.recip()), Point::default());
    // Pictures in one page share their ids.
    let id = format!("m{:x}", FxBuildHasher.hash_one((stamps, &to_cells)));
    // A viewport of two cells each way, since not every program heeds `overflow`.
    writeln!(
        out,
        r#"<marker id="{id}" markerUnits="userSpaceOnUse" viewBox="-2 -2 4 4" markerWidth="4" markerHeight="4"><g transform="{to_cells}">"#
    )?;
    stamps
        .iter()
        .try_for_each(|(shape, paint)| repeat_path(shape, [Point::default()], paint, out))?;
    let markers =
        ["start", "mid", "end"].map(|place| format!(r#"marker-{place}="url(#{id})""#)).join(" ");
    write!(
        out,
        "</g></marker>\n<path fill=\"none\" transform=\"{to_pixels}\" {markers} d=\"m0 0l0 0"
    )?;
    for Cell { x, y } in cells.windows(2).map(|pair| pair[1] - pair[0]) {
        write!(out, " {x} {y}")?;
    }
    writeln!(out, r#""/>"#)
}
