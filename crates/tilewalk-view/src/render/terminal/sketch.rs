//! Scales a scene down to Braille dots, eight to a character, when its cells do not fit.

use tilewalk_base::geometry::Cell;

use super::MOST_COLUMNS;
use super::ansi::{self, Glyph};
use crate::render::geometry::{Point, Tiling};
use crate::render::scene::{Cells, Scene, Style};

/// The bit of each dot in a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// Bayer's matrix: the density, in sixteenths, above which each dot of a pattern is set.
const THRESHOLDS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

impl Scene {
    /// Draws the outline of the scene in at most `columns` by `lines` characters, and a legend: for
    /// when [`Self::to_text`] finds no room. Of a peel it shows the cells that stay longest.
    pub fn to_sketch(&self, columns: u32, lines: u32) -> String {
        let [columns, lines] = [columns, lines].map(|count| count.clamp(1, MOST_COLUMNS));
        let (corner, span) = (self.extent().min, self.extent().size());
        let pitch =
            ((span.x + 1.0) / f64::from(2 * columns)).max((span.y + 1.0) / f64::from(4 * lines));
        let layer = self.layers.iter().rfind(|layer| layer.cells.bounds().is_some());
        // A tree is counted in blocks, a few to the side of a dot.
        let is_folded = layer.is_some_and(|layer| matches!(layer.cells, Cells::Folded(_)));
        let shift = if is_folded { (pitch as u64 / 4).max(1).ilog2() } else { 0 };
        let block = (1u64 << shift) as f64;
        // Whole blocks to a dot, or dots would hold unequal numbers of them and show stripes.
        let pitch = match self.tiling {
            Tiling::Square => (pitch / block).ceil() * block,
            Tiling::Hex(_) => pitch.max(1.0),
        };
        let dot_at =
            |Point { x, y }: Point| (((x + 0.5) / pitch) as usize, ((y + 0.5) / pitch) as usize);
        let (width, height) = (dot_at(span).0 / 2 + 1, dot_at(span).1 / 4 + 1);
        let dot = |point: Point| {
            let (x, y) = dot_at(point - corner);
            (x.min(2 * width - 1), y.min(4 * height - 1))
        };
        let slot = |(x, y): (usize, usize)| y / 4 * width + x / 2;
        let center = |cell: Cell| self.tiling.center(cell);

        let mut page: Vec<Glyph> = vec![(' ', None); width * height];
        let mut legend = Vec::new();
        if let Some(layer) = layer {
            let mut counts = vec![0.0; 8 * page.len()];
            let mut add = |cell: Cell, cells: f64| {
                let (x, y) = dot(center(cell));
                counts[y * 2 * width + x] += cells;
            };
            layer.cells.count_blocks(shift, &mut add);
            let role = layer.style.role.when_small();
            for (glyph, dots) in page.iter_mut().zip(dither(&counts, width, self.exits.is_empty()))
            {
                *glyph = char::from_u32(0x2800 + dots)
                    .filter(|_| dots > 0)
                    .map_or(*glyph, |dots| (dots, Some(role)));
            }
            legend.push(Style { glyph: '⣿', role, ..layer.style.clone() });
        }
        for stroke in &self.strokes {
            for ends in stroke.corners.windows(2) {
                let (from, way) = (center(ends[0]), center(ends[1]) - center(ends[0]));
                let stars = (way.length() / pitch / 4.0).ceil().min(MOST_COLUMNS.into());
                for star in 0..stars as u32 {
                    let place = from + way * (f64::from(star) / stars);
                    page[slot(dot(place))] = (stroke.style.glyph, Some(stroke.style.role));
                }
            }
            legend.push(stroke.style.clone());
        }
        for arrow in self.arrows() {
            page[slot(dot(center(arrow.outside())))] = self.arrow_glyph(arrow);
        }
        legend.extend(self.arrow_style());
        for marker in &self.markers {
            page[slot(dot(center(marker.cell)))] = (marker.style.glyph, Some(marker.style.role));
        }
        legend.extend(self.marker_legend(|cell| slot(dot(center(cell)))));
        ansi::print(&page, width, legend, columns)
    }
}

/// The dots of each character, from the number of cells under each dot.
fn dither(counts: &[f64], width: usize, is_area: bool) -> Vec<u32> {
    // Dithering would drop most of a line or a sparse scene, so there every dot with a cell is set.
    let is_thin = 3 * counts.iter().filter(|&&count| count > 0.0).count() < counts.len();
    let fullest = counts.iter().copied().fold(0.0, f64::max);
    let fullest = if is_area && !is_thin && fullest > 2.0 { fullest } else { 0.0 };
    let mut characters = vec![0; counts.len() / 8];
    for (index, &count) in counts.iter().enumerate() {
        let (x, y) = (index % (2 * width), index / (2 * width));
        if 16.0 * count > f64::from(THRESHOLDS[y % 4][x % 4]) * fullest {
            characters[y / 4 * width + x / 2] |= DOTS[y % 4][x % 2];
        }
    }
    characters
}
