//! A universe or a pattern as the input of a job: a file in memory that loses nothing of it.

use tilewalk_base::error::Result;
use tilewalk_base::runtime::{Buffer, Runtime};

use super::Universe;
use crate::format::{PatternFormat, Preamble, macrocell};
use crate::input::Input;
use crate::pattern::Pattern;

impl Pattern {
    /// A file with its cells, rule, generation and comments, and the rows that it was read from.
    /// What remains of a peel is at generation 0.
    pub fn to_input(&self, runtime: &Runtime) -> Result<Vec<u8>> {
        let mut file = Buffer::new("the input", runtime);
        let mut preamble = Preamble::of(self, PatternFormat::Text);
        preamble.add_table(&self.rule);
        preamble.generation *= u64::from(!self.is_peeled);
        match self.own_layout() {
            Some(rows) => self.write_rows(rows, &preamble, &mut file, runtime)?,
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
        self.write_with_table(&mut file).map(|()| file.into_bytes())
    }

    /// Writes a macrocell that needs no other file.
    pub(super) fn write_with_table(&self, out: &mut Buffer) -> Result<()> {
        let header = self.header();
        let mut preamble = Preamble::of(&header, PatternFormat::Macrocell);
        preamble.add_table(&header.rule);
        match self.tree() {
            Some(tree) => macrocell::write(tree, &preamble, out, self.runtime()),
            None => self.to_pattern()?.write_macrocell(&preamble, out, self.runtime()),
        }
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
