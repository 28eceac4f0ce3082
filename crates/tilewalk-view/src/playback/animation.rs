//! Chooses the positions that an animation shows, and the part of the plane that holds them all.

use std::io::Write;

use tilewalk_base::error::Result;

use super::Playback;
use crate::render::{Extent, Figure, Scene};

/// The most frames that follow the first.
const MOST_FRAMES: u64 = 100;
/// The frames that are kept of a long run that settles at once: enough to see it blink.
const FEWEST_FRAMES: u64 = 10;

impl Playback {
    pub(super) fn write_animation(&mut self, figure: &Figure, out: &mut dyn Write) -> Result<()> {
        let (positions, extent) = match self.job.is_known_ahead() {
            true => (self.even_positions(), self.job.scene()?.extent()),
            false => self.try_clone()?.plan_frames()?,
        };
        let mut scenes = SettledScenes::default();
        let frames = positions.into_iter().map(|position| {
            self.advance_to(position)?;
            Ok((scenes.of(self)?, self.caption()))
        });
        figure.write_gif(extent, frames, out)
    }

    /// Every position from here on if there are few, or else one for each frame.
    fn even_positions(&self) -> Vec<u64> {
        let (first, span) = (self.position(), self.length - self.position());
        let frames = span.min(MOST_FRAMES);
        (0..=frames).map(|frame| first + frame * span / frames.max(1)).collect()
    }

    /// Runs to the end, to find the positions of the frames and the extent of them all.
    ///
    /// Nobody knows when a pattern will settle, so whenever the frames get too many the stride
    /// doubles. An even stride also keeps blinkers and the strobe of a `B0` rule from flickering.
    fn plan_frames(mut self) -> Result<(Vec<u64>, Extent)> {
        let (first, is_long) = (self.position(), self.length - self.position() > MOST_FRAMES);
        let (mut stride, mut frames, mut extent) = (1, 0, None);
        let mut scenes = SettledScenes::default();
        loop {
            let here = scenes.of(&self)?.extent();
            // An empty scene is nowhere, and must not draw the view to the origin.
            extent =
                extent.into_iter().chain((self.count() > 0).then_some(here)).reduce(Extent::union);
            if self.is_finished() {
                let positions =
                    (0..frames).map(|frame| first + frame * stride).chain([self.length]);
                return Ok((positions.collect(), extent.unwrap_or(here)));
            }
            let is_dull = is_long && frames > FEWEST_FRAMES && self.job.is_settled();
            if frames == MOST_FRAMES {
                (stride, frames) = (2 * stride, frames / 2);
            }
            self.advance_to(if is_dull {
                self.length
            } else {
                self.position().saturating_add(stride)
            })?;
            frames += 1;
        }
    }
}

/// The scenes of a settled pattern at even and at odd positions, which are made only once.
#[derive(Default)]
struct SettledScenes([Option<Scene>; 2]);

impl SettledScenes {
    fn of(&mut self, playback: &Playback) -> Result<Scene> {
        let known = &mut self.0[(playback.position() % 2) as usize];
        let scene = known.clone().map_or_else(|| playback.job.scene(), Ok)?;
        *known = playback.job.is_settled().then(|| scene.clone());
        Ok(scene)
    }
}
