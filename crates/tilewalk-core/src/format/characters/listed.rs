//! Grids that a program has printed as a list of rows.

use tilewalk_base::error::{Error, Result, quote};

use super::form::Form;
use super::rows::Rows;
use super::split::Split;
use super::symbols::{Named, is_value, number, usual_meaning};
use super::text::{is_plainly_a_row, resembles_row};
use super::{blanks, model};
use crate::format::hints::Hints;
use crate::format::lists::{Event, Found, Items, List, Shape};
use crate::input::glyphs::{glyphs, is_one_glyph, starts_with_space, trim};
use crate::input::{Line, Lines};

/// The form of a grid that is a list, and the index of the line at which that starts.
pub(super) fn find<'a>(
    lines: &[Line],
    named: Option<Named<'a>>,
    hints: Hints,
) -> Result<Option<(Form<'a>, List, usize)>> {
    // Brackets and quotes may be named cells, or lie among such with nothing to part them.
    let is_parted = |line: &Line| trim(line.text).iter().any(|byte| b", \"'".contains(byte));
    let has_marks = |named: Named| b"[]{}()\"'".chunks(1).any(|mark| named.has_glyph(mark));
    if named.is_some_and(|named| has_marks(named) || !lines.iter().any(is_parted)) {
        return Ok(None);
    }
    let is_single = |item: &[u8]| {
        let is_word = || named.is_some() && item.iter().all(u8::is_ascii_alphabetic);
        is_value(item) || trim(item).is_empty() || is_word()
    };
    let is_row = |item: &[u8], is_quoted: bool| {
        // `"0110"` is a row, and so is `"1."`; `0110`, `"1.0"` and `"true"` are one cell each.
        let is_digits =
            item.iter().all(u8::is_ascii_digit) || item.starts_with(b".") || item.ends_with(b".");
        let is_value = number(item).is_some() && !(is_quoted && is_digits)
            || named.is_some_and(|named| named.has_value(item));
        let is_symbol = |glyph: &[u8]| {
            usual_meaning(glyph).is_some() || starts_with_space(glyph) || glyph == b","
        };
        let is_cells = match named {
            Some(named) if is_quoted && glyphs(item).any(|glyph| named.has_glyph(glyph)) => {
                !is_word_among(item, named)
            }
            _ => {
                2 * glyphs(item).take(64).filter(|glyph| is_symbol(glyph)).count()
                    > glyphs(item).take(64).count()
            }
        };
        !item.is_empty()
            && !is_one_glyph(item)
            && !is_value
            && is_cells
            && (is_quoted || item != b"...")
    };
    let items = Items { is_single: &is_single, is_row: &is_row, is_data: is_plainly_a_row };
    let Some(Found { list, first, items, width }) = Found::among(lines, &items)? else {
        return refuse_object(lines).map(|()| None);
    };
    let before = lines[first].part(&lines[first].text[..list.offset]);
    let is_left_out = |line: &&Line| {
        let bracket = memchr::memchr(b'[', line.text).unwrap_or(0);
        resembles_row(&line.text[bracket..]) && !line.text[..bracket].contains(&b':')
    };
    if let Some(line) = lines[..first].iter().chain([&before]).find(is_left_out) {
        return Err(line.blame(
            trim(line.text),
            Error::input("this looks like a row, but the list starts after it"),
        ));
    }
    let form = if list.shape == Shape::Strings {
        let mut form = model::form(&items, named, hints.format);
        // The rows of a list follow one another, on whichever lines they stand.
        let rows = items.iter().filter(|row| !trim(form.filled(row.text)).is_empty());
        let rows: Vec<_> = rows.map(|&row| Line { number: items[0].number, ..row }).collect();
        blanks::settle(&mut form, &rows, false, hints).map(|()| form)?
    } else {
        let has_long_fields = items.iter().any(|it| !it.text.is_empty() && !is_one_glyph(it.text));
        Form { has_long_fields, width, ..Form::new(Split::Separated(b','), named) }
    };
    Ok(Some((form, list, first)))
}

/// Whether `floor` is a value beside the named `wall`, rather than a row with an `l` in it.
fn is_word_among(item: &[u8], named: Named) -> bool {
    named.is_word() && item.iter().all(u8::is_ascii_alphabetic)
}

/// Refuses JSON that holds no list of rows, whose quotes and braces must not pass for cells.
fn refuse_object(lines: &[Line]) -> Result<()> {
    let Some(line) = lines.first() else { return Ok(()) };
    let start: Vec<u8> = lines
        .iter()
        .flat_map(|line| line.text)
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take(64)
        .collect();
    if (start.starts_with(b"{\"") || start.starts_with(b"[{\""))
        && start.windows(2).any(|pair| pair == b"\":")
    {
        let error = Error::input("this is a JSON object with no list of rows in it");
        let help = "save a list of lists, as pandas does with `to_json(orient=\"values\")`";
        return Err(
            line.blame(&trim(line.text)[..trim(line.text).len().min(1)], error.with_help(help))
        );
    }
    Ok(())
}

pub(super) fn read(lines: &mut Lines, list: List, rows: &mut Rows) -> Result<()> {
    list.read(lines, &mut |event| match event {
        Event::Item(item) => rows.push(item, item.text),
        Event::RowEnd(line) => rows.end_listed_row(line),
        Event::Row(row) if trim(rows.form.row(row.text)).is_empty() => {
            rows.blank_line(row);
            Ok(())
        }
        Event::Row(row) => rows.read(row).and_then(|()| rows.end_row(row)),
        Event::Rest(rest)
            if resembles_row(rest.text)
                || is_plainly_a_row(rest.text)
                || rest.text.trim_ascii_end().ends_with(b"[") && !rest.text.contains(&b':') =>
        {
            Err(rest.blame(trim(rest.text), Error::input("more cells follow the end of the list")))
        }
        Event::Rest(rest) => {
            let text = trim(rest.text);
            let is_own_line = text.first().is_some_and(u8::is_ascii_alphanumeric);
            if is_own_line || text.iter().any(|byte| b"[\"".contains(byte)) {
                rows.notes.add("rest", rest.number, || {
                    format!("skipped `{}` after the list", quote(text))
                });
            }
            Ok(())
        }
    })?;
    lines.skip_rest("the list")
}
