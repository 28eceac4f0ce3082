//! `--show` and `--out`, which the four jobs share.

mod history;
mod show;
mod timeline;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tilewalk::render::{Extent, Figure, Scene, Theme};
use tilewalk::{Pattern, PatternFormat};

use crate::failure::InFile;
use crate::save::AtomicFile;
use crate::session::Session;

pub(crate) use history::History;
pub(crate) use timeline::Timeline;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// Draw the result in the terminal
    #[arg(long)]
    show: bool,
    /// Save a picture (.svg, .png), an animation (.gif), a table (.csv) or, except for a walk, the
    /// cells (.rle, .cells, .txt)
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// The width of the saved picture, from 400 to 16384 [default: to suit the result]
    #[arg(long, value_name = "PIXELS", requires = "out")]
    #[arg(value_parser = clap::value_parser!(u32).range(400..=16384))]
    width: Option<u32>,
    /// The colors of the saved picture [default: light]
    #[arg(long, requires = "out")]
    theme: Option<Palette>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Palette {
    Light,
    Dark,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Gif,
    Csv,
    Cells(PatternFormat),
}

const FORMATS: [(&str, Format); 7] = [
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("gif", Format::Gif),
    ("csv", Format::Csv),
    ("rle", Format::Cells(PatternFormat::Rle)),
    ("cells", Format::Cells(PatternFormat::Cells)),
    ("txt", Format::Cells(PatternFormat::Text)),
];

/// The most frames that follow the first in an animation.
const FRAMES: u64 = 100;

/// A scene and its caption.
pub(crate) type Frame = tilewalk::Result<(Scene, String)>;

/// A job that has read its input, and can be looked at in all the ways there are.
pub(crate) trait Subject {
    /// Whether it ends with cells that a pattern file can hold.
    const HAS_CELLS: bool = true;

    /// Does the work that is left. A table or an animation may have done it on their way.
    fn finish(&mut self) -> tilewalk::Result<()> {
        Ok(())
    }

    /// The picture of the finished job.
    fn picture(&self) -> Frame;

    /// The cells of the finished job.
    fn cells(&self) -> Option<Pattern>;

    /// Frames from the start to the end, and the part of the plane that holds them all.
    fn film(&mut self) -> tilewalk::Result<(Extent, impl ExactSizeIterator<Item = Frame>)>;

    /// Writes a row of CSV for each step, round or generation.
    fn write_table(&mut self, out: &mut dyn Write) -> Result<()>;
}

impl OutputFlags {
    /// Whether more than the numbers is wanted. If not, a job need keep nothing.
    pub(crate) fn are_set(&self) -> bool {
        self.show || self.out.is_some()
    }

    /// Checks the flags, and only then has `read` start the job; finishes, saves and shows it.
    pub(crate) fn run<S: Subject>(
        &self,
        session: &Session,
        read: impl FnOnce() -> Result<S>,
    ) -> Result<S> {
        let file = self.out.as_deref().map(|path| self.open(path, S::HAS_CELLS)).transpose()?;
        let mut subject = read()?;
        if let Some((format, atomic_file)) = file {
            if !matches!(format, Format::Gif | Format::Csv) {
                subject.finish()?;
            }
            atomic_file.save(|out| self.write(&mut subject, format, session, out))?;
        }
        subject.finish()?;
        if self.show {
            show::show(&subject.picture()?.0, session)?;
        }
        Ok(subject)
    }

    fn open(&self, path: &Path, has_cells: bool) -> Result<(Format, AtomicFile)> {
        let name = InFile(path.display().to_string());
        let extension = path.extension().unwrap_or_default();
        let known = FORMATS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let suits = |format: Format| has_cells || !matches!(format, Format::Cells(_));
        let Some(&(_, format)) = known.filter(|(_, format)| suits(*format)) else {
            let problem = match known {
                Some(_) => "a walk has no cells to save",
                None => "its extension names no format",
            };
            let suitable = FORMATS.iter().filter(|(_, format)| suits(*format));
            let suitable: Vec<_> = suitable.map(|(extension, _)| format!(".{extension}")).collect();
            bail!("cannot write {name}: {problem}; use one of {}", suitable.join(" "));
        };
        let is_picture = matches!(format, Format::Svg | Format::Png | Format::Gif);
        ensure!(
            is_picture || (self.width.is_none() && self.theme.is_none()),
            "{name} is not a picture, so it has no --width or --theme"
        );
        Ok((format, AtomicFile::new(path)?))
    }

    fn write(
        &self,
        subject: &mut impl Subject,
        format: Format,
        session: &Session,
        out: &mut dyn Write,
    ) -> Result<()> {
        let theme = if self.theme == Some(Palette::Dark) { Theme::DARK } else { Theme::LIGHT };
        let figure = Figure::new().theme(theme).runtime(session.runtime.clone());
        let figure = self.width.into_iter().fold(figure, Figure::width);
        match format {
            Format::Svg => {
                let (scene, caption) = subject.picture()?;
                figure.write_svg(&scene, &caption, out)?;
            }
            Format::Png => {
                let (scene, caption) = subject.picture()?;
                figure.write_png(&scene, &caption, out)?;
            }
            Format::Gif => {
                let (extent, frames) = subject.film()?;
                figure.write_gif(extent, frames, out)?;
            }
            Format::Csv => subject.write_table(out)?,
            Format::Cells(format) => {
                subject
                    .cells()
                    .map_or(Ok(()), |cells| cells.write(format, out, &session.runtime))?;
            }
        }
        Ok(())
    }
}
