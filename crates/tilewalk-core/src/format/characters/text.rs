//! Tells the text around a grid from a row with a typo.
//!
//! One wrong character must never turn a row into text. So text has a word, or is mostly other
//! than cells, and in either case has two characters that no cell is spelled with.

use super::form::Form;
use super::split::{Split, ornament};
use super::symbols::{canonical, is_value, number, usual_meaning};
use crate::input::glyphs::{
    glyphs, has_controls, is_space, plain_glyph, starts_with_space, trim, words_by,
};
use crate::input::{first_character, is_comment};

/// The characters of a line that are weighed.
const SAMPLE_SIZE: usize = 256;

impl Form<'_> {
    /// Whether a line is plainly no row.
    pub(super) fn is_text(&self, line: &[u8]) -> bool {
        let row = self.filled(line);
        let is_adjacent = self.split == Split::Adjacent;
        let is_solid = is_adjacent && !glyphs(row).any(starts_with_space);
        let fits = self.split.cells(row).count() == self.width && (is_solid || !is_adjacent);
        if has_controls(line) {
            false
        } else if let Some(mark) = ornament(row) {
            let may_be_cell = self.named.is_some() || usual_meaning(&[mark]).is_some();
            let is_ruling = mark == b'-' && !is_adjacent && self.named.is_none();
            let has_plain_row = self.symbols.iter().any(|it| ornament(&it.repeat(3)).is_none());
            has_plain_row && !self.is_known(&[mark]) && (!fits || !may_be_cell || is_ruling)
        } else if self.is_remark(row) {
            true
        } else if is_plainly_a_row(row) || self.holds_row(line) {
            false
        } else if fits {
            self.has_names(row)
        } else {
            let is_named = |glyph| self.named.is_some_and(|named| named.has_glyph(glyph));
            let (cells, foreign) = self.weigh(row);
            (self.has_word(row) || foreign > cells.max(1))
                && !(is_solid && glyphs(row).any(is_named))
        }
    }

    /// Whether a line is the sign of a comment, and then words.
    fn is_remark(&self, row: &[u8]) -> bool {
        let mut words = words_by(row, is_space);
        let is_sign = |sign: &[u8]| {
            let is_row = self.is_known(&sign[..1]) && sign.len() == self.width && sign.len() > 1;
            is_comment(sign) && sign.iter().all(|&byte| byte == sign[0]) && !is_row
        };
        words.next().is_some_and(is_sign)
            && words.next().is_some_and(|word| !self.is_cell(word))
            && self.has_word(row)
    }

    /// Whether the cells of a row, or nearly all, stand in a line beside something else.
    fn holds_row(&self, line: &[u8]) -> bool {
        let (fields, mut run) = (self.split.cells(self.unframed(line)), 0);
        let runs = fields.clone().map(|cell| {
            run = if self.is_cell(cell) { run + 1 } else { 0 };
            run
        });
        // The first field may have run into what stands before it.
        let fewest = self.width - usize::from(self.split != Split::Adjacent && self.width > 3);
        let has_row = runs.max().is_some_and(|longest| longest >= fewest.max(2));
        let mut after_label = fields.clone().skip(1).take(SAMPLE_SIZE).map(|it| self.weigh(it));
        let weight = after_label.try_fold((0, 0), |(cells, foreign), (more, other)| {
            (foreign + other < 2).then_some((cells + more, foreign + other))
        });
        let has_label =
            weight.is_some_and(|(cells, _)| cells + 2 >= self.width.clamp(3, SAMPLE_SIZE));
        let has_blanks = matches!(self.split, Split::Separated(_))
            && fields.clone().count() >= self.width
            && fields.clone().any(|field| self.is_known(field));
        has_row || self.split != Split::Adjacent && has_label || has_blanks
    }

    /// Whether a line of a row's width is mostly distinct names, as a title or a header is.
    fn has_names(&self, row: &[u8]) -> bool {
        let fields = || self.split.cells(row).take(SAMPLE_SIZE);
        let has_words = self.symbols.iter().any(|symbol| !is_value(symbol));
        let is_number = |field: &[u8]| {
            number(field).is_some() && (self.split != Split::Adjacent || self.is_known(b"0"))
        };
        let mut names = Vec::new();
        for field in fields().filter(|field| !self.is_cell(field) && !is_number(field)) {
            names.extend((!names.contains(&field)).then_some(field));
        }
        match self.named {
            Some(_) if has_words || fields().all(is_value) => false,
            _ if self.width == 1 => self.has_word(row),
            _ => {
                let cells = fields().filter(|field| self.is_cell(field)).count();
                self.symbols.len() > 1 && names.len() >= self.width.min(3) && names.len() > cells
            }
        }
    }

    /// Whether some run of letters has two that no cell is spelled with.
    fn has_word(&self, row: &[u8]) -> bool {
        let start = &row[..row.len().min(SAMPLE_SIZE)];
        words_by(start, |character| !character.is_alphabetic()).any(|word| self.weigh(word).1 > 1)
    }

    /// The characters that cells are spelled with, and the others, without the separators.
    fn weigh(&self, text: &[u8]) -> (usize, usize) {
        let has_truths = self.symbols.iter().any(|it| it.len() > 2 && it[0].is_ascii_alphabetic());
        let is_own = |glyph: &[u8]| {
            self.is_cell(glyph)
                || self.symbols.iter().any(|symbol| glyphs(symbol).any(|own| own == glyph))
                || has_truths && b"truefals".contains(&glyph[0].to_ascii_lowercase())
        };
        let is_gap = |glyph: &[u8]| {
            starts_with_space(glyph) || glyph == b"\"" || self.split == Split::Separated(glyph[0])
        };
        let marks = glyphs(text).take(SAMPLE_SIZE).filter(|glyph| !is_gap(glyph));
        marks.fold((0, 0), |(cells, foreign), glyph| match is_own(glyph) {
            true => (cells + 1, foreign),
            false => (cells, foreign + 1),
        })
    }

    /// Whether a symbol is named, or is in the rows that are like the model.
    fn is_known(&self, symbol: &[u8]) -> bool {
        self.symbols.iter().any(|known| known == plain_glyph(symbol))
            || self.named.is_some_and(|named| named.has_value(symbol) || named.has_glyph(symbol))
    }

    /// The same, or whether it is a usual one of a kind that those rows lack.
    fn is_cell(&self, symbol: &[u8]) -> bool {
        let kind = |symbol: &[u8]| {
            usual_meaning(if self.split == Split::Adjacent { symbol } else { canonical(symbol) })
        };
        self.is_known(symbol)
            || kind(symbol).is_some()
                && self.symbols.iter().all(|known| kind(known) != kind(symbol))
    }
}

