//! Grids of numbers rather than text: arrays in memory, `.npy` files and PBM images.

pub(super) mod npy;
pub(super) mod pbm;

use super::characters::Named;
use super::pack::PlainRows;
use super::{Hints, ParsedPattern, Placement};
use crate::error::{Error, Result};
use crate::grid::chunk::SIDE;
use crate::grid::{BandWriter, Grid};
use crate::input::{Array, Elements, Lines};
use crate::runtime::Runtime;

pub(super) fn read(array: Array, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let rows = array.height()?;
    let mut numbers = Numbers::new(array.width, hints, runtime)?;
    numbers.writer.expect(array.width, rows);
    match array.cells {
        Elements::Bools(cells) => numbers.byte_rows(cells)?,
        Elements::Bytes(cells) => numbers.byte_rows(cells)?,
    }
    Ok(rectangle(numbers.writer.finish()?, array.width, rows))
}

fn rectangle(grid: Grid, columns: usize, rows: usize) -> ParsedPattern {
    let (columns, rows) = (columns as u64, rows as u64);
    ParsedPattern::new(grid, Placement::Rows { columns, rows, drawn: None })
}

/// Writes rows of numbers, which are 0 and 1 unless the occupied ones are named.
struct Numbers<'a> {
    columns: usize,
    /// The rows so far.
    rows: usize,
    named: Option<Vec<f64>>,
    /// Whether the rows are really columns, which only an error needs to know.
    is_transposed: bool,
    writer: BandWriter<'a>,
    runtime: &'a Runtime,
}

impl<'a> Numbers<'a> {
    fn new(columns: usize, hints: Hints, runtime: &'a Runtime) -> Result<Self> {
        let named = hints.occupied.map(Named::new).transpose()?.map(Named::numbers);
        let (named, writer) = (named.map(Iterator::collect), BandWriter::new(runtime));
        Ok(Self { columns, rows: 0, named, is_transposed: false, writer, runtime })
    }

    fn is_occupied(&self, value: f64) -> Option<bool> {
        match &self.named {
            Some(named) => Some(named.contains(&value)),
            None => (value == 0.0 || value == 1.0).then_some(value == 1.0),
        }
    }

    fn byte_rows<T: Copy + Into<u8>>(&mut self, mut cells: &[T]) -> Result<()> {
        if self.named.is_none() {
            let plain =
                PlainRows { columns: self.columns, ending: &[], occupied: Some(1), empty: 0 };
            let count =
                plain.pack(cells, self.rows as i64, &mut self.writer, self.runtime.level)?;
            (self.rows, cells) = (self.rows + count, &cells[count * self.columns..]);
        }
        let mut rows = cells.chunks(self.columns);
        rows.try_for_each(|row| self.row(row.iter().map(|&cell| f64::from(cell.into()))))
    }

    fn row(&mut self, values: impl Iterator<Item = f64>) -> Result<()> {
        let mut words = vec![0; self.columns.div_ceil(SIDE)];
        for (x, value) in values.enumerate() {
            let is_occupied = self.is_occupied(value).ok_or_else(|| self.stranger(x, value))?;
            words[x / SIDE] |= u64::from(is_occupied) << (x % SIDE);
        }
        self.words(&words)
    }

    fn words(&mut self, words: &[u64]) -> Result<()> {
        self.rows += 1;
        self.writer.row(self.rows as i64 - 1, words)
    }

    #[cold]
    fn stranger(&self, x: usize, value: f64) -> Error {
        let (row, column) = if self.is_transposed { (x, self.rows) } else { (self.rows, x) };
        Error::input(format!("the array holds {value} at [{row}, {column}]: expected 0 or 1"))
            .with_option("name the occupied values", "occupied")
    }
}

/// Hands each of `count` rows of `length` bytes to `visit`.
fn for_each_row(
    lines: &mut Lines,
    (count, length): (usize, usize),
    runtime: &Runtime,
    mut visit: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    // A buffer that grows may take twice its length.
    runtime.check_memory((length as u64).saturating_mul(2), "a row")?;
    for done in 0..count {
        let row = lines.peek(length)?;
        if row.len() < length {
            let error = Error::input(format!("the file ends after {done} of {count} rows"));
            return Err(error.with_help("it may be cut; save or copy it again"));
        }
        visit(row)?;
        lines.skip(length, 0);
    }
    Ok(())
}

/// Notes that a file goes on after its grid, as one that holds several does.
fn note_more(lines: &mut Lines, parsed: &mut ParsedPattern) -> Result<()> {
    if !lines.peek(64)?.trim_ascii().is_empty() {
        parsed.notes.add_general("rest", || "skipped all that follows the first grid in the file");
    }
    Ok(())
}
