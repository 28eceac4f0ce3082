//! Arrays in memory, whose cells are 0 and 1.

use fearless_simd::dispatch;

use super::pack::pack;
use super::{Hints, ParsedPattern, Placement};
use crate::error::{Error, Result};
use crate::grid::RowWriter;
use crate::input::{Array, Elements};
use crate::runtime::Runtime;

pub(super) fn read(array: Array, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let (columns, rows) = (array.width as u64, array.height()? as u64);
    let mut writer = RowWriter::new(runtime);
    let _ = hints;
    match array.cells {
        Elements::Bools(cells) => read_rows(cells, array.width, &mut writer, runtime)?,
        Elements::Bytes(cells) => read_rows(cells, array.width, &mut writer, runtime)?,
    }
    Ok(ParsedPattern::new(writer.finish(), Placement::Rows { columns, rows, drawn: None }))
}

fn read_rows<T: Copy + Into<u8>>(
    cells: &[T],
    width: usize,
    writer: &mut RowWriter,
    runtime: &Runtime,
) -> Result<()> {
    let mut words = vec![0; width.div_ceil(64)];
    for (y, start) in (0..).zip((0..cells.len()).step_by(width)) {
        let row = &cells[start..];
        if !dispatch!(runtime.level, simd => pack(simd, row, width, [1, 0], &mut words)) {
            let (x, value) = row
                .iter()
                .map(|&cell| cell.into())
                .enumerate()
                .find(|(_, v)| *v > 1)
                .unwrap_or_default();
            return Err(Error::input(format!(
                "row {y}, column {x} holds {value}: expected 0 or 1"
            )));
        }
        writer.row(y, &words)?;
    }
    Ok(())
}
