//! The first lines of an input, from which its wrapping and its form are told.
//!
//! ````text
//! My floor          a title, which gets a note
//! ```               a fence; the next one ends the input
//!   1  # day 4      a comment
//!   2  .@@.         the body, whose lines are read without their margins
//! ````

use tilewalk_base::error::quote;

use super::Line;
use super::glyphs::{is_line_end, line_end_length, trim};
use super::margins::{Margins, have_tags, is_fence, unquoted};
use super::numbering::{self, without_r_index};
use crate::input::{Annotations, Notes};

/// The most lines that are looked at.
const MOST_LINES: usize = 1024;

/// What a reader knows of its input beforehand.
#[derive(Clone, Copy)]
pub(crate) struct Expecting<'a> {
    /// Whether a line is plainly part of the body, and so cannot be a title.
    pub(crate) is_data: fn(&[u8]) -> bool,
    /// For a grid, whether a field is one value. Its form takes whole rows to tell.
    pub(crate) is_value: Option<fn(&[u8]) -> bool>,
    /// The symbols that are named as cells. If there are some, any symbol may be a cell.
    pub(crate) named: &'a [u8],
}

pub(crate) struct Head<'a> {
    /// Lines that are known to lie above the body.
    above: Vec<Line<'a>>,
    /// The lines among which the body starts, without their margins. None of them is empty.
    pub(crate) lines: Vec<Line<'a>>,
    margins: Margins,
    has_fences: bool,
    any_symbols: bool,
    is_data: fn(&[u8]) -> bool,
}

/// Where the body starts, and how its lines are to be taken.
pub(crate) struct Body {
    pub(super) line: u64,
    pub(super) margins: Margins,
    pub(crate) end: End,
    pub(super) notes: Notes,
    /// Whether the body has margins or a fence after it, and so must be read through [`Lines`].
    ///
    /// [`Lines`]: super::Lines
    pub(crate) is_wrapped: bool,
}

/// How a body ends.
#[derive(Clone, Copy)]
pub(crate) struct End {
    /// Whether `~~~` is a row rather than a fence.
    pub(crate) any_symbols: bool,
    /// Whether a line holds data, which must not follow.
    pub(crate) is_data: fn(&[u8]) -> bool,
}

impl<'a> Head<'a> {
    /// `text` is whole lines from the start of the input, or all of it.
    pub(super) fn new(text: &'a [u8], is_all: bool, expecting: Expecting) -> Self {
        let Expecting { is_data, is_value, named } = expecting;
        let lines: Vec<_> =
            split(text).filter(|line| !line.text.is_empty()).take(MOST_LINES).collect();
        let (none, any_symbols) = (Margins::default(), !named.is_empty());
        let is_all = is_all && lines.len() < MOST_LINES;
        let mut head = Self {
            above: Vec::new(),
            lines,
            margins: none,
            has_fences: false,
            any_symbols,
            is_data,
        };
        head.strip(none);

        let quoted = || head.lines.iter().filter_map(|line| unquoted(line.text));
        let is_quoted = !named.contains(&b'>')
            && (quoted().count() > 1
                || quoted().any(is_data)
                || quoted().count() == head.lines.len())
            && !head.lines.iter().any(|line| unquoted(line.text).is_none() && is_data(line.text));
        head.strip(Margins { is_quoted, ..none });
        head.enter_fence();

        let has_tags = have_tags(&head.lines, is_all && !head.has_fences)
            && !named.iter().any(|it| b"`'\"".contains(it));
        let has_r_index = head.lines.iter().any(|line| without_r_index(line.text).is_some());
        let columns = head.lines.iter().position(|line| trim(line.text).starts_with(b"[,"));
        head.above.extend(columns.filter(|_| has_r_index).map(|index| head.lines.remove(index)));
        head.strip(Margins { has_tags, has_r_index, ..none });

        let numbered = numbering::find(&head.lines, is_value);
        let numbered = numbered.map(|(line, first)| (line, first.number, first.mark));
        head.strip(Margins { numbered, ..none });
        head.enter_fence();
        Self { margins: Margins { is_quoted, has_tags, has_r_index, numbered }, ..head }
    }

    fn strip(&mut self, mut margins: Margins) {
        self.lines.retain_mut(|line| {
            // A fault in the margin is reported when its line is read.
            *line = margins.strip(*line).unwrap_or(*line);
            !line.text.is_empty()
        });
    }

    /// Keeps the lines of the first code block, or those before it if the body is there.
    fn enter_fence(&mut self) {
        let any_symbols = self.any_symbols;
        let next_fence =
            |lines: &[Line]| lines.iter().position(|line| is_fence(line.text, any_symbols));
        while let Some(fence) = next_fence(&self.lines) {
            let is_opening = !self.has_fences || fence == 0;
            self.has_fences = true;
            let has_data = self.lines[..fence].iter().any(|line| (self.is_data)(line.text));
            if has_data || !is_opening || fence + 1 == self.lines.len() {
                return self.lines.truncate(fence);
            }
            self.above.extend(self.lines.drain(..=fence).take(fence));
        }
    }

    /// The body that starts with `self.lines[first]`. What stands above it is noted.
    pub(crate) fn body_from(&self, first: usize) -> Body {
        let (before, body) = self.lines.split_at(first.min(self.lines.len()));
        let mut notes = Notes::default();
        let skipped = self.above.iter().chain(before).filter(|line| !is_comment(line.text));
        skipped.for_each(|&line| note_skipped(line, &mut notes));
        if let Some((line, ..)) = self.margins.numbered {
            notes.add("numbers", line, || "the number that starts each line was skipped");
        }
        Body {
            line: body.first().map_or(0, |line| line.number),
            margins: self.margins,
            end: End { any_symbols: self.any_symbols, is_data: self.is_data },
            notes,
            is_wrapped: self.has_fences || self.margins != Margins::default(),
        }
    }
}

/// Whether a line starts as the comments of most languages do.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(trim(line), [b'#' | b'%', ..] | [b'/', b'/', ..])
}

/// Keeps a line that lies around the body. A `#` without a word after it may be a row of cells.
pub(crate) fn keep_wrapping(line: Line, annotations: &mut Annotations) {
    if is_fence(line.text, false) {
        annotations.omit(|| format!("the code fence on line {}", line.number));
    } else if is_comment(line.text) && !is_cells(line.text) {
        annotations.add_comment(line.text);
    } else {
        annotations.skip(line.number, line.text);
    }
}

fn is_cells(line: &[u8]) -> bool {
    trim(line).len() > 1 && !line.contains(&b' ') && !line.iter().any(u8::is_ascii_alphabetic)
}

/// Notes a line of text around the body, unless it is blank or a mere line.
pub(crate) fn note_skipped(line: Line, notes: &mut Notes) {
    let text = trim(line.text);
    if text.iter().any(|byte| !b" \t,;|:+=-\"".contains(byte)) {
        notes.add("text", line.number, || format!("skipped `{}`", quote(text)));
    }
}

fn split(mut text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    (1..).map_while(move |number| {
        let length = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let line = (!text.is_empty()).then(|| Line::new(number, &text[..length]))?;
        text = text.get(length + line_end_length(&text[length..])..).unwrap_or_default();
        Some(line)
    })
}

/// The whole lines at the start of `text`, if it holds enough of them to tell a form by.
pub(super) fn whole_lines(text: &[u8], enough: usize) -> Option<&[u8]> {
    let whole = &text[..text.iter().rposition(|&byte| is_line_end(byte))?];
    let mut filled = split(whole).filter(|line| !trim(line.text).is_empty());
    filled.nth(enough - 1).map(|_| whole)
}
