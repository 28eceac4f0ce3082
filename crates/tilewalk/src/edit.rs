//! What an editor needs: a file as text, and that text after a click on the picture.
//!
//! This serves tilewalk's own widgets. It is not part of the stable interface.

use std::fmt::Write as _;
use std::io::Read;

use crate::error::{Error, Result};
use crate::format::{self, Hints, ParsedPattern, PatternFormat, characters, rle};
use crate::geometry::{Cell, Direction, Hex, Orientation, Topology};
use crate::grid::{Grid, Layout, Pattern, Stagger, TextLayout};
use crate::input::{Input, Source};
use crate::jobs::{EvolveOptions, FlipOptions, Route};
use crate::rule::Rule;
use crate::runtime::Runtime;

/// The text of a file, unpacked and decoded. It may be as long as the memory limit.
///
/// A binary array, whose bytes would not survive as text, becomes a character grid.
pub fn text<'a>(input: impl Into<Input<'a>>, runtime: &Runtime) -> Result<String> {
    let mut bytes = Vec::new();
    let most = runtime.max_memory.saturating_add(1);
    match input.into().decode(runtime)? {
        Source::Memory(text) => text.take(most).read_to_end(&mut bytes)?,
        Source::Stream(stream) => stream.take(most).read_to_end(&mut bytes)?,
    };
    runtime.check_memory(bytes.len() as u64, "the text")?;
    if format::is_binary(&bytes) {
        let pattern = Pattern::read(&bytes, &EvolveOptions::new().runtime(runtime.clone()))?;
        bytes.clear();
        pattern.write(PatternFormat::Text, &mut bytes, runtime)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The rule that a pattern file itself names.
pub fn stated_rule(text: &str, runtime: &Runtime) -> Option<Rule> {
    format::read(text.into(), Hints::default(), runtime).ok()?.rule
}

/// The paths with one more that flips `tile`.
pub fn flip_tile(
    paths: &str,
    tile: Hex,
    orientation: Orientation,
    runtime: &Runtime,
) -> Result<String> {
    runtime.check_memory(tile.distance().saturating_mul(3), "the path to that tile")?;
    let mut legs: Vec<_> = tile.legs().collect();
    if legs.is_empty() {
        // A blank line would flip nothing.
        legs = vec![(Direction::ALL[0], 1), (Direction::ALL[3], 1)];
    }
    let steps = legs.iter().map(|&(way, count)| way.name(orientation).repeat(count as usize));
    let line: String = steps.collect();
    let paths = paths.trim_end();
    let appended =
        if paths.is_empty() { format!("{line}\n") } else { format!("{paths}\n{line}\n") };
    let options = FlipOptions::new().orientation(orientation).runtime(runtime.clone());
    let Ok(old) = Route::read_paths(paths, &options) else { return Ok(appended) };
    if Route::read_paths(&appended, &options).is_ok_and(|new| {
        new.lines().count() == old.lines().count() + 1 && new.steps().starts_with(old.steps())
    }) {
        return Ok(appended);
    }
    // The text ends with a fence or a remark, so its paths are written plainly.
    let spelled = |path: &[Direction]| {
        path.iter().map(|step| step.name(orientation)).chain(["\n"]).collect::<String>()
    };
    Ok(old.lines().map(spelled).chain([line, "\n".into()]).collect())
}

/// The text that `pattern` was read from, with some cells made occupied or empty. It reads back
/// under the same options, of which `symbols` are those named as occupied.
///
/// A grid keeps its form, its symbols and all around it if it spells out the cells that change.
/// Anything else is written anew, as by [`rewrite`].
pub fn set_cells(
    text: &str,
    pattern: &Pattern,
    cells: &[Cell],
    occupied: bool,
    symbols: Option<&str>,
    runtime: &Runtime,
) -> Result<String> {
    let changes =
        |cell: &Cell| is_on_grid(pattern.rule, *cell) && pattern.grid.contains(*cell) != occupied;
    let changed: Vec<_> = cells.iter().copied().filter(changes).collect();
    if changed.is_empty() {
        return Ok(text.to_owned());
    }
    let places: Option<Grid> = changed.iter().map(|&cell| place(pattern, cell)).collect();
    if let Some(places) = places.filter(|_| pattern.layout.is_some())
        && let Some(edited) = respelled(text, &places, occupied, hints(pattern, symbols), runtime)
    {
        return Ok(edited);
    }
    let mut edited = pattern.clone();
    changed.iter().for_each(|&cell| edited.grid.set(cell, occupied));
    rewrite(text, &edited, symbols, runtime)
}

/// Any state of a pattern as a text that reads back under the options that read `text`.
///
/// A grid stays a grid while its rows hold the cells. All else becomes RLE, with its comments.
pub fn rewrite(
    text: &str,
    pattern: &Pattern,
    symbols: Option<&str>,
    runtime: &Runtime,
) -> Result<String> {
    let source = format::read(text.into(), hints(pattern, symbols), runtime).ok();
    let is_grid = source.as_ref().is_none_or(ParsedPattern::is_grid);
    let mut out = Vec::new();
    // Only RLE keeps the generation, but only a grid shows how its rows were fitted to their edges.
    let is_fitted =
        |layout: TextLayout| matches!(layout.stagger, Stagger::Wrapped(_) | Stagger::Mirrored);
    let is_bounded = pattern.rule.topology != Topology::NONE;
    match pattern.own_layout() {
        Some(layout)
            if is_grid && (pattern.generation == 0 || symbols.is_some() || is_fitted(layout)) =>
        {
            characters::write(pattern, spellings(symbols), &mut out, runtime)?;
        }
        _ if symbols.is_some() => {
            return Err(Error::input("a grid with named symbols cannot grow beyond its rows"));
        }
        Some(layout)
            if !is_grid
                || is_bounded
                    && layout.stagger.layout().is_none_or(|rows| rows == Layout::Skewed) =>
        {
            // The grid of the rule may be the work of the options, which would then conflict with it.
            let topology =
                source.and_then(|source| source.rule).map_or(Topology::NONE, |rule| rule.topology);
            write_rows(pattern, layout, Rule { topology, ..pattern.rule }, &mut out)?;
        }
        _ => pattern.write(format::PatternFormat::Rle, &mut out, runtime)?,
    }
    let comments = if is_grid { String::new() } else { comments(text) };
    // Golly looks for the position in the first line.
    let written = String::from_utf8_lossy(&out);
    let split =
        if written.starts_with("#CXRLE") { written.find('\n').map_or(0, |end| end + 1) } else { 0 };
    Ok([&written[..split], &comments, &written[split..]].concat())
}

fn hints<'a>(pattern: &Pattern, occupied: Option<&'a str>) -> Hints<'a> {
    Hints { occupied, lattice: Some(pattern.rule.lattice), ..Hints::default() }
}

