//! Tells whether blank fields, spaces and short rows stand for empty cells.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Lattice;

use super::form::{Empties, Form};
use super::split::Split;
use super::symbols::{canonical, usual_meaning};
use crate::format::hints::{Format, Hints};
use crate::input::Line;
use crate::input::glyphs::{glyphs, is_one_glyph, starts_with_space, trim};

/// The occupied symbols of patterns, whose rows are often short.
pub(super) const PLAINTEXT: &[u8] = b"Oo*Xx";

/// Completes `form` from the first rows, which may stand among rows of blank fields.
pub(super) fn settle(
    form: &mut Form,
    lines: &[Line],
    has_blank_rows: bool,
    hints: Hints,
) -> Result<()> {
    let Some(&first) = lines.first() else { return Ok(()) };
    let rows: Vec<_> = lines.iter().map(|line| form.unframed(line.text)).collect();
    let (split, named, skipped) = (form.split, form.named, form.skipped());
    let cells = || rows.iter().flat_map(move |row| split.cells(row).skip(skipped));
    let filled = || cells().filter(|cell| !trim(cell).is_empty());
    let is_occupied = |cell: &[u8]| match named {
        Some(named) => named.has_value(cell) || glyphs(cell).all(|glyph| named.has_glyph(glyph)),
        None => glyphs(canonical(cell)).all(|glyph| usual_meaning(glyph) != Some(false)),
    };
    let spells_empties = !filled().all(is_occupied);
    let is_glyphs = |cell: &[u8]| {
        is_one_glyph(cell) || named.map_or(canonical(cell) == cell, |named| !named.has_value(cell))
    };
    let blame = |error| first.blame(trim(first.text), error);

    // Rows that leave out the empty cells at their ends never end with one.
    let is_plaintext = split == Split::Adjacent
        && named.is_none()
        && rows.iter().all(|row| trim(row).len() < 2 || !trim(row).ends_with(b"."))
        && filled().any(|cell| PLAINTEXT.contains(&cell[0]));
    if let Split::Separated(_) = split {
        let has_gaps = |row: &&[u8]| form.fields(row).iter().skip(skipped).any(|it| it.is_empty());
        let is_missing_value = spells_empties && (named.is_none() || !rows.iter().any(has_gaps));
        let has_blank_rim =
            !spells_empties && form.labels == 0 && (form.margin > 0 || has_blank_rows);
        if !is_missing_value && cells().any(<[u8]>::is_empty) || has_blank_rim {
            form.empties = Empties::Blank;
            form.margin *= form.labels.min(1);
        }
    } else if !spells_empties
        && skipped == 0
        && filled().all(is_glyphs)
        && let Some(pitch) = Drawing::of(&rows).pitch(hints).map_err(blame)?
    {
        (form.split, form.empties) = (Split::Adjacent, Empties::Spaces { pitch });
    } else if hints.format == Some(Format::Cells)
        || is_plaintext && !all_equal(rows.iter().map(|row| trim(row).len()))
    {
        form.empties = Empties::Plaintext;
    }
    form.has_long_fields = form.split != Split::Adjacent && !filled().all(is_one_glyph);

    // Rows that spell out their empty cells would spell out an empty row too.
    let is_spelled = form.split != Split::Adjacent || spells_empties && !is_plaintext;
    let is_alternate =
        lines.len() > 2 && lines.windows(2).all(|it| it[0].number + 2 == it[1].number);
    if is_alternate && !is_spelled && !matches!(hints.format, Some(Format::Grid | Format::Cells)) {
        let help = "choose `cells` if they are empty rows, or `grid` if the text is double-spaced,";
        return Err(blame(
            Error::input("a blank line follows every row").with_option(help, "format"),
        ));
    }
    form.is_double_spaced = is_alternate && hints.format != Some(Format::Cells);
    Ok(())
}

/// Rows that have no symbol for empty cells.
struct Drawing {
    /// For each row, the columns of text that are not blank.
    columns: Vec<Vec<usize>>,
    is_padded: bool,
    is_digits: bool,
}

impl Drawing {
    fn of(rows: &[&[u8]]) -> Self {
        let columns = |row| {
            glyphs(row).enumerate().filter(|(_, glyph)| !starts_with_space(glyph)).map(|(x, _)| x)
        };
        Self {
            columns: rows.iter().map(|row| columns(row).collect()).collect(),
            is_padded: all_equal(rows.iter().map(|row| glyphs(row).count())),
            is_digits: rows.iter().any(|row| row.contains(&b'1')),
        }
    }

    /// If spaces stand for the empty cells, the columns from one cell to the next.
    fn pitch(&self, hints: Hints) -> Result<Option<usize>> {
        let Self { ref columns, is_padded, is_digits } = *self;
        let steps = || columns.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
        let indents = || columns.iter().map(|row| row[0]);
        let (step, is_even) = (steps().min().unwrap_or(1), all_equal(steps()));
        let is_full = is_even && all_equal(columns.iter().map(Vec::len));
        let (is_aligned, is_hex) = (all_equal(indents()), hints.lattice == Some(Lattice::Hex));
        let is_drawn = matches!(hints.format, Some(Format::Grid | Format::Cells));
        let lies_on = |pitch: usize, lean: usize| {
            let places =
                (0..).zip(columns).flat_map(|(y, row)| row.iter().map(move |x| x + lean * y));
            pitch.is_multiple_of(2) && all_equal(places.map(|x| x % pitch))
        };
        if step == 1 && is_even {
            let lost_indent = columns.len() > 2
                && all_equal(indents().skip(1))
                && columns[1][0] > columns[0][0] + 1;
            return match is_full {
                true if is_aligned || is_hex => Ok(None),
                true if lost_indent && !is_drawn => Err(Error::input(
                    "this row may have lost its indentation, or be drawn further left than the others",
                )
                .with_value("indent the rows alike, or keep them as drawn", "format", "grid")),
                false if is_aligned && !is_padded && !is_drawn => Ok(None),
                _ => Ok(Some(1)),
            };
        }
        let honeycomb = [step, 2].into_iter().find(|&pitch| lies_on(pitch, pitch / 2));
        let is_two_apart = step == 2 && (is_full && (is_aligned || !is_padded) || lies_on(2, 0));
        Ok(match hints.format {
            _ if is_hex && is_full => None,
            _ if is_hex && hints.layout.is_none() && honeycomb.is_some() => honeycomb,
            _ if is_even && (is_hex || is_digits && !is_drawn) => None,
            Some(Format::Table) if is_full => None,
            _ if is_drawn || !is_two_apart => Some(1),
            _ if is_hex || hints.format == Some(Format::Table) => Some(2),
            // These are refused as hexagons, which is the likelier cause.
            _ if is_full && !is_aligned && honeycomb.is_some() && hints.lattice.is_none() => None,
            _ => {
                let error = Error::input("the spaces may be empty cells, or only part the cells");
                let help = "choose `grid` if they are cells, or `table` if they part them,";
                return Err(error.with_option(help, "format"));
            }
        })
    }
}

fn all_equal(mut values: impl Iterator<Item = usize>) -> bool {
    values.next().is_none_or(|first| values.all(|value| value == first))
}
