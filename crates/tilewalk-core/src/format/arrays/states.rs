//! Gives the elements of an array their states: numbers are states, and text is their symbols.

use tilewalk_base::error::{Error, Location, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::StateWriter;
use tilewalk_base::runtime::Runtime;

use super::rectangle;
use crate::format::characters::{StateSymbols, state_of_number};
use crate::format::{HighestState, ParsedPattern};
use crate::input::ArrayType;
use crate::input::glyphs::trim;

pub(super) struct StateArray<'a> {
    array: ArrayType,
    symbols: StateSymbols<'a>,
    /// The rows so far, which are columns if the array is stored by those.
    count: usize,
    highest: HighestState,
    writer: StateWriter<'a>,
}

impl<'a> StateArray<'a> {
    pub(super) fn new(array: ArrayType, symbols: StateSymbols<'a>, runtime: &'a Runtime) -> Self {
        Self {
            array,
            symbols,
            count: 0,
            highest: Default::default(),
            writer: StateWriter::new(runtime),
        }
    }

    /// Reads the elements of the next row.
    pub(super) fn read(&mut self, elements: &[u8]) -> Result<()> {
        for (index, bytes) in elements.chunks(self.array.element.size).enumerate() {
            let (row, column) =
                if self.array.is_by_columns { (index, self.count) } else { (self.count, index) };
            self.set(row, column, bytes).map_err(|error| super::blame(row, column, error))?;
        }
        self.count += 1;
        Ok(())
    }

    /// Reads one element.
    pub(super) fn set(&mut self, row: usize, column: usize, bytes: &[u8]) -> Result<()> {
        let state = match self.array.element.text(bytes) {
            Some(text) => self.symbols.state(trim(text.as_bytes()))?,
            None => {
                let number = self.array.element.number(bytes);
                state_of_number(number).ok_or_else(|| {
                    let error = Error::input(format!(
                        "{number} is not a state: expected a whole number from 0 to 255"
                    ));
                    error.with_option("correct it, or name the occupied values", "occupied")
                })?
            }
        };
        self.highest.note(state, || Location::in_array(row, column));
        self.writer.run(Cell::new(column as i64, row as i64), 1, state)
    }

    pub(super) fn finish(self, columns: u64, rows: u64) -> ParsedPattern {
        ParsedPattern { highest: self.highest, ..rectangle(self.writer.finish(), columns, rows) }
    }
}
