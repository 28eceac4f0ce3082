//! Which part of a puzzle an answer is to.

use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use super::puzzle::Part;

/// What to ask of [`explain`](super::explain) and [`solve`](super::solve()).
#[derive(Clone, Debug, Default)]
pub struct ExplainOptions {
    pub(crate) part: Part,
    pub(crate) runtime: Runtime,
}

impl ExplainOptions {
    /// Part 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// The part that the answer is for.
    #[must_use]
    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    setters!(runtime);
}
