//! How a line is cut into cells.

use crate::input::glyphs::{is_space, next_glyph, take_while, trim, trim_start};

/// What lies between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    /// Nothing: each glyph is a cell.
    Adjacent,
    /// Any white space.
    Spaced,
    /// This byte, with any padding. A field may be blank, or in quotes.
    Separated(u8),
}

impl Split {
    pub(super) fn cells(self, line: &[u8]) -> Cells<'_> {
        let text = if let Self::Separated(_) = self { line } else { trim(line) };
        Cells { rest: Some(text), split: self }
    }
}

/// The cells of a line, each without its padding and its quotes.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    rest: Option<&'a [u8]>,
    split: Split,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = self.rest.as_mut()?;
        match self.split {
            Split::Adjacent => next_glyph(rest),
            Split::Spaced => {
                *rest = trim_start(rest);
                let field = take_while(rest, |character| !is_space(character));
                (!field.is_empty()).then(|| unquoted(field))
            }
            Split::Separated(separator) => {
                let text = *rest;
                let start = quoted_length(text);
                let end =
                    text[start..].iter().position(|&byte| byte == separator).map(|at| start + at);
                self.rest = end.map(|end| &text[end + 1..]);
                Some(unquoted(trim(&text[..end.unwrap_or(text.len())])))
            }
        }
    }
}

/// The bytes at the start of a field that are in double quotes, where a separator parts nothing.
#[inline]
fn quoted_length(field: &[u8]) -> usize {
    let padding = field.iter().take_while(|&&byte| byte == b' ').count();
    let inside = field[padding..].strip_prefix(b"\"");
    inside.and_then(|inside| memchr::memchr(b'"', inside)).map_or(0, |length| padding + length + 2)
}

#[inline]
fn unquoted(field: &[u8]) -> &[u8] {
    match field {
        [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => trim(inside),
        _ => field,
    }
}

/// What stands between the bars at the two ends of a line, if it has them.
pub(super) fn unframed(line: &[u8]) -> Option<&[u8]> {
    trim(line).strip_prefix(b"|")?.strip_suffix(b"|")
}

/// Whether a line is a part of a table's frame, such as `|---|:-:|` or `+===+`.
pub(super) fn is_ruling(line: &[u8]) -> bool {
    let has = |part: &[u8]| memchr::memmem::find(line, part).is_some();
    line.iter().all(|byte| b"-=:+| \t".contains(byte))
        && (has(b"+") || has(b"|") && [b"--", b":-", b"-:", b"=="].iter().any(|part| has(*part)))
}

/// The mark of a line that is only a rule across the page, such as `-----` or `* * *`.
pub(super) fn ornament(line: &[u8]) -> Option<u8> {
    let mut marks = line.iter().filter(|&&byte| byte != b' ');
    let mark = *marks.next().filter(|mark| b"-=*#_~+".contains(mark))?;
    let count = marks.try_fold(1, |count, &other| (other == mark).then_some(count + 1))?;
    (count > 1 || mark == b'#').then_some(mark)
}
