//! What stands above and beside the cells: titles, sizes, and the names of columns and rows.

use super::form::Form;
use super::split::{Split, is_dashes, is_ruling};
use super::symbols::{Named, canonical, usual_meaning};
use crate::input::Line;
use crate::input::glyphs::{is_one_glyph, is_space, trim, words_by};

/// The rows that a header is compared with.
const SAMPLE_SIZE: usize = 48;

/// How many lines lie above the rows of a Markdown table whose header is blank. One must be there,
/// so it is no row of empty cells.
pub(super) fn blank_header(lines: &[Line]) -> usize {
    let header = lines.iter().position(|line| line.text.contains(&b'|')).unwrap_or(lines.len());
    match &lines[header..] {
        [names, ruling, _, ..]
            if names.text.iter().all(|byte| b"| ".contains(byte))
                && (is_ruling(ruling.text) || is_dashes(ruling.text)) =>
        {
            header + 2
        }
        _ => 0,
    }
}

/// The index of the first row. If the rows have names, `form` learns to skip them.
pub(super) fn first_row(form: &mut Form, lines: &[Line], named: Option<Named>) -> usize {
    let is_filled =
        |line: &Line| !trim(form.row(line.text)).is_empty() && !form.is_ruling(line.text);
    let may_be_row = |line: &&Line| is_filled(line) && !form.is_text(line.text);
    let Some(mut first) = lines.iter().position(|line| may_be_row(&line)) else {
        // There is no grid, and the error is best given at the first line that is no comment.
        return lines
            .iter()
            .position(|line| is_filled(line) && !line.text.starts_with(b"# "))
            .unwrap_or(0);
    };
    let mut rows: Vec<_> = lines[first..]
        .iter()
        .filter(may_be_row)
        .take(SAMPLE_SIZE)
        .map(|line| form.row(line.text))
        .collect();
    while let [top, rest @ ..] = &rows[..]
        && !rest.is_empty()
        && (is_sizes(form, top, rest)
            || counts_columns(form, top, rest, named)
            || is_corner_of(form, top, rest))
    {
        rows.remove(0);
        first += 1 + lines[first + 1..].iter().position(|line| may_be_row(&line)).unwrap_or(0);
    }
    let header = first.checked_sub(1).map(|above| form.row(lines[above].text));
    form.has_names = have_names(form, &rows, header);
    form.skipped = form.has_names.into();
    first
}

/// Whether a line gives the size of the grid below it, as in programming contests.
fn is_sizes(form: &Form, line: &[u8], rows: &[&[u8]]) -> bool {
    let words = words_by(line, |character| is_space(character) || ",;x".contains(character));
    let sizes: Option<Vec<usize>> =
        words.take(3).map(|word| str::from_utf8(word).ok()?.parse().ok()).collect();
    let is_row =
        form.split.cells(line).count() == form.fields && form.split.cells(line).all(is_one_glyph);
    let is_height =
        |size: usize| size == rows.len() || rows.len() + 1 == SAMPLE_SIZE && size > rows.len();
    match sizes.as_deref() {
        _ if is_row => false,
        Some(&[size]) => size > 1 && size == form.fields && is_height(size),
        Some(&[a, b]) => a == form.fields && is_height(b) || b == form.fields && is_height(a),
        _ => false,
    }
}

/// Whether a line counts the columns, as `0,1,2` and `A,B,C` do, with values that are no cells.
fn counts_columns(form: &Form, line: &[u8], rows: &[&[u8]], named: Option<Named>) -> bool {
    let rank = |name: &[u8]| match name {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u64::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => str::from_utf8(name).ok()?.parse().ok(),
    };
    let all: Vec<_> = form.split.cells(line).collect();
    // The corner above the names of the rows may hold anything.
    let names = &all[all
        .iter()
        .take_while(|name| name.is_empty())
        .count()
        .max(usize::from(all.first().is_some_and(|name| rank(name).is_none())))..];
    let (Some(start @ ..=1), [_, .., last]) = (names.first().and_then(|name| rank(name)), names)
    else {
        return false;
    };
    let is_cell = |name: &[u8]| {
        let mut cells = rows.iter().flat_map(|row| form.split.cells(row).skip(1).take(SAMPLE_SIZE));
        cells.any(|cell| cell == name)
    };
    form.split != Split::Adjacent
        && names.iter().take(26).zip(start..).all(|(name, expected)| rank(name) == Some(expected))
        && match rank(last) {
            Some(..2) => !names.iter().any(|name| {
                is_cell(name) || rows.iter().any(|row| form.split.cells(row).next() == Some(name))
            }),
            _ => {
                names.len() >= 10
                    || !is_cell(last) && !named.is_some_and(|named| named.has_value(last))
            }
        }
}

/// Whether a line names the columns, with nothing above the names of the rows.
fn is_corner_of(form: &Form, line: &[u8], rows: &[&[u8]]) -> bool {
    has_corner(form, line, rows)
        && are_distinct(form.split.cells(line))
        && have_names(form, rows, Some(line))
}

fn has_corner(form: &Form, header: &[u8], rows: &[&[u8]]) -> bool {
    let mut names = form.split.cells(header);
    let is_short =
        rows.first().is_some_and(|row| form.split.cells(row).count() == names.clone().count() + 1);
    is_short || names.next().is_some_and(<[u8]>::is_empty) && names.all(|name| !name.is_empty())
}

/// Whether the first field of each row is its name: all differ, and most are no cells.
fn have_names(form: &Form, rows: &[&[u8]], header: Option<&[u8]>) -> bool {
    let names = || rows.iter().filter_map(|row| form.split.cells(row).next());
    let cells = || rows.iter().flat_map(|row| form.split.cells(row).skip(1).take(SAMPLE_SIZE));
    let has_corner = header.is_some_and(|header| has_corner(form, header, rows));
    let is_symbol = |name: &[u8]| usual_meaning(canonical(name)).is_some();
    // Numbers and single glyphs may be wrong cells, unless there are many or the header says not.
    let is_certain =
        has_corner || rows.len() >= 3 && cells().all(|cell| cell.is_empty() || is_symbol(cell));
    let is_name = |name: &&[u8]| {
        !is_symbol(name) && (is_certain || !form.is_value(name, true) && !is_one_glyph(name))
    };
    form.split != Split::Adjacent
        && form.fields > 1
        && rows.len() > 1
        && are_distinct(names())
        && names().all(|name| !name.is_empty())
        && 2 * names().filter(is_name).count() > rows.len()
}

fn are_distinct<'a>(names: impl Iterator<Item = &'a [u8]>) -> bool {
    let mut names: Vec<_> = names.take(SAMPLE_SIZE).collect();
    names.sort_unstable();
    names.windows(2).all(|pair| pair[0] != pair[1])
}
