//! A job as a series of positions: steps, paths, days, rounds or generations.
//!
//! A [`Playback`] only goes forward, which is all that a picture, an animation or a table needs.
//! A [`Player`] keeps copies of one, so that a widget can also go back, point at a cell and edit.
//!
//! ```
//! use tilewalk_view::playback::Playback;
//! use tilewalk::Universe;
//!
//! let mut glider = Playback::evolve(Universe::read("bo$2bo$3o!", &Default::default())?, 100);
//! glider.advance_to(8)?;
//! assert_eq!(glider.caption(), "Generation 8: population 5, B3/S23");
//! # Ok::<(), tilewalk::Error>(())
//! ```

#[cfg(feature = "images")]
mod animation;
#[cfg(feature = "images")]
mod chart;
#[cfg(feature = "images")]
mod cycle;
mod file_format;
#[cfg(all(feature = "images", feature = "serde"))]
mod frames;
#[cfg(feature = "images")]
mod framing;
mod inspection;
mod jobs;
mod outcome;
#[cfg(feature = "images")]
mod picture;
mod player;
mod plot;
#[cfg(feature = "images")]
mod save;
mod strides;
#[cfg(test)]
mod tests;
mod words;

use std::io::Write;

use tilewalk_base::error::Result;

use crate::render::Scene;
use jobs::Playable;

#[cfg(all(feature = "images", feature = "serde"))]
pub use crate::render::scene::Diagram;
pub use file_format::{FileFormat, JobKind};
#[cfg(all(feature = "images", feature = "serde"))]
pub use frames::Frames;
#[cfg(feature = "images")]
pub use framing::Framing;
pub use inspection::Inspection;
pub use outcome::Outcome;
#[cfg(feature = "images")]
pub use picture::Picture;
pub use player::{LegendItem, Player};
pub use plot::Plot;

/// A job that has read its input, at a position from 0 to its length.
pub struct Playback {
    job: Box<dyn Playable>,
    length: u64,
}

impl Playback {
    fn new(job: impl Playable + 'static, length: u64) -> Self {
        Self { job: Box::new(job), length }
    }

    /// The last position.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The present position.
    pub fn position(&self) -> u64 {
        self.job.position()
    }

    /// Goes forward to a position, or as near as there is one. It never goes back.
    pub fn advance_to(&mut self, position: u64) -> Result<()> {
        match position.min(self.length).saturating_sub(self.position()) {
            0 => Ok(()),
            steps => self.job.advance(steps),
        }
    }

    /// Goes to the last position.
    pub fn finish(&mut self) -> Result<()> {
        self.advance_to(self.length)
    }

    /// A walk's distance, a floor's black tiles, a peel's remaining cells or a population.
    pub fn count(&self) -> u128 {
        self.job.count()
    }

    /// The picture of the present position. That of a finished peel is the map of its rounds.
    pub fn scene(&self) -> Result<Scene> {
        if self.is_finished() { self.job.last_scene() } else { self.job.scene() }
    }

    /// The line above that picture in a file.
    pub fn caption(&self) -> String {
        self.job.caption("")
    }

    /// The job's result, once the playback is finished.
    pub fn outcome(&self) -> Result<Outcome> {
        self.job.outcome()
    }

    /// Writes a row of CSV for each position from here on, and so finishes. Gives its notes.
    #[cfg(not(tilewalk_compact))]
    pub fn write_table(&mut self, out: &mut dyn Write) -> Result<Vec<String>> {
        self.job.write_table(self.length, out)
    }

    fn is_finished(&self) -> bool {
        self.position() == self.length
    }

    /// A copy at the same position, if it fits the memory limit.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { job: self.job.copy()?, length: self.length })
    }
}
