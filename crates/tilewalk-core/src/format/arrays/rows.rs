//! Gives the elements of an array their meaning, row by row.
//!
//! Zero is empty and one other number occupied, unless the occupied ones are named. Text is read as
//! the fields of a table are.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::grid::chunk::SIDE;
use tilewalk_base::grid::{BandWriter, Grid};
use tilewalk_base::runtime::Runtime;

use crate::format::Hints;
use crate::format::characters::{Alphabet, Named};
use crate::format::pack::PlainRows;
use crate::format::values::may_be_points;
use crate::input::ArrayType;
use crate::input::glyphs::trim;

pub(super) struct ArrayRows<'a> {
    array: ArrayType,
    hints: Hints<'a>,
    alphabet: Alphabet<'a>,
    /// The bytes of the last empty and of the last occupied element, or none.
    known: [Vec<u8>; 2],
    /// The rows so far, which are columns if the array is stored by those.
    pub(super) count: usize,
    words: Vec<u64>,
    writer: BandWriter<'a>,
    runtime: &'a Runtime,
}

impl<'a> ArrayRows<'a> {
    pub(super) fn new(array: ArrayType, hints: Hints<'a>, runtime: &'a Runtime) -> Result<Self> {
        let Hints { occupied, .. } = hints;
        // Here a blank cannot be taken for the space around a grid, so it may be named too.
        let named =
            occupied.map(|named| Named::with_blank(named).map_or_else(|| Named::new(named), Ok));
        let alphabet = Alphabet::new(named.transpose()?, true, array.element.size > 4);
        let (known, words, writer) = (Default::default(), Vec::new(), BandWriter::new(runtime));
        let mut rows = Self { array, hints, alphabet, known, count: 0, words, writer, runtime };
        rows.is_occupied(&vec![0; array.element.size]).map(|_| rows)
    }

    /// Reads the elements of the next row.
    pub(super) fn read(&mut self, row: &[u8]) -> Result<()> {
        let size = self.array.element.size;
        if let [&[empty], occupied] = self.known.each_ref().map(Vec::as_slice) {
            let occupied = occupied.first().copied();
            let plain = PlainRows { columns: row.len(), ending: &[], occupied, empty };
            if plain.pack(row, self.count as i64, &mut self.writer, self.runtime.level)? == 1 {
                self.count += 1;
                return Ok(());
            }
        }
        let mut words = std::mem::take(&mut self.words);
        words.clear();
        for (start, elements) in (0..).step_by(SIDE).zip(row.chunks(SIDE * size)) {
            let known = match size {
                2 => self.known_word::<2>(elements),
                4 => self.known_word::<4>(elements),
                8 => self.known_word::<8>(elements),
                _ => None,
            };
            words.push(known.map_or_else(|| self.word(start, elements), Ok)?);
        }
        self.write(&words).map(|()| self.words = words)
    }

    /// Takes the cells of the next row.
    pub(super) fn write(&mut self, words: &[u64]) -> Result<()> {
        self.count += 1;
        self.writer.row(self.count as i64 - 1, words)
    }

    pub(super) fn finish(self) -> Result<Grid> {
        let grid = self.writer.finish()?;
        if self.array.is_by_columns { grid.transposed(self.runtime) } else { Ok(grid) }
    }

    /// The cells of up to 64 elements, if all are like the last ones. It has no branch to mispredict.
    fn known_word<const SIZE: usize>(&self, elements: &[u8]) -> Option<u64> {
        let [empty, occupied] = self.known.each_ref().map(|bytes| bytes.first_chunk::<SIZE>());
        let (mut word, mut are_known) = (0, true);
        for element in elements.as_chunks().0.iter().rev().map(Some) {
            word = word << 1 | u64::from(element == occupied);
            are_known &= (element == occupied) | (element == empty);
        }
        are_known.then_some(word)
    }

    fn word(&mut self, start: usize, elements: &[u8]) -> Result<u64> {
        let mut word = 0;
        for (x, element) in elements.chunks(self.array.element.size).enumerate() {
            let is_occupied =
                self.is_occupied(element).map_err(|error| self.blame(start + x, error))?;
            word |= u64::from(is_occupied) << x;
        }
        Ok(word)
    }

    pub(super) fn is_occupied(&mut self, bytes: &[u8]) -> Result<bool> {
        if let Some(kind) = self.known.iter().position(|known| known == bytes) {
            return Ok(kind == 1);
        }
        let is_occupied = match self.array.element.text(bytes) {
            None => self.is_occupied_number(self.array.element.number(bytes))?,
            Some(text) => match trim(text.as_bytes()) {
                [] => self.hints.occupied.is_some_and(|named| named.contains(' ')),
                symbol => self.alphabet.read(symbol)?,
            },
        };
        bytes.clone_into(&mut self.known[usize::from(is_occupied)]);
        Ok(is_occupied)
    }

    fn is_occupied_number(&self, number: f64) -> Result<bool> {
        let (element, [_, last]) = (self.array.element, &self.known);
        let message = match self.alphabet.named() {
            Some(named) => return Ok(named.numbers().any(|it| element.rounded(it) == number)),
            None if number.is_nan() => "NaN is neither occupied nor empty".to_owned(),
            None if self.array.columns == 2
                && self.hints.may_be_points()
                && number.fract() == 0.0
                && !(0.0..=1.0).contains(&number) =>
            {
                return Err(may_be_points());
            }
            None if number == 0.0 || last.is_empty() || number == element.number(last) => {
                return Ok(number != 0.0);
            }
            None => format!("{number} is a third value: expected 0 or {}", element.number(last)),
        };
        Err(Error::input(message).with_option("name the occupied values", "occupied"))
    }

    #[cold]
    fn blame(&self, index: usize, error: Error) -> Error {
        let (row, column) =
            if self.array.is_by_columns { (index, self.count) } else { (self.count, index) };
        super::blame(row, column, error)
    }
}
