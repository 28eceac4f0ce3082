//! Which soups a census runs.

use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use super::soup::SoupSymmetry;

/// The soups for [`census`](super::census).
#[derive(Clone, Debug)]
pub struct CensusOptions {
    pub(super) rule: Rule,
    pub(super) symmetry: SoupSymmetry,
    pub(super) seed: String,
    pub(super) first_soup: u64,
    pub(super) soups: u64,
    pub(super) runtime: Runtime,
}

impl CensusOptions {
    /// The first 10,000 soups of Life, with no symmetry and the seed `tilewalk_`.
    pub fn new() -> Self {
        let (rule, symmetry, seed) = (Rule::LIFE, SoupSymmetry::C1, "tilewalk_".into());
        Self { rule, symmetry, seed, first_soup: 0, soups: 10_000, runtime: Runtime::new() }
    }

    /// The rule, which may have no bounded grid.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The shape and the symmetry of the soups.
    #[must_use]
    pub fn symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The start of each soup's seed, which goes on with the soup's number.
    #[must_use]
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// The number of the first soup, so that jobs can share a census.
    #[must_use]
    pub fn first_soup(self, first_soup: u64) -> Self {
        Self { first_soup, ..self }
    }

    /// How many soups to run.
    #[must_use]
    pub fn soups(self, soups: u64) -> Self {
        Self { soups, ..self }
    }

    setters!(runtime);
}

impl Default for CensusOptions {
    fn default() -> Self {
        Self::new()
    }
}
