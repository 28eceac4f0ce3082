//! NumPy's `.npy` files: a header that reads like a Python dictionary, and then the numbers.
//!
//! ```text
//! \x93NUMPY  version  length  {'descr': '<f8', 'fortran_order': False, 'shape': (3, 5), }
//! ```

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Stagger, TextLayout};
use tilewalk_base::runtime::{Buffer, Runtime};

use super::check_end;
use crate::format::{Hints, ParsedPattern};
use crate::input::{ArrayType, Lines};

pub(in crate::format) const MAGIC: &[u8] = b"\x93NUMPY";

/// No header of a plain array comes near this many bytes.
const LONGEST_HEADER: usize = 1 << 16;

pub(in crate::format) fn read(
    lines: &mut Lines,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let array = read_header(lines)?;
    // A file has no lines and columns to point at.
    let parsed = super::read(lines, array, hints, runtime).map_err(Error::without_location)?;
    check_end(lines).map(|()| parsed)
}

/// The states of an array, a byte each.
pub(in crate::format) fn write(array: &ParsedPattern, runtime: &Runtime) -> Result<Vec<u8>> {
    let ((columns, rows), mut file) = (array.size(), Buffer::new("the array", runtime));
    let header =
        format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {columns})}}\n");
    file.write_all(
        &[MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat(),
    )?;
    let layout = TextLayout { corner: Cell::default(), columns, rows, stagger: Stagger::None };
    let mut states = vec![0; columns as usize];
    for row in 0..rows as i64 {
        layout.read_states(array.cells.planes(), row, &mut states);
        file.write_all(&states)?;
    }
    Ok(file.into_bytes())
}

fn read_header(lines: &mut Lines) -> Result<ArrayType> {
    let damaged = || Error::input("the header of the .npy file is cut or damaged");
    let (start, length) = match lines.peek(12)?[MAGIC.len()..] {
        [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err(damaged()),
    };
    let end = start + length.min(LONGEST_HEADER);
    let text = lines.peek(end)?.get(start..end).filter(|_| length <= LONGEST_HEADER);
    let text = String::from_utf8_lossy(text.ok_or_else(damaged)?).replace([' ', '\'', '"'], "");
    lines.skip(end, 0);
    let value = |key: &str, end: &[char]| {
        text.split_once(key).and_then(|(_, rest)| rest.split(end).next()).ok_or_else(damaged)
    };
    let sizes = value("shape:(", &[')'])?.split_terminator(',');
    let shape = sizes.map(|size| size.trim_end_matches('L').parse().map_err(|_| damaged()));
    let is_by_columns = value("fortran_order:", &[',', '}'])? == "True";
    ArrayType::new(
        value("descr:", &[',', '}'])?,
        &shape.collect::<Result<Vec<_>>>()?,
        is_by_columns,
    )
}
