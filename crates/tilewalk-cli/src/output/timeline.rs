//! The days of a floor and the generations of a pattern, which are made as they are looked at.

use std::io::{self, Write};

use anyhow::Result;
use tilewalk::render::{Extent, Scene};
use tilewalk::{Automaton, Floor, Orientation, Pattern};

use super::{FRAMES, Frame, Subject};

/// The frames that are kept of a long run that settles at once: enough to see it blink.
const FEWEST_FRAMES: u64 = 10;
/// The most rows that a table spends on repeating a settled pattern.
const MOST_REPEATS: u64 = 1_000_000;

/// What has an automaton inside.
pub(crate) trait Living: Clone {
    /// The header of its table.
    const COLUMNS: [&str; 2];

    fn life(&self) -> &Automaton;
    fn life_mut(&mut self) -> &mut Automaton;
    fn frame(&self, orientation: Orientation) -> (Scene, String);
}

impl Living for Floor {
    const COLUMNS: [&str; 2] = ["day", "black"];

    fn life(&self) -> &Automaton {
        self.automaton()
    }

    fn life_mut(&mut self) -> &mut Automaton {
        self.automaton_mut()
    }

    fn frame(&self, orientation: Orientation) -> (Scene, String) {
        let result = self.result();
        (Scene::floor(self, orientation), format!("Day {}: {} black", result.days, result.black))
    }
}

impl Living for Automaton {
    const COLUMNS: [&str; 2] = ["generation", "population"];

    fn life(&self) -> &Automaton {
        self
    }

    fn life_mut(&mut self) -> &mut Automaton {
        self
    }

    fn frame(&self, orientation: Orientation) -> (Scene, String) {
        let pattern = self.pattern();
        let (generation, population) = (self.generation(), self.population());
        let caption = format!("Generation {generation}: population {population}, {}", pattern.rule);
        (Scene::pattern(pattern, orientation), caption)
    }
}

pub(crate) struct Timeline<L> {
    pub(crate) present: L,
    /// The generations still to run.
    pub(crate) ahead: u64,
    pub(crate) orientation: Orientation,
}

impl<L: Living> Timeline<L> {
    fn advance(&mut self, generations: u64) -> tilewalk::Result<()> {
        let generations = generations.min(self.ahead);
        self.ahead -= generations;
        self.present.life_mut().advance(generations)
    }

    /// Runs a copy to find the generations between frames, the number of frames between the first
    /// and the last, and the extent of them all.
    ///
    /// Nobody knows when a pattern will settle, so whenever the frames get too many the stride
    /// doubles. An even stride also keeps blinkers and the strobe of a `B0` rule from flickering.
    fn rehearse(&self) -> tilewalk::Result<(u64, u64, Extent)> {
        let mut run = Self { present: self.present.clone(), ..*self };
        let (mut stride, mut frames, mut extent) = (1, 0, None);
        loop {
            let (scene, _) = run.picture()?;
            // An empty scene is nowhere, and must not draw the view to the origin.
            let seen = (run.present.life().population() > 0).then(|| scene.extent());
            extent = extent.into_iter().chain(seen).reduce(Extent::union);
            let is_dull =
                self.ahead > FRAMES && frames > FEWEST_FRAMES && run.present.life().is_settled();
            if run.ahead == 0 {
                return Ok((stride, frames, extent.unwrap_or(scene.extent())));
            }
            if frames == FRAMES {
                (stride, frames) = (2 * stride, frames / 2);
            }
            run.advance(if is_dull { u64::MAX } else { stride })?;
            frames += 1;
        }
    }
}

impl<L: Living> Subject for Timeline<L> {
    fn finish(&mut self) -> tilewalk::Result<()> {
        self.advance(u64::MAX)
    }

    fn picture(&self) -> Frame {
        Ok(self.present.frame(self.orientation))
    }

    fn cells(&self) -> Option<Pattern> {
        Some(self.present.life().pattern())
    }

    fn film(&mut self) -> tilewalk::Result<(Extent, impl ExactSizeIterator<Item = Frame>)> {
        let (stride, last, extent) = self.rehearse()?;
        let frames = (0..last as u32 + 1).map(move |frame| {
            match u64::from(frame) {
                frame if frame == last => self.finish()?,
                0 => {}
                _ => self.advance(stride)?,
            }
            self.picture()
        });
        Ok((extent, frames))
    }

    fn write_table(&mut self, out: &mut dyn Write) -> Result<()> {
        let [unit, count] = L::COLUMNS;
        writeln!(out, "{unit},{count}")?;
        loop {
            let life = self.present.life();
            writeln!(out, "{},{}", life.generation(), life.population())?;
            if self.ahead == 0 {
                return Ok(());
            }
            let skips = life.is_settled() && self.ahead > MOST_REPEATS;
            if skips {
                let now = life.generation();
                let note = "the last two rows repeat, so the table skips to the end";
                let _ = writeln!(io::stderr(), "note: after {unit} {now} {note}");
            }
            self.advance(if skips { u64::MAX } else { 1 })?;
        }
    }
}
