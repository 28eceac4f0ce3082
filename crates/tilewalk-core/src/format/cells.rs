//! Plaintext `.cells` patterns. The format has no place for a rule, a position or a generation,
//! so we keep them in comments, which other programs pass over.

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::{Grid, RowWriter, too_far};
use tilewalk_base::runtime::Runtime;

use super::hints::{Format, Hints};
use super::outline::Outline;
use super::pattern_format::check_text_size;
use super::rle::Header;
use super::values::{second_pattern, unexpected};
use super::{ParsedPattern, Preamble};
use crate::input::glyphs::{glyphs, starts_with_space, take_while, trim, trim_start};
use crate::input::{Line, Lines, Tag, count_characters, note_skipped};

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let (mut header, mut outline) = (Header::default(), Outline::new(runtime));
    let mut writer = RowWriter::new(runtime);
    let (mut y, mut has_dots) = (0, false);
    while let Some(line) = lines.next()? {
        let (text, height) = (trim(line.text), outline.height());
        if let Some(comment) = text.strip_prefix(b"!") {
            if is_row(comment) {
                let error = Error::input("this `!` would make a comment of a row");
                return Err(line.blame(&text[..1], error.with_help("remove it, or write `!!`")));
            }
            read_comment(line, comment, height > 0, &mut header, hints)?;
        } else if height > 0 && y > height && is_prose(text) {
            note_skipped(line, &mut header.notes);
            header.notes.annotations.skip(line.number, line.text);
            lines.skip_rest("that")?;
        } else if text.starts_with(b"# ") {
            header.notes.annotations.add_comment(text);
        } else {
            if let Some(at) = text
                .iter()
                .position(u8::is_ascii_digit)
                .filter(|_| hints.format != Some(Format::Cells))
            {
                let error = unexpected(line, &text[at..], "`.`, `O` or `*`");
                return Err(error.with_value(
                    "correct it, or read numbers as counts of cells",
                    "format",
                    "cells",
                ));
            }
            let start = header.corner.unwrap_or_default() + Cell::new(0, y as i64);
            let cells = read_row(line, text, start, &mut writer)?;
            let indent =
                count_characters(&line.text[..line.text.len() - trim_start(line.text).len()]);
            outline.add((y, 1), indent as usize, cells)?;
            (y, has_dots) = (y + 1, has_dots || text.contains(&b'.'));
        }
    }
    if y == 0 {
        return Err(Error::empty("rows of `.` and `O` after the comments"));
    }
    // Rows that spell out all their cells are whole, however they are indented.
    let pitch = (!has_dots || !outline.has_equal_rows()).then_some(1);
    let mut grid = writer.finish();
    if let Some(pitch) = pitch {
        grid = outline.indented(grid, header.corner.unwrap_or_default().y, pitch, runtime)?;
    }
    header.size = Some((outline.width(pitch), outline.height()));
    Ok(header.with_cells(grid))
}

fn read_comment(
    line: Line,
    comment: &[u8],
    has_rows: bool,
    header: &mut Header,
    hints: Hints,
) -> Result<()> {
    let annotations = &mut header.notes.annotations;
    match field(comment) {
        Some((Field::Rule, rule)) => header.read_stated_rule(line, rule, hints)?,
        Some((Field::Place, fields)) if !has_rows => header.read_fields(line, fields)?,
        Some((Field::Name, _)) if has_rows => {
            return Err(second_pattern(line));
        }
        Some((Field::Name, name)) => annotations.add(Tag::Name, name),
        Some((Field::Author, author)) => annotations.add(Tag::Author, author),
        _ => {
            let escaped = comment.strip_prefix(b"!").filter(|remark| needs_escape(remark));
            annotations.add(Tag::Remark, escaped.unwrap_or(comment));
        }
    }
    Ok(())
}

/// Whether a comment is cells alone. A line of `*` is only an ornament.
fn is_row(comment: &[u8]) -> bool {
    comment.iter().all(|byte| b".Oo* \t".contains(byte))
        && comment.iter().any(|byte| b".Oo".contains(byte))
}

