//! `tilewalk peel`

use anyhow::Result;
use tilewalk::{Lattice, Peel, PeelOptions, Peeling};

use crate::flags::grid::GridFlags;
use crate::output::{History, OutputFlags};
use crate::session::{InputFile, Session};

/// Rounds whose counts are printed. JSON has them all.
const ROUNDS_LISTED: usize = 12;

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
        let read = || args.input.read(|input| Peeling::read(input, &options));
        let History(peeling, _) =
            args.output.run(session, || Ok(History(read()?, &session.runtime)))?;
        return report(peeling.result(), session);
    }
    report(&args.input.read(|input| tilewalk::peel(input, &options))?, session)
}

fn report(peel: &Peel, session: &Session) -> Result<()> {
    let mut counts: Vec<_> = peel.removals.iter().take(ROUNDS_LISTED).map(u64::to_string).collect();
    match peel.removals.len() {
        0 => counts.push("none".to_owned()),
        1..=ROUNDS_LISTED => {}
        _ => counts.push("… (--json has all)".to_owned()),
    }
    session.print_notes(&peel.notes);
    session.report(
        peel,
        &[
            ("occupied", &peel.occupied),
            ("accessible", &peel.accessible),
            ("removed", &peel.removed),
            ("remaining", &peel.remaining),
            ("rounds", &peel.rounds),
            ("removals", &counts.join(", ")),
        ],
    )
}
