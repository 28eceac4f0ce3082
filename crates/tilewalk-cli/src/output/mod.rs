//! `--show`, `--out`, `--plot` and the printed result, which the four jobs share.

mod report;
mod show;

use std::path::PathBuf;

use anyhow::Result;
use tilewalk_frontend::{Destinations, FileFormat, Framing, JobKind, PeelDetail, Request};

use crate::failure::in_saving;
use crate::flags::{self, PictureFlags};
use crate::session::{InputFile, Session};

pub(crate) use report::report;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// Draw the result in the terminal
    #[arg(long)]
    show: bool,
    /// Save a picture (.svg, .png), an animation (.gif), a table (.csv) or, except for a walk, the
    /// cells (.rle, .cells, .txt, .mc); may be repeated
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Vec<PathBuf>,
    /// Save the table as a chart (.svg, .png)
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlags,
    /// The steps from one frame of an animation to the next [default: for up to 101 frames]
    #[arg(long, value_name = "N", requires = "out", value_parser = flags::count)]
    every: Option<u64>,
    /// The frames of an animation in a second, up to 50
    #[arg(long, value_name = "N", requires = "out")]
    fps: Option<f64>,
    /// Animate exactly one period, so that there is no seam; the view follows a spaceship
    #[arg(long = "loop", id = "loop", requires = "out")]
    is_loop: bool,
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
        let (every, fps, runtime) = (self.every, self.fps, &session.runtime);
        let mut request =
            self.picture.add_to(Request { every, fps, r#loop: Some(self.is_loop), ..request });
        let shown =
            request.view.as_deref().filter(|_| self.show).map_or(Ok(Framing::Fit), str::parse)?;
        // The terminal is a picture too, as far as the view goes.
        let has_picture =
            self.out.iter().any(|path| FileFormat::of(path, job).is_ok_and(FileFormat::is_picture));
        request.view.take_if(|_| self.show && !has_picture);
        let paths = (&*self.out, self.plot.as_deref());
        let destinations = Destinations::open(paths, (job, &[input.path()]), &request, runtime)
            .map_err(in_saving)?;
        if !self.show && self.out.is_empty() && self.plot.is_none() {
            return report(&input.read(|input| request.run(job, input, runtime))?, session);
        }
        let detail = if self.show { PeelDetail::Rounds } else { destinations.peel_detail() };
        let mut playback = input.read(|input| request.playback(job, detail, input, runtime))?;
        let shown = playback.fixed(shown)?;
        let mut notes = destinations.save(&mut playback).map_err(in_saving)?;
        if self.show {
            let (scene, outside) = playback.framed_scene(shown)?;
            show::show(&scene, session)?;
            notes.extend(
                (outside > 0).then(|| format!("the view leaves out {outside} of the cells")),
            );
        }
        session.print_notes(&notes);
        report(&playback.outcome()?, session)
    }
}
