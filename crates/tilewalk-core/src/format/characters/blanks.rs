//! Tells whether blank fields, spaces and short rows stand for empty cells.

use tilewalk_base::geometry::Lattice;

use super::form::{Empties, Form};
use super::split::{Split, unframed};
use super::symbols::{Named, canonical, usual_meaning};
use crate::format::hints::Hints;
use crate::input::Line;
use crate::input::glyphs::{glyphs, is_one_glyph, starts_with_space, trim};

pub(super) fn settle(form: &mut Form, rows: &[Line], named: Option<Named>, hints: Hints) {
    let is_framed = form.is_framed;
    let rows: Vec<_> = rows
        .iter()
        .map(|row| unframed(row.text).filter(|_| is_framed).unwrap_or(row.text))
        .collect();
    if let Split::Separated(_) = form.split {
        return settle_fields(form, &rows, named);
    }
    let rows: Vec<_> = rows.into_iter().filter(|row| !trim(row).is_empty()).collect();
    let is_occupied = |symbol: &[u8]| {
        named.map_or(usual_meaning(symbol) == Some(true), |named| named.has_glyph(symbol))
    };
    let is_drawing = |row: &&[u8]| {
        glyphs(row).all(|glyph| is_occupied(glyph) || starts_with_space(glyph) && glyph != b"\t")
    };
    let has_long_fields = || {
        form.split == Split::Spaced
            && named.is_some_and(|named| {
                rows.iter()
                    .flat_map(|row| form.split.cells(row))
                    .any(|cell| !is_one_glyph(cell) && named.has_value(cell))
            })
    };
    if rows.iter().all(is_drawing)
        && !has_long_fields()
        && let Some(pitch) = pitch_of_drawing(&rows, hints)
    {
        (form.split, form.empties) = (Split::Adjacent, Empties::Spaces { pitch });
        return;
    }
    let widths = || rows.iter().map(|row| trim(row).len());
    let is_plaintext = form.symbols.iter().all(|symbol| matches!(symbol[..], [b'.' | b'O' | b'*']));
    if form.split == Split::Adjacent
        && named.is_none()
        && is_plaintext
        && widths().min() != widths().max()
    {
        let mut cells = rows.iter().flat_map(|row| trim(row));
        if cells.clone().all(|cell| b".O*".contains(cell)) && cells.any(|&cell| cell != b'.') {
            form.empties = Empties::Plaintext;
        }
    }
}

/// Blank fields among the cells are cells. Blank columns beside them are not, unless those are.
fn settle_fields<'a>(form: &mut Form, rows: &[&'a [u8]], named: Option<Named>) {
    let fields = |row: &'a [u8]| form.split.cells(row).enumerate().skip(form.skipped);
    let filled = || rows.iter().flat_map(|&row| fields(row)).filter(|(_, field)| !field.is_empty());
    let (Some(left), Some(right)) =
        (filled().map(|(x, _)| x).min(), filled().map(|(x, _)| x).max())
    else {
        return;
    };
    let has_symbol = filled().any(|(_, field)| match named {
        Some(named) => !named.has_value(field) && !named.has_glyph(field),
        None => usual_meaning(canonical(field)) == Some(false),
    });
    // Beside a symbol for empty cells, a blank row is no row, and a blank field a missing value.
    let counts = |row: &&&'a [u8]| !has_symbol || fields(row).any(|(_, field)| !field.is_empty());
    let mut inner = rows
        .iter()
        .filter(counts)
        .flat_map(|&row| fields(row))
        .filter(|(x, _)| (left..=right).contains(x));
    let is_indented = has_symbol && form.split == Split::Separated(b'\t') && {
        let mut trimmed = rows
            .iter()
            .flat_map(|row| form.split.cells(trim(row)).filter(|_| !trim(row).is_empty()));
        let mut widths = rows.iter().map(|row| form.split.cells(trim(row)).count());
        let first = widths.next();
        trimmed.all(|field| !field.is_empty()) && widths.all(|width| Some(width) == first)
    };
    if inner.any(|(_, field)| field.is_empty()) && !is_indented && (!has_symbol || named.is_some())
    {
        form.empties = Empties::Blank;
    } else if form.split != Split::Separated(b'\t') {
        form.skipped = left;
    }
}

/// For rows with no symbol for empty cells: if spaces stand for those, the columns from one cell
/// to the next. Rows that are alike and evenly spaced are full rows instead.
fn pitch_of_drawing(rows: &[&[u8]], hints: Hints) -> Option<usize> {
    let is_hex = hints.lattice == Some(Lattice::Hex);
    let columns_of = |row| {
        glyphs(row).enumerate().filter(|(_, glyph)| !starts_with_space(glyph)).map(|(x, _)| x)
    };
    let columns: Vec<Vec<usize>> = rows.iter().map(|row| columns_of(row).collect()).collect();
    let steps = || columns.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
    let indents = || columns.iter().map(|row| row[0]);

    let step = steps().min().unwrap_or(1);
    let is_table = step <= 2 || is_hex || rows.iter().any(|row| row.contains(&b'1'));
    let is_even = all_equal(steps()) && is_table;
    let is_rectangle = all_equal(columns.iter().map(Vec::len));
    let is_padded = all_equal(rows.iter().map(|row| glyphs(row).count()));
    let lost_first_indent =
        rows.len() > 2 && all_equal(indents().skip(1)) && columns[1][0] >= columns[0][0] + 2;
    let is_aligned = all_equal(indents()) || lost_first_indent && is_rectangle;
    let is_full = match is_rectangle {
        true => is_aligned || is_hex || step > 1 && !is_padded,
        false => is_aligned && !is_padded || is_hex && step > 1,
    };
    if is_even && is_full {
        return None;
    }
    let parities = |lean: usize| {
        all_equal(
            columns
                .iter()
                .enumerate()
                .flat_map(|(y, row)| row.iter().map(move |x| (x + lean * y) % 2)),
        )
    };
    let is_spaced = is_hex && hints.layout.is_none() && parities(1) || step == 2 && parities(0);
    Some(if is_spaced { 2 } else { 1 })
}

fn all_equal(mut values: impl Iterator<Item = usize>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}
