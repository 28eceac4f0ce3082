//! Plaintext `.cells` patterns. The format has no place for a rule, a position or a generation,
//! so we keep them in comments, which other programs pass over.

use std::io::Write;

use super::rle::Header;
use super::{Hints, ParsedPattern, check_text_size, unexpected};
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::{Pattern, RowWriter};
use crate::input::{Line, Lines};
use crate::runtime::Runtime;

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut writer = RowWriter::new(runtime);
    let (mut width, mut height, mut y) = (0, 0, 0);
    let mut has_begun = false;
    while let Some(line) = lines.next()? {
        let text = line.text.trim_ascii();
        if let Some(comment) = text.strip_prefix(b"!") {
            if let Some(rule) = comment.strip_prefix(b"Rule:") {
                header.rule = hints.rule(line, rule)?;
            } else if let Some(fields) = comment.strip_prefix(b"CXRLE").filter(|_| height == 0) {
                header.read_fields(line, fields)?;
            }
            has_begun = true;
        } else if has_begun {
            read_row(line, text, header.corner.unwrap_or_default() + Cell::new(0, y), &mut writer)?;
            y += 1;
            if !text.is_empty() {
                (width, height) = (width.max(text.len() as u64), y as u64);
            }
        }
    }
    header.size = Some((width, height));
    Ok(header.into_draft(writer))
}

/// Reads a row of `.` and `O` or `*`, which Life 1.05 has too.
pub(super) fn read_row(line: Line, row: &[u8], start: Cell, writer: &mut RowWriter) -> Result<()> {
    for (x, symbol) in row.iter().enumerate() {
        match symbol {
            b'.' => {}
            b'O' | b'o' | b'*' => writer.word(start + Cell::new(x as i64, 0), 1)?,
            _ => return Err(unexpected(line, &row[x..], "`.`, `O` or `*`")),
        }
    }
    Ok(())
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write, runtime: &Runtime) -> Result<()> {
    let bounds = pattern.grid.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 });
    check_text_size(bounds.width, bounds.height, runtime)?;
    writeln!(out, "!Rule: {}", pattern.rule)?;
    writeln!(out, "!CXRLE Pos={},{} Gen={}", bounds.x, bounds.y, pattern.generation)?;
    for y in bounds.y..=bounds.last().y {
        let cells = pattern.grid.row(Cell::new(bounds.x, y), bounds.width);
        let symbols = cells.map(|is_occupied| if is_occupied { b'O' } else { b'.' });
        out.write_all(&symbols.chain([b'\n']).collect::<Vec<u8>>())?;
    }
    Ok(())
}
