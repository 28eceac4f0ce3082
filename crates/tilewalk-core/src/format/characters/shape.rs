//! Settles the shape of a grid once all its rows are read: what their indentation means.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::grid::{Edges, Layout};

use super::form::Empties;
use super::rows::Rows;
use super::split::Split;
use super::symbols::show;
use crate::format::{ParsedPattern, Placement};

/// What the indentation of the rows stands for.
struct Shape {
    /// If it moves the rows, its columns of text to a cell.
    pitch: Option<usize>,
    drawn: Option<Layout>,
    note: Option<&'static str>,
}

impl Rows<'_> {
    pub(super) fn finish(mut self) -> Result<ParsedPattern> {
        let (line, _) = self.first.ok_or_else(|| Error::empty("rows of `@` and `.`"))?;
        let Shape { pitch, drawn, note } = self.shape()?;
        if let Some(note) = note {
            self.notes.add("shape", line, || note);
        }
        if let Some(symbol) = self
            .alphabet
            .spelling(true)
            .filter(|symbol| !symbol.is_ascii() && self.hints.occupied.is_none())
        {
            self.notes.add("symbol", line, || {
                format!("{} was taken for the occupied cells", show(symbol))
            });
        }
        let mut grid = self.writer.finish()?;
        if let Some(pitch) = pitch {
            grid = self.outline.indented(grid, 0, pitch, self.runtime)?;
            let shift = self.outline.shifts(pitch);
            self.spellings.iter_mut().flatten().for_each(|(cell, _)| cell.x += shift(cell.y));
        }
        let (columns, rows) = (self.outline.width(pitch), self.outline.height());
        let is_honeycomb = pitch.is_some() && drawn.is_some();
        if is_honeycomb
            && self.hints.edges == Some(Edges::Wrap)
            && !self.outline.has_equal_rows()
            && self.form.empties == Empties::Spelled
        {
            let error =
                Error::input("the rows differ in length, so they have no opposite edges to join");
            return Err(error.with_help("fill them with empty cells to a rectangle"));
        }
        let parsed = ParsedPattern::new(grid, Placement::Rows { columns, rows, drawn });
        Ok(ParsedPattern {
            notes: self.notes,
            spellings: self.spellings.unwrap_or_default(),
            ..parsed
        })
    }

    fn shape(&mut self) -> Result<Shape> {
        let is_drawn = self.is_hex() && self.hints.layout.is_none();
        let (outline, pitch) = (&self.outline, self.pitch.unwrap_or(2));
        let is_spaced = self.form.split == Split::Spaced;
        let has_empty_symbol = self.alphabet.spelling(false).is_some();
        let honeycomb =
            |pitch, note| Shape { pitch: Some(pitch), drawn: Some(outline.stagger(pitch)), note };
        let drawing = |pitch, note| Shape { pitch: Some(pitch), drawn: None, note: Some(note) };
        let is_honeycomb = is_spaced && pitch > 0 && outline.is_honeycomb(pitch);
        Ok(match (self.form.empties, self.ragged.take()) {
            (Empties::Spaces { pitch: 2 }, _) if is_drawn && outline.interlocks(2) => {
                honeycomb(2, Some("the hexagons were read as drawn, with spaces for empty cells"))
            }
            (Empties::Spaces { pitch: 1 }, _) => {
                drawing(1, "spaces were read as empty cells, at the start of a row too")
            }
            (Empties::Spaces { pitch }, _) => drawing(
                pitch,
                "every second column of the text was read as cells, with spaces for empty ones",
            ),
            (Empties::Plaintext, _) => {
                drawing(1, "the rows differ in length, so they were read as a plaintext pattern")
            }
            (_, Some(_))
                if is_drawn
                    && (is_honeycomb
                        || !has_empty_symbol && pitch > 0 && outline.interlocks(pitch)) =>
            {
                honeycomb(
                    pitch,
                    Some("the rows differ in length, and their hexagons were read as drawn"),
                )
            }
            (_, Some(error)) if is_honeycomb => {
                return Err(match (self.is_hex(), self.hints.is_peel) {
                    (true, _) => error.with_option(
                        "to read the hexagons as they are drawn, name no layout",
                        "layout",
                    ),
                    (false, true) => {
                        error.with_option("if these are hexagons, choose hex", "lattice")
                    }
                    (false, false) => error
                        .with_option("if these are hexagons, choose a rule that ends in H", "rule"),
                });
            }
            (_, Some(error)) => return Err(error),
            (_, None) => match outline.layout() {
                None if is_drawn && is_honeycomb && !outline.is_aligned() => honeycomb(pitch, None),
                None if is_drawn && !outline.is_aligned() => Shape {
                    pitch: None,
                    drawn: None,
                    note: Some(
                        "the indentation shows no layout, so the hexagons were read as odd-r",
                    ),
                },
                drawn => {
                    let is_doubtful = is_spaced
                        && self.pitch.is_some()
                        && !has_empty_symbol
                        && !self.is_hex()
                        && !self.form.has_long_fields
                        && self.alphabet.spelling(true) != Some(b"1");
                    Shape {
                        pitch: None,
                        drawn,
                        note: is_doubtful.then_some(
                            "spaces were read as parting the cells, and not as empty cells",
                        ),
                    }
                }
            },
        })
    }
}
