//! Gathers the cells of a grid in any form, row by row, and checks that the rows agree.

use std::ops::Range;

use super::form::{Empties, Form};
use super::split::{Split, unframed};
use super::symbols::{Alphabet, Named, number, show};
use crate::error::{Error, Location, Result};
use crate::format::Hints;
use crate::format::outline::Outline;
use crate::format::pack::PlainRows;
use crate::geometry::{Cell, Lattice};
use crate::grid::BandWriter;
use crate::grid::chunk::SIDE;
use crate::input::glyphs::{is_one_glyph, starts_with_space, trim_start};
use crate::input::{Line, Lines, count_characters, first_character};
use crate::runtime::{Notes, Runtime};

/// The column and row of each cell, and the addresses of the bytes that spell it.
pub(crate) type Spellings = Vec<(Cell, Range<usize>)>;

pub(super) struct Rows<'a> {
    pub(super) form: Form,
    pub(super) alphabet: Alphabet<'a>,
    pub(super) hints: Hints<'a>,
    pub(super) runtime: &'a Runtime,
    pub(super) writer: BandWriter<'a>,
    pub(super) outline: Outline,
    pub(super) notes: Notes,
    /// Kept only for an editor.
    pub(super) spellings: Option<Spellings>,
    /// The line and the width of the first row.
    pub(super) first: Option<(u64, usize)>,
    /// The first row of another width, which may yet turn out to be part of a hexagon.
    pub(super) ragged: Option<Error>,
    /// The columns of text from one cell to the next, or 0 if they vary.
    pub(super) pitch: Option<usize>,
    /// The first of the blank lines since the last row, and their number.
    gap: Option<(Location, u64)>,
    y: i64,
    /// The row that is being read.
    words: Vec<u64>,
    columns: usize,
    /// Where in its line that row passes the width of the first.
    excess: Option<usize>,
    /// The cells of a row without their separators.
    gathered: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        form: Form,
        named: Option<Named<'a>>,
        hints: Hints<'a>,
        runtime: &'a Runtime,
    ) -> Self {
        Self {
            alphabet: Alphabet::new(named, form.split != Split::Adjacent, form.has_long_fields),
            form,
            hints,
            runtime,
            writer: BandWriter::new(runtime),
            outline: Outline::default(),
            notes: Notes::default(),
            spellings: hints.keeps_spellings.then(Vec::new),
            first: None,
            ragged: None,
            pitch: None,
            gap: None,
            y: 0,
            words: Vec::new(),
            columns: 0,
            excess: None,
            gathered: Vec::new(),
        }
    }

    /// Adds a cell, a part of `line`, to the row that is being read.
    #[inline]
    pub(super) fn push(&mut self, line: Line, cell: &[u8]) -> Result<()> {
        let is_occupied =
            self.alphabet.read(cell).map_err(|error| self.explain(line, cell, error))?;
        if self.first.is_some_and(|(_, width)| width == self.columns) {
            self.excess = Some(cell.as_ptr().addr());
        }
        if let Some(spellings) = &mut self.spellings {
            self.runtime.reserve(spellings, 1, "the cells to edit")?;
            let start = cell.as_ptr().addr();
            spellings.push((Cell::new(self.columns as i64, self.y), start..start + cell.len()));
        }
        self.push_bit(is_occupied)
    }

    #[inline]
    fn push_bit(&mut self, is_occupied: bool) -> Result<()> {
        if self.columns % SIDE == 0 {
            self.runtime.reserve(&mut self.words, 1, "a row")?;
            self.words.push(0);
        }
        self.words[self.columns / SIDE] |= u64::from(is_occupied) << (self.columns % SIDE);
        self.columns += 1;
        Ok(())
    }

    /// Reads the cells of a line, which [`Self::end_row`] may then take as a row.
    pub(super) fn read(&mut self, line: Line) -> Result<()> {
        if let Some(&(_, count)) = self.gap.as_ref().filter(|_| self.form.is_loose()) {
            (self.y, self.gap) = (self.y + count as i64, None);
        }
        let row = self.form.row(line.text);
        let mut cells = self.form.split.cells(row).skip(self.form.skipped);
        match self.form.empties {
            Empties::Spaces { pitch } => cells.enumerate().try_for_each(|(x, cell)| {
                match (starts_with_space(cell), x % pitch) {
                    (true, 0) => self.push_bit(false),
                    (true, _) => Ok(()),
                    (false, 0) => self.push(line, cell),
                    (false, _) => Err(line
                        .blame(cell, Error::input("a cell between two columns: expected a space"))),
                }
            }),
            _ if self.form.split == Split::Spaced => {
                let mut last = None;
                cells.try_for_each(|cell| {
                    if let Some(last) = last.replace(line.offset_of(cell)) {
                        let step =
                            count_characters(&line.text[last..line.offset_of(cell)]) as usize;
                        self.pitch = Some(if self.pitch.is_none_or(|pitch| pitch == step) {
                            step
                        } else {
                            0
                        });
                    }
                    self.push(line, cell)
                })
            }
            _ => cells.try_for_each(|cell| self.push(line, cell)),
        }
    }

    /// Whether the cells that were read are as many as those of the first row, with no gap above.
    pub(super) fn follows_on(&self) -> bool {
        self.gap.is_none() && self.first.is_none_or(|(_, width)| width == self.columns)
    }

    /// Forgets the cells that were read.
    pub(super) fn discard(&mut self) {
        let y = self.y;
        if let Some(spellings) = &mut self.spellings {
            while spellings.pop_if(|(cell, _)| cell.y == y).is_some() {}
        }
        self.words.clear();
        (self.columns, self.excess) = (0, None);
    }

    pub(super) fn blank_line(&mut self, line: Line) {
        if self.first.is_some() {
            self.gap.get_or_insert_with(|| (line.location(&line.text[..0]), 0)).1 += 1;
        }
    }

    /// Takes the cells that were read as a row, which ends with `line`.
    pub(super) fn end_row(&mut self, line: Line) -> Result<()> {
        self.end_row_at(line, self.indent(line.text))
    }

    /// The same for the items of a list, whose indentation says nothing.
    pub(super) fn end_listed_row(&mut self, line: Line) -> Result<()> {
        self.end_row_at(line, 0)
    }

    fn end_row_at(&mut self, line: Line, indent: usize) -> Result<()> {
        if let Some((place, _)) =
            self.gap.take().filter(|(_, count)| *count > 1 || !self.form.is_double_spaced)
        {
            let error = Error::input("a blank line inside the grid: expected a row");
            return Err(error.at(place).with_help("remove it, or paste the grid again"));
        }
        let (first_line, width) = *self.first.get_or_insert((line.number, self.columns));
        if self.columns != width && !self.form.is_loose() && self.ragged.is_none() {
            let row = self.form.row(line.text);
            let start = self.excess.and_then(|excess| excess.checked_sub(row.as_ptr().addr()));
            let excess = start.and_then(|start| row.get(start..)).unwrap_or(&row[row.len()..]);
            let message = format!(
                "this row is {} wide: expected {width}, as on line {first_line}",
                self.columns
            );
            let help =
                "if the grid was pasted, it may be cut; if not, fill each row with empty cells";
            let error = line.blame(excess, Error::input(message).with_help(help));
            if self.form.split != Split::Spaced || self.form.has_long_fields {
                return Err(error);
            }
            self.ragged = Some(error);
        }
        self.writer.row(self.y, &self.words)?;
        self.advance(1, indent, self.columns)?;
        self.discard();
        Ok(())
    }

    fn indent(&self, line: &[u8]) -> usize {
        let text = unframed(line).filter(|_| self.form.is_framed).unwrap_or(line);
        match self.form.empties {
            Empties::Blank => 0,
            _ => count_characters(&text[..text.len() - trim_start(text).len()]) as usize,
        }
    }

    fn advance(&mut self, count: usize, indent: usize, cells: usize) -> Result<()> {
        self.outline.add((self.y as u64, count as u64), indent, cells, self.runtime)?;
        self.y += count as i64;
        Ok(())
    }

    /// The rows that the vector reader can take: as wide as the first, in the symbols seen so far.
    fn plain(&self) -> Option<PlainRows<'static>> {
        let (_, columns) = self.first.filter(|_| self.gap.is_none() && self.spellings.is_none())?;
        let is_spelled = matches!(self.form.empties, Empties::Spelled | Empties::Plaintext);
        let (occupied, empty) = match [true, false].map(|kind| self.alphabet.spelling(kind)) {
            [Some(&[occupied]), Some(&[empty])] => (Some(occupied), empty),
            [Some(&[occupied]), None] => (Some(occupied), occupied),
            [None, Some(&[empty])] => (None, empty),
            _ => return None,
        };
        let plain = PlainRows { columns, ending: &[], occupied, empty };
        (is_spelled && self.form.skipped == 0 && columns > 0).then_some(plain)
    }

    /// Reads a line at vector speed if it is a row of known symbols, alone or parted by one byte.
    pub(super) fn try_plain_row(&mut self, line: Line) -> Result<bool> {
        let (Some(plain), row) = (self.plain(), self.form.row(line.text)) else { return Ok(false) };
        let cells = match self.form.split {
            Split::Adjacent if row.len() == plain.columns => row,
            Split::Adjacent => return Ok(false),
            Split::Spaced if self.pitch != Some(2) => return Ok(false),
            split => {
                let separator = if let Split::Separated(byte) = split { byte } else { b' ' };
                let (pairs, last) = row.as_chunks::<2>();
                let strays =
                    pairs.iter().fold(0, |strays, [_, between]| strays | (between ^ separator));
                if row.len() != 2 * plain.columns - 1 || strays != 0 {
                    return Ok(false);
                }
                self.gathered.clear();
                self.gathered.extend(pairs.iter().map(|[cell, _]| *cell));
                self.gathered.extend(last);
                &self.gathered
            }
        };
        let count = plain.pack(cells, self.y, &mut self.writer, self.runtime.level)?;
        self.advance(count, self.indent(line.text), plain.columns).map(|()| count > 0)
    }

    /// Reads all the rows at hand that are known symbols and a line end, and nothing else.
    pub(super) fn read_plain_rows(&mut self, lines: &mut Lines) -> Result<()> {
        let is_bare = self.form.split == Split::Adjacent && !self.form.is_framed;
        let Some(mut plain) = self.plain().filter(|_| is_bare) else { return Ok(()) };
        let text = lines.at_hand();
        plain.ending = if text.get(plain.columns) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        if self.y == 1 {
            self.writer.expect(plain.columns, 1 + text.len() / plain.stride());
        }
        let count = plain.pack(text, self.y, &mut self.writer, self.runtime.level)?;
        lines.skip(count * plain.stride(), count as u64);
        self.advance(count, 0, plain.columns)
    }

    pub(super) fn is_hex(&self) -> bool {
        self.hints.lattice == Some(Lattice::Hex)
    }

    /// Puts the error for a cell at its place, with a remedy only if that would work.
    #[cold]
    fn explain(&self, line: Line, cell: &[u8], error: Error) -> Error {
        let first_length = first_character(cell).map_or(0, |(_, length)| length);
        let (first, rest) = cell.split_at(first_length);
        let separator = match self.form.split {
            Split::Adjacent => {
                let mut cells = Split::Adjacent.cells(self.form.row(line.text));
                let is_markup = matches!(trim_start(line.text), [b'<' | b'{' | b'[' | b'"', ..]);
                let is_hopeless = is_markup
                    || cells.any(starts_with_space) && self.form.empties == Empties::Spelled;
                return line.blame(cell, if is_hopeless { error.without_option() } else { error });
            }
            Split::Spaced => b' ',
            Split::Separated(separator) => separator,
        };
        let has_no_separator = self.alphabet.starts(first)
            && number(cell).is_none()
            && !rest.is_empty()
            && !is_one_glyph(cell);
        let found = &rest[..first_character(rest).map_or(0, |(_, length)| length)];
        if has_no_separator
            && (self.alphabet.starts(found) || b",;\t| ".contains(&found[0]))
            && !cell.starts_with(b"..")
        {
            let message =
                format!("expected {} between cells, but found {}", show(&[separator]), show(found));
            return line.blame(found, Error::input(message));
        }
        line.blame(cell, error)
    }
}
