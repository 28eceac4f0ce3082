//! Writes a job in any of its formats.

use std::io::{BufWriter, Write};

use tilewalk_base::error::Result;

use super::{FileFormat, Playback};
use crate::render::Figure;

impl Playback {
    /// Finishes the job and writes it. An animation and a table begin at the present position.
    ///
    /// Gives notes on what the file leaves out. Needs the `images` feature.
    pub fn save(
        &mut self,
        format: FileFormat,
        figure: &Figure,
        out: &mut dyn Write,
    ) -> Result<Vec<String>> {
        if format.is_of_the_end() {
            self.finish()?;
        }
        let (mut out, mut notes) = (BufWriter::new(out), Vec::new());
        match format {
            FileFormat::Svg => figure.write_svg(&self.scene()?, &self.caption(), &mut out)?,
            FileFormat::Png => figure.write_png(&self.scene()?, &self.caption(), &mut out)?,
            FileFormat::Gif => self.write_animation(figure, &mut out)?,
            FileFormat::Csv => notes = self.write_table(&mut out)?,
            FileFormat::Cells(format) => notes = self.job.write_cells(format, &mut out)?,
        }
        out.flush()?;
        Ok(notes)
    }
}
