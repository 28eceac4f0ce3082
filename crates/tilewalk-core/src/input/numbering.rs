//! Numbers in the margin, from `cat -n`, an editor, or the index of a table.

use super::Line;
use super::glyphs::{is_space, take_while, trim, trim_start, words_by};

/// A line that starts with a whole number.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    pub(super) number: u64,
    pub(super) rest: &'a [u8],
    /// Whether it is set off in a way that the first field of a table would not be.
    is_set_off: bool,
}

impl<'a> Numbered<'a> {
    pub(super) fn of(line: &'a [u8]) -> Option<Self> {
        let mut text = trim_start(line);
        let padding = line.len() - text.len();
        let is_framed = text.starts_with(b"|");
        take_while(&mut text, |character| "| \"'".contains(character));
        let digits = take_while(&mut text, |character| character.is_ascii_digit());
        let number =
            str::from_utf8(digits).ok().filter(|digits| digits.len() < 13)?.parse().ok()?;
        take_while(&mut text, |character| "\"'".contains(character));
        let marked = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let marks = [":", "|", "│", ")", ",", ";"].into_iter().map(|mark| (marked, mark));
        let mut marks = marks.chain([". ", "\t", " ", "\u{A0}"].map(|mark| (text, mark)));
        let Some((rest, mark)) =
            marks.find_map(|(text, mark)| Some((text.strip_prefix(mark.as_bytes())?, mark)))
        else {
            return text.is_empty().then_some(Self { number, rest: text, is_set_off: false });
        };
        let is_set_off = match mark {
            "," | ";" | " " | "\u{A0}" => false,
            "\t" => padding > 1 && !rest.contains(&b'\t'),
            _ => rest.len() > 1 && memchr::memmem::find(rest, mark.as_bytes()).is_none(),
        };
        // A Markdown table keeps its frame.
        Some(Self { number, rest: if is_framed { marked } else { rest }, is_set_off })
    }

    /// The whole numbers that stand alone in the rest.
    fn numbers(self) -> impl Iterator<Item = u64> {
        fields(self.rest).filter_map(|word| str::from_utf8(word).ok()?.parse().ok())
    }

    /// Whether this may stand above the numbered lines, as a title or the numbers of the columns.
    fn is_heading(self) -> bool {
        let counts_on = self.numbers().zip(self.number + 1..).all(|(found, next)| found == next);
        counts_on || self.rest.iter().any(u8::is_ascii_alphabetic)
    }
}

/// The index of the line from which the lines are numbered, and its number.
///
/// Cells may be digits too, so in a grid a few numbers in a row prove nothing by themselves.
pub(super) fn find(lines: &[Line], cells_are_digits: bool) -> Option<(usize, u64)> {
    let filled = lines.iter().enumerate().filter(|(_, line)| !is_bare(line.text));
    let numbered: Vec<_> = filled
        .enumerate()
        .filter_map(|(rank, (index, line))| Some((rank, index, Numbered::of(line.text)?)))
        .collect();
    let follows = |a: &(usize, _, Numbered), b: &(usize, _, Numbered)| {
        (a.0 + 1, a.2.number + 1) == (b.0, b.2.number)
    };
    let run = numbered.chunk_by(follows).max_by_key(|run| run.len())?;
    let (_, start, first) = run[0];
    let stands_apart = |&(_, index, other): &(_, usize, Numbered)| match index < start {
        true => other.is_heading(),
        false => index <= run[run.len() - 1].1 || other.rest.iter().any(u8::is_ascii_alphabetic),
    };
    let rests = || run.iter().map(|&(.., line)| line);
    if !numbered.iter().all(stands_apart) || rests().all(|line| trim(line.rest).is_empty()) {
        return None;
    }
    let is_certain = first.is_set_off || !cells_are_digits || has_header(&lines[..start], first);
    let is_numbered = match run.len() {
        ..3 => is_certain && first.number <= 1,
        3..10 => is_certain || rests().flat_map(Numbered::numbers).all(|number| number < 2),
        _ => true,
    };
    is_numbered.then_some((start, first.number))
}

/// Whether a line is blank, or a part of a table's frame.
fn is_bare(line: &[u8]) -> bool {
    trim(line).iter().all(|byte| b"+-=:| ".contains(byte))
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    words_by(line, |character| is_space(character) || ",;|\"".contains(character))
}

/// Whether the last of `above` names the columns of a table, and so shows that `row` has one more.
fn has_header(above: &[Line], row: Numbered) -> bool {
    let Some(header) = above.iter().map(|line| line.text).rfind(|line| !is_bare(line)) else {
        return false;
    };
    let names: Vec<_> = fields(header).collect();
    let has_blank_corner = matches!(header, [b',' | b';' | b'\t', ..] | [b'"', b'"', ..]);
    let has_named_corner =
        names.first().is_some_and(|name| name.len() > 1 && name[0].is_ascii_alphabetic());
    let counts = |names: &[&[u8]]| {
        names
            .iter()
            .zip(0..)
            .all(|(name, number): (_, u32)| **name == *number.to_string().as_bytes())
    };
    let is_one_short = names.len() == fields(row.rest).count();
    names.len() > 1
        && names.windows(2).all(|pair| pair[0] != pair[1])
        && (has_blank_corner && (is_one_short || counts(&names))
            || is_one_short && (counts(&names) || header.starts_with(b"\""))
            || has_named_corner && names.len() > 2 && counts(&names[1..]))
}

/// A line without the `[1]` or `[1,]` that R prints before it.
pub(super) fn without_r_index(line: &[u8]) -> Option<&[u8]> {
    let mut text = trim_start(line).strip_prefix(b"[")?;
    let digits = take_while(&mut text, |character| character.is_ascii_digit());
    let rest = text.strip_prefix(b",] ").or_else(|| text.strip_prefix(b"] "))?;
    (!digits.is_empty() && !trim(rest).is_empty()).then_some(rest)
}
