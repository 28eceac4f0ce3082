//! One line of an input, and the places in it.

use tilewalk_base::error::{Error, Location};

use super::glyphs::count_characters;

/// One line, without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub(crate) number: u64,
    pub text: &'a [u8],
    /// The line with its margins, of which `text` is a part.
    pub(crate) whole: &'a [u8],
}

impl<'a> Line<'a> {
    pub(crate) fn new(number: u64, text: &'a [u8]) -> Self {
        Self { number, text, whole: text }
    }

    pub(crate) fn whole(self) -> &'a [u8] {
        self.whole
    }

    /// The same line with only `text`, a part of it, in view.
    pub(crate) fn part(self, text: &'a [u8]) -> Self {
        Self { text, ..self }
    }

    /// The place of `part`, a slice of this line.
    pub(crate) fn location(&self, part: &[u8]) -> Location {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        let column = count_characters(&self.whole[..start]) + 1;
        Location::new(self.number, column, self.whole, start..start + part.len())
    }

    /// Where `part`, which must be a slice of this line's text, starts in it.
    pub(crate) fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Puts `error` at `part`, a slice of this line's text.
    pub(crate) fn blame(&self, part: &[u8], error: Error) -> Error {
        error.at(self.location(part))
    }
}
