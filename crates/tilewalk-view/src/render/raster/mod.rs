//! Draws a scene into pixels, at a cost that follows the pixels and not the scene.
//!
//! Cells that can be told apart are drawn as [tiles], and smaller ones by their [density].

pub(super) mod canvas;
pub(super) mod density;
mod tiles;
mod visible;

use super::geometry::Tiling;
use super::mark::Mark;
use super::scene::Scene;
use super::theme::Theme;
use super::view::{Projection, View};
use canvas::Canvas;

pub(super) use visible::SMALLEST_TILE;

/// Up to this many cells are drawn as dots when they would be too small to find.
const FEW_CELLS: u64 = 2000;

impl Scene {
    /// Draws the scene, anti-aliased, replacing the content of `rgba` with rows of opaque pixels
    /// of [`View::device_size`]. Cells smaller than a pixel are shown by their density.
    pub fn draw(&self, view: &View, theme: &Theme, rgba: &mut Vec<u8>) {
        let projection = View { tiling: self.tiling, ..*view }.projection();
        rgba.resize(projection.width * projection.height * 4, 0);
        self.draw_on(&mut Canvas::new(rgba, projection.width), &projection, &self.theme(theme));
    }

    pub(super) fn draw_on(&self, canvas: &mut Canvas, projection: &Projection, theme: &Theme) {
        self.draw_cells(canvas, projection, theme);
        self.overlay(projection, theme).iter().for_each(|shape| canvas.draw(shape));
    }

    pub(super) fn draw_cells(&self, canvas: &mut Canvas, projection: &Projection, theme: &Theme) {
        // Squares of one pixel each need no smoothing.
        if projection.scale >= SMALLEST_TILE
            || (self.tiling, projection.scale) == (Tiling::Square, 1.0)
        {
            return tiles::draw(self, projection, theme, canvas);
        }
        density::draw(self, projection, theme, canvas);
        let has_few = self.has_at_most(FEW_CELLS);
        for layer in self.layers.iter().filter(|_| has_few) {
            let color = theme.color(layer.style.role.when_small());
            let mut cells: Vec<_> = layer.cells.covering(projection.visible()).cells().collect();
            // Dots that overlap round their colors, and should do so alike after any engine.
            cells.sort_unstable();
            for cell in cells {
                canvas.mark(projection.pixel(cell), 1.5 * projection.ratio, Mark::Disc, 0.0, color);
            }
        }
    }
}
