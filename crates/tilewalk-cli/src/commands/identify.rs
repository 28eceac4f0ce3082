//! `tilewalk identify`

use std::fmt::Display;

use anyhow::Result;
use tilewalk::{Displacement, IdentifyOptions, ObjectCount, PatternKind, common_name};
use tilewalk_frontend::Request;

use crate::flags::{self, PatternFlags};
use crate::session::{InputFile, Session};

/// Run a pattern until it repeats, and give its period, its speed, its apgcode and its objects
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewalk identify examples/hex-ship.rle")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputFile,
    /// Call the pattern unknown if it has not repeated after this many generations
    #[arg(long, value_name = "N", value_parser = flags::count)]
    #[arg(default_value_t = IdentifyOptions::MAX_GENERATIONS)]
    max_generations: u64,
    #[command(flatten)]
    pattern: PatternFlags,
}

pub(crate) fn run(args: Args, session: &Session) -> Result<()> {
    let max_generations = Some(args.max_generations);
    let request = Request { max_generations, ..args.pattern.into_request() };
    let options = request.for_identify(&session.runtime)?;
    let found = args.input.read(|input| tilewalk::identify(input, &options))?;

    let speed = found.speed();
    let displacement = found.displacement.filter(|_| speed.is_some());
    let displacement = displacement.map(|Displacement { x, y }| format!("({x}, {y})"));
    let limit = (found.kind == PatternKind::Unknown).then(|| {
        format!("none in {} generations; --max-generations waits longer", args.max_generations)
    });
    let name = |apgcode: &str| common_name(apgcode, &found.rule);
    let describe = |ObjectCount { apgcode, count, .. }: &ObjectCount| {
        format!(
            "{count} x {apgcode}{}",
            name(apgcode).map(|it| format!(" ({it})")).unwrap_or_default()
        )
    };
    // An object by itself has been named already.
    let is_whole = |objects: &&Vec<ObjectCount>| matches!(&objects[..], [it] if it.count == 1 && Some(&it.apgcode) == found.apgcode.as_ref());
    let objects =
        Vec::from_iter(found.objects.iter().filter(|it| !is_whole(it)).flatten().map(describe));
    let labels = std::iter::once("objects").chain(std::iter::repeat(""));
    let own_name = found.apgcode.as_deref().and_then(name);
    let lines = [
        Some(("rule", &found.rule as &dyn Display)),
        Some(("kind", &found.kind)),
        line("repeat", &limit),
        line("start", &found.start),
        line("period", &found.period),
        line("displacement", &displacement),
        line("speed", &speed),
        line("apgcode", &found.apgcode),
        line("name", &own_name),
        line("population", &found.population),
    ];
    session.print_notes(&found.notes);
    session.report(
        &found,
        &Vec::from_iter(
            lines
                .into_iter()
                .flatten()
                .chain(labels.zip(objects.iter().map(|it| it as &dyn Display))),
        ),
    )
}

fn line<'a>(label: &'a str, value: &'a Option<impl Display>) -> Option<(&'a str, &'a dyn Display)> {
    value.as_ref().map(|value| (label, value as &dyn Display))
}
