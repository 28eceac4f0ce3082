//! What an editor needs: a file as text, and that text after a click on the picture.
//!
//! This serves tilewalk's own widgets. It is not part of the stable interface.

use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::format::{
    self, Hints, ParsedPattern, PatternFormat, Preamble, characters, macrocell, rle, saved_rows,
};
use crate::geometry::{Cell, Direction, Hex, Orientation};
use crate::grid::tree::Tree;
use crate::grid::{Grid, Layout, Pattern, Stagger, TextLayout};
use crate::input::Input;
use crate::jobs::{EvolveOptions, FlipOptions, Route};
use crate::rule::Rule;
use crate::runtime::{Annotations, Buffer, Runtime};

/// A folded pattern that fills more chunks than this is edited as a macrocell.
const MOST_RLE_CHUNKS: u64 = 4096;

/// The text of a file, unpacked and decoded.
///
/// A binary array, whose bytes would not survive as text, becomes a character grid. Any other
/// binary file is refused.
pub fn text<'a>(input: impl Into<Input<'a>>, runtime: &Runtime) -> Result<String> {
    let mut text = Buffer::of(input.into().decode(runtime)?.into_stream(), "the text", runtime)?;
    if format::is_binary(text.as_ref()) {
        let pattern = Pattern::read(&text, &EvolveOptions::new().runtime(runtime.clone()))?;
        text = Buffer::new("the text", runtime);
        pattern.write(PatternFormat::Text, &mut text, runtime)?;
    }
    format::refuse_other_binary(text.as_ref())?;
    Ok(text.into_text())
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
    let has_one_more = |text: &String| {
        Route::read_paths(text, &options).is_ok_and(|new| {
            new.lines().count() == old.lines().count() + 1 && new.steps().starts_with(old.steps())
        })
    };
    // A fence or a remark may follow the last path, and a margin may stand before it.
    let numbers: Vec<_> = old.line_numbers().collect();
    let mut lines: Vec<_> = paths.lines().collect();
    let last = lines.len().min(numbers.last().map_or(0, |&number| number as usize));
    let margin = lines[..last].last().and_then(|last| last.split(char::is_alphabetic).next());
    let with_margin = format!("{}{line}", margin.unwrap_or_default());
    lines.insert(last, &with_margin);
    if let Some(edited) = [appended, lines.join("\n") + "\n"].into_iter().find(has_one_more) {
        return Ok(edited);
    }
    // The paths are in a form that takes no such line, so they are written plainly.
    let is_remark =
        |(number, line): &(u64, &str)| numbers.binary_search(number).is_err() || line.contains('#');
    let remarks = (1..).zip(paths.lines()).filter(is_remark).map(|(_, line)| line.trim());
    let remarks = remarks.filter(|line| line.contains(char::is_alphanumeric));
    let remarks = remarks.map(|line| format!("# {}\n", line.trim_start_matches(['#', ' '])));
    let spelled = |path: &[Direction]| {
        path.iter().map(|step| step.name(orientation)).chain(["\n"]).collect::<String>()
    };
    Ok(remarks.chain(old.lines().map(spelled)).chain([line, "\n".into()]).collect())
}

/// The text that `pattern` was read from, with some cells made occupied or empty. It reads back
/// under the same options, of which `symbols` are those named as occupied.
///
/// A grid keeps its form, its symbols and all around it if it spells out the cells that change.
/// Anything else is written anew, with the text around it as comments.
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
    let mut edited = pattern.try_clone(runtime)?;
    changed.iter().try_for_each(|&cell| edited.grid.try_set(cell, occupied))?;
    rewrite(text, &edited, symbols, runtime)
}

/// An edited pattern as a text that reads back under the options that read `text`.
///
/// A grid stays a grid while its rows hold the cells. All else becomes RLE.
fn rewrite(
    text: &str,
    pattern: &Pattern,
    symbols: Option<&str>,
    runtime: &Runtime,
) -> Result<String> {
    let source = format::read(text.into(), hints(pattern, symbols), runtime).ok();
    let is_grid = source.as_ref().is_none_or(ParsedPattern::is_grid);
    let preamble = preamble(&pattern.annotations, source.map_or(0, |source| source.generation))?;
    let mut out = Buffer::new("the text", runtime);
    match pattern.own_layout() {
        Some(layout) if is_grid => {
            saved_rows::write_preamble(&preamble, layout, &mut out)?;
            characters::write(&pattern.grid, layout, spellings(symbols), &mut out, runtime)?;
        }
        _ if symbols.is_some() => {
            return Err(Error::input("a grid with named symbols cannot grow beyond its rows"));
        }
        Some(layout) => write_rows(&pattern.grid, layout, &preamble, &mut out)?,
        None => rle::write(&pattern.grid, &preamble, &mut out)?,
    }
    Ok(out.into_text())
}

/// The present generation as a file to go on from. If options gave it its edges, it names them.
pub(crate) fn pattern_file(universe: &Universe, has_edges: bool) -> Result<String> {
    let (header, runtime) = (universe.header(), universe.runtime());
    let mut preamble = preamble(&header.annotations, header.generation)?;
    if has_edges && !preamble.rule.as_ref().is_some_and(|rule| rule.contains(':')) {
        let own = preamble.rule.and_then(|rule| rule.parse().ok()).unwrap_or(Rule::LIFE);
        preamble.rule = Some(Rule { topology: header.rule.topology, ..own }.to_string());
    }
    let mut out = Buffer::new("the text", runtime);
    match universe.tree() {
        Some(tree) if is_huge(universe) => macrocell::write(tree, &preamble, &mut out, runtime)?,
        None if is_huge(universe) => {
            let tree = Tree::from_grid(&universe.to_pattern()?.grid, u64::MAX, runtime)?;
            macrocell::write(&tree, &preamble, &mut out, runtime)?;
        }
        _ => rle::write(&universe.to_pattern()?.grid, &preamble, &mut out)?,
    }
    Ok(out.into_text())
}

/// Whether a pattern is edited as a macrocell, which stays short where RLE would not.
pub(crate) fn is_huge(universe: &Universe) -> bool {
    universe.tree().is_some_and(|tree| tree.chunk_count() > MOST_RLE_CHUNKS)
        || rle::check_fit(universe.bounds()).is_err()
}

/// All that the old text said beside its cells. Its rule stays, whichever rule an option runs.
fn preamble(annotations: &Annotations, generation: u64) -> Result<Preamble<'_>> {
    if annotations.is_cut() {
        return Err(Error::limit(format!("writing the text anew would lose {}", Annotations::CUT)));
    }
    let (rule, comments) = (annotations.rule.clone(), annotations.comments.iter().collect());
    Ok(Preamble { rule, generation, comments })
}

fn hints<'a>(pattern: &Pattern, occupied: Option<&'a str>) -> Hints<'a> {
    Hints { occupied, lattice: Some(pattern.rule.lattice), ignore_rule: true, ..Hints::default() }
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
fn write_rows(
    grid: &Grid,
    layout: TextLayout,
    preamble: &Preamble,
    out: &mut Buffer,
) -> Result<()> {
    // A position would overrule the layout that an option gives the rows.
    if matches!(layout.stagger, Stagger::None | Stagger::Hex(Layout::Skewed)) {
        rle::write_position(layout.corner, preamble.generation, out)?;
    }
    let rows = grid.cells().map(|cell| layout.place(cell)).collect();
    rle::write_box(&rows, layout.places(), preamble, out)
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
