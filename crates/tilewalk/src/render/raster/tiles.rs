//! Draws cells one by one: each pixel finds its cell, and its distance to that cell's nearest edge.
//! The pixels that follow within that distance have the same color, and need no look.

use super::canvas::Canvas;
use super::chunks_within;
use super::paint::Paint;
use crate::geometry::{Cell, Direction};
use crate::grid::Grid;
use crate::grid::chunk::set_bits;
use crate::render::geometry::Point;
use crate::render::mark::Mark;
use crate::render::scene::Scene;
use crate::render::theme::Theme;
use crate::render::view::{CUTOUT_RADIUS, Lens};

/// What is drawn in a cell.
#[derive(Clone, Copy, Default)]
struct Tile {
    /// An index into the looks: 0 outside the grid, 1 if empty, and then the layers.
    look: u8,
    /// A bit for each direction in which a walk crosses the cell's edge.
    spokes: u8,
}

pub(super) fn draw(scene: &Scene, lens: &Lens, theme: &Theme, canvas: &mut Canvas) {
    let mut looks = vec![(theme.background, Mark::Cell), (lens.empty_color(theme), Mark::Cell)];
    looks.extend(
        scene.layers.iter().map(|layer| lens.look(layer.style.ink, layer.style.mark, theme)),
    );
    let looks: Vec<_> = looks.into_iter().map(|(color, mark)| (Paint::of(color), mark)).collect();
    let [paper, ink] = [theme.background, theme.path].map(Paint::of);
    let (seen, tiles) = (lens.visible(), gather(scene, lens));
    let stride = seen.width as i64;
    let anchor = (lens.anchor.y - seen.y) * stride + lens.anchor.x - seen.x;
    let tile = |Cell { x, y }: Cell| {
        tiles.get((anchor + y * stride + x) as usize).copied().unwrap_or_default()
    };
    let Lens { tiling, scale, .. } = *lens;
    let (joint, line_width) = (lens.joint(), lens.line_width());
    let headings = Direction::ALL.map(|way| tiling.center(way.offset().into()));

    // The color at a place, and for how many pixels around it that stays the same.
    let shade = |place: Point| -> (Paint, f64) {
        let (cell, offset) = tiling.locate(place);
        let (across, depth) = tiling.nearest_edge(offset);
        let (Tile { look, spokes }, depth) = (tile(cell), depth * scale);
        let (mut color, mark) = looks[usize::from(look)];
        let mut clearance = depth - 0.5 - joint / 2.0;
        if clearance < 0.0 {
            let beyond = looks[usize::from(tile(cell + across).look)].0;
            color = color.mix(beyond, 0.5 - depth).mix(paper, (-clearance).min(joint));
        }
        let mut lay = |paint: Paint, distance: f64| {
            color = color.mix(paint, 0.5 - distance);
            clearance = clearance.min(distance.abs() - 0.5);
        };
        if mark != Mark::Cell {
            let distance = mark.distance(tiling.project(offset) * CUTOUT_RADIUS.recip());
            lay(paper, distance * CUTOUT_RADIUS * scale);
        }
        if spokes != 0 {
            let offset = tiling.project(offset);
            let along = set_bits(spokes.into()).map(|way| offset.dot(headings[way]));
            let along = along.fold(0.0, f64::max);
            lay(ink, (offset.dot(offset) - along * along).abs().sqrt() * scale - line_width / 2.0);
        }
        (color, clearance)
    };
    for (y, row) in canvas.rows() {
        let ((start, step), mut x) = (lens.row(y), 0);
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
fn gather(scene: &Scene, lens: &Lens) -> Vec<Tile> {
    let seen = lens.visible();
    let mut tiles = Vec::with_capacity((seen.width * seen.height) as usize);
    for y in seen.y..=seen.last().y {
        let looks = (seen.x..=seen.last().x).map(|x| scene.has_cell(Cell::new(x, y)).into());
        tiles.extend(looks.map(|look| Tile { look, spokes: 0 }));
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
    for (look, layer) in (2..).zip(&scene.layers) {
        edit(&layer.cells, Cell::default(), &|tile| tile.look = look);
    }
    for (way, exits) in scene.exits.iter().enumerate().filter(|_| lens.shows_lines()) {
        let (step, back) = (Direction::ALL[way].offset().into(), (way + 3) % 6);
        edit(exits, Cell::default(), &|tile| tile.spokes |= 1 << way);
        edit(exits, step, &|tile| tile.spokes |= 1 << back);
    }
    tiles
}
