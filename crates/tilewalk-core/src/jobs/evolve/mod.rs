//! The `evolve` job: run a pattern under any rule.

mod options;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell, Topology};
use tilewalk_base::rule::Rule;
use tilewalk_engine::Cells;

use crate::input::Input;
use crate::pattern::Pattern;
use crate::universe::Universe;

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
    #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_population"))]
    pub population: u128,
    /// The number of cells in each state from 1, if the rule has more than two.
    #[cfg_attr(
        feature = "serde",
        serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_states")
    )]
    pub states: Option<Vec<u128>>,
    /// The smallest rectangle around the occupied cells, if there are any.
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

#[cfg(feature = "serde")]
fn serialize_states<S: serde::Serializer>(
    counts: &Option<Vec<u128>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    #[derive(serde::Serialize)]
    struct Count(#[serde(serialize_with = "serialize_population")] u128);
    to.collect_seq(counts.iter().flatten().copied().map(Count))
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
    let mut universe = Universe::read(input, options)?;
    universe.advance(options.generations)?;
    Ok(universe.result())
}

impl Universe {
    /// Reads a pattern as [`evolve`] does, and runs no generation. A macrocell stays folded.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let (pattern, tree) = Pattern::read_folded(input.into(), options)?;
        Self::with_engine(pattern, tree, options.engine, &options.runtime)
    }

    /// Adds the cells of an input that are not empty, whose (0, 0) comes to lie `at` a cell of the universe.
    /// An input that names no rule is read as cells of this one's shape. Gives the reader's notes.
    ///
    /// On a torus the cells wrap around, and none may lie outside any other bounded grid.
    ///
    /// ```
    /// use tilewalk::{Cell, Universe};
    ///
    /// let mut life = Universe::read("2o$2o!", &Default::default())?;
    /// life.paste("bo$2bo$3o!", Cell::new(-10, -10))?;
    /// assert_eq!(life.population(), 9);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn paste<'a>(&mut self, input: impl Into<Input<'a>>, at: Cell) -> Result<Vec<String>> {
        let mut options = EvolveOptions::new().runtime(self.runtime().clone());
        options.default_rule = Some(self.rule().on(Topology::NONE));
        let (mut added, tree) = Pattern::read_folded(input.into(), &options)?;
        let cells = tree.map_or(Cells::Unfolded(added.take_states(self.runtime())?), Cells::Folded);
        let origin = added.layout.map(|rows| rows.corner).unwrap_or_default();
        self.add((cells, &added.rule), origin, at).map(|()| added.notes)
    }

    /// What [`evolve`] gives for the generations so far.
    pub fn result(&self) -> Evolve {
        Evolve {
            rule: self.rule(),
            generation: self.generation(),
            population: self.population(),
            states: self.states(),
            bounds: self.stepper().bounds(),
            notes: self.notes().to_vec(),
        }
    }
}
