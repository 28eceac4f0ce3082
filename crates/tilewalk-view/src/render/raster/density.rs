//! Draws cells that are smaller than pixels. They are counted in square blocks of about a pixel,
//! a word at a time, and each pixel blends the four blocks around it.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::{Chunk, Key, SIDE, run};
use tilewalk_base::grid::tree::Tree;
use tilewalk_base::runtime::simd_level;

use super::canvas::Canvas;
use super::visible::{SMALLEST_TILE, chunks_within};
use crate::render::color::Color;
use crate::render::geometry::Point;
use crate::render::packed_color::PackedColor;
use crate::render::scene::{Cells, Scene};
use crate::render::theme::Theme;
use crate::render::view::Projection;

/// The sums of red, green and blue over the cells of a block, and their number.
type Sums = [f32; 4];

pub(super) fn draw(scene: &Scene, projection: &Projection, theme: &Theme, canvas: &mut Canvas) {
    let (shift, blocks) = blocks(projection);
    let (columns, rows) = (blocks.width as usize, blocks.height as usize);

    let background = PackedColor::of(theme.background);
    // With a spare column and row, so that every block has one to its right and one below.
    let stride = columns + 1;
    let mut colors = vec![background; stride * (rows + 1)];
    let per_block = ((1u64 << shift) as f64).recip();
    let faintest = faintest(scene, shift);
    let mut shade = |block: Cell, [red, green, blue, count]: Sums| {
        let mean = Color([red, green, blue].map(|sum| (sum / count + 0.5) as u8));
        let opacity = faintest + (1.0 - faintest) * f64::from(count) * per_block * per_block;
        let index = (block.y - blocks.y) as usize * stride + (block.x - blocks.x) as usize;
        colors[index] = background.mix(PackedColor::of(mean), opacity);
    };
    sum_blocks(scene, projection, theme, &mut shade);

    let first = Cell::new(blocks.x << shift, blocks.y << shift);
    let anchor = Point::of(Cell::new(projection.anchor.x - first.x, projection.anchor.y - first.y));
    // Whole numbers are then the middles of blocks.
    let anchor = (anchor + Point::new(0.5, 0.5)) * per_block - Point::new(0.5, 0.5);
    // Places have 32 bits of fraction, the highest eight of which weigh the blend.
    let fixed = |place: Point| [place.x, place.y].map(|at| (at * 2f64.powi(32)) as i64);
    let split = |at: i64, size: usize| {
        let at = (at >> 24).max(0).min((size as i64 - 1) << 8) as u64;
        ((at >> 8) as usize, at & 255)
    };
    for (y, row) in canvas.rows() {
        let (start, step) = projection.row(y);
        let ([mut x, mut y], [right, down]) =
            (fixed(anchor + start * per_block), fixed(step * per_block));
        for pixel in row {
            let ((left, across), (top, lower)) = (split(x, columns), split(y, rows));
            let pair = |index: usize| colors[index].blend(colors[index + 1], across);
            let index = top * stride + left;
            *pixel = pair(index).blend(pair(index + stride), lower).pixel();
            (x, y) = (x.wrapping_add(right), y.wrapping_add(down));
        }
    }
}

/// The opacity of a block with a single cell, so that thin things stay visible. A walk is thin
/// throughout, and so is most of a pattern that is seen from very far.
fn faintest(scene: &Scene, shift: u32) -> f64 {
    if scene.exits.is_empty() { (0.1 + 0.05 * f64::from(shift)).clamp(0.3, 0.7) } else { 0.7 }
}

/// The base-2 logarithm of a block's side, and the blocks in sight.
pub(in crate::render) fn blocks(projection: &Projection) -> (u32, Bounds) {
    let shift = (0..60).find(|&shift| projection.scale * (2u64 << shift) as f64 >= SMALLEST_TILE);
    let (shift, seen) = (shift.unwrap_or(60), projection.visible());
    let block_of = |cell: Cell| Cell::new(cell.x >> shift, cell.y >> shift);
    (shift, Bounds::spanning(block_of(seen.first()), block_of(seen.last())))
}