fn needs_escape(remark: &[u8]) -> bool {
    field(remark).is_some() || is_row(remark)
}

/// The comments that say more than a remark does.
enum Field {
    Name,
    Author,
    Rule,
    Place,
}

/// The field that a comment is, and its value.
fn field(comment: &[u8]) -> Option<(Field, &[u8])> {
    let mut rest = trim_start(comment);
    let word = take_while(&mut rest, |character| character.is_ascii_alphabetic());
    Some(match (&word.to_ascii_lowercase()[..], trim_start(rest)) {
        (b"name", [b':', name @ ..]) => (Field::Name, trim_start(name)),
        (b"author", [b':', author @ ..]) => (Field::Author, trim_start(author)),
        (b"rule", [b':' | b'=', rule @ ..]) => (Field::Rule, rule),
        (b"rule", rule) if rule.contains(&b'/') => (Field::Rule, rule),
        (b"cxrle", fields) => (Field::Place, fields),
        _ => return None,
    })
}

/// Whether a line is words, such as the rest of a post below a pattern.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let count = |test: fn(&u8) -> bool| line.iter().filter(|byte| test(byte)).count();
    count(|byte| byte.is_ascii_alphabetic() && !b"Oo".contains(byte))
        > count(|byte| b".O*".contains(byte)).max(2)
}

/// Reads a row of `.` and `O` or `*`, which Life 1.05 has too, and gives its width. A space is
/// a `.`, and a number repeats the cell after it.
pub(super) fn read_row(
    line: Line,
    row: &[u8],
    start: Cell,
    writer: &mut RowWriter,
) -> Result<usize> {
    let (mut x, mut count) = (0, None::<i64>);
    for glyph in glyphs(row) {
        let length = count.unwrap_or(1);
        match glyph {
            [digit @ b'0'..=b'9'] if count.is_some() || *digit != b'0' => {
                count = Some(10 * count.unwrap_or(0) + i64::from(digit - b'0'));
            }
            b"O" | b"o" | b"*" => {
                writer
                    .run(start + Cell::new(x, 0), length as u64)
                    .map_err(|error| line.blame(glyph, error))?;
                (x, count) = (x + length, None);
            }
            _ if glyph == b"." || starts_with_space(glyph) && count.is_none() => {
                (x, count) = (x + length, None);
            }
            _ => return Err(unexpected(line, glyph, "`.`, `O` or `*`")),
        }
        if x.max(count.unwrap_or(0)) > Cell::LIMIT.min(isize::MAX as i64) {
            return Err(line.blame(glyph, too_far()));
        }
    }
    count.map_or(Ok(x as usize), |_| {
        Err(unexpected(line, &row[row.len()..], "a cell after the count"))
    })
}

pub(super) fn write(
    grid: &Grid,
    preamble: &Preamble,
    out: &mut impl Write,
    runtime: &Runtime,
) -> Result<()> {
    let bounds = grid.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 1, height: 1 });
    check_text_size(bounds.width, bounds.height, runtime)?;
    preamble.write_comments_after(out, |comment| match comment.tag {
        Tag::Name => "!Name: ",
        Tag::Author => "!Author: ",
        _ if needs_escape(&comment.text) => "!!",
        _ => "!",
    })?;
    preamble.rule.iter().try_for_each(|rule| writeln!(out, "!Rule: {rule}"))?;
    writeln!(out, "!CXRLE Pos={},{} Gen={}", bounds.x, bounds.y, preamble.generation)?;
    for y in bounds.y..=bounds.last().y {
        let cells = grid.row(Cell::new(bounds.x, y), bounds.width);
        let symbols = cells.map(|is_occupied| if is_occupied { b'O' } else { b'.' });
        symbols.chain([b'\n']).try_for_each(|symbol| out.write_all(&[symbol]))?;
    }
    Ok(())
}
