//! `tilewalk evolve`

use anyhow::Result;
use tilewalk::{Automaton, Bounds, Evolve, EvolveOptions, Orientation, Pattern, Rule};

use crate::flags::generations::RunFlags;
use crate::flags::grid::GridFlags;
use crate::output::{OutputFlags, Timeline};
use crate::session::{InputFile, Session};

/// Run a pattern file or a grid under a Life-like rule
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk evolve examples/acorn.rle -n 5206")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    #[command(flatten)]
    run: RunFlags,
    /// Such as B36/S23, B2/S12H for hexagons or B3/S23:T100,80 for a torus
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
    if args.output.are_set() {
        let timeline = args.output.run(session, || {
            let present = args
                .input
                .read(|input| Automaton::new(Pattern::read(input, &options)?, &session.runtime))?;
            Ok(Timeline { present, ahead: args.run.generations, orientation: Orientation::Pointy })
        })?;
        return report(&timeline.present.result(), session);
    }
    report(&args.input.read(|input| tilewalk::evolve(input, &options))?, session)
}

fn report(evolve: &Evolve, session: &Session) -> Result<()> {
    let bounds = evolve.bounds.map_or("none".to_owned(), |Bounds { x, y, width, height }| {
        format!("{width} x {height} at ({x}, {y})")
    });
    session.print_notes(&evolve.notes);
    session.report(
        evolve,
        &[
            ("rule", &evolve.rule),
            ("generation", &evolve.generation),
            ("population", &evolve.population),
            ("bounds", &bounds),
        ],
    )
}
