//! `tilewalk flip`

use anyhow::Result;
use tilewalk_frontend::{JobKind, Request};

use crate::flags;
use crate::output::OutputFlags;
use crate::session::{InputFile, Session};

/// Flip the hex tile at the end of each line's path, and count the black ones
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk flip examples/tiles.txt --days 100")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Then let the floor live for this many days, under the rule B2/S12H
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = flags::count)]
    days: u64,
    /// Which way up the hexagons lie: pointy has the steps e and w, flat has n and s
    #[arg(long, default_value = "pointy", value_parser = flags::ORIENTATIONS)]
    orientation: String,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: Args, session: &Session) -> Result<()> {
    let request = Request {
        days: Some(args.days),
        orientation: Some(args.orientation),
        ..Request::default()
    };
    args.output.run(JobKind::Flip, request, &args.input, session)
}
