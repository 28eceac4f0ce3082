//! Grids that a program has printed as a list of rows.

use tilewalk_base::error::{Error, Result, quote};

use super::form::Form;
use super::guess;
use super::plan::Plan;
use super::rows::Rows;
use super::split::Split;
use super::symbols::{Named, is_plainly_a_row, number, usual_meaning};
use crate::format::hints::Hints;
use crate::format::lists::{Event, Found, Items, List, Shape};
use crate::input::glyphs::{glyphs, is_one_glyph, starts_with_space, trim};
use crate::input::{Line, Lines};

/// The plan for a grid that is a list, and the index of the line at which that starts.
pub(super) fn find(
    lines: &[Line],
    named: Option<Named>,
    hints: Hints,
) -> Result<Option<(Plan, usize)>> {
    // Brackets and quotes may be named cells, or lie among such with nothing to part them.
    let is_parted = |line: &Line| trim(line.text).iter().any(|byte| b", \"'".contains(byte));
    let has_marks = |named: Named| b"[]{}()\"'".chunks(1).any(|mark| named.has_glyph(mark));
    if named.is_some_and(|named| has_marks(named) || !lines.iter().any(is_parted)) {
        return Ok(None);
    }
    let is_single = |item: &[u8]| {
        let is_word = || named.is_some() && item.iter().all(u8::is_ascii_alphabetic);
        is_one_glyph(item) || trim(item).is_empty() || number(item).is_some() || is_word()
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
    let Some(Found { list, first, items }) = Found::among(lines, &items)? else {
        return refuse_object(lines).map(|()| None);
    };
    let form = match list.shape {
        Shape::Strings => Form { is_double_spaced: false, ..guess::form(&items, named, hints).0 },
        _ => {
            let has_long_fields =
                items.iter().any(|item| !item.text.is_empty() && !is_one_glyph(item.text));
            Form { has_long_fields, ..Form::new(Split::Separated(b',')) }
        }
    };
    Ok(Some((Plan { form, list: Some(list), is_plain: false }, first)))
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
        Event::Rest(rest) if list.shape != Shape::Nested && is_plainly_a_row(rest.text) => {
            Err(rest.blame(trim(rest.text), Error::input("expected a list, as in the rows above")))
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
