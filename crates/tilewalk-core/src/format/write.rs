//! Writes a pattern in any of its formats.

use std::io::{BufWriter, Write};

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Cell, Topology};
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::grid::{Grid, TextLayout};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::pattern_format::PatternFormat;
use super::{Preamble, cells, macrocell, rle, saved_rows};
use crate::input::Annotations;
use crate::pattern::Pattern;

impl Pattern {
    /// Writes the pattern so that [`Pattern::read`] gives it back, with the names and the comments
    /// of the file that it came from.
    ///
    /// The formats that spell out every empty cell refuse a text larger than the memory limit, and
    /// RLE refuses coordinates beyond 32 bits, which Golly would misread.
    ///
    /// ```
    /// use tilewalk::{Pattern, PatternFormat, Runtime};
    ///
    /// let mut text = Vec::new();
    /// let glider = Pattern::read("bo$2bo$3o!", &Default::default())?;
    /// glider.write(PatternFormat::Text, &mut text, &Runtime::new())?;
    /// assert_eq!(text, b".@.\n..@\n@@@\n");
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn write(&self, format: PatternFormat, out: impl Write, runtime: &Runtime) -> Result<()> {
        let planes = self.planes(runtime)?;
        planes.iter().try_for_each(Grid::check_range)?;
        let (mut preamble, mut out) = (Preamble::of(self, format), BufWriter::new(out));
        match format {
            PatternFormat::Rle => rle::write(&planes, &preamble, &mut out, runtime)?,
            PatternFormat::Cells if planes.len() > 1 => {
                let error = Error::bad_option("a .cells file has only two states");
                return Err(error.with_help("save the pattern as .rle, .mc or .txt"));
            }
            PatternFormat::Cells => {
                cells::write(&self.grid, &preamble, &mut out, runtime)?;
                preamble.write_tables("", &mut out)?;
            }
            PatternFormat::Text => {
                let rows = self.covering_layout();
                // Rows alone are read as just this.
                let is_default =
                    (&self.rule, rows.corner, self.generation) == (&Rule::LIFE, Cell::default(), 0);
                if self.is_peeled || is_default && preamble.comments.is_empty() {
                    (preamble.rule, preamble.comments, preamble.tables) = Default::default();
                }
                self.write_rows(rows, &preamble, &mut out, runtime)?;
            }
            PatternFormat::Macrocell => self.write_macrocell(&preamble, &mut out, runtime)?,
        }
        Ok(out.flush()?)
    }

    pub(crate) fn write_rows(
        &self,
        rows: TextLayout,
        preamble: &Preamble,
        out: &mut dyn Write,
        runtime: &Runtime,
    ) -> Result<()> {
        let symbols = (self.annotations.symbols.as_deref(), self.rule.states());
        saved_rows::write((&self.planes(runtime)?, rows), preamble, symbols, out, runtime)
    }

    pub(crate) fn write_macrocell(
        &self,
        preamble: &Preamble,
        out: &mut dyn Write,
        runtime: &Runtime,
    ) -> Result<()> {
        let tree = Folded::of(&self.planes(runtime)?, &self.rule, u64::MAX, runtime)?;
        macrocell::write(tree.as_ref(), preamble, out, runtime)
    }

    /// What someone who saves the pattern in this format should know, a line each.
    pub fn saving_notes(&self, format: PatternFormat) -> Vec<String> {
        let mut notes = Vec::new();
        if format == PatternFormat::Text && self.is_peeled {
            if self.rule.topology != Topology::NONE {
                notes.push(
                    "a peeled .txt is plain rows, without their edges; .rle keeps them".into(),
                );
            }
        } else if self.annotations.is_cut() {
            notes.push(format!("the file does not keep {}", Annotations::CUT));
        }
        notes
    }
}
