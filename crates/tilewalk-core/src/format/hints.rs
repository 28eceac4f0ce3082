//! What the options say of a file before it is read.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Lattice;
use tilewalk_base::grid::{Edges, Layout};
use tilewalk_base::rule::Rule;

use super::values::rule;
use crate::input::Line;

/// What the caller knows of a file beforehand.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The occupied symbols of a character grid.
    pub occupied: Option<&'a str>,
    /// The lattice, if an option sets it. A character grid has no other.
    pub lattice: Option<Lattice>,
    /// Whether the file's rule is going to be replaced, and so need not be one that we run.
    pub ignore_rule: bool,
    /// How rows of hexagons lie.
    pub layout: Option<Layout>,
    /// What lies beyond the input's rectangle.
    pub edges: Option<Edges>,
    /// Whether the cells are going to be peeled, and so none will be born.
    pub is_peel: bool,
    /// Whether an editor wants to know where in the text each cell is.
    pub keeps_spellings: bool,
}

impl Hints<'_> {
    /// The rule at `text`, unless it is to be ignored.
    pub(super) fn rule(self, line: Line, text: &[u8]) -> Result<Option<Rule>> {
        (!self.ignore_rule).then(|| rule(line, text)).transpose()
    }
}
