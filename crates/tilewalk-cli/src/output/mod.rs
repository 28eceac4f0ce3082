//! `--show`, `--out` and the printed result, which the four jobs share.

mod report;
mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tilewalk::Input;
use tilewalk::playback::{AtomicFile, FileFormat, JobKind, Playback, protect_input};
use tilewalk::render::{Figure, Theme};

use crate::failure::{InFile, cannot_write};
use crate::session::{InputFile, Session};

pub(crate) use report::report;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// Draw the result in the terminal
    #[arg(long)]
    show: bool,
    /// Save a picture (.svg, .png), an animation (.gif), a table (.csv) or, except for a walk, the
    /// cells (.rle, .cells, .txt, .mc)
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

impl OutputFlags {
    /// Whether more than the numbers is wanted. If not, a job need keep nothing.
    pub(crate) fn are_set(&self) -> bool {
        self.show || self.out.is_some()
    }

    /// Checks the flags, and only then has `read` start the job; saves, shows and reports it.
    pub(crate) fn run(
        &self,
        session: &Session,
        input: &InputFile,
        job: JobKind,
        read: impl FnOnce(Input) -> tilewalk::Result<Playback>,
    ) -> Result<()> {
        let file = self
            .out
            .as_deref()
            .map(|path| self.open(path, input, job, session).map(|it| (path, it)))
            .transpose()?;
        let (mut playback, mut notes) = (input.read(read)?, Vec::new());
        if let Some((path, (format, file))) = file {
            // A job that fails by itself should not blame the file.
            if format.is_of_the_end() {
                playback.finish()?;
            }
            let saved = file.save(|out| playback.save(format, &self.figure(session), out));
            notes = saved.with_context(|| cannot_write(path))?;
        }
        playback.finish()?;
        if self.show {
            show::show(&playback.scene()?, session)?;
        }
        session.print_notes(&notes);
        report(&playback.outcome()?, session)
    }

    fn open(
        &self,
        path: &Path,
        input: &InputFile,
        job: JobKind,
        session: &Session,
    ) -> Result<(FileFormat, AtomicFile)> {
        let name = InFile(path.display().to_string());
        let format = FileFormat::of(path, job).with_context(|| cannot_write(path))?;
        ensure!(
            format.is_picture() || (self.width.is_none() && self.theme.is_none()),
            "{name} is not a picture, so it has no --width or --theme"
        );
        let allowed = protect_input(input.path(), path, (job, format), &session.runtime);
        let file = allowed.and_then(|()| AtomicFile::new(path));
        Ok((format, file.with_context(|| cannot_write(path))?))
    }

    fn figure(&self, session: &Session) -> Figure {
        let theme = if self.theme == Some(Palette::Dark) { Theme::DARK } else { Theme::LIGHT };
        let figure = Figure::new().theme(theme).runtime(session.runtime.clone());
        self.width.into_iter().fold(figure, Figure::width)
    }
}
