//! NumPy's `.npy` files: a header that reads like a Python dictionary, and then the numbers.
//!
//! ```text
//! \x93NUMPY  version  length  {'descr': '<f8', 'fortran_order': False, 'shape': (3, 5), }
//! ```

use super::{Numbers, for_each_row, note_more, rectangle};
use crate::error::{Error, Result, quote};
use crate::format::{Hints, ParsedPattern};
use crate::geometry::Cell;
use crate::grid::{Grid, RowWriter};
use crate::input::Lines;
use crate::runtime::Runtime;

pub(in crate::format) const MAGIC: &[u8] = b"\x93NUMPY";

/// No header of a plain array comes near this many bytes.
const LONGEST_HEADER: usize = 1 << 16;

pub(in crate::format) fn read(
    lines: &mut Lines,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let Header { element, is_by_columns, shape: [rows, columns] } = Header::read(lines)?;
    let (count, length) = if is_by_columns { (columns, rows) } else { (rows, columns) };
    let mut numbers =
        Numbers { is_transposed: is_by_columns, ..Numbers::new(length, hints, runtime)? };
    for_each_row(
        lines,
        (count, length.saturating_mul(element.size)),
        runtime,
        |row| match element {
            Element { kind: b'b' | b'u', size: 1, .. } => numbers.byte_rows(row),
            _ => numbers.row(row.chunks_exact(element.size).map(|bytes| element.value(bytes))),
        },
    )?;
    let grid = numbers.writer.finish()?;
    let grid = if is_by_columns { transposed(&grid, runtime)? } else { grid };
    let mut parsed = rectangle(grid, columns, rows);
    note_more(lines, &mut parsed).map(|()| parsed)
}

fn transposed(grid: &Grid, runtime: &Runtime) -> Result<Grid> {
    let mut writer = RowWriter::new(runtime);
    grid.cells().try_for_each(|Cell { x, y }| writer.word(Cell::new(y, x), 1))?;
    Ok(writer.finish())
}

struct Header {
    element: Element,
    is_by_columns: bool,
    shape: [usize; 2],
}

impl Header {
    fn read(lines: &mut Lines) -> Result<Self> {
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
        let sizes = value("shape:(", &[')'])?;
        let shape = sizes.split_terminator(',').map(|size| size.trim_end_matches('L').parse());
        let shape = match shape.collect::<Result<Vec<usize>, _>>().map_err(|_| damaged())?[..] {
            [0, _] | [_, 0] => {
                return Err(Error::empty("an array with a row and a column at least"));
            }
            [rows, columns] => [rows, columns],
            _ => {
                let message = format!(
                    "the array has the shape ({}): expected rows and columns",
                    quote(sizes)
                );
                return Err(Error::input(message).with_help("reshape it, or save one 2-D slice"));
            }
        };
        let element = Element::parse(value("descr:", &[',', '}'])?)?;
        Ok(Self { element, is_by_columns: value("fortran_order:", &[',', '}'])? == "True", shape })
    }
}

/// How one number is stored.
#[derive(Clone, Copy)]
struct Element {
    /// `b` for a truth value, `i` and `u` for whole numbers with and without a sign, `f` for floats.
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

impl Element {
    fn parse(name: &str) -> Result<Self> {
        match *name.as_bytes() {
            [order, kind @ (b'b' | b'i' | b'u'), size @ b'1']
            | [order, kind @ (b'i' | b'u' | b'f'), size @ (b'2' | b'4' | b'8')] => {
                Ok(Self { kind, size: usize::from(size - b'0'), is_big_endian: order == b'>' })
            }
            _ => {
                let message = format!(
                    "the array is of the type `{}`: expected booleans or real numbers",
                    quote(name)
                );
                Err(Error::input(message).with_help("save a comparison, such as `grid == '@'`"))
            }
        }
    }

    #[inline]
    fn value(self, bytes: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        let unused = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (b'f', 2) => half_float(bits),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }
}

/// A sign, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let size = match exponent {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
