//! Which glyphs and fields of a grid stand for occupied cells, and which for empty ones.

use tilewalk_base::error::{Error, Result, quote};

use crate::input::glyphs::{glyphs, is_one_glyph, plain_glyph, starts_with_space};
use crate::input::{encoding_help, first_character};

const OCCUPIED: &str = "@#Oo*Xx1█▓■◼⬛●⚫⬢🟥🟧🟨🟩🟦🟪🟫";
const EMPTY: &str = ".0_-·░□◻⬜○⚪⬡";

pub(super) fn show(symbol: &[u8]) -> String {
    match plain_glyph(symbol) {
        [] => "a blank".into(),
        symbol => format!("`{}`", quote(symbol)),
    }
}

/// What a field says as a number, in any spelling. True is 1 and false is 0.
pub(super) fn number(field: &[u8]) -> Option<f64> {
    match *field {
        [digit @ b'0'..=b'9'] => return Some(f64::from(digit - b'0')),
        // Such digits are adjacent cells.
        [b'0', b'0'..=b'9', ..] => return None,
        [mark] if !mark.is_ascii_alphabetic() => return None,
        _ => {}
    }
    let text = str::from_utf8(field).ok()?;
    let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match text.split_once(',') {
        _ if is_any(&["true", "t", "yes", "np.True_"]) => Some(1.0),
        _ if is_any(&["false", "f", "no", "np.False_"]) => Some(0.0),
        Some((whole, decimals)) if !whole.is_empty() && !decimals.is_empty() => {
            format!("{whole}.{decimals}").parse().ok()
        }
        _ => text.parse().ok(),
    }
}

/// Whether a field is one symbol or one number.
pub(in crate::format) fn is_value(field: &[u8]) -> bool {
    is_one_glyph(field) || number(field).is_some()
}

/// Whether a field stands for those that a program left out of a long print.
pub(super) fn is_ellipsis(field: &[u8]) -> bool {
    ["..", "...", "…", "⋯", "⋮", "⋱"].iter().any(|dots| field == dots.as_bytes())
}

/// The one spelling that stands for all that mean the same.
pub(super) fn canonical(field: &[u8]) -> &[u8] {
    match number(field) {
        Some(1.0) => b"1",
        Some(0.0) => b"0",
        _ => plain_glyph(field),
    }
}

/// Whether a symbol is occupied, if it is one of those that need no naming.
pub(in crate::format) fn usual_meaning(symbol: &[u8]) -> Option<bool> {
    let symbol = plain_glyph(symbol);
    let (character, _) = first_character(symbol).filter(|&(_, length)| length == symbol.len())?;
    let is_occupied = OCCUPIED.contains(character);
    (is_occupied || EMPTY.contains(character)).then_some(is_occupied)
}

/// Characters that take no room would shift the cells unseen.
pub(super) fn is_visible(glyph: &[u8]) -> bool {
    first_character(glyph).is_some_and(|(character, _)| {
        let is_printed = character.is_ascii_graphic() || character.escape_debug().len() == 1;
        is_printed && !character.is_whitespace() && character != char::REPLACEMENT_CHARACTER
    })
}

/// What the user has named as occupied: some glyphs, or some values parted by commas.
#[derive(Clone, Copy)]
pub(in crate::format) struct Named<'a>(&'a [u8]);

impl<'a> Named<'a> {
    pub(in crate::format) fn new(named: &'a str) -> Result<Self> {
        if named.is_empty() || !glyphs(named.as_bytes()).all(is_visible) {
            let error = Error::bad_option("the occupied symbols must be visible characters");
            return Err(error.with_option("name one or more", "occupied"));
        }
        Ok(Self(named.as_bytes()))
    }

    /// The same where a space may be among them.
    pub(in crate::format) fn with_blank(named: &'a str) -> Option<Self> {
        let is_allowed = |glyph: &[u8]| glyph == b" " || is_visible(glyph);
        (!named.is_empty() && glyphs(named.as_bytes()).all(is_allowed))
            .then_some(Self(named.as_bytes()))
    }

    pub(in crate::format) fn has_glyph(self, glyph: &[u8]) -> bool {
        glyphs(self.0).any(|named| plain_glyph(named) == plain_glyph(glyph))
            && !(glyph == b"," && self.is_list())
    }

    /// Whether commas part several values.
    fn is_list(self) -> bool {
        self.0.contains(&b',') && self.0.split(|&byte| byte == b',').all(|value| !value.is_empty())
    }

    fn values(self) -> impl Iterator<Item = &'a [u8]> {
        self.0.split(|&byte| byte == b',').filter(|value| !value.is_empty())
    }

    pub(in crate::format) fn numbers(self) -> impl Iterator<Item = f64> {
        self.values().filter_map(number)
    }

    pub(in crate::format) fn has_value(self, field: &[u8]) -> bool {
        // Among digits, a lone `t` is more likely a symbol of its own than a truth value.
        let value = |text: &[u8]| number(text).filter(|_| !matches!(text, b"t" | b"f"));
        self.values().any(|named| {
            named == field || value(field).is_some_and(|own| Some(own) == value(named))
        })
    }

    /// Whether this reads as a word, such as `wall`.
    pub(super) fn is_word(self) -> bool {
        self.0.len() > 2 && self.0.iter().all(u8::is_ascii_alphabetic)
    }

    /// Whether this names whole fields, rather than a glyph with each of its own.
    fn is_whole(self, has_long_fields: bool) -> bool {
        let is_digits = self.0.iter().all(u8::is_ascii_digit);
        self.is_list()
            || self.0.len() > 2 && !is_digits && number(self.0).is_some()
            || has_long_fields && (number(self.0).is_some() || self.is_word())
    }
}

