//! `tilewalk walk`

use anyhow::Result;
use tilewalk_frontend::{JobKind, Request};

use crate::flags;
use crate::output::OutputFlags;
use crate::session::{InputFile, Session};

/// Follow a path over hexagons: its distance, its furthest point and its shortest equivalent
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo ne,ne,s,s | tilewalk walk --show")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Which way up the hexagons lie: flat has the steps n and s, pointy has e and w
    #[arg(long, default_value = "flat", value_parser = flags::ORIENTATIONS)]
    orientation: String,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: Args, session: &Session) -> Result<()> {
    let request = Request { orientation: Some(args.orientation), ..Request::default() };
    args.output.run(JobKind::Walk, request, &args.input, session)
}