/// The usual symbols of a line and its other characters, before its form is known.
fn weigh_any(line: &[u8]) -> (usize, usize) {
    let words =
        words_by(line, |character| is_space(character) || ",;|[](){}\"'".contains(character));
    let (mut cells, mut foreign) = (0, 0);
    for word in words.take(SAMPLE_SIZE).filter(|_| ornament(line).is_none()) {
        for glyph in glyphs(canonical(word)).take(SAMPLE_SIZE) {
            *(if usual_meaning(glyph).is_some() { &mut cells } else { &mut foreign }) += 1;
        }
    }
    (cells, foreign)
}

/// Whether a line is usual symbols and separators alone.
pub(crate) fn is_plainly_a_row(line: &[u8]) -> bool {
    matches!(weigh_any(line), (1.., 0))
}

/// Whether a line would be a row in some grid, but for one typo. A short number would not.
pub(crate) fn resembles_row(line: &[u8]) -> bool {
    let text =
        trim(&line[..memchr::memmem::find(line, b",  # ").map_or(line.len(), |comma| comma + 1)]);
    let has_two_symbols = || {
        let first = glyphs(text).next();
        let mut others = glyphs(text).filter(|&glyph| Some(glyph) != first);
        let is_visible = first_character(text).is_some_and(|(it, _)| !"-=[]{}()".contains(it));
        is_visible && others.next().is_some_and(|second| others.all(|other| other == second))
    };
    let digits = text.strip_suffix(b",").unwrap_or(text);
    match weigh_any(text) {
        (1, 0) => digits != text,
        _ if digits.len() < 4 && digits.iter().all(u8::is_ascii_digit) => false,
        (2.., 0) | (3.., 1) => true,
        _ => text.len() > 3 && has_two_symbols(),
    }
}
