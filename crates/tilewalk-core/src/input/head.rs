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
use super::glyphs::{is_line_end, trim};
use super::margins::{Margins, is_fence, unquoted, untagged};
use super::numbering::{self, without_r_index};
use crate::input::{Annotations, Notes};

/// The most lines that are looked at.
const MOST_LINES: usize = 1024;

/// What a reader knows of its input beforehand.
#[derive(Clone, Copy)]
pub(crate) struct Expecting {
    /// Whether a line is plainly part of the body, and so cannot be a title.
    pub(crate) is_data: fn(&[u8]) -> bool,
    /// Whether the body is a grid, whose cells may be digits and whose form takes whole rows to tell.
    pub(crate) is_grid: bool,
    /// Whether any symbol may be a cell.
    pub(crate) any_symbols: bool,
}

pub(crate) struct Head<'a> {
    /// Lines that are known to lie above the body.
    above: Vec<Line<'a>>,
    /// The lines among which the body starts, without their margins. None of them is empty.
    pub(crate) lines: Vec<Line<'a>>,
    margins: Margins,
    has_fences: bool,
    expecting: Expecting,
}

/// Where the body starts, and how its lines are to be taken.
pub(crate) struct Body {
    pub(super) line: u64,
    pub(super) margins: Margins,
    pub(super) any_symbols: bool,
    pub(super) notes: Notes,
    /// Whether the body has margins or a fence after it, and so must be read through [`Lines`].
    ///
    /// [`Lines`]: super::Lines
    pub(crate) is_wrapped: bool,
}

impl<'a> Head<'a> {
    /// `text` is whole lines from the start of the input.
    pub(super) fn new(text: &'a [u8], expecting: Expecting) -> Self {
        let lines = split(text).filter(|line| !line.text.is_empty()).take(MOST_LINES).collect();
        let margins = Margins::default();
        let mut head = Self { above: Vec::new(), lines, margins, has_fences: false, expecting };
        if 2 * head.count(|line| unquoted(line).is_some()) > head.lines.len()
            && head.count(|line| unquoted(line).is_some_and(|rest| !rest.is_empty())) > 0
        {
            head.margins.is_quoted = true;
            head.strip(Margins { is_quoted: true, ..margins });
        }
        head.enter_fence();
        // Named symbols may be any marks, but no row spells a tag out.
        let has_marks =
            |line: &[u8]| line.iter().any(|byte| b"`'\"".contains(byte)) && !line.contains(&b'=');
        let is_tagged =
            |line: &[u8]| untagged(line).is_some() && !(expecting.any_symbols && has_marks(line));
        let has_tags = head.count(is_tagged) > 0;
        let indexed = head.lines.iter().position(|line| without_r_index(line.text).is_some());
        let indexed = indexed.filter(|&first| {
            !head.lines[..first].iter().any(|line| (expecting.is_data)(line.text))
        });
        head.above.extend(head.lines.drain(..indexed.unwrap_or(0)));
        let has_r_index = indexed.is_some();
        head.margins = Margins { has_tags, has_r_index, ..head.margins };
        head.strip(Margins { has_tags, has_r_index, ..margins });
        head.find_numbers();
        head
    }

    fn count(&self, test: impl Fn(&[u8]) -> bool) -> usize {
        self.lines.iter().filter(|line| test(line.text)).count()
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
        let any_symbols = self.expecting.any_symbols;
        let next_fence =
            |lines: &[Line]| lines.iter().position(|line| is_fence(line.text, any_symbols));
        while let Some(fence) = next_fence(&self.lines) {
            let is_opening = !self.has_fences || fence == 0;
            self.has_fences = true;
            let has_data =
                self.lines[..fence].iter().any(|line| (self.expecting.is_data)(line.text));
            if has_data || !is_opening || fence + 1 == self.lines.len() {
                return self.lines.truncate(fence);
            }
            self.above.extend(self.lines.drain(..=fence).take(fence));
        }
    }

    fn find_numbers(&mut self) {
        // The lines of these formats start with numbers of their own.
        let has_own = |line: &[u8]| {
            ["#Life", "#P ", "[M2]"].iter().any(|tag| line.starts_with(tag.as_bytes()))
        };
        let Some((start, number)) = numbering::find(&self.lines, self.expecting.is_grid) else {
            return;
        };
        let above = &self.lines[..start];
        let data = above.iter().filter(|line| (self.expecting.is_data)(line.text)).count();
        // One line may be the numbers of the columns.
        if data <= usize::from(self.expecting.is_grid)
            && !above.iter().any(|line| has_own(line.text))
        {
            self.margins.numbered = Some((self.lines[start].number, number));
            self.above.extend(self.lines.drain(..start));
            self.strip(Margins { numbered: self.margins.numbered, ..Margins::default() });
            self.enter_fence();
        }
    }

    /// The body that starts with `self.lines[first]`. What stands above it is noted.
    pub(crate) fn body_from(&self, first: usize) -> Body {
        let (before, body) = self.lines.split_at(first.min(self.lines.len()));
        let mut notes = Notes::default();
        let skipped = self.above.iter().chain(before).filter(|line| !is_comment(line.text));
        skipped.for_each(|&line| note_skipped(line, &mut notes));
        if let Some((line, _)) = self.margins.numbered {
            notes.add(
                "numbers",
                line,
                || "the number that starts each line was skipped as its index",
            );
        }
        Body {
            line: body.first().map_or(0, |line| line.number),
            margins: self.margins,
            any_symbols: self.expecting.any_symbols,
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
        let line_end = if text[length..].starts_with(b"\r\n") { 2 } else { 1 };
        text = text.get(length + line_end..).unwrap_or_default();
        Some(line)
    })
}

/// The whole lines at the start of `text`, if it holds enough of them to tell a form by.
pub(super) fn whole_lines(text: &[u8], enough: usize) -> Option<&[u8]> {
    let whole = &text[..text.iter().rposition(|&byte| is_line_end(byte))?];
    let mut filled = split(whole).filter(|line| !trim(line.text).is_empty());
    filled.nth(enough - 1).map(|_| whole)
}
