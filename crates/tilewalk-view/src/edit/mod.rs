//! What an editor needs: the text of an input after a click on the picture.

mod paths;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Grid, Layout, Stagger, TextLayout};
use tilewalk_base::rule::{Rule, grid_suffix};
use tilewalk_base::runtime::{Buffer, Runtime};
use tilewalk_core::format::characters::StateSymbols;
use tilewalk_core::format::{
    self, GridOptions, Hints, ParsedPattern, Preamble, characters, macrocell, rle, saved_rows,
};
use tilewalk_core::input::Annotations;
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

pub use paths::flip_tile;

/// A folded pattern that fills more chunks than this is edited as a macrocell.
const MOST_RLE_CHUNKS: u64 = 4096;

/// The text that `pattern` was read from, with some cells in a state. It reads back
/// under the same `options`.
///
/// A grid keeps its form, its symbols and all around it if it spells out the cells that change.
/// Anything else is written anew, with the text around it as comments.
pub fn set_cells(
    text: &str,
    pattern: &Pattern,
    cells: &[Cell],
    state: u8,
    options: &GridOptions,
    runtime: &Runtime,
) -> Result<String> {
    pattern.rule.check_state(state)?;
    let changes = |cell: &Cell| is_on_grid(&pattern.rule, *cell) && pattern.state(*cell) != state;
    let changed: Vec<_> = cells.iter().copied().filter(changes).collect();
    if changed.is_empty() {
        return Ok(text.to_owned());
    }
    let places: Option<Grid> = changed.iter().map(|&cell| place(pattern, cell)).collect();
    if let Some(places) = places.filter(|_| pattern.layout.is_some())
        && let Some(edited) = respelled(text, &places, state, hints(pattern, options), runtime)
    {
        return Ok(edited);
    }
    let mut edited = pattern.try_clone(runtime)?;
    let mut states = edited.take_states(runtime)?;
    changed.iter().try_for_each(|&cell| states.set(cell, state))?;
    rewrite(text, &edited.holding(states, runtime)?, options, runtime)
}

/// An edited pattern as a text that reads back under the options that read `text`.
///
/// A grid stays a grid while its rows hold the cells. All else becomes RLE.
fn rewrite(
    text: &str,
    pattern: &Pattern,
    options: &GridOptions,
    runtime: &Runtime,
) -> Result<String> {
    if cfg!(tilewalk_puzzles)
        || (options.format, options.header, options.index) != (None, None, None)
    {
        let error = Error::input(
            "this change would write the text anew, in another form than the options name",
        );
        return Err(error.with_help("make it in the text"));
    }
    let symbols = options.occupied.as_deref();
    let source = format::read(text.into(), hints(pattern, options), runtime).ok();
    let is_grid = source.as_ref().is_none_or(ParsedPattern::is_grid);
    let preamble = preamble(pattern, source.map_or(0, |source| source.generation))?;
    let mut out = Buffer::new("the text", runtime);
    let (planes, of_states) = (pattern.planes(runtime)?, pattern.annotations.symbols.as_deref());
    match pattern.own_layout() {
        Some(layout) if is_grid && (of_states.is_some() || planes.len() == 1) => {
            let spellings = of_states.map_or_else(|| spellings(symbols).into(), StateSymbols::list);
            if spellings.len() < pattern.rule.states().into() && planes.len() > 1 {
                return Err(Error::input("the grid has fewer symbols than the rule has states"));
            }
            saved_rows::write_preamble(&preamble, layout, of_states, &mut out)?;
            characters::write(&planes, layout, &spellings, &mut out, runtime)?;
            preamble.write_tables("", &mut out)?;
        }
        _ if symbols.is_some() || options.symbols.is_some() => {
            return Err(Error::input("a grid with named symbols cannot grow beyond its rows"));
        }
        Some(layout) => write_rows(&planes, layout, &preamble, &mut out, runtime)?,
        None => rle::write(&planes, &preamble, &mut out, runtime)?,
    }
    Ok(out.into_text())
}

/// The present generation as a file to go on from. If options gave it its edges, it names them.
pub(crate) fn pattern_file(universe: &Universe, has_edges: bool) -> Result<String> {
    let (header, runtime) = (universe.header(), universe.runtime());
    let mut preamble = preamble(&header, header.generation)?;
    if has_edges && !preamble.rule.as_ref().is_some_and(|rule| rule.contains(':')) {
        let own = preamble.rule.unwrap_or_else(|| Rule::LIFE.to_string());
        preamble.rule = Some(own + &grid_suffix(header.rule.topology));
    }
    let mut out = Buffer::new("the text", runtime);
    let stepper = universe.stepper();
    match is_huge(universe) {
        true => {
            macrocell::write(stepper.to_tree(u64::MAX)?.as_ref(), &preamble, &mut out, runtime)?;
        }
        false => rle::write(stepper.to_states(None)?.planes(), &preamble, &mut out, runtime)?,
    }
    Ok(out.into_text())
}

/// Whether a pattern is edited as a macrocell, which stays short where RLE would not.
pub(crate) fn is_huge(universe: &Universe) -> bool {
    let stepper = universe.stepper();
    stepper.tree().is_some() && stepper.chunk_count() > MOST_RLE_CHUNKS
        || rle::check_fit(universe.bounds()).is_err()
}

