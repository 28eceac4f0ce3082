//! Gathers the cells of a grid in any form, row by row, and checks that the rows agree.

use tilewalk_base::error::{Error, Location, Result};
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::BandWriter;
use tilewalk_base::grid::chunk::SIDE;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::form::{Empties, Form};
use super::split::Split;
use super::states::{StateRows, StateSymbols};
use super::symbols::{Alphabet, is_ellipsis};
use crate::format::hints::{Format, Hints};
use crate::format::outline::Outline;
use crate::format::placement::Spellings;
use crate::input::glyphs::{starts_with_space, trim_start};
use crate::input::{Line, Notes, count_characters};

pub(super) struct Rows<'a> {
    pub(super) form: Form<'a>,
    pub(super) alphabet: Alphabet<'a>,
    pub(super) hints: Hints<'a>,
    pub(super) runtime: &'a Runtime,
    pub(super) writer: BandWriter<'a>,
    /// It takes the place of `writer` if there are many states.
    pub(super) states: Option<StateRows<'a>>,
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
    pub(super) gap: Option<(Location, u64)>,
    pub(super) y: i64,
    /// The row that is being read.
    words: Vec<u64>,
    pub(super) columns: usize,
    /// The address at which that row passes the width of the first.
    pub(super) excess: Option<usize>,
    /// The cells of a row without their separators.
    pub(super) gathered: Vec<u8>,
    memory: Reservation,
}

impl<'a> Rows<'a> {
    pub(super) fn new(form: Form<'a>, hints: Hints<'a>, runtime: &'a Runtime) -> Result<Self> {
        Ok(Self {
            states: StateSymbols::of_text(hints)?.map(|symbols| StateRows::new(symbols, runtime)),
            alphabet: Alphabet::new(
                form.named,
                form.split != Split::Adjacent,
                form.has_long_fields,
            ),
            form,
            hints,
            runtime,
            writer: BandWriter::new(runtime),
            outline: Outline::new(runtime),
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
            memory: runtime.reservation(),
        })
    }

    /// Adds a cell, a part of `line`, to the row that is being read.
    #[inline]
    pub(super) fn push(&mut self, line: Line, cell: &[u8]) -> Result<()> {
        if let (Split::Adjacent, Some(named), b"," | b";") =
            (self.form.split, self.form.named, cell)
            && !named.has_glyph(cell)
            && self.hints.format != Some(Format::Grid)
        {
            let error = Error::input("a separator among adjacent cells");
            return Err(line.blame(cell, error.with_value("read it as a cell", "format", "grid")));
        }
        let is_occupied =
            self.alphabet.read(cell).map_err(|error| self.bad_cell(line, cell, error))?;
        if let Some(states) = &mut self.states {
            states.push(line, cell, self.columns)?;
        }
        if self.first.is_some_and(|(_, width)| width == self.columns) {
            self.excess = Some(cell.as_ptr().addr());
        }
        if let Some(spellings) = &mut self.spellings {
            self.memory.make_room(spellings, 1, "the cells to edit")?;
            let start = cell.as_ptr().addr();
            spellings.push((Cell::new(self.columns as i64, self.y), start..start + cell.len()));
        }
        self.push_bit(is_occupied)
    }

    #[inline]
    fn push_bit(&mut self, is_occupied: bool) -> Result<()> {
        if self.columns.is_multiple_of(SIDE) {
            self.memory.make_room(&mut self.words, 1, "a row")?;
            self.words.push(0);
        }
        self.words[self.columns / SIDE] |= u64::from(is_occupied) << (self.columns % SIDE);
        self.columns += 1;
        Ok(())
    }

    /// Reads the cells of a line, which [`Self::end_row`] may then take as a row.
    pub(super) fn read(&mut self, line: Line) -> Result<()> {
        if let Some(&(_, count)) = self.gap.as_ref().filter(|_| self.form.is_loose()) {
            let rows = count >> u32::from(self.form.is_double_spaced);
            (self.y, self.gap) = (self.y + rows as i64, None);
        }
        let row = self.form.row(line.text);
        let mut cells = self.form.split.cells(row).skip(self.form.skipped());
        match self.form.empties {
            Empties::Spaces { pitch } => self.read_drawn(line, cells, pitch),
            _ if self.form.split == Split::Spaced => self.read_spaced(line, cells),
            _ => cells.try_for_each(|cell| self.push(line, cell)),
        }
    }