/// Reports the sums of each of the [`blocks`] that has any cell.
fn sum_blocks(
    scene: &Scene,
    projection: &Projection,
    theme: &Theme,
    report: &mut dyn FnMut(Cell, Sums),
) {
    let (shift, Bounds { x, y, width, height }) = blocks(projection);
    let seen =
        Bounds { x: x << shift, y: y << shift, width: width << shift, height: height << shift };
    let mut parts: FxHashMap<Key, Vec<(Color, &Chunk)>> = FxHashMap::default();
    let mut folded = Vec::new();
    for layer in &scene.layers {
        let color = theme.color(layer.style.role.when_small());
        match &layer.cells {
            Cells::Chunks(grid) => chunks_within(grid, seen)
                .for_each(|(key, chunk)| parts.entry(key).or_default().push((color, chunk))),
            Cells::Folded(_) if cfg!(tilewalk_puzzles) => unreachable!("no puzzle is folded"),
            Cells::Folded(tree) => folded.push((color, &**tree)),
        }
    }
    if !folded.is_empty() {
        return sum_folded(&folded, projection, report);
    }
    let level = simd_level();
    let inner_shift = shift.min(SIDE.ilog2());
    let side = SIDE >> inner_shift;
    let mut sums = vec![Sums::default(); side * side];
    // Blocks that are larger than a chunk are summed up here first.
    let mut large: FxHashMap<Key, Sums> = FxHashMap::default();
    for (key, layers) in parts {
        let inside = Chunk::within(key, seen);
        for (color, chunk) in layers {
            let cells = chunk.zip(&inside, |cells, inside| cells & inside);
            dispatch!(level, _ => count(&cells, color, inner_shift, &mut sums));
        }
        for (index, sums) in sums.iter_mut().enumerate().filter(|(_, sums)| sums[3] > 0.0) {
            let x = (key.corner().x >> shift) + (index & (side - 1)) as i64;
            let y = (key.corner().y >> shift) + (index >> side.ilog2()) as i64;
            let sums = std::mem::take(sums);
            match shift == inner_shift {
                true => report(Cell::new(x, y), sums),
                false => add(large.entry(Key { x, y }).or_default(), sums, 1.0),
            }
        }
    }
    large.into_iter().for_each(|(Key { x, y }, sums)| report(Cell::new(x, y), sums));
}

/// The same for trees, which know the population of every square. A scene that has one has no
/// other cells.
fn sum_folded(
    trees: &[(Color, &Tree)],
    projection: &Projection,
    report: &mut dyn FnMut(Cell, Sums),
) {
    let (shift, blocks) = blocks(projection);
    let width = blocks.width as usize;
    let mut sums = vec![Sums::default(); width * blocks.height as usize];
    for &(color, tree) in trees {
        tree.count_blocks(projection.visible(), shift, &mut |block, cells| {
            let index = (block.y - blocks.y) as usize * width + (block.x - blocks.x) as usize;
            add(&mut sums[index], one_cell(color), cells as f32);
        });
    }
    for (index, sums) in sums.into_iter().enumerate().filter(|(_, sums)| sums[3] > 0.0) {
        report(blocks.first() + Cell::new((index % width) as i64, (index / width) as i64), sums);
    }
}

#[inline(always)]
fn one_cell(Color([red, green, blue]): Color) -> Sums {
    [red, green, blue, 1].map(f32::from)
}

/// Adds the cells of a chunk to the sums of its blocks.
#[inline(always)]
fn count(chunk: &Chunk, color: Color, shift: u32, sums: &mut [Sums]) {
    let one_cell = one_cell(color);
    let first_block = run(0..1 << shift);
    for (rows, sums) in chunk.rows.chunks(1 << shift).zip(sums.chunks_mut(SIDE >> shift)) {
        let mut columns = rows.iter().fold(0, |columns, row| columns | row);
        while columns != 0 {
            let block = columns.trailing_zeros() >> shift;
            let mask = first_block << (block << shift);
            let cells: u32 = rows.iter().map(|row| (row & mask).count_ones()).sum();
            add(&mut sums[block as usize], one_cell, cells as f32);
            columns &= !mask;
        }
    }
}

#[inline(always)]
fn add(sums: &mut Sums, more: Sums, times: f32) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more * times);
}
