//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a position on each line).

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::RowWriter;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::cells::{is_prose, read_row};
use super::hints::Hints;
use super::rle::Header;
use super::values::{position, second_pattern, unexpected};
use super::{ParsedPattern, Placement};
use crate::input::glyphs::trim;
use crate::input::{Lines, note_skipped};

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let (mut header, mut writer) = (Header::default(), RowWriter::new(runtime));
    let (mut row_start, mut is_after_blank, mut has_cells) = (Cell::default(), false, false);
    while let Some(line) = lines.next()? {
        let text = trim(line.text);
        let is_set_off = std::mem::replace(&mut is_after_blank, text.is_empty());
        has_cells |= text.first().is_some_and(|&first| first != b'#');
        match text {
            [b'#', b'N'] => header.mean_rule(line, text, Rule::LIFE.to_string(), hints)?,
            [b'#', b'R', rule @ ..] => header.read_tagged_rule(line, rule, hints)?,
            [b'#', b'P'] => row_start = Cell::default(),
            [b'#', b'P', corner @ ..] => row_start = position(line, corner)?,
            [b'#', b'L', b'i', b'f', b'e', ..] if has_cells => return Err(second_pattern(line)),
            [] | [b'#', b'L', b'i', b'f', b'e', ..] => {}
            [b'#', tag, rest @ ..]
                if !b"CDNO ".contains(tag)
                    && rest
                        .splitn(2, |&it| it == b' ')
                        .nth(1)
                        .is_some_and(|it| position(line, it).is_ok()) =>
            {
                return Err(unexpected(line, &text[1..], "`#P` before a position"));
            }
            [b'#', ..] => header.notes.annotations.add_comment(text),
            cell @ [b'-' | b'+' | b'0'..=b'9', ..] => {
                writer.word(position(line, cell)?, 1).map_err(|error| line.blame(cell, error))?;
            }
            _ if is_set_off && is_prose(text) => {
                note_skipped(line, &mut header.notes);
                header.notes.annotations.skip(line.number, line.text);
                lines.skip_rest("that")?;
            }
            row if row.iter().any(u8::is_ascii_digit) => {
                return Err(unexpected(line, row, "a position, or a row of `.` and `*`"));
            }
            row => {
                read_row(line, row, row_start, &mut writer)?;
                row_start.y += 1;
            }
        }
    }
    Ok(ParsedPattern { placement: Placement::Fixed, ..header.with_cells(writer.finish()) })
}
