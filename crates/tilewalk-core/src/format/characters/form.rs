//! The form that all rows of a grid have.

use super::split::{Split, is_ruling, unframed};
use super::symbols::Named;
use crate::input::glyphs::{trim, trim_start};

/// What the first lines of a grid show of all its rows.
#[derive(Clone)]
pub(crate) struct Form<'a> {
    pub(super) split: Split,
    /// Whether the rows stand between bars, as in Markdown.
    pub(super) is_framed: bool,
    pub(super) named: Option<Named<'a>>,
    /// The fields of the model row, with the skipped ones.
    pub(super) width: usize,
    /// The spellings of cells in the rows that are like the model.
    pub(super) symbols: Vec<Vec<u8>>,
    /// The blank columns that come first.
    pub(super) margin: usize,
    /// The columns of labels that come next.
    pub(super) labels: usize,
    /// A header that cannot be a row, and so must not come again.
    pub(super) header: Option<Vec<u8>>,
    /// The number of rows, if a line above them gives it.
    pub(super) height: Option<u64>,
    pub(super) empties: Empties,
    pub(super) has_long_fields: bool,
    /// Whether the rows are as we write them, where a `#` always starts a comment.
    pub(super) is_saved: bool,
    /// Whether a blank line follows every row.
    pub(super) is_double_spaced: bool,
}

/// How the empty cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Empties {
    /// With a symbol, each of them.
    Spelled,
    /// The same, but those at the end of a row may be left out, as in a `.cells` file.
    Plaintext,
    /// As blank fields.
    Blank,
    /// As spaces, with a cell in every `pitch` columns of the text.
    Spaces { pitch: usize },
}

impl<'a> Form<'a> {
    pub(super) fn new(split: Split, named: Option<Named<'a>>) -> Self {
        Self {
            split,
            is_framed: false,
            named,
            width: 0,
            symbols: Vec::new(),
            margin: 0,
            labels: 0,
            header: None,
            height: None,
            empties: Empties::Spelled,
            has_long_fields: false,
            is_saved: false,
            is_double_spaced: false,
        }
    }

    /// The fields before the first cell.
    pub(super) fn skipped(&self) -> usize {
        self.margin + self.labels
    }

    /// Whether rows may be short, and a blank line is a row.
    pub(super) fn is_loose(&self) -> bool {
        match self.empties {
            Empties::Spelled => false,
            // Editors trim tabs, but not commas.
            Empties::Blank => self.split == Split::Separated(b'\t'),
            Empties::Plaintext | Empties::Spaces { .. } => true,
        }
    }

    #[inline]
    pub(super) fn unframed<'b>(&self, line: &'b [u8]) -> &'b [u8] {
        if self.is_framed { unframed(line).unwrap_or(line) } else { line }
    }

    /// A line without its frame, and without the blank fields around it that are no cells.
    #[inline]
    pub(super) fn row<'b>(&self, line: &'b [u8]) -> &'b [u8] {
        if self.empties == Empties::Blank { self.unframed(line) } else { self.filled(line) }
    }

    /// A line without its frame, and without the blank fields at its end.
    #[inline]
    pub(super) fn filled<'b>(&self, line: &'b [u8]) -> &'b [u8] {
        let mut text = self.unframed(line);
        let Split::Separated(separator) = self.split else { return trim(text) };
        let shorter =
            |text: &'b [u8]| text.strip_suffix(&[separator]).or(text.strip_suffix(b"\"\""));
        while let Some(shorter) = shorter(text.trim_ascii_end()) {
            text = shorter;
        }
        let is_indented = separator == b'\t' && self.labels == 0;
        if is_indented { trim_start(text) } else { text }.trim_ascii_end()
    }

    pub(super) fn fields<'b>(&self, line: &'b [u8]) -> Vec<&'b [u8]> {
        self.split.cells(self.filled(line)).collect()
    }

    pub(super) fn is_ruling(&self, line: &[u8]) -> bool {
        (self.is_framed || self.split == Split::Separated(b'|')) && is_ruling(line)
    }

    /// Whether a line is a row, be it one with a typo.
    pub(super) fn is_row(&self, line: &[u8]) -> bool {
        !trim(self.filled(line)).is_empty() && !self.is_ruling(line) && !self.is_text(line)
    }
}