/// All that the old text said beside its cells. Its rule stays, whichever rule an option runs.
fn preamble(pattern: &Pattern, generation: u64) -> Result<Preamble<'_>> {
    if pattern.annotations.is_cut() {
        return Err(Error::limit(format!("writing the text anew would lose {}", Annotations::CUT)));
    }
    Ok(Preamble {
        has_states: pattern.rule.states() > 2,
        ..Preamble::of_text(&pattern.annotations, generation)
    })
}

fn hints<'a>(pattern: &Pattern, options: &'a GridOptions) -> Hints<'a> {
    Hints { ignore_rule: true, edges: None, ..options.hints().under(Some(&pattern.rule)) }
}

/// The symbols of an empty and of an occupied cell, where the text has none to go by.
fn spellings(named: Option<&str>) -> [&str; 2] {
    let Some(named) = named else { return [".", "@"] };
    let empty = [".", "_", "-", "0"].into_iter().find(|&symbol| !named.contains(symbol));
    [empty.unwrap_or("~"), characters::first_named(named)]
}

/// The other of two values that are spelled alike, such as `1.0` for `0.0`.
fn opposite(value: &str) -> Option<String> {
    const PAIRS: &str = "0 1 false true False True FALSE TRUE np.False_ np.True_ no yes No Yes \
        NO YES F T f t ⬜ ⬛ □ ■ ○ ● ⚪ ⚫ ⬡ ⬢ ░ █";
    let (whole, decimals) =
        value.split_at(value.find(['.', ',']).filter(|&at| at == 1).unwrap_or(value.len()));
    let index = PAIRS.split(' ').position(|word| word == whole)?;
    Some([PAIRS.split(' ').nth(index ^ 1)?, decimals].concat())
}

/// The text with the cells at these columns and rows spelled anew, if it then reads as it should.
fn respelled(
    text: &str,
    places: &Grid,
    state: u8,
    hints: Hints,
    runtime: &Runtime,
) -> Option<String> {
    let read = |text: &str, keeps_spellings| {
        format::read(text.into(), Hints { keeps_spellings, ..hints }, runtime).ok()
    };
    let mut before = read(text, true).filter(ParsedPattern::is_grid)?;
    let offset = |address: usize| address.checked_sub(text.as_ptr().addr());
    let example = |state: u8| {
        let (_, bytes) = before.spellings.iter().find(|(at, _)| before.cells.get(*at) == state)?;
        text.get(offset(bytes.start)?..offset(bytes.end)?)
    };
    let (symbols, number) = (before.notes.annotations.symbols.clone(), state.to_string());
    let opposite = example(state ^ 1).filter(|_| hints.occupied.is_none()).and_then(opposite);
    let symbol = match (example(state), &symbols, &opposite) {
        (Some(example), ..) => example,
        (_, Some(symbols), _) => *StateSymbols::list(symbols).get(usize::from(state))?,
        (.., Some(opposite)) if state <= 1 => opposite,
        _ if hints.has_states && state > 0 => &number,
        _ => spellings(hints.occupied).get(usize::from(state))?,
    };
    let (mut edited, mut copied) = (String::new(), 0);
    for (_, bytes) in before.spellings.iter().filter(|(place, _)| places.contains(*place)) {
        edited.extend([text.get(copied..offset(bytes.start)?)?, symbol]);
        copied = offset(bytes.end)?;
    }
    edited += text.get(copied..)?;
    places.cells().try_for_each(|place| before.cells.set(place, state)).ok()?;
    // In a drawing or a table with blanks, one cell can change how all are read.
    read(&edited, false).is_some_and(|after| after.has_cells_of(&before)).then_some(edited)
}

/// Writes the whole rectangle of `layout` as RLE, with a row for each of its rows.
fn write_rows(
    planes: &[Grid],
    layout: TextLayout,
    preamble: &Preamble,
    out: &mut Buffer,
    runtime: &Runtime,
) -> Result<()> {
    // A position would overrule the layout that an option gives the rows.
    if matches!(layout.stagger, Stagger::None | Stagger::Hex(Layout::Skewed)) {
        rle::write_position(layout.corner, preamble.generation, out)?;
    }
    let rows = Vec::from_iter(
        planes.iter().map(|plane| plane.cells().map(|cell| layout.place(cell)).collect()),
    );
    rle::write_box(&rows, layout.places(), preamble, out, runtime)
}

/// Where a cell is as the pattern's text has it: the column and row of a character grid, from 0,
/// or else the cell itself. `None` if it lies beyond the rows or beyond the rule's bounded grid.
pub fn place(pattern: &Pattern, cell: Cell) -> Option<Cell> {
    let Some(layout) = pattern.layout else {
        return is_on_grid(&pattern.rule, cell).then_some(cell);
    };
    Some(layout.place(cell)).filter(|&place| layout.places().contains(place))
}

/// The cells that `rule` counts around `cell`. On a torus, some may lie at the far edge.
pub fn neighbors(rule: &Rule, cell: Cell) -> impl Iterator<Item = Cell> {
    let around = rule.neighbors().into_iter().map(move |offset| cell + offset);
    let placed = around.filter_map(move |neighbor| rule.topology.place(neighbor));
    placed.filter(move |&neighbor| is_on_grid(rule, neighbor))
}

/// Whether a cell lies within the rule's bounded grid, and within what a file can name.
pub fn is_on_grid(rule: &Rule, cell: Cell) -> bool {
    let is_near = cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= Cell::LIMIT as u64;
    is_near && rule.topology.region().is_none_or(|region| region.contains(cell))
}

#[cfg(test)]
mod tests;
