//! `tilewalk flip`

use anyhow::Result;
use tilewalk::{Flip, FlipOptions, Floor, Orientation};

use crate::flags::generations;
use crate::output::{OutputFlags, Timeline};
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
        let timeline = args.output.run(session, || {
            let present = args.input.read(|input| Floor::read(input, &options))?;
            Ok(Timeline { present, ahead: args.days, orientation: args.orientation })
        })?;
        return report(&timeline.present.result(), session);
    }
    report(&args.input.read(|input| tilewalk::flip(input, &options))?, session)
}

fn report(flip: &Flip, session: &Session) -> Result<()> {
    let Flip { paths, tiles, days, black, .. } = flip;
    session.print_notes(&flip.notes);
    session.report(flip, &[("paths", paths), ("tiles", tiles), ("days", days), ("black", black)])
}
