//! Picture files: a scene under a caption and over its legend, laid out once for all formats.

mod animation;
mod bitmap;
mod layout;
mod palette;
mod settings;
mod svg;

use std::io::{BufWriter, Write};

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use super::geometry::Extent;
use super::scene::Scene;
use super::theme::Theme;
use layout::{Layout, Sizing};

pub use settings::Figure;

impl Figure {
    /// The light theme, and a size that suits the scene.
    pub fn new() -> Self {
        Self { theme: Theme::LIGHT, width: None, runtime: Runtime::new() }
    }

    /// The colors.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The width in pixels, from 400 to 16384. The height follows from the scene.
    #[must_use]
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels), ..self }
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
        let layout = Layout::new(self, Sizing::PNG, scene, scene.extent())?;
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
