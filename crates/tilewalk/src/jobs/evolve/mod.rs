//! The `evolve` job: run a pattern under any Life-like rule.

mod options;

use crate::engine::{Automaton, Universe};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::grid::Pattern;
use crate::input::Input;
use crate::rule::Rule;

pub use options::EvolveOptions;

/// The result of [`evolve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Evolve {
    /// The rule that was run.
    pub rule: Rule,
    /// The generation reached.
    pub generation: u64,
    /// The number of occupied cells. Under a `B0` rule, of those that differ from the background.
    pub population: u64,
    /// The smallest rectangle around those cells, if there are any.
    pub bounds: Option<Bounds>,
    /// What the reader skipped or assumed, a line each.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub notes: Vec<String>,
}

/// Runs a pattern file or a character grid for some generations.
///
/// ```
/// use tilewalk::{EvolveOptions, evolve};
///
/// let glider = evolve("bo$2bo$3o!", &EvolveOptions::new().generations(400))?;
/// assert_eq!(glider.population, 5);
/// assert_eq!(glider.bounds.map(|bounds| (bounds.x, bounds.y)), Some((100, 100)));
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn evolve<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Evolve> {
    let mut automaton = Automaton::new(Pattern::read(input, options)?, &options.runtime)?;
    automaton.advance(options.generations)?;
    Ok(automaton.result())
}

impl Automaton {
    /// What [`evolve`] gives for the generations so far.
    pub fn result(&self) -> Evolve {
        Evolve {
            rule: self.rule(),
            generation: self.generation(),
            population: self.population(),
            bounds: self.bounds(),
            notes: self.notes().to_vec(),
        }
    }
}

impl Universe {
    /// Reads a pattern as [`evolve`] does, and runs no generation.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        Self::with_engine(Pattern::read(input, options)?, options.engine, &options.runtime)
    }

    /// What [`evolve`] gives for the generations so far.
    pub fn result(&self) -> Result<Evolve> {
        Ok(self.automaton.result())
    }
}
