//! Grids as text: adjacent symbols, tables, drawings and lists.
//!
//! One flawless row, the `model`, gives the `form`. Above and below the rows there may be `text`
//! and `labels`. Every other line is `split` into `symbols` and must be a row of that form, or the
//! input is refused. At last the indentation of the `rows` settles their `shape`.

mod bands;
mod blanks;
mod faults;
mod form;
mod labels;
mod listed;
mod model;
mod plain;
mod rows;
mod shape;
mod split;
mod states;
mod symbols;
mod text;
pub mod write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;

use super::ParsedPattern;
use super::hints::{Format, Hints};
use super::lists::List;
use crate::input::glyphs::trim;
use crate::input::{Line, Lines, is_comment, keep_wrapping, note_skipped};
use form::{Empties, Form};
use rows::Rows;
use split::Split;

pub use states::StateSymbols;
pub(super) use states::state_of_number;
pub use symbols::first_named;
pub(super) use symbols::{Alphabet, Named, is_value};
pub(super) use text::{is_plainly_a_row, resembles_row};
pub use write::write;

/// How a grid is to be read.
pub(super) struct Plan<'a> {
    form: Form<'a>,
    list: Option<List>,
    /// Whether the text starts with rows that are known to be sound.
    is_plain: bool,
}

impl<'a> Plan<'a> {
    /// The plan for the commonest inputs, which have no wrapping and no labels.
    pub(super) fn of_plain(text: &[u8], hints: Hints<'a>) -> Option<Self> {
        let is_open = (hints.format, hints.header, hints.index) == (None, None, None)
            && matches!(StateSymbols::of_text(hints), Ok(None));
        let form = plain::form(text, hints.occupied).filter(|_| is_open)?;
        Some(Self { form, list: None, is_plain: true })
    }

    /// The plan for rows as we write them.
    pub(super) fn saved(is_spaced: bool, hints: Hints<'a>) -> Result<Self> {
        let split = if is_spaced { Split::Spaced } else { Split::Adjacent };
        let form = Form::new(split, StateSymbols::named(hints)?);
        let symbols = StateSymbols::list(hints.symbols.unwrap_or("@."));
        let is_saved = !symbols.contains(&"#");
        let form = Form { symbols: symbols.into_iter().map(Vec::from).collect(), is_saved, ..form };
        Ok(Self { form, list: None, is_plain: false })
    }

    /// The plan for any other text, and the index of the line at which its grid starts.
    pub(super) fn new(lines: &[Line], hints: Hints<'a>) -> Result<(Self, usize)> {
        let named = StateSymbols::named(hints)?;
        if let Some((form, list, first)) = listed::find(lines, named, hints)? {
            return Ok((Self { form, list: Some(list), is_plain: false }, first));
        } else if hints.format == Some(Format::List) {
            return Err(Error::input("expected a list of rows, such as `[[0, 1], [1, 1]]`"));
        }
        let mut form = model::form(lines, named, hints.format);
        let first = labels::first_row(&mut form, lines, hints)?;
        let rows = lines[first..].iter().copied().filter(|line| form.is_row(line.text));
        let rows: Vec<_> = rows.collect();
        let is_blank_row = |line: &Line| {
            let fields = || form.split.cells(form.unframed(line.text));
            fields().nth(1).is_some() && fields().all(<[u8]>::is_empty)
        };
        let has_blank_rows = lines.iter().any(is_blank_row);
        blanks::settle(&mut form, &rows, has_blank_rows, hints)?;
        // Where blank fields are cells, a row of them may be the first.
        let is_empty_row = |line: &&Line| {
            form.empties == Empties::Blank
                && form.split.cells(form.row(line.text)).all(<[u8]>::is_empty)
        };
        let first = first - lines[..first].iter().rev().take_while(is_empty_row).count();
        Ok((Self { form, list: None, is_plain: false }, first))
    }

    /// Whether the grid is a picture of its cells, as those that we write are.
    pub(super) fn is_picture(&self) -> bool {
        let is_table = matches!(self.form.split, Split::Separated(_)) || self.form.has_long_fields;
        self.list.is_none() && !is_table
    }
}

pub(super) fn read<'a>(
    lines: &mut Lines,
    plan: Plan<'a>,
    hints: Hints<'a>,
    runtime: &'a Runtime,
) -> Result<ParsedPattern> {
    let mut rows = Rows::new(plan.form, hints, runtime)?;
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
    let form = &rows.form;
    let row = form.row(line.text);
    let has_fields = form.empties == Empties::Blank && form.split.cells(row).nth(1).is_some();
    if trim(row).is_empty() && !has_fields {
        rows.blank_line(line);
        return Ok(LineKind::Nothing);
    } else if form.header.as_deref() == Some(trim(line.text)) {
        let error = Error::input("the header comes again, as if two tables were joined");
        return Err(line.blame(trim(line.text), error.with_help("remove it, or all that follows")));
    }
    let is_text = |rows: &Rows| rows.first.is_some() && rows.form.is_text(line.text);
    // Asked first, lest the sign of a comment be learned as a symbol.
    if form.is_ruling(line.text)
        || form.is_saved && row.starts_with(b"#")
        || is_comment(row) && !rows.alphabet.starts(trim(row)) && is_text(rows)
    {
        return Ok(LineKind::Nothing);
    }
    let outcome = rows.read(line);
    if (outcome.is_err() || !rows.follows_on()) && is_text(rows) {
        rows.discard();
        return Ok(if is_comment(row) { LineKind::Nothing } else { LineKind::Text });
    }
    outcome.and_then(|()| rows.check_skipped(line)).map(|()| LineKind::Row)
}
