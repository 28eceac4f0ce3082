//! Sparse arrays in the Matrix Market format, as SciPy writes them.
//!
//! ```text
//! %%MatrixMarket matrix coordinate integer general
//! 3 5 2      the rows, the columns and the entries
//! 1 4 1      a row and a column, from 1, and their value
//! ```

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{RowWriter, too_far};
use tilewalk_base::runtime::Runtime;

use super::rectangle;
use super::rows::ArrayRows;
use super::states::StateArray;
use crate::format::characters::StateSymbols;
use crate::format::values::number;
use crate::format::{Format, Hints, ParsedPattern};
use crate::input::glyphs::{is_space, trim, words_by};
use crate::input::{ArrayType, Lines};

pub(in crate::format) const MAGIC: &[u8] = b"%%MatrixMarket";

pub(in crate::format) fn read(
    lines: &mut Lines,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let hints = Hints { format: Some(Format::Grid), ..hints };
    let array = ArrayType::new("<f8", &[1, 1], false)?;
    let mut values = ArrayRows::new(array, hints, runtime)?;
    let mut states = StateSymbols::of_array(hints)?.map(|it| StateArray::new(array, it, runtime));
    if values.is_occupied(&0_f64.to_le_bytes())? {
        return Err(Error::bad_option("the zeros of a sparse array cannot be the occupied cells"));
    }
    let (mut writer, mut size, mut count) = (RowWriter::new(runtime), None::<[u64; 3]>, 0);
    while let Some(line) = lines.next()? {
        let (text, whole) = (trim(line.text), |text| number::<u64>(line, text, "a whole number"));
        match (&words_by(text, is_space).take(6).collect::<Vec<_>>()[..], size) {
            ([MAGIC, b"matrix", b"coordinate", _, b"general"], None) => {}
            ([MAGIC, ..], _) => {
                return Err(
                    line.blame(text, Error::input("expected one general matrix of coordinates"))
                );
            }
            ([] | [[b'%', ..], ..], _) => {}
            (&[rows, columns, entries], None) => {
                let [rows, columns] = [whole(rows)?, whole(columns)?];
                match (rows.min(columns), rows.max(columns)) {
                    (0, _) => {
                        return Err(Error::empty("an array with a row and a column at least"));
                    }
                    (_, side) if side > Cell::LIMIT as u64 => {
                        return Err(line.blame(text, too_far()));
                    }
                    _ => size = Some([rows, columns, whole(entries)?]),
                }
            }
            (&[row, column, ref value @ ..], Some([rows, columns, _])) if value.len() < 2 => {
                let value: f64 =
                    value.first().map_or(Ok(1.0), |value| number(line, value, "a number"))?;
                let (row, column) = (whole(row)?, whole(column)?);
                if !(1..=rows).contains(&row) || !(1..=columns).contains(&column) {
                    return Err(line.blame(text, Error::input("this entry lies outside the array")));
                }
                let (bytes, blame) = (value.to_le_bytes(), |error| line.blame(text, error));
                match &mut states {
                    Some(states) => {
                        states.set(row as usize - 1, column as usize - 1, &bytes).map_err(blame)?;
                    }
                    None => {
                        let is_occupied = values.is_occupied(&bytes).map_err(blame)?;
                        writer.word(
                            Cell::new(column as i64 - 1, row as i64 - 1),
                            is_occupied.into(),
                        )?;
                    }
                }
                count += 1;
            }
            _ => return Err(line.blame(text, Error::input("expected a row, a column and a value"))),
        }
    }
    match size {
        Some([rows, columns, entries]) if entries == count => Ok(states.map_or_else(
            || rectangle(writer.finish(), columns, rows),
            |it| it.finish(columns, rows),
        )),
        _ => Err(Error::input(format!("the size of the array does not fit its {count} entries"))
            .with_help("it may be cut")),
    }
}
