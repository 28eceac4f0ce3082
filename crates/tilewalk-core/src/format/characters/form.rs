//! The form of a grid's rows, and which lines are no rows at all.

use super::split::{Split, is_dashes, is_ruling, unframed};
use super::symbols::{canonical, number, usual_meaning};
use crate::input::glyphs::{
    glyphs, has_controls, is_one_glyph, is_space, plain_glyph, starts_with_space, trim, words_by,
};
use crate::input::is_comment;

/// What the first lines of a grid show of all its rows.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(super) split: Split,
    /// Whether the rows stand between bars, as in Markdown.
    pub(super) is_framed: bool,
    /// Whether lines of dashes and spaces are rulings, since no row has a dash.
    pub(super) is_dashed: bool,
    /// The fields before the first cell: blank columns, and the name of the row.
    pub(super) skipped: usize,
    pub(super) has_names: bool,
    pub(super) empties: Empties,
    pub(super) has_long_fields: bool,
    /// Whether the rows are as we write them, where a `#` always starts a comment.
    pub(super) is_saved: bool,
    /// Whether a blank line follows every row.
    pub(super) is_double_spaced: bool,
    /// The fields of most rows, with the skipped ones.
    pub(super) fields: usize,
    /// The symbols of most rows, in their canonical spelling.
    pub(super) symbols: Vec<Vec<u8>>,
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

impl Form {
    pub(super) fn new(split: Split) -> Self {
        Self {
            split,
            is_framed: false,
            is_dashed: false,
            skipped: 0,
            has_names: false,
            empties: Empties::Spelled,
            has_long_fields: false,
            is_saved: false,
            is_double_spaced: false,
            fields: 0,
            symbols: Vec::new(),
        }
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

    /// A line without its frame, and without the blank fields around it that are no cells.
    #[inline]
    pub(super) fn row<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        let mut text = if self.is_framed { unframed(line).unwrap_or(line) } else { line };
        match self.split {
            Split::Separated(_) if self.empties == Empties::Blank => text,
            Split::Separated(separator) => {
                let filled =
                    |text: &'a [u8]| text.strip_suffix(&[separator]).or(text.strip_suffix(b"\"\""));
                while let Some(shorter) = filled(text.trim_ascii_end()) {
                    text = shorter;
                }
                if separator == b'\t' && self.skipped == 0 {
                    trim(text)
                } else {
                    text.trim_ascii_end()
                }
            }
            _ => trim(text),
        }
    }

    pub(super) fn is_ruling(&self, line: &[u8]) -> bool {
        (self.is_framed || self.split == Split::Separated(b'|')) && is_ruling(line)
            || self.is_dashed && is_dashes(line)
    }

    /// Whether a symbol may be a cell of this grid. In a line that `fits` the grid's width,
    /// a second symbol of a kind counts too, so that it gets its error.
    fn is_cell(&self, symbol: &[u8], fits: bool) -> bool {
        let symbol =
            if self.split == Split::Adjacent { plain_glyph(symbol) } else { canonical(symbol) };
        let has_other = |kind| self.symbols.iter().any(|other| usual_meaning(other) == Some(kind));
        self.symbols.iter().any(|known| known == symbol)
            || usual_meaning(symbol).is_some_and(|kind| fits || !has_other(kind))
    }

    /// Whether a field may be a cell, be it one with a wrong value.
    pub(super) fn is_value(&self, field: &[u8], fits: bool) -> bool {
        let is_run = || glyphs(field).all(|glyph| self.is_cell(glyph, false));
        let is_number = || number(field).is_some() && !matches!(field, b"f" | b"F" | b"t" | b"T");
        self.is_cell(field, fits) || is_number() || is_run()
    }

    /// Whether a line is a title, a header or a comment. One that is mostly cells is not: it is
    /// a row with a typo.
    pub(super) fn is_text(&self, line: &[u8]) -> bool {
        let row = self.row(line);
        let cells = || self.split.cells(row);
        let is_known = |cell: &[u8]| self.symbols.iter().any(|known| known == cell);
        if cells().take(32).filter(|cell| is_known(cell)).count() == 32 {
            return false;
        }
        let fits = cells().count() == self.fields
            && !(self.split == Split::Adjacent && cells().any(starts_with_space));
        if has_controls(line) || is_one_glyph(row) && !is_comment(row) || row.is_empty() {
            return false;
        }
        // A spreadsheet's `#N/A` is a wrong value, and no comment.
        let is_table = matches!(self.split, Split::Separated(_));
        let has_error_value = is_table && fits && row.get(1).is_some_and(u8::is_ascii_uppercase);
        if is_comment(row)
            && !has_error_value
            && !self.is_cell(&trim(row)[..1], fits && cells().all(is_one_glyph))
        {
            return true;
        }
        if row.starts_with(b"# ")
            && !fits
            && row
                .chunks(1)
                .any(|byte| byte[0].is_ascii_alphanumeric() && !self.is_cell(byte, false))
        {
            return true;
        }
        // Two unknown symbols throughout are a grid that needs them named.
        let mut kinds: Vec<_> = cells().take(64).filter(|cell| !cell.is_empty()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let is_two_tone = kinds.len() <= 2 && (kinds.len() < self.fields || kinds.len() == 1);
        if fits && is_two_tone && kinds.iter().all(|kind| is_one_glyph(kind) && kind != b"=") {
            return false;
        }
        let (mut good, mut bad) = (0, 0);
        let mut weigh =
            |is_good: bool, weight: usize| *(if is_good { &mut good } else { &mut bad }) += weight;
        if self.split == Split::Adjacent {
            let words = words_by(row, is_space);
            if words.clone().any(|word| self.ends_with_row(word)) {
                return false;
            } else if words.clone().nth(1).is_some() && words.clone().any(|word| self.is_word(word))
            {
                return true;
            }
            words.flat_map(glyphs).for_each(|glyph| weigh(self.is_cell(glyph, fits), 1));
        } else if fits {
            let filled = cells().skip(self.skipped).filter(|cell| !cell.is_empty());
            filled.for_each(|cell| weigh(self.is_value(cell, true), 1));
        } else {
            for word in words_by(row, |c| {
                is_space(c) || ",;|\"'".contains(c) || Split::Separated(c as u8) == self.split
            }) {
                let is_number = word[0].is_ascii_digit() && number(word).is_some();
                weigh(self.is_value(word, false), if is_number { 1 } else { word.len() });
            }
        }
        good < bad
    }

    /// Whether a word ends with a whole row, which a label before it must not hide.
    fn ends_with_row(&self, word: &[u8]) -> bool {
        let is_known = |glyph: &[u8]| self.symbols.iter().any(|known| known == plain_glyph(glyph));
        let cells = glyphs(word).fold(0, |run, glyph| if is_known(glyph) { run + 1 } else { 0 });
        let is_ornament = word.windows(2).all(|pair| pair[0] == pair[1]);
        cells == self.fields && cells > 3 && !is_ornament
    }

    /// Whether some text is letters, of which three or more are no cells.
    fn is_word(&self, text: &[u8]) -> bool {
        text.chunks(1)
            .filter(|byte| byte[0].is_ascii_alphabetic() && !self.is_cell(byte, false))
            .count()
            >= 3
    }
}
