//! The table, the plot and the cells of a universe, which `flip` and `evolve` share.

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_core::format::PatternFormat;
use tilewalk_core::universe::Universe;

#[cfg(feature = "images")]
use crate::playback::chart;
use crate::playback::{Plot, plot, strides};
#[cfg(feature = "images")]
use crate::render::Chart;

/// The most rows that a table spends on repeating a settled pattern.
const MOST_REPEATS: u64 = 1_000_000;
/// More rows than this would take tens of gigabytes.
const MOST_ROWS: u64 = 1_000_000_000;
/// The rows within which most patterns settle, if they ever do.
const FIRST_ROWS: u64 = 20_000;

/// What a job calls its generations and its population.
pub(super) struct Terms {
    pub(super) one: &'static str,
    pub(super) many: &'static str,
    pub(super) count: &'static str,
    /// The option that says how many to run.
    pub(super) option: &'static str,
}

/// Runs `left` more generations, with a row for each. Gives its notes.
pub(super) fn write_table(
    universe: &mut Universe,
    mut left: u64,
    terms: &Terms,
    out: &mut dyn Write,
) -> Result<Vec<String>> {
    let (first, mut notes) = (universe.generation(), Vec::new());
    let states = 1..=universe.states().map_or(0, |counts| counts.len());
    writeln!(
        out,
        "{},{}{}",
        terms.one,
        terms.count,
        String::from_iter(states.map(|it| format!(",state_{it}")))
    )?;
    // The latest populations at an even and at an odd generation.
    let mut latest = [None; 2];
    loop {
        let (now, population) = (universe.generation(), universe.population());
        let repeats = latest[(now % 2) as usize].replace(population) == Some(population);
        write!(out, "{now},{population}")?;
        universe.states().iter().flatten().try_for_each(|count| write!(out, ",{count}"))?;
        writeln!(out)?;
        if left == 0 {
            return Ok(notes);
        }
        let skips = left > MOST_REPEATS && repeats && universe.is_settled();
        if skips {
            let reason = "the last two rows repeat, so the table skips to the end";
            notes.push(format!("after {} {now} {reason}", terms.one));
        } else if now - first == FIRST_ROWS && left > MOST_ROWS {
            check_settles(universe.try_clone()?, terms)?;
        }
        let steps = if skips { left } else { 1 };
        universe.advance_in(terms.many, steps)?;
        left -= steps;
    }
}

/// Refuses a table that would go on beyond [`MOST_ROWS`].
fn check_settles(mut universe: Universe, terms: &Terms) -> Result<()> {
    universe.advance_in(terms.many, MOST_ROWS)?;
    // It takes single steps to see that nothing changes.
    (0..4).try_for_each(|_| universe.advance_in(terms.many, 1))?;
    if universe.is_settled() {
        return Ok(());
    }
    let help = format!("save the end as .mc or .rle, or ask for fewer {}", terms.many);
    Err(Error::limit("the table would have over a billion rows").with_option(help, terms.option))
}

/// Runs `length` generations, and notes the population now and then.
pub(super) fn plot(universe: &mut Universe, length: u64, terms: &Terms) -> Result<Plot> {
    let first = universe.generation();
    let point = |done: u64| {
        universe.advance_in(terms.many, done - (universe.generation() - first))?;
        Ok((done, universe.population() as f64))
    };
    strides::sample(length, plot::POINTS).into_iter().map(point).collect()
}

/// Runs `left` more generations, and gives their chart with its notes.
#[cfg(feature = "images")]
pub(super) fn chart(
    universe: &mut Universe,
    left: u64,
    terms: &Terms,
) -> Result<(Chart, Vec<String>)> {
    let (spans, notes) = chart::populations(universe, left, terms.many)?;
    Ok((Chart { unit: terms.one, panels: vec![(terms.count, spans)] }, notes))
}

/// Writes the present generation, and gives its notes.
pub(super) fn write_cells(
    universe: &Universe,
    format: PatternFormat,
    out: &mut dyn Write,
) -> Result<Vec<String>> {
    universe.write(format, out)?;
    Ok(universe.header().saving_notes(format))
}
