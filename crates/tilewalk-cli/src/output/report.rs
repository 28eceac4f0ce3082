//! Prints the result of a job, as lines of text or as JSON.

use std::fmt::Display;

use anyhow::Result;
use tilewalk::{Bounds, Evolve, Flip, Hex, Peel, Walk};
use tilewalk_frontend::Outcome;

use crate::session::Session;

/// Rounds or states whose counts are printed. JSON has them all.
const MOST_LISTED: usize = 12;

pub(crate) fn report(outcome: &Outcome, session: &Session) -> Result<()> {
    match outcome {
        Outcome::Walk(result) => walk(result, session),
        Outcome::Flip(result) => flip(result, session),
        Outcome::Peel(result) => peel(result, session),
        Outcome::Evolve(result) => evolve(result, session),
    }
}

fn walk(walk: &Walk, session: &Session) -> Result<()> {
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

fn flip(flip: &Flip, session: &Session) -> Result<()> {
    let Flip { paths, tiles, days, black, .. } = flip;
    session.print_notes(&flip.notes);
    session.report(flip, &[("paths", paths), ("tiles", tiles), ("days", days), ("black", black)])
}

fn list(counts: &[impl Display]) -> String {
    let mut listed: Vec<_> = counts.iter().take(MOST_LISTED).map(ToString::to_string).collect();
    match counts.len() {
        0 => listed.push("none".to_owned()),
        1..=MOST_LISTED => {}
        _ => listed.push("… (--json has all)".to_owned()),
    }
    listed.join(", ")
}

fn peel(peel: &Peel, session: &Session) -> Result<()> {
    session.print_notes(&peel.notes);
    let counts = list(&peel.removals);
    let mut lines: Vec<(_, &dyn Display)> = vec![
        ("occupied", &peel.occupied),
        ("accessible", &peel.accessible),
        ("removed", &peel.removed),
        ("remaining", &peel.remaining),
        ("rounds", &peel.rounds),
        ("removals", &counts),
    ];
    if let (Some(clusters), Some(largest)) = (&peel.clusters, &peel.largest_cluster) {
        lines.extend([("clusters", clusters as &dyn Display), ("largest", largest)]);
    }
    session.report(peel, &lines)
}

fn evolve(evolve: &Evolve, session: &Session) -> Result<()> {
    let bounds = evolve.bounds.map_or("none".to_owned(), |Bounds { x, y, width, height }| {
        format!("{width} x {height} at ({x}, {y})")
    });
    session.print_notes(&evolve.notes);
    let states = evolve.states.as_deref().map(list);
    let mut lines: Vec<(_, &dyn Display)> = vec![
        ("rule", &evolve.rule),
        ("generation", &evolve.generation),
        ("population", &evolve.population),
    ];
    lines.extend(states.as_ref().map(|states| ("states", states as &dyn Display)));
    lines.push(("bounds", &bounds));
    session.report(evolve, &lines)
}
