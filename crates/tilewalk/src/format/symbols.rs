//! Which characters of a grid stand for occupied cells, and which for empty ones.

use crate::error::{Error, Result, quote};
use crate::input::encoding_help;

pub(super) const OCCUPIED: &str = "@#Oo*Xx1";
pub(super) const EMPTY: &str = ".0_-";
pub(super) const SEPARATORS: &str = " \t,;";

pub(super) fn show(character: char) -> String {
    format!("`{}`", quote(character.to_string()))
}

/// The symbols in use, learned from the first of each kind.
pub(super) struct Alphabet<'a> {
    named: Option<&'a str>,
    occupied: Option<char>,
    empty: Option<char>,
}

impl<'a> Alphabet<'a> {
    pub(super) fn new(named: Option<&'a str>) -> Result<Self> {
        if named.is_some_and(|named| named.is_empty() || !named.chars().all(is_visible)) {
            let error = Error::bad_option("the occupied symbols must be visible characters");
            return Err(error.with_option("name one or more", "occupied"));
        }
        Ok(Self { named, occupied: None, empty: None })
    }

    pub(super) fn names(&self, symbol: char) -> bool {
        self.named.is_some_and(|named| named.contains(symbol))
    }

    /// The occupied and the empty symbol as bytes. No row holds a line end, so those stand
    /// for a symbol yet to be seen.
    pub(super) fn bytes(&self) -> Option<[u8; 2]> {
        let byte = |symbol: Option<char>, unseen: u8| match symbol {
            Some(symbol) => symbol.is_ascii().then_some(symbol as u8),
            None => Some(unseen),
        };
        Some([byte(self.occupied, b'\n')?, byte(self.empty, b'\r')?])
    }

    /// Whether a symbol stands for an occupied cell.
    #[inline]
    pub(super) fn read(&mut self, symbol: char) -> Result<bool> {
        let is_occupied = self.occupied == Some(symbol);
        if is_occupied || self.empty == Some(symbol) { Ok(is_occupied) } else { self.learn(symbol) }
    }

    fn learn(&mut self, symbol: char) -> Result<bool> {
        let is_occupied = self.named.unwrap_or(OCCUPIED).contains(symbol);
        let is_empty = self.named.map_or(EMPTY.contains(symbol), |_| is_visible(symbol));
        let (kind, known) = match (is_occupied, is_empty) {
            (true, _) => ("occupied", &mut self.occupied),
            (_, true) => ("empty", &mut self.empty),
            _ => return Err(self.unknown(symbol)),
        };
        let known = *known.get_or_insert(symbol);
        if known != symbol && self.named.is_none() {
            let [known, symbol] = [known, symbol].map(show);
            let message = format!("{symbol} is a second symbol for {kind} cells: expected {known}");
            return Err(Error::input(message).with_option("name the occupied symbols", "occupied"));
        }
        Ok(is_occupied)
    }

    fn unknown(&self, symbol: char) -> Error {
        let [occupied, empty] = [self.occupied.unwrap_or('@'), self.empty.unwrap_or('.')].map(show);
        let error =
            Error::input(format!("{} is not a cell: expected {occupied} or {empty}", show(symbol)));
        match encoding_help(symbol) {
            Some(help) => error.with_help(help),
            None if SEPARATORS.contains(symbol) => {
                error.with_help("cells must be adjacent in every row, or parted by one character")
            }
            None if is_visible(symbol) => {
                error.with_option("remove it, or name the occupied symbols", "occupied")
            }
            None => error,
        }
    }
}

/// Characters that take no room, such as the joiners in an emoji, would shift the cells unseen.
fn is_visible(symbol: char) -> bool {
    let is_printed = symbol.is_ascii_graphic() || symbol.escape_debug().len() == 1;
    is_printed && !symbol.is_whitespace() && symbol != char::REPLACEMENT_CHARACTER
}
