//! What stands above and beside the cells: the grid's size, a header and an index.

use tilewalk_base::error::{Error, Result};

use super::form::Form;
use super::model::declared_separator;
use super::split::{Split, is_ruling, ornament};
use super::symbols::{canonical, usual_meaning};
use super::text::is_plainly_a_row;
use crate::format::hints::Hints;
use crate::format::values::{may_be_points, whole_number};
use crate::input::Line;
use crate::input::glyphs::{is_space, trim, words_by};

/// The rows that labels are compared with, and the fields of each.
const SAMPLE_SIZE: usize = 64;

type Fields<'a> = Vec<&'a [u8]>;

/// The index of the first row of cells. `form` learns what to skip in each.
pub(super) fn first_row(form: &mut Form, lines: &[Line], hints: Hints) -> Result<usize> {
    let start = usize::from(lines.first().is_some_and(|it| declared_separator(it.text).is_some()));
    let start = after_size(form, lines, start)?;
    let rows: Vec<_> =
        (start..lines.len()).filter(|&at| form.is_row(lines[at].text)).take(SAMPLE_SIZE).collect();
    let Some(&top) = rows.first() else {
        // There is no grid, and the error is best given at the first line that is no comment.
        let is_filled = |line: &Line| !trim(line.text).is_empty() && !line.text.starts_with(b"# ");
        return Ok(lines.iter().position(is_filled).unwrap_or(0));
    };
    if form.split == Split::Adjacent {
        return Ok(*rows.get(usize::from(hints.header == Some(true))).unwrap_or(&lines.len()));
    }
    let mut table: Vec<_> = rows.iter().map(|&at| form.fields(lines[at].text)).collect();
    let margin = table.iter().map(|row| row.iter().take_while(|it| it.is_empty()).count()).min();
    form.margin = margin.unwrap_or(0);
    table.iter_mut().for_each(|row| drop(row.drain(..form.margin)));
    let width = table[table.len().min(2) - 1].len();
    if let Some((row, field)) = stray_coordinate(&table).filter(|_| hints.may_be_points()) {
        return Err(lines[rows[row]].blame(field, may_be_points()));
    }

    // A header of words has already passed for text.
    let above = lines[start..top].iter().rfind(|line| !is_header_ruling(line.text));
    let worded =
        above.map(|line| form.fields(line.text)).map(|it| it[it.len().min(form.margin)..].to_vec());
    let worded = worded.filter(|names| names.iter().any(|name| !name.is_empty())).filter(|names| {
        names.len() == width || names.len() + 1 == width && form.split != Split::Spaced
    });
    let is_ruled = lines.get(top + 1).is_some_and(|line| is_header_ruling(line.text));
    let verdict = if worded.is_some() { Some(false) } else { is_header(form, &table) };
    let has_header = match (hints.header, verdict) {
        (Some(chosen), _) => chosen && worded.is_none(),
        (None, Some(certain)) => certain,
        (None, None) if is_ruled => true,
        (None, None) => return Err(doubt(lines[top], &table[0], "row", "header")),
    };
    form.header = (has_header && verdict == Some(true)).then(|| trim(lines[top].text).into());
    let header = if has_header { Some(table.remove(0)) } else { worded };
    let Some(&first) = rows.get(usize::from(has_header)) else { return Ok(lines.len()) };

    form.labels = match (hints.index, is_index(form, &table, 0)) {
        (Some(chosen), _) | (None, Some(chosen)) if table.len() > 1 || hints.index.is_some() => {
            chosen
        }
        _ => match header.as_deref() {
            Some(names) if has_corner(names, width) && !table[0][0].is_empty() => true,
            _ if table.len() == 1 => false,
            Some([first, second, ..]) if are_alike(first, second) => false,
            _ => return Err(doubt(lines[first], &table[0], "column", "index")),
        },
    }
    .into();
    // pandas adds another index each time that a table is read and saved.
    while form.labels > 0 && is_index(form, &table, form.labels) == Some(true) {
        form.labels += 1;
    }
    Ok(first)
}