/// A glyph that is occupied in a row of adjacent cells when `named` are.
pub fn first_named(named: &str) -> &str {
    &named[..glyphs(named.as_bytes()).next().map_or(0, <[u8]>::len)]
}

/// The symbols in use, learned from the first of each kind.
pub(in crate::format) struct Alphabet<'a> {
    named: Option<Named<'a>>,
    /// Whether the cells are fields, which may be numbers and blanks, rather than glyphs.
    has_fields: bool,
    /// Whether some fields are longer than a glyph, so that `10` names ten and not 1 and 0.
    has_long_fields: bool,
    /// The last spelling of an empty and of an occupied cell.
    spellings: [Option<Vec<u8>>; 2],
    /// The meaning of each byte that has been a cell by itself.
    bytes: [Option<bool>; 256],
}

impl<'a> Alphabet<'a> {
    pub(crate) fn new(named: Option<Named<'a>>, has_fields: bool, has_long_fields: bool) -> Self {
        Self { named, has_fields, has_long_fields, spellings: [None, None], bytes: [None; 256] }
    }

    pub(in crate::format) fn named(&self) -> Option<Named<'a>> {
        self.named
    }

    /// The spelling of an empty or an occupied cell, if there has been one.
    pub(super) fn spelling(&self, is_occupied: bool) -> Option<&[u8]> {
        self.spellings[usize::from(is_occupied)].as_deref()
    }

    /// Whether the first byte of a line has been a cell.
    pub(super) fn starts(&self, line: &[u8]) -> bool {
        line.first().is_some_and(|&byte| self.bytes[usize::from(byte)].is_some())
    }

    /// Whether a symbol stands for an occupied cell.
    #[inline]
    pub(crate) fn read(&mut self, symbol: &[u8]) -> Result<bool> {
        let known = match *symbol {
            [byte] => self.bytes[usize::from(byte)],
            _ => [false, true].into_iter().find(|&kind| self.spelling(kind) == Some(symbol)),
        };
        known.map_or_else(|| self.learn(symbol), Ok)
    }

    fn learn(&mut self, symbol: &[u8]) -> Result<bool> {
        let meaning = match self.named {
            _ if symbol.is_empty() => Some(false),
            Some(_)
                if !glyphs(symbol).all(|it| is_visible(it) || self.has_fields && it == b" ") =>
            {
                None
            }
            Some(named) if self.has_fields && is_ellipsis(symbol) && !named.has_value(symbol) => {
                None
            }
            Some(named) if !self.has_fields => Some(named.has_glyph(symbol)),
            Some(named) => {
                let is_glyph = is_one_glyph(symbol) && !named.is_whole(self.has_long_fields);
                Some(named.has_value(symbol) || is_glyph && named.has_glyph(symbol))
            }
            None => usual_meaning(if self.has_fields { canonical(symbol) } else { symbol }),
        };
        let is_occupied = meaning.ok_or_else(|| self.unknown(symbol))?;
        if let Some(known) = self.spelling(is_occupied)
            && self.named.is_none()
            && canonical(known) != canonical(symbol)
        {
            let kind = if is_occupied { "occupied" } else { "empty" };
            let [known, symbol] = [known, symbol].map(show);
            let message = format!("{symbol} is a second symbol for {kind} cells: expected {known}");
            return Err(Error::input(message).with_option("name the occupied symbols", "occupied"));
        }
        symbol.clone_into(self.spellings[usize::from(is_occupied)].get_or_insert_default());
        if let [byte] = *symbol {
            self.bytes[usize::from(byte)] = Some(is_occupied);
        }
        Ok(is_occupied)
    }

    #[cold]
    fn unknown(&self, symbol: &[u8]) -> Error {
        let seen = [true, false].map(|kind| self.spelling(kind).map(canonical));
        let is_numeric = self.has_fields && number(symbol).is_some();
        let usual: [&[u8]; 2] = match seen {
            [Some(b"1"), _] | [_, Some(b"0")] => [b"1", b"0"],
            _ if is_numeric => [b"1", b"0"],
            _ => [b"@", b"."],
        };
        let [occupied, empty] = [0, 1].map(|kind| show(seen[kind].unwrap_or(usual[kind])));
        let expected = if self.named.is_some() {
            String::new()
        } else {
            format!(": expected {occupied} or {empty}")
        };
        let error = Error::input(format!("{} is not a cell{expected}", show(symbol)));
        let character = first_character(symbol).map_or(' ', |(character, _)| character);
        match encoding_help(character) {
            Some(help) => error.with_help(help),
            None if is_ellipsis(symbol) => error
                .with_help("the grid was printed with a part left out; save it to a file instead"),
            None if starts_with_space(symbol) || ",;".contains(character) => {
                error.with_help("cells must be adjacent in every row, or parted alike in every row")
            }
            None if glyphs(symbol).all(is_visible) => {
                error.with_option("correct it, or name the occupied symbols", "occupied")
            }
            None => error,
        }
    }
}
