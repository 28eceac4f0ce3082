//! Grids as text: adjacent symbols, tables, drawings and lists.
//!
//! The `form` of the rows is `guess`ed from the first lines. All lines are then `split` into
//! `symbols` and gathered as `rows`, whose indentation at last settles their `shape`.

mod bands;
mod blanks;
mod faults;
mod form;
mod guess;
mod headers;
mod listed;
mod plain;
mod plan;
mod rows;
mod shape;
mod split;
mod symbols;
pub mod write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;

use super::ParsedPattern;
use super::hints::Hints;
use crate::input::glyphs::trim;
use crate::input::{Head, Line, Lines, is_comment, keep_wrapping, note_skipped};
use form::{Empties, Form};
use rows::Rows;
use split::Split;

pub(super) use plan::Plan;
pub use symbols::first_named;
pub(super) use symbols::{Alphabet, Named, is_plainly_a_row};
pub use write::write;

impl Plan {
    /// The plan for the commonest inputs, which leave nothing to guess.
    pub(super) fn of_plain(text: &[u8], hints: Hints) -> Option<Self> {
        plain::form(text, hints.occupied).map(|form| Self { form, list: None, is_plain: true })
    }

    /// The plan for rows as we write them.
    pub(super) fn saved(is_hex: bool) -> Self {
        let split = if is_hex { Split::Spaced } else { Split::Adjacent };
        let form =
            Form { symbols: vec![b"@".into(), b".".into()], is_saved: true, ..Form::new(split) };
        Self { form, list: None, is_plain: false }
    }

    /// The plan for any other text, and the index of the line at which its grid starts.
    pub(super) fn new(head: &Head, hints: Hints) -> Result<(Self, usize)> {
        let named = hints.occupied.map(Named::new).transpose()?;
        if let Some(found) = listed::find(&head.lines, named, hints)? {
            return Ok(found);
        }
        let (form, first) = guess::form(&head.lines, named, hints);
        Ok((Self { form, list: None, is_plain: false }, first))
    }

    /// Whether the grid is a picture of its cells, as those that we write are.
    pub(super) fn is_picture(&self) -> bool {
        let is_table = matches!(self.form.split, Split::Separated(_)) || self.form.has_long_fields;
        self.list.is_none() && !is_table
    }
}

pub(super) fn read(
    lines: &mut Lines,
    plan: Plan,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let named = hints.occupied.map(Named::new).transpose()?;
    let mut rows = Rows::new(plan.form, named, hints, runtime);
    if plan.is_plain {
        rows.start_plain(lines)?;
    }
    match plan.list {
        Some(list) => listed::read(lines, list, &mut rows)?,
        None => read_lines(lines, &mut rows)?,
    }
    rows.finish()
}

fn read_lines(lines: &mut Lines, rows: &mut Rows) -> Result<()> {
    // The error to give if rows go on below the text that seemed to end them.
    let mut ending: Option<Error> = None;
    while let Some(line) = lines.next()? {
        if ending.is_some() || !rows.try_plain_row(line)? {
            match read_line(line, rows)? {
                LineKind::Row => ending.take().map_or_else(|| rows.end_row(line), Err)?,
                LineKind::Text => {
                    note_skipped(line, &mut rows.notes);
                    keep_wrapping(line, &mut rows.notes.annotations);
                    ending.get_or_insert_with(|| {
                        let error = Error::input("this line is no row, but more rows follow it");
                        line.blame(
                            trim(line.text),
                            error.with_help("remove it, or all that follows"),
                        )
                    });
                    continue;
                }
                LineKind::Nothing => {
                    keep_wrapping(line, &mut rows.notes.annotations);
                    continue;
                }
            }
        }
        rows.read_plain_rows(lines)?;
    }
    Ok(())
}

/// What a line of the body turns out to be.
enum LineKind {
    Row,
    Text,
    /// A blank line, a comment, or the frame of a table.
    Nothing,
}

fn read_line(line: Line, rows: &mut Rows) -> Result<LineKind> {
    let row = rows.form.row(line.text);
    let has_fields =
        rows.form.empties == Empties::Blank && rows.form.split.cells(row).nth(1).is_some();
    if trim(row).is_empty() && !has_fields {
        rows.blank_line(line);
        return Ok(LineKind::Nothing);
    }
    let is_text = |rows: &Rows| rows.first.is_some() && rows.form.is_text(line.text);
    // Asked first, lest the sign of a comment be learned as a symbol.
    if rows.form.is_ruling(line.text)
        || rows.form.is_saved && row.starts_with(b"#")
        || is_comment(row) && !rows.alphabet.starts(trim(row)) && is_text(rows)
    {
        return Ok(LineKind::Nothing);
    }
    let outcome = rows.read(line);
    if (outcome.is_err() || !rows.follows_on()) && is_text(rows) {
        rows.discard();
        return Ok(if is_comment(row) { LineKind::Nothing } else { LineKind::Text });
    }
    let mut skipped = rows.form.split.cells(row).take(rows.form.skipped);
    if rows.form.has_names && rows.first.is_none() {
        rows.notes.annotations.omit(|| "the names of the rows".into());
        rows.notes.add(
            "names",
            line.number,
            || "the first field of each row was skipped as its name",
        );
    } else if let Some(stray) = skipped.find(|field| !field.is_empty() && !rows.form.has_names) {
        let error = Error::input("a cell in a column that is blank in the first rows");
        return Err(line.blame(stray, error.with_help("write 0 in the blank fields")));
    }
    let counts = |(cell, digit): (&[u8], u8)| cell == [digit];
    if rows.first.is_none()
        && rows.form.split != Split::Adjacent
        && rows.form.fields > 1
        && rows.form.split.cells(row).zip(b'0'..).all(counts)
    {
        rows.notes.add(
            "header",
            line.number,
            || "this row was read as cells, though it may number the columns",
        );
    }
    outcome.map(|()| LineKind::Row)
}
