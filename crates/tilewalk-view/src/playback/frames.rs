//! What a notebook needs of a job: a picture of any position, and a diagram of the last.

use std::io::Write;

use tilewalk_base::error::Result;

use super::animation::USUAL_FRAMES;
use super::framing::{Camera, Framing};
use super::{Playback, strides};
use crate::render::scene::Diagram;
use crate::render::{Figure, Window};

/// The positions of a job in one steady view, in any order.
pub struct Frames {
    start: Playback,
    now: Playback,
    camera: Camera,
}

impl Frames {
    /// Those from the present position on, which must be 0.
    pub fn new(start: Playback) -> Result<Self> {
        let extent =
            start.camera(Framing::Bulk, &strides::sample(start.length, USUAL_FRAMES))?.extent();
        // The positions between those samples may reach further, and their captions then say so.
        let camera = match start.job.universe() {
            Some(_) => Camera::Window(Window::of_extent(start.job.scene()?.tiling(), extent)),
            None => Camera::Steady(extent),
        };
        Ok(Self { now: start.try_clone()?, start, camera })
    }

    /// The last position.
    pub fn length(&self) -> u64 {
        self.start.length
    }

    /// Draws a position.
    pub fn write_png(&mut self, position: u64, figure: &Figure, out: impl Write) -> Result<()> {
        if position < self.now.position() {
            self.now = self.start.try_clone()?;
        }
        self.now.advance_to(position)?;
        let shot = self.camera.shoot(&self.now, self.now.job.scene()?)?;
        figure.write_png_of(&shot.scene, self.camera.extent(), &shot.caption, out)
    }
}

impl Playback {
    /// Finishes the job, and gives its diagram and its caption. If the diagram lacks the cells,
    /// they go to `png` as a bare picture of its extent.
    pub fn diagram(&mut self, png: impl Write) -> Result<(Diagram, String)> {
        self.finish()?;
        let shot = self.shot(Framing::Bulk)?;
        let diagram = Diagram::new(&shot.scene, self.job.origin());
        if diagram.lacks_cells() {
            Figure::new().runtime(self.job.runtime().clone()).bare(true).write_png(
                &shot.scene,
                "",
                png,
            )?;
        }
        Ok((diagram, shot.caption))
    }
}
