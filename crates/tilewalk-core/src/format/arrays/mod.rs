//! Grids of bytes rather than lines: arrays, `.npy` files and PBM images.

pub(super) mod npy;
pub(super) mod pbm;
mod rows;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::grid::Grid;
use tilewalk_base::runtime::Runtime;

use super::hints::Hints;
use super::{ParsedPattern, Placement};
use crate::input::{ArrayType, Lines};
use rows::ArrayRows;

/// Reads the elements of an array.
pub(super) fn read(
    lines: &mut Lines,
    array: ArrayType,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let ArrayType { element, rows, columns, is_by_columns } = array;
    let (count, length) = if is_by_columns { (columns, rows) } else { (rows, columns) };
    let mut cells = ArrayRows::new(array, hints, runtime)?;
    for_each_row(lines, (count, length.saturating_mul(element.size)), runtime, |row| {
        cells.read(row)
    })?;
    Ok(rectangle(cells.finish()?, columns, rows))
}

fn rectangle(grid: Grid, columns: usize, rows: usize) -> ParsedPattern {
    let (columns, rows) = (columns as u64, rows as u64);
    ParsedPattern::new(grid, Placement::Rows { columns, rows, drawn: None })
}

/// Hands each of `count` rows of `length` bytes to `visit`.
fn for_each_row(
    lines: &mut Lines,
    (count, length): (usize, usize),
    runtime: &Runtime,
    mut visit: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    runtime.check_limit(length as u64, "a row")?;
    for done in 0..count {
        let row = lines.peek(length)?;
        if row.len() < length {
            let error = Error::input(format!("the input ends after {done} of {count} rows"));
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
