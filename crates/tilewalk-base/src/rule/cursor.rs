//! Reads a rule's text character by character, and points at what is wrong in it.

use std::ops::Range;

use crate::error::{Error, quote};

/// Why some text is not a rule.
pub(super) struct Fault {
    bytes: Range<usize>,
    /// Whether `bytes` is one character, which the message then points at.
    is_character: bool,
    why: String,
}

impl Fault {
    pub(crate) fn describe(self, rule: Cursor) -> (Error, Range<usize>) {
        let Self { bytes, is_character, why } = self;
        let mut message = format!("`{}` is not a rule: ", quote(rule.as_str()));
        if is_character {
            let number = rule.text[rule.start..bytes.end].chars().count();
            message += &format!("at `{}`, character {number}: ", quote(&rule.text[bytes.clone()]));
        }
        (Error::bad_option(message + &why), bytes)
    }
}

/// What is left to read of a part of a rule. Case and white space mean nothing to it.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, start: 0, end: 0 }.over(0..text.len())
    }

    fn over(self, bytes: Range<usize>) -> Self {
        let start = bytes.end - self.text[bytes.clone()].trim_start().len();
        Self { start, end: start + self.text[start..bytes.end].trim_end().len(), ..self }
    }

    pub(super) fn as_str(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.start == self.end
    }

    pub(super) fn peek_exact(&self) -> Option<char> {
        self.as_str().chars().next()
    }

    /// The next character, in lower case.
    pub(super) fn peek(&self) -> Option<char> {
        self.peek_exact().map(|character| character.to_ascii_lowercase())
    }

    pub(super) fn skip(&mut self) {
        *self = self.over(self.start + self.peek().map_or(0, char::len_utf8)..self.end);
    }

    /// Takes the next character if it is one of these, which are in lower case.
    pub(super) fn take_any(&mut self, characters: &str) -> Option<char> {
        self.peek().filter(|&next| characters.contains(next)).inspect(|_| self.skip())
    }

    /// Takes a number. One that is too large is `u64::MAX`.
    pub(super) fn take_number(&mut self) -> Option<u64> {
        let digits = std::iter::from_fn(|| self.take_any("0123456789")?.to_digit(10));
        digits
            .map(u64::from)
            .reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    pub(super) fn take_prefix(&mut self, word: &str) -> bool {
        let head = self.as_str().get(..word.len()).filter(|head| head.eq_ignore_ascii_case(word));
        head.inspect(|_| *self = self.over(self.start + word.len()..self.end)).is_some()
    }

    pub(super) fn take_suffix(&mut self, word: &str) -> bool {
        let tail = self.as_str().get(self.as_str().len().saturating_sub(word.len())..);
        let tail = tail.filter(|tail| tail.eq_ignore_ascii_case(word));
        tail.inspect(|_| *self = self.over(self.start..self.end - word.len())).is_some()
    }

    pub(super) fn split_at_last(self, separator: char) -> Option<(Self, Self)> {
        let at = self.start + self.as_str().rfind(separator)?;
        Some((self.over(self.start..at), self.over(at + separator.len_utf8()..self.end)))
    }

    /// Blames all that is left.
    pub(super) fn fault(&self, why: impl Into<String>) -> Fault {
        Fault { bytes: self.start..self.end, is_character: false, why: why.into() }
    }

    pub(super) fn fault_at_next(&self, why: impl Into<String>) -> Fault {
        let bytes = self.start..self.start + self.peek().map_or(0, char::len_utf8);
        Fault { is_character: !bytes.is_empty(), bytes, why: why.into() }
    }
}
