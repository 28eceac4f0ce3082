//! Reads patterns, and makes the changes that the flags ask for.

use anyhow::{Context, Result};
use tilewalk::{Axis, Bounds, EvolveOptions, Universe};

use crate::flags;
use crate::session::{InputFile, Session};

#[derive(clap::Args)]
pub(super) struct Changes {
    /// Keep only the cells of this rectangle
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    crop: Option<Bounds>,
    /// Mirror left and right (x), or top and bottom (y)
    #[arg(long, value_name = "x|y")]
    reflect: Option<Axis>,
    /// Turn clockwise: squares by a multiple of 90, and hexagons by one of 60
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    rotate: Option<i64>,
    /// Move right and down
    #[arg(long = "move", value_name = "X,Y", allow_hyphen_values = true, value_parser = flags::offset)]
    offset: Option<(i64, i64)>,
}

impl Changes {
    fn apply(&self, universe: &mut Universe) -> tilewalk::Result<()> {
        self.crop.map_or(Ok(()), |rectangle| universe.crop(rectangle))?;
        self.reflect.map_or(Ok(()), |axis| universe.reflect(axis))?;
        self.rotate.map_or(Ok(()), |degrees| universe.rotate(degrees))?;
        self.offset.map_or(Ok(()), |(dx, dy)| universe.translate(dx, dy))
    }
}

pub(super) struct Converter<'a> {
    pub(super) options: EvolveOptions,
    pub(super) changes: Changes,
    pub(super) session: &'a Session,
}

impl Converter<'_> {
    /// One input after the changes.
    pub(super) fn convert(&self, input: &InputFile) -> Result<Universe> {
        let mut universe = input.read(|input| Universe::read(input, &self.options))?;
        self.changes
            .apply(&mut universe)
            .with_context(|| format!("cannot change {}", input.name()))?;
        Ok(universe)
    }

    /// All of them as one pattern, whose notes are those of the first. There is at least one.
    pub(super) fn merge(&self, inputs: &[InputFile]) -> Result<Universe> {
        let mut all = self.convert(&inputs[0])?;
        for input in &inputs[1..] {
            let next = self.convert(input)?;
            self.print_notes(input, next.notes());
            all.merge(&next).context(input.name())?;
        }
        Ok(all)
    }

    pub(super) fn print_notes(&self, input: &InputFile, notes: &[String]) {
        self.session.print_notes(&Vec::from_iter(
            notes.iter().map(|note| format!("{}: {note}", input.name())),
        ));
    }
}