/// Passes over the size of the grid on one line or two, as programming contests give it.
fn after_size(form: &mut Form, lines: &[Line], start: usize) -> Result<usize> {
    let numbers = |line: &Line| -> Option<Vec<u64>> {
        let words =
            words_by(line.text, |character| is_space(character) || ",;x×".contains(character));
        let size = |word| whole_number(word).and_then(|it| it.try_into().ok()).filter(|&it| it > 1);
        let numbers: Vec<_> = words.take(3).map(size).collect::<Option<_>>()?;
        let is_row = form.fields(line.text).len() == form.width
            && (form.split != Split::Adjacent || numbers.len() == 1)
            && (form.named.is_some() || trim(line.text).iter().all(|byte| b"01".contains(byte)));
        (!numbers.is_empty() && !is_row && (form.width > 1 || numbers.len() > 1)).then_some(numbers)
    };
    let is_other = |&at: &usize| numbers(&lines[at]).is_some() || form.is_row(lines[at].text);
    let Some(first) = (start..lines.len()).find(is_other) else { return Ok(start) };
    let sizes: Vec<_> = lines[first..].iter().take(2).map_while(numbers).collect();
    let width = form.width as u64;
    form.height = match sizes.concat()[..] {
        [size] if size == width => None,
        [height] if form.is_row(lines[first].text) => Some(height),
        [a, b] if a == width || b == width => Some(a + b - width),
        [a, b]
            if form.split == Split::Adjacent
                || !form.is_row(lines[first].text) && a.min(b) > width =>
        {
            let error =
                Error::input(format!("the size is {a} by {b}, but the rows are {width} wide"));
            return Err(
                lines[first].blame(trim(lines[first].text), error.with_help("the grid may be cut"))
            );
        }
        _ => return Ok(start),
    };
    Ok(first + sizes.len())
}

/// In rows of two whole numbers, the first number that is neither 0 nor 1.
fn stray_coordinate<'a>(table: &[Fields<'a>]) -> Option<(usize, &'a [u8])> {
    let is_pair = |row: &Fields| row.len() == 2 && row.iter().all(|it| whole_number(it).is_some());
    let fields = table.iter().enumerate().flat_map(|(at, row)| row.iter().map(move |&it| (at, it)));
    let mut strays = fields.filter(|(_, field)| !matches!(whole_number(field), Some(0 | 1)));
    strays.next().filter(|_| table.iter().all(is_pair))
}

/// Whether the first row names the columns, or `None` if that cannot be told.
fn is_header(form: &Form, table: &[Fields]) -> Option<bool> {
    let [names, below @ ..] = table else { return Some(false) };
    let Some(next) = below.first() else { return Some(false) };
    // Where two tables were joined, the second header is no evidence.
    let below = &below
        [..below.iter().skip(2).position(|row| row == names).map_or(below.len(), |at| at + 2)];
    let has_corner = has_corner(names, next.len()) && is_index(form, below, 0) != Some(false);
    let is_number = |name: &&[u8]| whole_number(name).is_some();
    let words = names.iter().take_while(|name| name.len() != 1 && !is_number(name)).count();
    let is_numbered = words > 0 && names.get(words).is_some_and(is_number);
    let skipped = if is_numbered { words } else { usize::from(names[0].is_empty()) };
    match are_labels(form, &names[skipped..], below, skipped.max(1)) {
        None if has_corner => Some(true),
        None if names.len() < 2 || names.len() != next.len() => Some(false),
        None if skipped > 0 && form.named.is_none() => Some(false),
        verdict => verdict,
    }
}

/// Whether a column names the rows, or `None` if that cannot be told.
fn is_index(form: &Form, table: &[Fields], column: usize) -> Option<bool> {
    let names: Option<Fields> = table.iter().map(|row| row.get(column).copied()).collect();
    match names.filter(|_| table.iter().any(|row| row.len() > column + 1)) {
        Some(names) => are_labels(form, &names, table, column + 1),
        None => Some(false),
    }
}

