//! The `evolve` job: run a pattern under any Life-like rule.

use crate::engine::Automaton;
use crate::error::Result;
use crate::format::{self, Hints};
use crate::geometry::Bounds;
use crate::grid::Pattern;
use crate::input::Input;
use crate::rule::Rule;
use crate::runtime::{Runtime, setters};

/// How to read and run a pattern for [`evolve`].
#[derive(Clone, Debug, Default)]
pub struct EvolveOptions {
    generations: u64,
    rule: Option<Rule>,
    occupied: Option<String>,
    runtime: Runtime,
}

impl EvolveOptions {
    /// No generations, under the file's rule or else `B3/S23`.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many generations to run, beyond the one that the file is at.
    #[must_use]
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Runs this rule instead of the file's.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    setters!(occupied, runtime);
}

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

impl Pattern {
    /// Reads a pattern as [`evolve`] does, and runs no generation. The format is told by content.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let EvolveOptions { rule, occupied, runtime, .. } = options;
        let hints = Hints { occupied: occupied.as_deref(), ignore_rule: rule.is_some() };
        let parsed = format::read(input.into(), hints, runtime)?;
        let rule = rule.or(parsed.rule).unwrap_or(Rule::LIFE);
        parsed.under(rule, runtime)
    }
}

impl Automaton {
    /// What [`evolve`] gives for the generations so far.
    pub fn result(&self) -> Evolve {
        Evolve {
            rule: self.rule(),
            generation: self.generation(),
            population: self.population(),
            bounds: self.bounds(),
        }
    }
}
