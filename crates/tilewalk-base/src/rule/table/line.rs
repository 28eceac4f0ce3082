//! One line of a `.rule` file, and the places in it.

use std::ops::RangeInclusive;

use crate::error::{Error, Location, Result, quote};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: u64,
    whole: &'a str,
    /// Without its comment, and without the space around it.
    pub(super) text: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn all(text: &'a str, first: u64) -> impl Iterator<Item = Self> {
        (first..).zip(text.lines()).map(|(number, whole)| Self {
            number,
            whole,
            text: whole[..whole.find('#').unwrap_or(whole.len())].trim(),
        })
    }

    /// Whether it starts a section.
    pub(super) fn is_heading(&self) -> bool {
        matches!(self.text.as_bytes(), [b'@', b'A'..=b'Z', ..])
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_gap = |character: char| character.is_whitespace() || ",:=".contains(character);
        self.text.split(is_gap).filter(|word| !word.is_empty())
    }

    /// The value of a line such as `n_states:4`, if it has this key.
    pub(super) fn value_of(&self, key: &str) -> Option<&'a str> {
        let (own, value) = self.text.split_once([':', '='])?;
        own.trim().eq_ignore_ascii_case(key).then(|| value.trim())
    }

    /// Reads the number at `part`, a slice of this line.
    pub(super) fn number(
        &self,
        part: &str,
        allowed: RangeInclusive<u32>,
        what: &str,
    ) -> Result<u32> {
        let number = part.parse().ok().filter(|number| allowed.contains(number));
        let (least, most) = allowed.into_inner();
        number.ok_or_else(|| self.expected(part, &format!("{what} from {least} to {most}")))
    }

    pub(super) fn expected(&self, part: &str, what: &str) -> Error {
        let found = if part.is_empty() { "nothing".into() } else { format!("`{}`", quote(part)) };
        self.blame(part, Error::input(format!("expected {what}, but found {found}")))
    }

    /// Puts `error` at `part`, a slice of this line.
    pub(super) fn blame(&self, part: &str, error: Error) -> Error {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        let column = self.whole[..start].chars().count() as u64 + 1;
        error.at(Location::new(
            self.number,
            column,
            self.whole.as_bytes(),
            start..start + part.len(),
        ))
    }
}
