//! Picture files: a scene under a caption and over its legend, laid out once for all formats.

mod animation;
mod bitmap;
mod chart;
mod drawing;
mod layout;
mod palette;
mod settings;
mod sheet;
mod svg;

use std::io::{BufWriter, Write};

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use super::geometry::Extent;
use super::scene::Scene;
use super::theme::Theme;
use layout::{Layout, Sizing};
use settings::Size;

pub(crate) use chart::{Chart, Span};
pub use settings::Figure;

impl Figure {
    /// The light theme, and a size that suits the scene.
    pub fn new() -> Self {
        Self {
            theme: Theme::LIGHT,
            size: Size::Suitable,
            is_bare: false,
            fps: None,
            runtime: Runtime::new(),
        }
    }

    /// The colors.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The width in pixels, from 400 to 16384. The height follows from the scene.
    #[must_use]
    pub fn width(self, pixels: u32) -> Self {
        Self { size: Size::Width(pixels), ..self }
    }

    /// The pixels from one cell to the next, in place of a width.
    #[must_use]
    pub fn cell(self, pixels: u32) -> Self {
        Self { size: Size::Cell(pixels), ..self }
    }

    /// Draws the cells only, with no caption, legend or margin. The width may then be below 400.
    #[must_use]
    pub fn bare(self, is_bare: bool) -> Self {
        Self { is_bare, ..self }
    }

    /// The frames of a GIF in a second, from 0.01 to 50. Neither its first nor its last is then held.
    #[must_use]
    pub fn fps(self, fps: f64) -> Self {
        Self { fps: Some(fps), ..self }
    }

    setters!(runtime);

    /// Writes an SVG. Cells too small to tell apart are an embedded image of their density.
    pub fn write_svg(&self, scene: &Scene, caption: &str, out: impl Write) -> Result<()> {
        let layout = Layout::new(self, Sizing::SVG, scene, scene.extent())?;
        let mut out = BufWriter::new(out);
        svg::write(&layout, scene, caption, &mut out, &self.runtime)?;
        Ok(out.flush()?)
    }

    /// Writes a PNG. Its font has only the characters of ASCII, and shows others as `?`.
    pub fn write_png(&self, scene: &Scene, caption: &str, out: impl Write) -> Result<()> {
        self.write_png_of(scene, scene.extent(), caption, out)
    }

    /// The same in a view of any extent.
    pub(crate) fn write_png_of(
        &self,
        scene: &Scene,
        extent: Extent,
        caption: &str,
        out: impl Write,
    ) -> Result<()> {
        let layout = Layout::new(self, Sizing::PNG, scene, extent)?;
        let _memory = bitmap::reserve(&layout.view, layout.device_size(), &self.runtime)?;
        let mut rgba = Vec::new();
        bitmap::draw(&layout, scene, caption, &mut rgba);
        bitmap::write_png(rgba, layout.device_size(), out)
    }

    /// Writes a looping GIF of scenes with their captions, all in one steady view of `extent`.
    /// The first scene sets the legend and the palette. Fails if there is none.
    pub fn write_gif(
        &self,
        extent: Extent,
        mut frames: impl ExactSizeIterator<Item = Result<(Scene, String)>>,
        out: impl Write,
    ) -> Result<()> {
        animation::write(self, extent, &mut frames, &mut BufWriter::new(out))
    }
}

impl Default for Figure {
    fn default() -> Self {
        Self::new()
    }
}
