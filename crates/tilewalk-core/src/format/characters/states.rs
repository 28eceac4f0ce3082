//! The symbols of a grid with many states, and the cells that have them.

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::StateWriter;
use tilewalk_base::runtime::Runtime;

use super::symbols::{Named, canonical, is_visible, number, show, usual_meaning};
use crate::format::{HighestState, Hints};
use crate::input::Line;
use crate::input::glyphs::{glyphs, plain_glyph};

/// What the reader of two states is told to take for occupied, where states are numbers.
const DIGITS: &str = "1,2,3,4,5,6,7,8,9";

/// The symbol of each state, from 0. If there are none, a state is its number.
pub struct StateSymbols<'a>(Vec<&'a str>);

impl<'a> StateSymbols<'a> {
    /// `None` if the options leave a grid of text with two states.
    pub(super) fn of_text(hints: Hints<'a>) -> Result<Option<Self>> {
        Self::of_array(Hints { has_states: hints.has_states && !hints.is_history, ..hints })
    }

    /// The same for an array.
    pub(in crate::format) fn of_array(hints: Hints<'a>) -> Result<Option<Self>> {
        let Some(symbols) = hints.symbols.map(Self::list) else {
            return Ok((hints.has_states && hints.occupied.is_none()).then_some(Self(Vec::new())));
        };
        let is_sound = |(state, symbol): (usize, &&str)| {
            (glyphs(symbol.as_bytes()).all(is_visible) || (state, *symbol) == (0, " "))
                && !symbols[..state].contains(symbol)
        };
        if !(2..=256).contains(&symbols.len()) || !symbols.iter().enumerate().all(is_sound) {
            let error = Error::bad_option(
                "the symbols must be from 2 to 256 different, visible characters",
            );
            return Err(error.with_option("give one for each state, from 0,", "symbols"));
        }
        Ok(Some(Self(symbols)))
    }

    /// The glyphs of a text, or the values that its commas part.
    pub fn list(symbols: &str) -> Vec<&str> {
        let values = Vec::from_iter(symbols.split(','));
        match values.len() > 1 && !values.contains(&"") {
            true => values,
            false => glyphs(symbols.as_bytes()).filter_map(|it| str::from_utf8(it).ok()).collect(),
        }
    }

    /// The symbols of all states but 0.
    pub(in crate::format) fn without_first(symbols: &str) -> &str {
        Self::list(symbols)
            .get(1)
            .map_or(symbols, |it| &symbols[it.as_ptr().addr() - symbols.as_ptr().addr()..])
    }

    /// Symbols for so many states: a dot, digits, letters, and then letters with accents.
    pub fn usual(states: u16) -> String {
        let all = ['.'..='.', '1'..='9', 'A'..='Z', 'a'..='z', '\u{100}'..='\u{1FF}'];
        all.into_iter().flatten().take(states.into()).collect()
    }

    /// The symbols that are not empty, as the form of a grid is told by.
    pub(super) fn named(hints: Hints<'a>) -> Result<Option<Named<'a>>> {
        let digits = Self::of_text(hints)?.map(|_| DIGITS);
        hints.named().or(digits).map(Named::new).transpose()
    }

    /// The state that a cell stands for. A blank is 0.
    pub(in crate::format) fn state(&self, cell: &[u8]) -> Result<u8> {
        let state = match &self.0[..] {
            _ if cell.is_empty() => Some(0),
            [] => number(cell).map_or_else(|| usual_meaning(cell).map(u8::from), state_of_number),
            symbols => {
                let find = |plain: fn(&[u8]) -> &[u8]| {
                    symbols.iter().position(|it| plain(it.as_bytes()) == plain(cell))
                };
                find(plain_glyph)
                    .or_else(|| find(canonical).filter(|_| cell.len() > 1))
                    .map(|it| it as u8)
            }
        };
        state.ok_or_else(|| {
            let expected = match &self.0[..] {
                [] => "a number from 0 to 255".into(),
                symbols => format!("one of `{}`", quote(symbols.join(" "))),
            };
            let error = Error::input(format!("{} is not a state: expected {expected}", show(cell)));
            error.with_option("correct it, or name the symbols of the states", "symbols")
        })
    }
}

/// The state that a number is, if any.
pub(in crate::format) fn state_of_number(number: f64) -> Option<u8> {
    Some(number as u8).filter(|&state| f64::from(state) == number)
}

/// The states of a grid that is being read.
pub(super) struct StateRows<'a> {
    symbols: StateSymbols<'a>,
    /// The columns and states of the present line, which may yet turn out to be no row.
    row: Vec<(usize, u8)>,
    in_row: HighestState,
    pub(super) highest: HighestState,
    pub(super) writer: StateWriter<'a>,
}

impl<'a> StateRows<'a> {
    pub(super) fn new(symbols: StateSymbols<'a>, runtime: &'a Runtime) -> Self {
        let (row, in_row, highest) = Default::default();
        Self { symbols, row, in_row, highest, writer: StateWriter::new(runtime) }
    }

    /// Reads a cell, a part of `line`.
    pub(super) fn push(&mut self, line: Line, cell: &[u8], column: usize) -> Result<()> {
        let state = self.symbols.state(cell).map_err(|error| line.blame(cell, error))?;
        if state > self.highest.state() {
            self.in_row.note(state, || line.location(cell));
        }
        self.row.extend((state != 0).then_some((column, state)));
        Ok(())
    }

    pub(super) fn end_row(&mut self, y: i64) -> Result<()> {
        if self.in_row.state() > self.highest.state() {
            self.highest = std::mem::take(&mut self.in_row);
        }
        self.row
            .drain(..)
            .try_for_each(|(x, state)| self.writer.run(Cell::new(x as i64, y), 1, state))
    }

    pub(super) fn discard(&mut self) {
        self.row.clear();
        self.in_row = HighestState::default();
    }
}
