//! Writes a pattern in any of its formats.

use std::io::{BufWriter, Write};

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::tree::Tree;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::pattern_format::PatternFormat;
use super::{Preamble, cells, characters, macrocell, rle, saved_rows};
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
        self.grid.check_range()?;
        let (preamble, mut out) = (Preamble::of(self, format), BufWriter::new(out));
        match format {
            PatternFormat::Rle => {
                rle::check_fit(self.grid.bounds())?;
                rle::write(&self.grid, &preamble, &mut out)?;
            }
            PatternFormat::Cells => cells::write(&self.grid, &preamble, &mut out, runtime)?,
            PatternFormat::Text => {
                let layout = self.covering_layout();
                if !self.is_peeled && (self.rule != Rule::LIFE || !preamble.comments.is_empty()) {
                    saved_rows::write_preamble(&preamble, layout, &mut out)?;
                }
                characters::write(&self.grid, layout, [".", "@"], &mut out, runtime)?;
            }
            PatternFormat::Macrocell => self.write_macrocell(&preamble, &mut out, runtime)?,
        }
        Ok(out.flush()?)
    }

    pub(crate) fn write_macrocell(
        &self,
        preamble: &Preamble,
        out: &mut dyn Write,
        runtime: &Runtime,
    ) -> Result<()> {
        macrocell::write(&Tree::from_grid(&self.grid, u64::MAX, runtime)?, preamble, out, runtime)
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
