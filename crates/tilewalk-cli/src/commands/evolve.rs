//! `tilewalk evolve`

use anyhow::Result;
use tilewalk_frontend::{JobKind, Request};

use crate::flags::{self, PatternFlags};
use crate::output::OutputFlags;
use crate::session::{InputFile, Session};

/// Run a pattern file or a grid under a rule
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilewalk evolve examples/acorn.rle -n 5206\n  \
    tilewalk evolve examples/hex-ship.rle --loop --bare --out ship.gif")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// How many generations to run, such as 100, 1_000_000, 1e9 or 2^30
    #[arg(short = 'n', long, value_name = "N", value_parser = flags::count)]
    #[arg(required_unless_present = "loop")]
    generations: Option<u64>,
    /// What computes the generations; the result is the same with each
    #[arg(long, default_value = "auto", value_parser = ["auto", "chunks", "hashlife"])]
    engine: String,
    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: Args, session: &Session) -> Result<()> {
    let request = Request {
        generations: args.generations,
        engine: Some(args.engine),
        ..args.pattern.into_request()
    };
    args.output.run(JobKind::Evolve, request, &args.input, session)
}
