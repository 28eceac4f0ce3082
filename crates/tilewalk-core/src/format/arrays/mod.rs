//! Grids of bytes rather than lines: arrays, `.npy` files and images.

pub(super) mod npy;
pub(super) mod pbm;
pub(super) mod png;
mod rows;
pub(super) mod sparse;
mod states;

use std::io::Write;

use tilewalk_base::error::{Error, Location, Result};
use tilewalk_base::grid::StateGrid;
use tilewalk_base::runtime::{Buffer, Runtime};

use super::characters::StateSymbols;
use super::hints::{Format, Hints};
use super::{ParsedPattern, Placement, points};
use crate::input::{ArrayType, Lines, Source};
use rows::ArrayRows;
use states::StateArray;

/// Reads the elements of an array.
pub(super) fn read(
    lines: &mut Lines,
    array: ArrayType,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    if let Some(text) = as_points(lines, array, hints, runtime)? {
        let (lines, hints) = (
            &mut Lines::of(Source::Memory(text.as_ref()), runtime),
            Hints { header: None, ..hints },
        );
        return points::read(lines, hints, runtime);
    }
    // pandas gives such names to an index that it has saved and read again.
    let is_index = |name: &&String| name.starts_with("Unnamed: ") || *name == "index";
    let left = hints.index.map_or(hints.columns.iter().take_while(is_index).count(), usize::from);
    let top = usize::from(hints.header == Some(true) && hints.columns.is_empty());
    let (rows, columns) = (array.rows.saturating_sub(top), array.columns.saturating_sub(left));
    if rows.min(columns) == 0 {
        return Err(Error::empty("cells beside the labels"));
    }
    let (count, length, mut skipped, start) = match array.is_by_columns {
        true => (array.columns, array.rows, left, top),
        false => (array.rows, array.columns, top, left),
    };
    let (array, size) = (ArrayType { rows, columns, ..array }, array.element.size);
    let mut read_rows = |read: &mut dyn FnMut(&[u8]) -> Result<()>| {
        for_each_row(lines, (count, length.saturating_mul(size)), runtime, |row| {
            if skipped > 0 {
                skipped -= 1;
                return Ok(());
            }
            read(&row[start * size..])
        })
    };
    if let Some(symbols) = StateSymbols::of_array(hints)? {
        let mut states = StateArray::new(array, symbols, runtime);
        return read_rows(&mut |row| states.read(row))
            .map(|()| states.finish(columns as u64, rows as u64));
    }
    let mut cells = ArrayRows::new(array, hints, runtime)?;
    read_rows(&mut |row| cells.read(row))?;
    Ok(rectangle(cells.finish()?, columns as u64, rows as u64))
}

#[cold]
fn blame(row: usize, column: usize, error: Error) -> Error {
    error
        .prefixed(&format!("at [{row}, {column}] of the array, "))
        .at(Location::in_array(row, column))
}

/// An array as a list of points under a header, if an option or its columns say that it is one.
pub(super) fn as_points(
    lines: &mut Lines,
    array: ArrayType,
    hints: Hints,
    runtime: &Runtime,
) -> Result<Option<Buffer>> {
    let header = Some(hints.columns.join(",")).filter(|names| points::is_header(names.as_bytes()));
    if hints.format.map_or(header.is_none(), |format| format != Format::Points) {
        return Ok(None);
    }
    let ArrayType { element, rows, columns, is_by_columns } = array;
    let (mut bytes, mut text) =
        (Buffer::new("the points", runtime), Buffer::new("the points", runtime));
    for_each_row(lines, (rows, columns.saturating_mul(element.size)), runtime, |row| {
        Ok(bytes.write_all(row)?)
    })?;
    let indices = usize::from(hints.index == Some(true));
    if columns != if header.is_some() { hints.columns.len() } else { 2 + indices } {
        return Err(Error::input(format!("points have two columns, but the array has {columns}")));
    }
    writeln!(text, "{}", header.as_deref().unwrap_or("x,y"))?;
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let at = if is_by_columns { column * rows + row } else { row * columns + column };
        let bytes = &bytes.as_ref()[at * element.size..][..element.size];
        let field = element.text(bytes).unwrap_or_else(|| element.number(bytes).to_string());
        write!(text, "{field}{}", if column + 1 < columns { ',' } else { '\n' })?;
    }
    Ok(Some(text))
}

fn rectangle(cells: impl Into<StateGrid>, columns: u64, rows: u64) -> ParsedPattern {
    ParsedPattern::new(cells, Placement::Rows { columns, rows, drawn: None })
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

/// Refuses a file that goes on after its grid, as one that holds several does.
fn check_end(lines: &mut Lines) -> Result<()> {
    match lines.peek(64)?.trim_ascii() {
        [] => Ok(()),
        _ => Err(Error::input("the file goes on after the grid that its header describes")
            .with_help("give each grid a file of its own")),
    }
}