/// Labels count up, or all differ and are no cells. The cells are those of `table` from a column on.
fn are_labels(form: &Form, names: &[&[u8]], table: &[Fields], column: usize) -> Option<bool> {
    let names = &names[..names.len().min(SAMPLE_SIZE)];
    let cells = || table.iter().flat_map(|row| row.iter().skip(column).take(SAMPLE_SIZE));
    let is_bit = |field: &[u8]| matches!(field, b"0" | b"1");
    let is_named =
        |name: &[u8]| form.named.is_some_and(|it| it.has_value(name) || it.has_glyph(name));
    let is_cell = |name: &[u8]| {
        let may_be = form.named.is_some() || usual_meaning(canonical(name)).is_some();
        may_be && cells().any(|&cell| cell == name || is_bit(cell) && is_bit(name))
            || is_named(name) && !is_bit(name)
    };
    let numbers: Option<Vec<_>> = names.iter().map(|name| whole_number(name)).collect();
    // The index of joined tables starts again, which matters where it would pass for cells.
    let counts_up = |numbers: &[i64], start| {
        let restarts = |from: i64, to| to == start && from > start + 1 && form.named.is_some();
        numbers[0] == start
            && numbers.windows(2).all(|it| it[0] + 1 == it[1] || restarts(it[0], it[1]))
    };
    let are_distinct =
        (0..names.len()).all(|at| !names[at].is_empty() && !names[..at].contains(&names[at]));
    match (numbers, names) {
        (Some(numbers), [.., last])
            if counts_up(&numbers, 0) || names.len() > 1 && counts_up(&numbers, 1) =>
        {
            let is_certain = numbers.contains(&9)
                || !is_cell(last) && (names.len() > 2 || names.len() == 2 && !is_cell(names[0]));
            is_certain.then_some(true)
        }
        // Where any value is a cell, other numbers prove nothing.
        (Some(_), _) if form.named.is_some() => Some(false),
        (Some(numbers), _) => {
            Some(are_distinct && numbers.iter().filter(|&&it| it > 1).count() > 1)
        }
        (None, _) if names.iter().any(|name| is_named(name) && name.len() > 1) => Some(false),
        (None, _) => {
            let is_spelled_out =
                |name: &[u8]| is_bit(name) || name.len() > 1 && is_plainly_a_row(name);
            let foreign =
                names.iter().filter(|name| !is_cell(name) && !is_spelled_out(name)).count();
            let is_usual = names.iter().all(|name| usual_meaning(canonical(name)).is_some());
            Some(are_distinct && foreign > 1 && 4 * foreign >= 3 * names.len() && !is_usual)
        }
    }
}

/// Whether a header leaves a corner above an index, or names one there.
fn has_corner(names: &[&[u8]], width: usize) -> bool {
    let is_index = |name: &[u8]| {
        name.is_empty()
            || [&b"index"[..], b"id", b"Unnamed: 0"].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    names.len() + 1 == width
        || names.len() == width && names.first().is_some_and(|name| is_index(name))
}

/// Whether two names are of one series, as `c1` and `c2` are.
fn are_alike(first: &[u8], second: &[u8]) -> bool {
    first.split_last().map(|(_, stem)| stem) == second.split_last().map(|(_, stem)| stem)
}

fn is_header_ruling(line: &[u8]) -> bool {
    is_ruling(line) && !trim(line).starts_with(b"+-") || matches!(ornament(line), Some(b'-' | b'='))
}

fn doubt(line: Line, fields: &[&[u8]], what: &str, option: &'static str) -> Error {
    let error = Error::input(format!("the first {what} may be cells, or the table's {option}"));
    line.blame(
        fields[0],
        error.with_option("say yes if it is labels, or no if it is cells,", option),
    )
}
