//! `tilewalk flip`

use anyhow::Result;
use tilewalk::playback::{JobKind, Outcome, Playback};
use tilewalk::{FlipOptions, Floor, Orientation};

use crate::flags::generations;
use crate::output::{OutputFlags, report};
use crate::session::{InputFile, Session};

/// Flip the hex tile at the end of each line's path, and count the black ones
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk flip examples/tiles.txt --days 100")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Then let the floor live for this many days, under the rule B2/S12H
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = generations::count)]
    days: u64,
    /// Which way up the hexagons lie: pointy has the steps e and w, flat has n and s
    #[arg(long, default_value = "pointy", value_parser = super::orientations())]
    orientation: Orientation,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let options = FlipOptions::new()
        .days(args.days)
        .orientation(args.orientation)
        .runtime(session.runtime.clone());
    if args.output.are_set() {
        return args.output.run(session, &args.input, JobKind::Flip, |input| {
            Playback::flip(
                Floor::read(input, &options)?,
                args.days,
                args.orientation,
                &session.runtime,
            )
        });
    }
    report(&Outcome::Flip(args.input.read(|input| tilewalk::flip(input, &options))?), session)
}
