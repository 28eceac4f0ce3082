//! Writes a job in any of its formats.

use std::io::{BufWriter, Write};

use tilewalk_base::error::Result;

use super::picture::{Picture, note_on_outside};
use super::{FileFormat, Playback};

impl Playback {
    /// Finishes the job and writes it. An animation, a table and a chart begin at the present position.
    ///
    /// Gives notes on what the file leaves out. Needs the `images` feature.
    pub fn save(
        &mut self,
        format: FileFormat,
        picture: &Picture,
        out: &mut dyn Write,
    ) -> Result<Vec<String>> {
        let picture = Picture { framing: self.fixed(picture.framing)?, ..picture.clone() };
        if format.is_of_the_end() {
            self.finish()?;
        }
        let (mut out, Picture { figure, framing, .. }) = (BufWriter::new(out), &picture);
        let notes = match format {
            FileFormat::Svg | FileFormat::Png => {
                let shot = self.shot(*framing)?;
                match format {
                    FileFormat::Svg => figure.write_svg(&shot.scene, &shot.caption, &mut out)?,
                    _ => figure.write_png(&shot.scene, &shot.caption, &mut out)?,
                }
                note_on_outside(shot.outside, *framing, figure)
            }
            FileFormat::SvgChart | FileFormat::PngChart => {
                let (chart, notes) = self.job.chart(self.length)?;
                figure.write_chart(
                    &chart,
                    &self.caption(),
                    format == FileFormat::SvgChart,
                    &mut out,
                )?;
                notes
            }
            FileFormat::Gif => self.write_animation(&picture, &mut out)?,
            FileFormat::Csv => self.write_table(&mut out)?,
            FileFormat::Cells(format) => self.job.write_cells(format, &mut out)?,
        };
        out.flush()?;
        Ok(notes)
    }
}
