//! What a forum, a mail program or an editor puts around each line of a pasted text.

use tilewalk_base::error::{Error, Result};

use super::Line;
use super::glyphs::trim;
use super::numbering::{Numbered, without_r_index};

const OPENING_TAGS: [&str; 6] = ["[code]", "<pre>", "<code>", "`", "\"\"\"", "'''"];
const CLOSING_TAGS: [&str; 6] = ["[/code]", "</pre>", "</code>", "`", "\"\"\"", "'''"];

/// The margins that an input has. They are taken off each line before a reader sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Margins {
    /// Lines start with `> `.
    pub(super) is_quoted: bool,
    /// The text starts or ends with a tag on the same line.
    pub(super) has_tags: bool,
    /// Lines start with `[1]` or `[1,]`.
    pub(super) has_r_index: bool,
    /// The first line that starts with a number, the next number, and the mark after each.
    pub(super) numbered: Option<(u64, u64, &'static str)>,
}

impl Margins {
    pub(super) fn strip<'a>(&mut self, mut line: Line<'a>) -> Result<Line<'a>> {
        // Where files were joined, a byte order mark starts a line.
        line.text = line.text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line.text);
        if self.is_quoted {
            line.text = unquoted(line.text).unwrap_or(line.text);
        }
        if self.has_tags && !is_fence(line.text, false) {
            line.text = untagged(line.text).unwrap_or(line.text);
        }
        if self.has_r_index {
            line.text = without_r_index(line.text).unwrap_or(line.text);
        }
        if let Some((from_line, expected, own_mark)) = &mut self.numbered
            && line.number >= *from_line
            && let Some(Numbered { number, mark, rest }) = Numbered::of(line.text)
            && mark == *own_mark
        {
            if number == *expected {
                (line.text, *expected) = (rest, number + 1);
            } else if !rest.iter().any(u8::is_ascii_alphabetic) {
                let error =
                    Error::input(format!("this line is numbered {number}: expected {expected}"));
                let margin = trim(&line.text[..line.offset_of(rest)]);
                return Err(line.blame(margin, error.with_help("a line may be missing")));
            }
        }
        Ok(line)
    }
}

/// A line without the `> ` of a quotation, which may be nested.
pub(super) fn unquoted(line: &[u8]) -> Option<&[u8]> {
    let mut rest = line.trim_ascii_start().strip_prefix(b">")?;
    while let Some(deeper) = rest.strip_prefix(b">").or_else(|| rest.strip_prefix(b" >")) {
        rest = deeper;
    }
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(b" ") }
}

/// Whether a tag opens a code block on one of the lines, and another closes it unless more follows.
pub(super) fn have_tags(lines: &[Line], is_all: bool) -> bool {
    let insides = || lines.iter().filter_map(|line| Some((line, untagged(line.text)?)));
    let opens = insides().any(|(line, inside)| line.offset_of(inside) > 0);
    opens
        && (!is_all || insides().any(|(line, it)| line.offset_of(it) + it.len() < line.text.len()))
}

/// A line without the tags of a code block at its ends, if it has any.
pub(super) fn untagged(line: &[u8]) -> Option<&[u8]> {
    let is_tag = |text: Option<&[u8]>, tag: &str| {
        text.is_some_and(|t| t.eq_ignore_ascii_case(tag.as_bytes()))
    };
    // A string in Python may be given a name.
    let string = line
        .iter()
        .take(64)
        .position(|&byte| byte == b'=')
        .map(|sign| line[sign + 1..].trim_ascii_start());
    let mut text = string
        .filter(|rest| rest.starts_with(b"\"\"\"") || rest.starts_with(b"'''"))
        .unwrap_or(line);
    while let Some(tag) = OPENING_TAGS.iter().find(|tag| is_tag(text.get(..tag.len()), tag)) {
        text = &text[tag.len()..];
    }
    loop {
        let trimmed = text.trim_ascii_end();
        let ends_with =
            |tag: &&&str| is_tag(trimmed.get(trimmed.len().wrapping_sub(tag.len())..), tag);
        match CLOSING_TAGS.iter().find(ends_with) {
            Some(tag) => text = &trimmed[..trimmed.len() - tag.len()],
            None => return (text.len() < line.len()).then_some(text),
        }
    }
}

/// Whether a line opens or closes a code block. `~~~` may also be a row of `any_symbols`.
pub(super) fn is_fence(line: &[u8], any_symbols: bool) -> bool {
    let is_language = |name: &[u8]| {
        trim(name).iter().all(|byte| byte.is_ascii_alphanumeric() && !b"0$".contains(byte))
    };
    match line.trim_ascii() {
        [b'`', b'`', b'`', rest @ ..] => {
            is_language(&rest[rest.iter().take_while(|&&b| b == b'`').count()..])
        }
        [b'~', b'~', b'~', rest @ ..] => {
            !any_symbols && is_language(&rest[rest.iter().take_while(|&&b| b == b'~').count()..])
        }
        text @ ([b'[' | b'<', _, _, ..] | [_, _, .., b'"' | b'\'' | b'\\']) => {
            untagged(text).is_some_and(|rest| matches!(rest, b"" | b"\\"))
        }
        _ => false,
    }
}
