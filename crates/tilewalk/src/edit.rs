//! What an editor needs: a file as text, and that text after a click on the picture.
//!
//! This serves tilewalk's own widgets. It is not part of the stable interface.

use std::fmt::Write as _;
use std::io::Read;

use crate::error::{Error, Result};
use crate::format::{self, Hints, PatternFormat};
use crate::geometry::{Bounds, Cell, Direction, Hex, Orientation};
use crate::grid::{Pattern, TextLayout};
use crate::input::{Input, Source};
use crate::rule::Rule;
use crate::runtime::Runtime;

/// The text of a file, unpacked and decoded. It may be as long as the memory limit.
pub fn text<'a>(input: impl Into<Input<'a>>, runtime: &Runtime) -> Result<String> {
    let mut bytes = Vec::new();
    let most = runtime.max_memory.saturating_add(1);
    match input.into().decode(runtime)? {
        Source::Memory(text) => text.take(most).read_to_end(&mut bytes)?,
        Source::Stream(stream) => stream.take(most).read_to_end(&mut bytes)?,
    };
    runtime.check_memory(bytes.len() as u64, "the text")?;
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
    Ok(format!("{}\n{line}\n", paths.trim_end()).trim_start_matches('\n').to_owned())
}

/// The text that `pattern` was read from, with some cells made occupied or empty.
///
/// A character grid that holds all the cells keeps its form and its symbols; `symbols` are those
/// that were named as occupied. Anything else becomes RLE, with its comments.
pub fn set_cells(
    text: &str,
    pattern: &Pattern,
    cells: &[Cell],
    occupied: bool,
    symbols: Option<&str>,
    runtime: &Runtime,
) -> Result<String> {
    let cells: Vec<_> =
        cells.iter().copied().filter(|&cell| is_on_grid(pattern.rule, cell)).collect();
    let changed = || cells.iter().copied().filter(|&cell| pattern.grid.contains(cell) != occupied);
    if changed().next().is_none() {
        return Ok(text.to_owned());
    }
    let places: Option<Vec<_>> = changed().map(|cell| place(pattern, cell)).collect();
    if let (Some(layout), Some(places)) = (pattern.layout, places) {
        let rows = Rows::new(text, layout);
        let example =
            rows.places().find(|at| pattern.grid.contains(layout.cell(at.x, at.y)) == occupied);
        let fallback = match symbols {
            _ if occupied => symbols.unwrap_or("@").chars().next(),
            Some(named) => "._-0".chars().find(|&symbol| !named.contains(symbol)),
            None => Some('.'),
        };
        if let Some(symbol) = example.map(|at| rows.characters[rows.index(at)]).or(fallback) {
            return Ok(rows.replaced(&places, symbol));
        }
    }
    if symbols.is_some() {
        return Err(Error::input("a grid with named symbols cannot grow beyond its rows"));
    }
    let mut edited = pattern.clone();
    changed().for_each(|cell| edited.grid.set(cell, occupied));
    let mut rle = Vec::new();
    edited.write(PatternFormat::Rle, &mut rle, runtime)?;
    let comments = if pattern.layout.is_none() { comments(text) } else { String::new() };
    // Golly looks for the position in the first line.
    Ok(String::from_utf8_lossy(&rle).replacen('\n', &format!("\n{comments}"), 1))
}

/// Where a cell is as the pattern's text has it: the column and row of a character grid, from 0,
/// or else the cell itself. `None` if it lies beyond the rows or beyond the rule's bounded grid.
pub fn place(pattern: &Pattern, cell: Cell) -> Option<Cell> {
    let Some(layout) = pattern.layout else {
        return is_on_grid(pattern.rule, cell).then_some(cell);
    };
    let whole = Bounds { x: 0, y: 0, width: layout.columns, height: layout.rows };
    Some(layout.place(cell)).filter(|&place| whole.contains(place))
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

/// The characters of a grid that has been read without error.
struct Rows {
    characters: Vec<char>,
    /// For each row, the index of its first cell and the distance from one cell to the next.
    strides: Vec<(usize, usize)>,
    columns: i64,
}

impl Rows {
    fn new(text: &str, layout: TextLayout) -> Self {
        let characters: Vec<_> = text.chars().collect();
        let is_symbol = |character: &char| !character.is_whitespace() && *character != '\u{FEFF}';
        let (mut strides, mut start) = (Vec::new(), 0);
        for line in characters.split_inclusive(|&character| matches!(character, '\n' | '\r')) {
            let ends = line.iter().position(is_symbol).zip(line.iter().rposition(is_symbol));
            if let Some((first, last)) = ends {
                let is_parted = (last - first) as u64 >= layout.columns;
                strides.push((start + first, 1 + usize::from(is_parted)));
            }
            start += line.len();
        }
        Self { characters, strides, columns: layout.columns as i64 }
    }

    fn places(&self) -> impl Iterator<Item = Cell> {
        (0..self.strides.len() as i64).flat_map(|y| (0..self.columns).map(move |x| Cell::new(x, y)))
    }

    fn index(&self, place: Cell) -> usize {
        let (first, stride) = self.strides[place.y as usize];
        first + place.x as usize * stride
    }

    fn replaced(mut self, places: &[Cell], symbol: char) -> String {
        for &place in places {
            let index = self.index(place);
            self.characters[index] = symbol;
        }
        self.characters.into_iter().collect()
    }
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
