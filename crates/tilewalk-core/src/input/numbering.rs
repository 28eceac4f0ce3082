//! Numbers in the margin, from `cat -n`, an editor or R.

use super::Line;
use super::glyphs::{take_while, trim, trim_start};

/// What may part a number from its line. The first six may have spaces before them.
const MARKS: [&str; 9] = [":", "|", "│", ")", ",", ";", ". ", "\t", " "];

/// A line that starts with a whole number.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub(super) number: u64,
    pub(super) mark: &'static str,
    pub(super) rest: &'a [u8],
}

impl<'a> Numbered<'a> {
    pub(super) fn of(line: &'a [u8]) -> Option<Self> {
        let mut text = trim_start(line);
        let is_framed = text.starts_with(b"|");
        take_while(&mut text, |character| "| \"'".contains(character));
        let digits = take_while(&mut text, |character| character.is_ascii_digit());
        let number = str::from_utf8(digits).ok().filter(|it| it.len() < 13)?.parse().ok()?;
        take_while(&mut text, |character| "\"'".contains(character));
        let padded = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        MARKS.iter().enumerate().find_map(|(index, &mark)| {
            let rest = if index < 6 { padded } else { text }.strip_prefix(mark.as_bytes())?;
            // A Markdown table keeps its frame.
            Some(Self { number, mark, rest: if is_framed { padded } else { rest } })
        })
    }

    /// Whether the number could be the first field of a table, which its reader then judges.
    fn may_be_field(self, is_value: fn(&[u8]) -> bool) -> bool {
        let rest = trim(self.rest);
        let unquoted = rest.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
        let rest = unquoted.unwrap_or(rest);
        let is_digits = rest.len() > 1 && rest.iter().all(|byte| b"01".contains(byte));
        let is_set_off = !matches!(self.mark, "," | ";" | " ") || unquoted.is_some();
        is_value(rest) && !(is_digits && is_set_off)
            || self.mark == "," && self.rest.starts_with(b"  ")
            || memchr::memmem::find(rest, self.mark.as_bytes()).is_some()
    }
}

/// The first line of a run that counts up, and its number, unless that is the column of a table.
pub(super) fn find<'a>(
    lines: &[Line<'a>],
    is_value: Option<fn(&[u8]) -> bool>,
) -> Option<(u64, Numbered<'a>)> {
    let numbered: Vec<_> = (lines.iter().filter(|line| !trim(line.text).is_empty()))
        .map(|line| Numbered::of(line.text).map(|numbered| (line.number, numbered)))
        .collect();
    let counts_on = |above: &Option<(_, Numbered)>, below: &Option<(_, Numbered)>| {
        above
            .zip(*below)
            .is_some_and(|((_, a), (_, b))| (a.number + 1, a.mark) == (b.number, b.mark))
    };
    numbered.chunk_by(counts_on).find_map(|run| {
        let first =
            run[0].filter(|(_, it)| run.len() > 1 || numbered.len() == 1 && it.number < 2)?;
        let (_, last) = run.iter().flatten().rfind(|(_, it)| !trim(it.rest).is_empty())?;
        is_value.is_none_or(|is_value| !last.may_be_field(is_value)).then_some(first)
    })
}

/// A line without the `[1]` or `[1,]` that R prints before it.
pub(super) fn without_r_index(line: &[u8]) -> Option<&[u8]> {
    let mut text = trim_start(line).strip_prefix(b"[")?;
    let digits = take_while(&mut text, |character| character.is_ascii_digit());
    let rest = text.strip_prefix(b",] ").or_else(|| text.strip_prefix(b"] "))?;
    (!digits.is_empty() && !trim(rest).is_empty()).then_some(rest)
}