    fn read_drawn<'b>(
        &mut self,
        line: Line,
        glyphs: impl Iterator<Item = &'b [u8]>,
        pitch: usize,
    ) -> Result<()> {
        let misplaced = || Error::input("a cell between two columns: expected a space");
        glyphs.enumerate().try_for_each(|(x, glyph)| match (starts_with_space(glyph), x % pitch) {
            (true, 0) => self.push_bit(false),
            (true, _) => Ok(()),
            (false, 0) => self.push(line, glyph),
            (false, _) => Err(line.blame(glyph, misplaced())),
        })
    }

    /// Also measures how far apart the cells are, since that is the scale of a hex drawing.
    fn read_spaced<'b>(&mut self, line: Line, cells: impl Iterator<Item = &'b [u8]>) -> Result<()> {
        let mut last = None;
        for cell in cells {
            let start = line.offset_of(cell);
            if let Some(last) = last.replace(start) {
                let step = count_characters(&line.text[last..start]) as usize;
                let is_steady = self.pitch.is_none_or(|pitch| pitch == step);
                self.pitch = Some(if is_steady { step } else { 0 });
            }
            self.push(line, cell)?;
        }
        Ok(())
    }

    /// Accounts for the fields of a row that come before its cells.
    pub(super) fn check_skipped(&mut self, line: Line) -> Result<()> {
        let Form { split, margin, labels, .. } = self.form;
        for (column, field) in
            split.cells(self.form.row(line.text)).take(margin + labels).enumerate()
        {
            let (message, help) = match field {
                [_, ..] if column < margin => (
                    "a cell in a column that is blank in the first rows",
                    "write 0 in the blank fields",
                ),
                [] if column >= margin => {
                    ("this row has no label, as the others do", "give it one, or remove it")
                }
                _ if is_ellipsis(field) => {
                    ("rows were left out here", "save the table to a file instead")
                }
                _ => continue,
            };
            return Err(line.blame(field, Error::input(message).with_help(help)));
        }
        if labels > 0 && self.first.is_none() {
            self.notes.annotations.omit(|| "the labels of the rows".into());
            self.notes.add(
                "labels",
                line.number,
                || "the first field of each row was skipped as its label",
            );
        }
        Ok(())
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
        self.states.iter_mut().for_each(StateRows::discard);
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
            if !matches!(self.form.split, Split::Separated(_))
                || self.form.empties == Empties::Blank
            {
                return Err(self.bad_gap().at(place));
            }
            self.notes.add("gap", place.line, || "skipped an empty row inside the table");
        }
        let first = *self.first.get_or_insert((line.number, self.columns));
        if !self.follows_on() && !self.form.is_loose() && self.ragged.is_none() {
            let error = self.bad_width(line, first);
            if self.form.split != Split::Spaced || self.form.has_long_fields {
                return Err(error);
            }
            self.ragged = Some(error);
        }
        match &mut self.states {
            Some(states) => states.end_row(self.y)?,
            None => self.writer.row(self.y, &self.words)?,
        }
        self.advance(1, indent, self.columns)?;
        self.discard();
        Ok(())
    }

    pub(super) fn indent(&self, line: &[u8]) -> usize {
        let text = self.form.unframed(line);
        match self.form.empties {
            Empties::Blank => 0,
            // Such fields are aligned on their right.
            _ if self.form.has_long_fields || self.form.labels > 0 => 0,
            _ => count_characters(&text[..text.len() - trim_start(text).len()]) as usize,
        }
    }

    pub(super) fn advance(&mut self, count: usize, indent: usize, cells: usize) -> Result<()> {
        self.outline.add((self.y as u64, count as u64), indent, cells)?;
        self.y += count as i64;
        Ok(())
    }

    pub(super) fn is_hex(&self) -> bool {
        self.hints.lattice == Some(Lattice::Hex)
    }
}
