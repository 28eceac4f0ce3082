//! `tilewalk walk`

use anyhow::Result;
use tilewalk::{Hex, Orientation, Route, Walk, WalkOptions};

use crate::output::{History, OutputFlags};
use crate::session::{InputFile, Session};

/// Follow a path over hexagons: its distance, its furthest point and its shortest equivalent
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo ne,ne,s,s | tilewalk walk --show")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Which way up the hexagons lie: flat has the steps n and s, pointy has e and w
    #[arg(long, default_value = "flat", value_parser = super::orientations())]
    orientation: Orientation,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let options = WalkOptions::new().orientation(args.orientation).runtime(session.runtime.clone());
    if args.output.are_set() {
        let read = || args.input.read(|input| Route::read(input, &options));
        let History(route, _) =
            args.output.run(session, || Ok(History(read()?, &session.runtime)))?;
        return report(route.result(), session);
    }
    report(&args.input.read(|input| tilewalk::walk(input, &options))?, session)
}

fn report(walk: &Walk, session: &Session) -> Result<()> {
    let Hex { q, r } = walk.end;
    let legs: Vec<_> = walk.shortest.iter().map(|(way, count)| format!("{count} {way}")).collect();
    let shortest = if legs.is_empty() { "no steps".to_owned() } else { legs.join(" + ") };
    session.print_notes(&walk.notes);
    session.report(
        walk,
        &[
            ("steps", &walk.steps),
            ("distance", &walk.distance),
            ("furthest", &walk.furthest),
            ("end", &format!("q = {q}, r = {r}")),
            ("shortest", &shortest),
        ],
    )
}
