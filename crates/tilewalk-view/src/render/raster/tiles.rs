//! Draws cells one by one: each pixel finds its cell, and its distance to that cell's nearest edge.
//! The pixels that follow within that distance have the same color, and need no look.

use tilewalk_base::geometry::{Cell, Direction};
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::chunk::set_bits;

use super::canvas::Canvas;
use super::visible::chunks_within;
use crate::render::geometry::Point;
use crate::render::mark::Mark;
use crate::render::packed_color::PackedColor;
use crate::render::scene::Scene;
use crate::render::theme::Theme;
use crate::render::view::{CUTOUT_RADIUS, Projection};

/// What is drawn in a cell.
#[derive(Clone, Copy, Default)]
struct Tile {
    /// An index into the appearances: 0 outside the grid, 1 if empty, and then the layers.
    appearance: u16,
    /// A bit for each direction in which a walk crosses the cell's edge.
    crossings: u8,
}

pub(super) fn draw(scene: &Scene, projection: &Projection, theme: &Theme, canvas: &mut Canvas) {
    let mut appearances =
        vec![(theme.background, Mark::Cell), (projection.empty_color(theme), Mark::Cell)];
    appearances.extend(
        scene
            .layers
            .iter()
            .map(|layer| projection.appearance(layer.style.role, layer.style.mark, theme)),
    );
    let appearances: Vec<_> =
        appearances.into_iter().map(|(color, mark)| (PackedColor::of(color), mark)).collect();
    let [background, path] = [theme.background, theme.path].map(PackedColor::of);
    let (seen, tiles) = (projection.visible(), visible_tiles(scene, projection));
    let stride = seen.width as i64;
    let anchor = (projection.anchor.y - seen.y) * stride + projection.anchor.x - seen.x;
    let tile = |Cell { x, y }: Cell| {
        tiles.get((anchor + y * stride + x) as usize).copied().unwrap_or_default()
    };
    let Projection { tiling, scale, .. } = *projection;
    let (gap, line_width) = (projection.gap(), projection.line_width());
    let headings = Direction::ALL.map(|way| tiling.center(way.offset().into()));

    // The color at a place, and for how many pixels around it that stays the same.
    let shade = |place: Point| -> (PackedColor, f64) {
        let (cell, offset) = tiling.locate(place);
        let (across, depth) = tiling.nearest_edge(offset);
        let (Tile { appearance, crossings }, depth) = (tile(cell), depth * scale);
        let (mut color, mark) = appearances[usize::from(appearance)];
        let mut clearance = depth - 0.5 - gap / 2.0;
        if clearance < 0.0 {
            let beyond = appearances[usize::from(tile(cell + across).appearance)].0;
            color = color.mix(beyond, 0.5 - depth).mix(background, (-clearance).min(gap));
        }
        let mut lay = |paint: PackedColor, distance: f64| {
            color = color.mix(paint, 0.5 - distance);
            clearance = clearance.min(distance.abs() - 0.5);
        };
        if mark != Mark::Cell {
            let distance = mark.distance(tiling.project(offset) * CUTOUT_RADIUS.recip());
            lay(background, distance * CUTOUT_RADIUS * scale);
        }
        if crossings != 0 {
            let offset = tiling.project(offset);
            let along = set_bits(crossings.into()).map(|way| offset.dot(headings[way]));
            let along = along.fold(0.0, f64::max);
            lay(path, (offset.dot(offset) - along * along).abs().sqrt() * scale - line_width / 2.0);
        }
        (color, clearance)
    };
    for (y, row) in canvas.rows() {
        let ((start, step), mut x) = (projection.row(y), 0);
        while x < row.len() {
            let (color, clearance) = shade(start + step * f64::from(x as i32));
            row[x] = color.pixel();
            x += 1;
            // Short runs cost more in mispredicted branches than they save.
            if clearance >= 4.0 {
                let end = row.len().min(x + clearance as usize);
                row[x..end].fill(color.pixel());
                x = end;
            }
        }
    }
}

/// The tiles in sight, row by row.
fn visible_tiles(scene: &Scene, projection: &Projection) -> Vec<Tile> {
    let seen = projection.visible();
    let mut tiles = Vec::with_capacity((seen.width * seen.height) as usize);
    for y in seen.y..=seen.last().y {
        let appearances = (seen.x..=seen.last().x).map(|x| scene.has_cell(Cell::new(x, y)).into());
        tiles.extend(appearances.map(|appearance| Tile { appearance, crossings: 0 }));
    }
    let mut edit = |grid: &Grid, step: Cell, change: &dyn Fn(&mut Tile)| {
        for (key, chunk) in chunks_within(grid, seen) {
            for cell in chunk.cells(key).map(|cell| cell + step).filter(|&cell| seen.contains(cell))
            {
                change(
                    &mut tiles[((cell.y - seen.y) * seen.width as i64 + cell.x - seen.x) as usize],
                );
            }
        }
    };
    for (appearance, layer) in (2..).zip(&scene.layers) {
        edit(&layer.cells.covering(seen), Cell::default(), &|tile| tile.appearance = appearance);
    }
    for (way, exits) in scene.exits.iter().enumerate().filter(|_| projection.shows_lines()) {
        let (step, back) = (Direction::ALL[way].offset().into(), (way + 3) % 6);
        edit(exits, Cell::default(), &|tile| tile.crossings |= 1 << way);
        edit(exits, step, &|tile| tile.crossings |= 1 << back);
    }
    tiles
}
