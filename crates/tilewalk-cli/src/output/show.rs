//! Draws a scene in the terminal, scaled down if it must be.

use std::io::{self, Write};

use anyhow::Result;
use terminal_size::{Height, Width, terminal_size_of};
use tilewalk::render::Scene;

use crate::session::Session;

/// The columns and lines of a file or a pipe, which has no size of its own.
const PAGE: (u16, u16) = (300, 100);
/// The lines that the legend and the result need below a sketch.
const FOOTER: u16 = 12;

pub(super) fn show(scene: &Scene, session: &Session) -> Result<()> {
    let size = match session.json {
        true => terminal_size_of(io::stderr()),
        false => terminal_size_of(io::stdout()),
    };
    let (columns, lines) = size.map_or(PAGE, |(Width(columns), Height(lines))| (columns, lines));
    let wanted = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let columns: u32 = wanted.filter(|&columns| columns > 0).unwrap_or(columns.into());

    let (picture, note) = match scene.to_text(columns) {
        Ok(picture) => (picture + "\n", String::new()),
        Err(error) => (
            scene.to_sketch(columns, lines.saturating_sub(FOOTER).max(20).into()) + "\n",
            format!(
                "note: scaled down; {}\nhelp: {} with --out\n\n",
                error.message(),
                error.help().unwrap_or_default()
            ),
        ),
    };
    // With --json, standard output holds the one object and nothing else.
    let (out, error) =
        if session.json { (String::new(), picture + &note) } else { (picture, note) };
    session.print(&out)?;
    // The result is still worth printing if nobody reads the notes.
    let _ = anstream::stderr().write_all(error.as_bytes());
    Ok(())
}
