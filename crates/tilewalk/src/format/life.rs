//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a position on each line).

use super::cells::read_row;
use super::{Hints, ParsedPattern, Placement, position};
use crate::error::Result;
use crate::geometry::Cell;
use crate::grid::RowWriter;
use crate::input::Lines;
use crate::rule::Rule;
use crate::runtime::Runtime;

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut writer = RowWriter::new(runtime);
    let mut rule = None;
    let mut row_start = Cell::default();
    while let Some(line) = lines.next()? {
        match line.text.trim_ascii() {
            [b'#', b'N'] => rule = Some(Rule::LIFE),
            [b'#', b'R', b' ' | b'\t', text @ ..] => rule = hints.rule(line, text)?,
            [b'#', b'P'] => row_start = Cell::default(),
            [b'#', b'P', corner @ ..] => row_start = position(line, corner)?,
            [] | [b'#', ..] => {}
            cell @ [b'-' | b'+' | b'0'..=b'9', ..] => {
                writer.word(position(line, cell)?, 1).map_err(|error| line.blame(cell, error))?;
            }
            row => {
                read_row(line, row, row_start, &mut writer)?;
                row_start.y += 1;
            }
        }
    }
    Ok(ParsedPattern { rule, ..ParsedPattern::new(writer.finish(), Placement::Fixed) })
}
