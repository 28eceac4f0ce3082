//! A universe or a pattern as the input of a job: a file in memory that loses nothing of it.

use tilewalk_base::error::Result;
use tilewalk_base::runtime::{Buffer, Runtime};

use super::Universe;
use crate::format::{PatternFormat, Preamble, characters, saved_rows};
use crate::input::Input;
use crate::pattern::Pattern;

impl Pattern {
    /// A file with its cells, rule, generation and comments, and the rows that it was read from.
    /// What remains of a peel is at generation 0.
    pub fn to_input(&self, runtime: &Runtime) -> Result<Vec<u8>> {
        let mut file = Buffer::new("the input", runtime);
        let mut preamble = Preamble::of(self, PatternFormat::Text);
        preamble.generation *= u64::from(!self.is_peeled);
        match self.own_layout() {
            Some(rows) => {
                saved_rows::write_preamble(&preamble, rows, &mut file)?;
                characters::write(&self.grid, rows, [".", "@"], &mut file, runtime)?;
            }
            None => self.write_macrocell(&preamble, &mut file, runtime)?,
        }
        Ok(file.into_bytes())
    }
}

impl Universe {
    /// A file like that of [`Pattern::to_input`]. A folded pattern stays folded.
    pub fn to_input(&self) -> Result<Vec<u8>> {
        let may_fit = |places: u64| self.population() <= places.into();
        let is_in_rows =
            self.start.layout.is_some_and(|it| may_fit(it.columns.saturating_mul(it.rows)));
        if self.tree().is_none() || is_in_rows {
            return self.to_pattern()?.to_input(self.runtime());
        }
        let mut file = Buffer::new("the input", self.runtime());
        self.write(PatternFormat::Macrocell, &mut file).map(|()| file.into_bytes())
    }
}

impl From<&Universe> for Input<'_> {
    fn from(universe: &Universe) -> Self {
        Self::of_file(universe.to_input())
    }
}

impl From<&Pattern> for Input<'_> {
    fn from(pattern: &Pattern) -> Self {
        Self::of_file(pattern.to_input(&Runtime::new()))
    }
}
