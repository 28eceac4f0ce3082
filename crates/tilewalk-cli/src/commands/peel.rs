//! `tilewalk peel`

use anyhow::Result;
use tilewalk_frontend::{JobKind, Request};

use crate::flags::{self, GridFlags};
use crate::output::OutputFlags;
use crate::session::{InputFile, Session};

/// Remove the cells that have too few neighbors, round by round, until none is left to remove
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk peel examples/warehouse.txt --lattice hex -k 3")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Which cells are neighbors [default: as a pattern file's rule has it, or else moore]
    #[arg(long, value_parser = flags::lattices())]
    lattice: Option<String>,
    /// The occupied neighbors that a cell needs to stay
    #[arg(short = 'k', long, default_value_t = 4, value_name = "K")]
    min_neighbors: u32,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", value_parser = flags::count)]
    rounds: Option<u64>,
    /// Also count the clusters of the cells that remain
    #[arg(long)]
    clusters: bool,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: Args, session: &Session) -> Result<()> {
    let request = Request {
        lattice: args.lattice,
        min_neighbors: Some(args.min_neighbors.into()),
        rounds: args.rounds,
        clusters: Some(args.clusters),
        ..args.grid.into_request()
    };
    args.output.run(JobKind::Peel, request, &args.input, session)
}
