//! `--show`, `--out` and the printed result, which the four jobs share.

mod report;
mod show;

use std::path::PathBuf;

use anyhow::{Context, Result};
use tilewalk_frontend::{Destination, JobKind, Request};

use crate::failure::cannot_write;
use crate::session::{InputFile, Session};
use report::report;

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
    #[arg(value_parser = clap::value_parser!(u64).range(400..=16384))]
    width: Option<u64>,
    /// The colors of the saved picture [default: light]
    #[arg(long, requires = "out", value_parser = ["light", "dark"])]
    theme: Option<String>,
}

impl OutputFlags {
    /// Checks the flags, and only then runs the job; saves, shows and reports it.
    pub(crate) fn run(
        self,
        job: JobKind,
        request: Request,
        input: &InputFile,
        session: &Session,
    ) -> Result<()> {
        let (request, runtime) =
            (Request { width: self.width, theme: self.theme, ..request }, &session.runtime);
        if !self.show && self.out.is_none() {
            return report(&input.read(|input| request.run(job, input, runtime))?, session);
        }
        let open = |path| {
            let opened = Destination::open(path, job, Some(input.path()), &request, runtime);
            opened.map(|it| (path, it)).with_context(|| cannot_write(path))
        };
        let destination = self.out.as_deref().map(open).transpose()?;
        let (mut playback, mut notes) =
            (input.read(|input| request.playback(job, input, runtime))?, Vec::new());
        if let Some((path, destination)) = destination {
            // A job that fails by itself should not blame the file.
            if destination.format().is_of_the_end() {
                playback.finish()?;
            }
            notes = destination.save(&mut playback).with_context(|| cannot_write(path))?;
        }
        playback.finish()?;
        if self.show {
            show::show(&playback.scene()?, session)?;
        }
        session.print_notes(&notes);
        report(&playback.outcome()?, session)
    }
}
