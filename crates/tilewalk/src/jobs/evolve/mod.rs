//! The `evolve` job: run a pattern under any Life-like rule.

mod options;

use crate::engine::{Automaton, Universe};
use crate::error::{Error, Result};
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

/// The same as [`Evolve`], with room for any population. [`Universe::summary`] gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Summary {
    /// The rule that was run.
    pub rule: Rule,
    /// The generation reached.
    pub generation: u64,
    /// The number of occupied cells. Under a `B0` rule, of those that differ from the background.
    #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_population"))]
    pub population: u128,
    /// The smallest rectangle around those cells, if there are any.
    pub bounds: Option<Bounds>,
    /// What the reader skipped or assumed, a line each.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub notes: Vec<String>,
}

/// Uses 128 bits only for what a JavaScript number cannot hold, since they become a `BigInt`.
#[cfg(feature = "serde")]
fn serialize_population<S: serde::Serializer>(count: &u128, to: S) -> Result<S::Ok, S::Error> {
    if *count < 1 << 53 { to.serialize_u64(*count as u64) } else { to.serialize_u128(*count) }
}

/// Runs a pattern file or a character grid for some generations.
///
/// A population of 2^64 or more is a limit error here. A [`Universe`] counts any.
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
    let mut universe = Universe::read(input, options)?;
    universe.advance(options.generations)?;
    universe.result()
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
    /// Reads a pattern as [`evolve`] does, and runs no generation. A macrocell stays folded.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let (pattern, tree) = Pattern::read_folded(input.into(), options)?;
        Self::with_engine(pattern, tree, options.engine, &options.runtime)
    }

    /// The figures of the present generation.
    pub fn summary(&self) -> Summary {
        Summary {
            rule: self.rule(),
            generation: self.generation(),
            population: self.population(),
            bounds: self.bounds(),
            notes: self.notes().to_vec(),
        }
    }

    /// What [`evolve`] gives for the generations so far. Fails if the population passes a `u64`.
    pub fn result(&self) -> Result<Evolve> {
        let Summary { rule, generation, bounds, notes, .. } = self.summary();
        Ok(Evolve { rule, generation, population: self.small_population()?, bounds, notes })
    }

    /// The population, if it fits a `u64`.
    pub(crate) fn small_population(&self) -> Result<u64> {
        let population = self.population();
        u64::try_from(population).map_err(|_| {
            Error::limit(format!("the population, {population}, is too large for this result"))
                .with_help("a `Universe` gives it exactly")
        })
    }
}
