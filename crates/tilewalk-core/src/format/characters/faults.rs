//! Words and places what is wrong with a row.

use tilewalk_base::error::Error;

use super::form::Empties;
use super::rows::Rows;
use super::split::Split;
use super::symbols::{number, show};
use crate::format::values::{may_be_points, whole_number};
use crate::input::Line;
use crate::input::glyphs::{glyphs, starts_with_space, trim_start};

impl Rows<'_> {
    /// Puts the error for a cell at its place, with a remedy only if that would work.
    #[cold]
    pub(super) fn bad_cell(&self, line: Line, cell: &[u8], error: Error) -> Error {
        if self.form.width == 2
            && self.form.labels == 0
            && self.form.split != Split::Adjacent
            && self.hints.may_be_points()
            && whole_number(cell).is_some()
        {
            return line.blame(cell, may_be_points());
        }
        let separator = match self.form.split {
            Split::Adjacent if self.is_beyond_naming(line) => {
                return line.blame(cell, error.without_option());
            }
            Split::Adjacent => return line.blame(cell, error),
            Split::Spaced => b' ',
            Split::Separated(separator) => separator,
        };
        let mut glyphs = glyphs(cell);
        if let (Some(first), Some(second)) = (glyphs.next(), glyphs.next())
            && self.alphabet.starts(first)
            && (self.alphabet.starts(second) || b",;\t| ".contains(&second[0]))
            && number(cell).is_none()
            && !cell.starts_with(b"..")
        {
            let [expected, found] = [&[separator], second].map(show);
            let message = format!("expected {expected} between cells, but found {found}");
            return line.blame(second, Error::input(message));
        }
        line.blame(cell, error)
    }

    /// Whether a line would be no row of adjacent cells, whichever symbols were named.
    fn is_beyond_naming(&self, line: Line) -> bool {
        let is_markup = matches!(trim_start(line.text), [b'<' | b'{' | b'[' | b'"', ..]);
        let has_spaces = glyphs(self.form.row(line.text)).any(starts_with_space);
        is_markup || has_spaces && self.form.empties == Empties::Spelled
    }

    /// The error for a row that is not as wide as the first.
    #[cold]
    pub(super) fn bad_width(&self, line: Line, (first_line, expected): (u64, usize)) -> Error {
        let (row, found) = (self.form.row(line.text), self.columns);
        let start = self.excess.and_then(|excess| excess.checked_sub(row.as_ptr().addr()));
        let excess = start.and_then(|start| row.get(start..)).unwrap_or(&row[row.len()..]);
        let message =
            format!("this row is {found} wide: expected {expected}, as on line {first_line}");
        line.blame(
            excess,
            self.advise_plaintext(Error::input(message), "fill each row with empty cells"),
        )
    }

    /// The error for a blank line between two rows.
    #[cold]
    pub(super) fn bad_gap(&self) -> Error {
        self.advise_plaintext(
            Error::input("a blank line inside the grid: expected a row"),
            "remove it",
        )
    }

    fn advise_plaintext(&self, error: Error, remedy: &str) -> Error {
        let help = format!("if the grid was pasted, it may be cut; if not, {remedy}");
        match self.form.split {
            Split::Adjacent => error.with_value(
                &format!("{help}, or take what is missing for empty"),
                "format",
                "cells",
            ),
            _ => error.with_help(help),
        }
    }
}