/// The symbols of an empty and of an occupied cell, where the text has none to go by.
fn spellings(named: Option<&str>) -> [&str; 2] {
    let Some(named) = named else { return [".", "@"] };
    let empty = [".", "_", "-", "0"].into_iter().find(|&symbol| !named.contains(symbol));
    [empty.unwrap_or("~"), characters::first_named(named)]
}

/// The text with the cells at these columns and rows spelled anew, if it then reads as it should.
fn respelled(
    text: &str,
    places: &Grid,
    occupied: bool,
    hints: Hints,
    runtime: &Runtime,
) -> Option<String> {
    let read = |text: &str, keeps_spellings| {
        format::read(text.into(), Hints { keeps_spellings, ..hints }, runtime).ok()
    };
    let mut before = read(text, true).filter(ParsedPattern::is_grid)?;
    let offset = |address: usize| address.checked_sub(text.as_ptr().addr());
    let example =
        before.spellings.iter().find(|(place, _)| before.grid.contains(*place) == occupied);
    let symbol = match example {
        Some((_, bytes)) => text.get(offset(bytes.start)?..offset(bytes.end)?)?,
        None => spellings(hints.occupied)[usize::from(occupied)],
    };
    let (mut edited, mut copied) = (String::new(), 0);
    for (_, bytes) in before.spellings.iter().filter(|(place, _)| places.contains(*place)) {
        edited.extend([text.get(copied..offset(bytes.start)?)?, symbol]);
        copied = offset(bytes.end)?;
    }
    edited += text.get(copied..)?;
    places.cells().for_each(|place| before.grid.set(place, occupied));
    // In a drawing or a table with blanks, one cell can change how all are read.
    read(&edited, false).is_some_and(|after| after.has_cells_of(&before)).then_some(edited)
}

/// Writes the whole rectangle of `layout` as RLE, with a row for each of its rows.
fn write_rows(pattern: &Pattern, layout: TextLayout, rule: Rule, out: &mut Vec<u8>) -> Result<()> {
    // A position would overrule the layout that an option gives the rows.
    if matches!(layout.stagger, Stagger::None | Stagger::Hex(Layout::Skewed)) {
        rle::write_position(layout.corner, pattern.generation, out)?;
    }
    let rows = pattern.grid.cells().map(|cell| layout.place(cell)).collect();
    rle::write_box(&rows, layout.places(), rule, out)
}

/// Where a cell is as the pattern's text has it: the column and row of a character grid, from 0,
/// or else the cell itself. `None` if it lies beyond the rows or beyond the rule's bounded grid.
pub fn place(pattern: &Pattern, cell: Cell) -> Option<Cell> {
    let Some(layout) = pattern.layout else {
        return is_on_grid(pattern.rule, cell).then_some(cell);
    };
    Some(layout.place(cell)).filter(|&place| layout.places().contains(place))
}

