//! Portable bitmaps, in which black is 1: `P1` with a digit for each cell, and `P4` with a bit.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::chunk::{SIDE, run};
use tilewalk_base::runtime::Runtime;

use super::rows::ArrayRows;
use super::{check_end, for_each_row, rectangle};
use crate::format::ParsedPattern;
use crate::format::hints::Hints;
use crate::format::values::unexpected;
use crate::input::{ArrayType, HEAD_BYTES, Lines, is_line_end};

pub(in crate::format) struct Header {
    /// The digit after the `P`. Those other than 1 and 4 are gray and colored images.
    pub(in crate::format) kind: u8,
    columns: usize,
    rows: usize,
    /// The bytes up to the end of the second size.
    length: usize,
}

impl Header {
    pub(in crate::format) fn parse(text: &[u8]) -> Option<Self> {
        let [b'P', kind @ b'1'..=b'6', rest @ ..] = text else { return None };
        let mut rest = rest;
        let mut size = || {
            let before = rest.len();
            while let [b'#', comment @ ..] = rest.trim_ascii_start() {
                rest = &comment[comment.iter().position(|&byte| is_line_end(byte))?..];
            }
            rest = Some(rest.trim_ascii_start()).filter(|rest| rest.len() < before)?;
            let digits = rest.split_off(..rest.iter().position(|byte| !byte.is_ascii_digit())?)?;
            str::from_utf8(digits).ok()?.parse().ok().filter(|&size| size > 0)
        };
        let (columns, rows) = (size()?, size()?);
        let length = text.len() - rest.len();
        (rest[0].is_ascii_whitespace() || rest[0] == b'#').then_some(Self {
            kind: *kind,
            columns,
            rows,
            length,
        })
    }
}

pub(in crate::format) fn read(
    lines: &mut Lines,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let text = lines.peek(HEAD_BYTES)?;
    let header =
        Header::parse(text).ok_or_else(|| Error::input("expected the header of a PBM image"))?;
    let line_ends = memchr::memchr_iter(b'\n', &text[..header.length]).count() as u64;
    let mut cells = ArrayRows::new(
        ArrayType::new("|u1", &[header.rows, header.columns], false)?,
        hints,
        runtime,
    )?;
    lines.skip(header.length, line_ends);
    if header.kind == b'1' {
        read_digits(lines, [header.rows, header.columns], &mut cells, runtime)?;
    } else {
        skip_to_bits(lines, header.rows.saturating_mul(header.columns.div_ceil(8)))?;
        read_bits(lines, [header.rows, header.columns], &mut cells, runtime)?;
    }
    check_end(lines)?;
    Ok(rectangle(cells.finish()?, header.columns as u64, header.rows as u64))
}

/// One white space comes before the `size` bytes of bits, or a comment with its line end. Since a
/// `#` after the space may be bits too, the length of the file tells.
fn skip_to_bits(lines: &mut Lines, size: usize) -> Result<()> {
    let text = lines.peek(HEAD_BYTES)?;
    let (start, comment) = match (text, memchr::memchr(b'\n', &text[1..])) {
        ([b'#', ..], Some(end)) => (end + 2, None),
        ([_, b'#', ..], Some(end)) => (1, Some(end + 2)),
        ([b'\r', b'\n', ..], _) => (1, Some(2)),
        _ => (1, None),
    };
    let length = comment.map_or(0, |start| start.saturating_add(size));
    let is_longer = lines.peek(length)?.len() == length;
    lines.skip(comment.filter(|_| is_longer).unwrap_or(start), 0);
    Ok(())
}

/// Each row starts with a new byte, whose highest bit is the leftmost cell.
fn read_bits(
    lines: &mut Lines,
    [rows, columns]: [usize; 2],
    cells: &mut ArrayRows,
    runtime: &Runtime,
) -> Result<()> {
    let mut all_if = |bit: u8| cells.is_occupied(&[bit]).map(|it| if it { u64::MAX } else { 0 });
    let (ones, zeros) = (all_if(1)?, all_if(0)?);
    let mut words = Vec::new();
    for_each_row(lines, (rows, columns.div_ceil(8)), runtime, |row| {
        words.clear();
        words.extend((0..columns).step_by(SIDE).zip(row.chunks(8)).map(|(start, bytes)| {
            let mut padded = [0; 8];
            padded[..bytes.len()].copy_from_slice(bytes);
            let bits = u64::from_be_bytes(padded).reverse_bits();
            (bits & ones | !bits & zeros) & run(0..(columns - start).min(SIDE))
        }));
        cells.write(&words)
    })
}

/// Line ends mean nothing here: the header tells where a row ends.
fn read_digits(
    lines: &mut Lines,
    [rows, columns]: [usize; 2],
    cells: &mut ArrayRows,
    runtime: &Runtime,
) -> Result<()> {
    let _memory = runtime.reserve((columns as u64).saturating_mul(2), "a row")?;
    let mut row = Vec::new();
    while cells.count < rows {
        let Some(line) = lines.next()? else {
            let error =
                Error::input(format!("the image ends after {} of {rows} rows", cells.count));
            return Err(error.with_help("it may be cut; save or copy it again"));
        };
        let pixels = line.text.iter().take_while(|&&byte| byte != b'#').enumerate();
        for (at, byte) in pixels.filter(|(_, byte)| !byte.is_ascii_whitespace()) {
            match byte {
                _ if cells.count == rows => {
                    return Err(unexpected(line, &line.text[at..], "the end of the image"));
                }
                b'0' | b'1' => row.push(byte - b'0'),
                _ => return Err(unexpected(line, &line.text[at..], "`0` or `1`")),
            }
            if row.len() == columns {
                cells.read(&row)?;
                row.clear();
            }
        }
    }
    Ok(())
}

/// An array as a binary PBM, which has the same cells in a bit each, and is read with no option.
pub(crate) fn write(parsed: &ParsedPattern, runtime: &Runtime) -> Result<Vec<u8>> {
    let (columns, rows) = parsed.size();
    let (header, stride) = (format!("P4\n{columns} {rows}\n"), columns.div_ceil(8));
    let mut file = runtime.allocate(header.len() as u64 + stride * rows, "the array")?;
    file.extend(header.bytes());
    file.resize(header.len() + (stride * rows) as usize, 0);
    for (key, chunk) in parsed.cells.planes()[0].chunks() {
        let Cell { x, y } = key.corner();
        let rows = file[header.len()..].chunks_mut(stride as usize).skip(y as usize);
        for (row, word) in rows.zip(chunk.rows) {
            let bytes = row[x as usize / 8..].iter_mut().zip(word.reverse_bits().to_be_bytes());
            bytes.for_each(|(byte, cells)| *byte = cells);
        }
    }
    Ok(file)
}
