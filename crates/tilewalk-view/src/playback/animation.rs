//! Chooses the positions that an animation shows.

use std::io::Write;

use tilewalk_base::error::{Error, Result};

use super::cycle::Cycle;
use super::framing::{Camera, Framing};
use super::picture::{Picture, note_on_outside};
use super::{Playback, strides};
use crate::render::{Figure, Scene};

/// The most frames that follow the first, by default and if they are asked for.
pub(super) const USUAL_FRAMES: u64 = 100;
const MOST_FRAMES: u64 = 10_000;
/// The frames that are kept of a long run that settles at once: enough to see it blink.
const FEWEST_FRAMES: u64 = 10;

impl Playback {
    /// Gives its notes.
    pub(super) fn write_animation(
        &mut self,
        picture: &Picture,
        out: &mut dyn Write,
    ) -> Result<Vec<String>> {
        if picture.is_loop {
            return self.write_loop(picture, out);
        }
        let (first, span) = (self.position(), self.length - self.position());
        let offsets = match picture.every {
            Some(stride) => every(stride, span)?,
            None if self.job.universe().is_none() => {
                let frames = span.min(USUAL_FRAMES);
                (0..=frames).map(|frame| frame * span / frames.max(1)).collect()
            }
            None => {
                let eventful = self.eventful_span()?;
                let end = (eventful < span).then_some(span);
                let most = USUAL_FRAMES - u64::from(end.is_some());
                strides::sample(eventful, most).into_iter().chain(end).collect()
            }
        };
        let positions = Vec::from_iter(offsets.iter().map(|offset| first + offset));
        self.film(&positions, positions.len(), picture.framing, &picture.figure, out)
    }

    /// One period, from the end of the job or from where the pattern first repeats after it.
    fn write_loop(&mut self, picture: &Picture, out: &mut dyn Write) -> Result<Vec<String>> {
        self.finish()?;
        let no_period = || Error::bad_option("only `flip` and `evolve` have a period to loop over");
        let part = match self.window(picture.framing, &self.job.scene()?) {
            Some(Camera::Window(window)) => Some(window.bounds),
            _ => None,
        };
        let Cycle { start, period, moves } =
            Cycle::of(self.job.universe().ok_or_else(no_period)?, part)?;
        let stride = picture.every.unwrap_or(1);
        let offsets = every(stride, period)?;
        if !period.is_multiple_of(stride) {
            let error = Error::bad_option(format!(
                "frames that are {stride} apart leave a seam in a period of {period}"
            ));
            return Err(error.with_option("choose a factor of the period", "every"));
        }
        let framing = if moves && picture.framing == Framing::Bulk {
            Framing::Follow
        } else {
            picture.framing
        };
        let mut cycle = Self { length: u64::MAX, ..self.try_clone()? };
        cycle.job.advance(start)?;
        let positions =
            Vec::from_iter(offsets.iter().map(|&it| cycle.position().saturating_add(it)));
        let frames = positions.len() - 1;
        cycle.film(&positions, frames, framing, &picture.figure.at_steady_speed(frames), out)
    }

    /// Draws the first so many of the positions, in a view that suits them all.
    fn film(
        &mut self,
        positions: &[u64],
        frames: usize,
        framing: Framing,
        figure: &Figure,
        out: &mut dyn Write,
    ) -> Result<Vec<String>> {
        let camera = self.camera(framing, positions)?;
        let (mut scenes, mut most_outside) = (SettledScenes::default(), 0);
        let frames = positions[..frames].iter().map(|&position| {
            self.advance_to(position)?;
            let shot = camera.shoot(self, scenes.of(self)?)?;
            most_outside = shot.outside.max(most_outside);
            Ok((shot.scene, shot.caption))
        });
        figure.write_gif(camera.extent(), frames, out)?;
        Ok(note_on_outside(most_outside, framing, figure))
    }

    /// The positions from here until a long run has settled, or else until its end.
    fn eventful_span(&self) -> Result<u64> {
        let (first, span) = (self.position(), self.length - self.position());
        if span <= USUAL_FRAMES {
            return Ok(span);
        }
        let (mut copy, mut done) = (self.try_clone()?, 0_u64);
        while done < span && (done <= FEWEST_FRAMES || !copy.is_settled()) {
            // HashLife takes a power of two in one step.
            done = done.saturating_add((done / 32).next_power_of_two()).min(span);
            copy.advance_to(first + done)?;
        }
        Ok(done)
    }

    fn is_settled(&self) -> bool {
        self.job.universe().is_some_and(|universe| universe.is_settled())
    }
}

/// Every so many positions from 0, and the last.
fn every(stride: u64, span: u64) -> Result<Vec<u64>> {
    if stride == 0 || span.div_ceil(stride) > MOST_FRAMES {
        let message =
            format!("an animation of {span} steps cannot have a frame for every {stride}");
        let least = span.div_ceil(MOST_FRAMES).max(1);
        return Err(
            Error::bad_option(message).with_option(format!("choose {least} or more"), "every")
        );
    }
    Ok((0..span.div_ceil(stride)).map(|frame| frame * stride).chain([span]).collect())
}

/// The scenes of a settled pattern at even and at odd positions, which are made only once.
#[derive(Default)]
struct SettledScenes([Option<Scene>; 2]);

impl SettledScenes {
    fn of(&mut self, playback: &Playback) -> Result<Scene> {
        let known = &mut self.0[(playback.position() % 2) as usize];
        let scene = known.clone().map_or_else(|| playback.job.scene(), Ok)?;
        *known = playback.is_settled().then(|| scene.clone());
        Ok(scene)
    }
}
