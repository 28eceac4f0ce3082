//! Settles the shape of a grid once all its rows are read: what their indentation means.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::grid::{Edges, Layout};

use super::form::Empties;
use super::rows::Rows;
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
            .filter(|symbol| !symbol.is_ascii() && self.form.named.is_none())
        {
            self.notes.add("symbol", line, || {
                format!("{} was taken for the occupied cells", show(symbol))
            });
        }
        let is_of_hexagons = drawn.is_some() && self.is_honeycomb();
        self.notes.annotations.symbols = self.hints.symbols.map(String::from);
        let (mut cells, highest) = match self.states {
            Some(states) => (states.writer.finish(), states.highest),
            None => (self.writer.finish()?.into(), Default::default()),
        };
        if let Some(pitch) = pitch {
            cells = cells.map(|plane| self.outline.indented(plane, 0, pitch, self.runtime))?;
            let shift = self.outline.shifts(pitch);
            self.spellings.iter_mut().flatten().for_each(|(cell, _)| cell.x += shift(cell.y));
        }
        let (columns, rows) = (self.outline.width(pitch), self.outline.height());
        if let Some(height) = self.form.height.filter(|&it| it != rows && !self.form.is_loose()) {
            let message = format!("the size above the grid gives {height} rows, but it has {rows}");
            return Err(Error::input(message).with_help("it may be cut; if not, correct the size"));
        }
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
        let parsed = ParsedPattern::new(cells, Placement::Rows { columns, rows, drawn });
        Ok(ParsedPattern {
            notes: self.notes,
            is_of_hexagons,
            highest,
            spellings: self.spellings.unwrap_or_default(),
            ..parsed
        })
    }

    /// Whether each row lies half a cell beside the one above.
    fn is_honeycomb(&self) -> bool {
        self.pitch.is_some_and(|pitch| pitch > 0 && self.outline.is_honeycomb(pitch))
    }

    fn shape(&mut self) -> Result<Shape> {
        let (is_drawn, is_honeycomb) =
            (self.is_hex() && self.hints.layout.is_none(), self.is_honeycomb());
        let (outline, pitch) = (&self.outline, self.pitch.unwrap_or(2));
        let honeycomb =
            |pitch, note| Shape { pitch: Some(pitch), drawn: Some(outline.stagger(pitch)), note };
        let drawing = |pitch, note| Shape { pitch: Some(pitch), drawn: None, note: Some(note) };
        Ok(match (self.form.empties, self.ragged.take()) {
            (Empties::Spaces { pitch }, _) if is_drawn && outline.interlocks(pitch) => honeycomb(
                pitch,
                Some("the hexagons were read as drawn, with spaces for empty cells"),
            ),
            (Empties::Spaces { pitch }, _) => {
                drawing(pitch, "spaces were read as empty cells, at the start of a row too")
            }
            (Empties::Plaintext, _) => drawing(1, "the rows were read as a plaintext pattern"),
            (_, Some(_)) if is_drawn && is_honeycomb => honeycomb(
                pitch,
                Some("the rows differ in length, and their hexagons were read as drawn"),
            ),
            (_, Some(error)) if is_honeycomb && self.is_hex() => {
                return Err(error.with_option(
                    "to read the hexagons as they are drawn, name no layout",
                    "layout",
                ));
            }
            (_, Some(error)) if is_honeycomb => return Err(self.hints.advise_hexagons(error)),
            (_, Some(error)) => return Err(error),
            (_, None) => match outline.layout() {
                None if is_drawn && is_honeycomb && !outline.is_aligned() => honeycomb(pitch, None),
                None if is_drawn && !outline.is_aligned() => {
                    let error = Error::input("the indentation shows no layout of hexagons");
                    return Err(
                        error.with_option("indent the rows evenly, or say how they lie", "layout")
                    );
                }
                drawn => Shape { pitch: None, drawn, note: None },
            },
        })
    }
}
