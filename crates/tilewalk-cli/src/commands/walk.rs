//! `tilewalk walk`

use anyhow::Result;
use tilewalk::playback::{JobKind, Outcome, Playback};
use tilewalk::{Orientation, Route, WalkOptions};

use crate::output::{OutputFlags, report};
use crate::session::{InputFile, Session};

/// Follow a path over hexagons: its distance, its furthest point and its shortest equivalent
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo ne,ne,s,s | tilewalk walk --show")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Which way up the hexagons lie: flat has the steps n and s, pointy has e and w
    #[arg(long, default_value = "flat", value_parser = super::orientations())]
    orientation: Orientation,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let options = WalkOptions::new().orientation(args.orientation).runtime(session.runtime.clone());
    if args.output.are_set() {
        return args.output.run(session, &args.input, JobKind::Walk, |input| {
            Ok(Playback::walk(Route::read(input, &options)?, &session.runtime))
        });
    }
    report(&Outcome::Walk(args.input.read(|input| tilewalk::walk(input, &options))?), session)
}
