//! `tilewalk evolve`

use anyhow::Result;
use tilewalk::playback::{JobKind, Playback};
use tilewalk::{EvolveOptions, Rule, Universe};

use crate::flags::generations::RunFlags;
use crate::flags::grid::GridFlags;
use crate::output::OutputFlags;
use crate::session::{InputFile, Session};

/// Run a pattern file or a grid under a two-state rule
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk evolve examples/acorn.rle -n 5206")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    #[command(flatten)]
    run: RunFlags,
    /// Such as B36/S23, B3/S2-i34q, B2/S12H for hexagons or B3/S23:T100,80 for a torus
    /// [default: the file's rule, or else B3/S23]
    #[arg(long)]
    rule: Option<Rule>,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let mut options = args.run.for_evolve(EvolveOptions::new().runtime(session.runtime.clone()));
    if let Some(rule) = args.rule {
        options = options.rule(rule);
    }
    let options = args.grid.for_evolve(options);
    args.output.run(session, &args.input, JobKind::Evolve, |input| {
        Ok(Playback::evolve(Universe::read(input, &options)?, args.run.generations))
    })
}