/// The cells that `rule` counts around `cell`. On a torus, some may lie at the far edge.
pub fn neighbors(rule: Rule, cell: Cell) -> impl Iterator<Item = Cell> {
    let around = rule.lattice.neighbors().iter().map(move |&offset| cell + offset);
    let placed = around.filter_map(move |neighbor| rule.topology.place(neighbor));
    placed.filter(move |&neighbor| is_on_grid(rule, neighbor))
}

/// Whether a cell lies within the rule's bounded grid, and within what a file can name.
pub fn is_on_grid(rule: Rule, cell: Cell) -> bool {
    let is_near = cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= Cell::LIMIT as u64;
    is_near && rule.topology.region().is_none_or(|region| region.contains(cell))
}

/// The name, the author and the remarks of a pattern file, as the comments of an RLE file.
pub(crate) fn comments(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines().map(str::trim) {
        let _ = match line.strip_prefix('!') {
            Some("") => continue,
            Some(remark) => writeln!(kept, "#C {remark}"),
            None if ["#N ", "#O ", "#C ", "#c ", "#D "].iter().any(|tag| line.starts_with(tag)) => {
                writeln!(kept, "{line}")
            }
            None => continue,
        };
    }
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::cases;
    use crate::{Automaton, EvolveOptions, FlipOptions, Floor};

    const TEXTS: [&str; 6] = [
        ".@.\n@@.\n",
        "\r\n  # . #\r\n . # #\r\n",
        "0,0,0,\n0,0,0,",
        "xxx\rxxx",
        "#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
        "!Name: Block\nOO\nOO\n",
    ];
    const RULES: [&str; 4] = ["B3/S23", "B2/S34H", "B3/S23:T6,5", "B2/S34H:P7,7"];

    fn cells() -> impl Strategy<Value = Cell> {
        (-4..4i64, -4..4i64).prop_map(|(x, y)| Cell::new(x, y))
    }

    fn read(text: &str, rule: &str) -> Pattern {
        Pattern::read(text, &EvolveOptions::new().rule(rule.parse().unwrap())).unwrap()
    }

    proptest! {
        #![proptest_config(cases(256))]

        #[test]
        fn an_edit_changes_its_cell_and_no_other(text in 0..6usize, rule in 0..4usize, cell in cells()) {
            let mut pattern = read(TEXTS[text], RULES[rule]);
            let occupied = !pattern.grid.contains(cell);
            let edited = set_cells(TEXTS[text], &pattern, &[cell], occupied, None, &Runtime::new())?;
            pattern.grid.set(cell, occupied && is_on_grid(pattern.rule, cell));
            prop_assert_eq!(read(&edited, RULES[rule]).grid, pattern.grid);
        }

        #[test]
        fn neighbors_are_those_that_the_engine_counts(rule in 0..4usize, cell in cells()) {
            let rule: Rule = ["B1/S", "B1/SV:P5,5", "B1/S:T6,5", "B1/SH:T0,4"][rule].parse()?;
            prop_assume!(is_on_grid(rule, cell));
            let pattern = Pattern::new([cell].into_iter().collect(), rule);
            let mut automaton = Automaton::new(pattern, &Runtime::new())?;
            automaton.advance(1)?;
            prop_assert_eq!(automaton.pattern().grid, neighbors(rule, cell).collect());
        }

        #[test]
        fn a_click_flips_its_tile_and_a_second_takes_it_back(cell in cells(), is_flat: bool) {
            let orientation = if is_flat { Orientation::Flat } else { Orientation::Pointy };
            let click = |paths: &str| flip_tile(paths, cell.into(), orientation, &Runtime::new());
            let paths = format!("{}\n", "ne".repeat(9));
            let floor = Floor::read(&click(&paths)?, &FlipOptions::new().orientation(orientation))?;
            let black = [cell, Hex::new(9, -9).into()];
            prop_assert_eq!(floor.automaton().pattern().grid, black.into_iter().collect());
            let floor = Floor::read(&click(&click(&paths)?)?, &FlipOptions::new().orientation(orientation))?;
            prop_assert_eq!(floor.automaton().pattern().grid, black[1..].iter().copied().collect());
        }
    }

    #[test]
    fn an_edit_keeps_symbols_strides_and_comments() -> Result<()> {
        let fill = |text: &str, cell: Cell| {
            set_cells(text, &read(text, RULES[0]), &[cell], true, None, &Runtime::new())
        };
        assert_eq!(fill(TEXTS[1], Cell::new(1, 0))?, "\r\n  # # #\r\n . # #\r\n");
        assert!(fill(TEXTS[4], Cell::new(-1, 0))?.contains("#N Glider\n"));
        Ok(())
    }
}
