//! Character grids: rows of `@` and `.`, or of other symbols, adjacent or parted by a separator.

use std::io::Write;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x64};

use super::symbols::{Alphabet, SEPARATORS, show};
use super::{ParsedPattern, Placement};
use crate::error::{Error, Result};
use crate::grid::{Layout, Pattern, RowWriter};
use crate::input::{Line, Lines, first_character};
use crate::runtime::Runtime;

pub(super) fn read(
    lines: &mut Lines,
    occupied: Option<&str>,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let mut rows = Rows { alphabet: Alphabet::new(occupied)?, first: None, words: Vec::new() };
    let mut writer = RowWriter::new(runtime);
    let mut indents = Indents::default();
    let mut count = 0;
    let mut gap = None;
    while let Some(line) = lines.next()? {
        let row = trim(line.text);
        if row.is_empty() {
            gap = gap.or_else(|| (count > 0).then(|| line.location(0..0)));
            continue;
        }
        if let Some(gap) = gap {
            let error = Error::input("a blank line inside the grid: expected a row");
            return Err(error.at(gap).with_help("remove it, or paste the grid again"));
        }
        rows.read(line, row, runtime)?;
        writer.row(count, &rows.words)?;
        indents.note(count, line.offset_of(row));
        count += 1;
    }
    let Shape { columns, .. } = rows.first.ok_or_else(|| Error::empty("rows of `@` and `.`"))?;
    let placement = Placement::Rows { columns, rows: count as u64, drawn: indents.layout() };
    Ok(ParsedPattern::new(writer.finish(), placement))
}

/// A line without the white space around it, counting the no-break spaces of a web page.
fn trim(mut text: &[u8]) -> &[u8] {
    const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();
    loop {
        text = text.trim_ascii();
        match text.strip_prefix(NO_BREAK_SPACE).or_else(|| text.strip_suffix(NO_BREAK_SPACE)) {
            Some(shorter) => text = shorter,
            None => return text,
        }
    }
}

/// What the first row sets for all others.
#[derive(Clone, Copy)]
struct Shape {
    line: u64,
    columns: u64,
    separator: Option<char>,
}

struct Rows<'a> {
    alphabet: Alphabet<'a>,
    first: Option<Shape>,
    /// The cells of the row last read.
    words: Vec<u64>,
}

impl Rows<'_> {
    fn read(&mut self, line: Line, row: &[u8], runtime: &Runtime) -> Result<()> {
        let is_usual =
            |first: Shape| first.separator.is_none() && first.columns == row.len() as u64;
        if row.len() >= 64
            && self.first.is_some_and(is_usual)
            && let Some(symbols) = self.alphabet.bytes()
            && dispatch!(runtime.level, simd => pack(simd, row, symbols, &mut self.words))
        {
            return Ok(());
        }
        self.read_by_character(line, row)
    }

    /// Reads a row of any form, learns from it, and explains what is wrong with it.
    fn read_by_character(&mut self, line: Line, row: &[u8]) -> Result<()> {
        let mut characters = characters(row);
        let separator = self.first.map(|first| first.separator).unwrap_or_else(|| {
            let second = characters.clone().nth(1).map(|(character, _)| character);
            second.filter(|&second| SEPARATORS.contains(second) && !self.alphabet.names(second))
        });
        self.words.clear();
        let mut columns = 0;
        let mut excess = &row[row.len()..];
        while let Some((symbol, bytes)) = characters.next() {
            if self.first.is_some_and(|first| first.columns == columns) {
                excess = &row[line.offset_of(bytes) - line.offset_of(row)..];
            }
            let is_occupied =
                self.alphabet.read(symbol).map_err(|error| line.blame(bytes, error))?;
            self.words.resize(columns as usize / 64 + 1, 0);
            self.words[columns as usize / 64] |= u64::from(is_occupied) << (columns % 64);
            columns += 1;
            if let Some(separator) = separator
                && let Some((found, bytes)) = characters.next()
                && found != separator
            {
                let [separator, found] = [separator, found].map(show);
                let message = format!("expected {separator} between cells, but found {found}");
                return Err(line.blame(bytes, Error::input(message)));
            }
        }
        let first = *self.first.get_or_insert(Shape { line: line.number, columns, separator });
        if columns != first.columns {
            let Shape { line: number, columns: expected, .. } = first;
            let message =
                format!("this row is {columns} wide: expected {expected}, as on line {number}");
            let error = Error::input(message).with_help("if the grid was pasted, it may be cut");
            return Err(line.blame(excess, error));
        }
        Ok(())
    }
}

/// Packs a row of 64 cells or more into `words`, and tells whether it has only the two symbols.
#[inline(always)]
fn pack<S: Simd>(simd: S, row: &[u8], [occupied, empty]: [u8; 2], words: &mut [u64]) -> bool {
    let mut known = u64::MAX;
    for (start, word) in (0..).step_by(64).zip(words) {
        // The last window is moved back to end with the row.
        let window = start.min(row.len() - 64);
        let bytes = u8x64::from_slice(simd, &row[window..window + 64]);
        let cells = bytes.simd_eq(occupied).to_bitmask();
        known &= cells | bytes.simd_eq(empty).to_bitmask();
        *word = cells >> (start - window);
    }
    known == u64::MAX
}

fn characters(mut text: &[u8]) -> impl Iterator<Item = (char, &[u8])> + Clone {
    std::iter::from_fn(move || {
        let (character, length) = first_character(text)?;
        Some((character, text.split_off(..length)?))
    })
}

/// Finds out whether rows 0, 2, 4… are all indented further than the rows next to them.
#[derive(Default)]
struct Indents {
    last: usize,
    even_rows_lead: Option<bool>,
}

impl Indents {
    fn note(&mut self, row: i64, indent: usize) {
        if row > 0 {
            let fits = if row % 2 == 0 { indent > self.last } else { indent < self.last };
            *self.even_rows_lead.get_or_insert(true) &= fits;
        }
        self.last = indent;
    }

    fn layout(&self) -> Option<Layout> {
        (self.even_rows_lead == Some(true)).then_some(Layout::EvenR)
    }
}

/// Writes rows of `@` and `.`. Hexagons are spaced and staggered, so that they look as they lie.
pub(super) fn write(pattern: &Pattern, out: &mut dyn Write, runtime: &Runtime) -> Result<()> {
    let layout = pattern.covering_layout();
    let hex = layout.stagger.layout();
    let offset = |row: i64| hex.map_or(0, |hex| hex.offset(row));
    let last = layout.rows as i64 - 1;
    let leftmost = [0, last.min(1), last].map(offset).into_iter().min().unwrap_or(0);
    let width = (layout.columns << u32::from(hex.is_some())) + offset(last).unsigned_abs();
    super::check_text_size(width, layout.rows, runtime)?;
    let (mut text, mut cells) = (Vec::new(), runtime.filled(false, layout.columns, "a row")?);
    for row in 0..=last {
        text.clear();
        text.resize((offset(row) - leftmost) as usize, b' ');
        layout.read_row(&pattern.grid, row, &mut cells);
        for &is_occupied in &cells {
            text.push(if is_occupied { b'@' } else { b'.' });
            text.extend(hex.map(|_| b' '));
        }
        out.write_all(text.trim_ascii_end())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
