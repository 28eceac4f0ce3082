//! `tilewalk peel`

use anyhow::Result;
use tilewalk::playback::{JobKind, Outcome, Playback};
use tilewalk::{Lattice, PeelOptions, Peeling};

use crate::flags::grid::GridFlags;
use crate::output::{OutputFlags, report};
use crate::session::{InputFile, Session};

/// Remove the cells that have too few neighbors, round by round, until none is left to remove
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk peel examples/warehouse.txt --lattice hex -k 3")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Which cells are neighbors [default: as a pattern file's rule has it, or else moore]
    #[arg(long, value_parser = super::lattices())]
    lattice: Option<Lattice>,
    /// The occupied neighbors that a cell needs to stay
    #[arg(short = 'k', long, default_value_t = 4, value_name = "K")]
    min_neighbors: u32,
    /// Stop after this many rounds
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let mut options = PeelOptions::new()
        .min_neighbors(args.min_neighbors)
        .rounds(args.rounds.unwrap_or(u64::MAX))
        .runtime(session.runtime.clone());
    if let Some(lattice) = args.lattice {
        options = options.lattice(lattice);
    }
    let options = args.grid.for_peel(options);
    if args.output.are_set() {
        return args.output.run(session, &args.input, JobKind::Peel, |input| {
            Ok(Playback::peel(Peeling::read(input, &options)?, &session.runtime))
        });
    }
    report(&Outcome::Peel(args.input.read(|input| tilewalk::peel(input, &options))?), session)
}
