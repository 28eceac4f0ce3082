//! The `identify` job: run a pattern until it repeats, and say what it is.

mod code;
mod cycle;
mod growth;
pub(super) mod objects;
mod result;
mod separation;
#[cfg(test)]
mod tests;

use tilewalk_base::error::Result;
use tilewalk_base::rule::{HISTORY_WALL, Rule, TwoStateRule};
use tilewalk_base::runtime::Runtime;

use super::EvolveOptions;
use crate::input::Input;
use crate::universe::Universe;

pub use objects::common_name;
pub use result::{Displacement, Identify, ObjectCount, PatternKind};

/// How to read a pattern for [`identify`], and how long to wait for it to repeat.
#[derive(Clone, Debug)]
pub struct IdentifyOptions {
    reading: EvolveOptions,
    max_generations: u64,
}

impl IdentifyOptions {
    /// How many generations a pattern has to repeat in, unless another number is set.
    pub const MAX_GENERATIONS: u64 = 100_000;

    /// The file's rule or else `B3/S23`, for up to [`Self::MAX_GENERATIONS`].
    pub fn new() -> Self {
        Self { reading: EvolveOptions::new(), max_generations: Self::MAX_GENERATIONS }
    }

    /// Calls a pattern unknown if it has not repeated after this many generations.
    #[must_use]
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { max_generations, ..self }
    }

    /// Reads the pattern with these options, which replace any rule or runtime set before.
    /// Their generations are not run.
    #[must_use]
    pub fn reading(self, reading: EvolveOptions) -> Self {
        Self { reading, ..self }
    }

    /// Runs this rule instead of the file's.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { reading: self.reading.rule(rule), ..self }
    }

    /// The resources to use.
    #[must_use]
    pub fn runtime(self, runtime: Runtime) -> Self {
        Self { reading: self.reading.runtime(runtime), ..self }
    }
}

impl Default for IdentifyOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Runs a pattern until it repeats, in place or moved, or until its parts do, and names those.
///
/// ```
/// use tilewalk::{IdentifyOptions, PatternKind, identify};
///
/// let glider = identify("bo$2bo$3o!", &IdentifyOptions::new())?;
/// assert_eq!((glider.kind, glider.period), (PatternKind::Spaceship, Some(4)));
/// assert_eq!(glider.speed().as_deref(), Some("c/4 diagonal"));
/// assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn identify<'a>(input: impl Into<Input<'a>>, options: &IdentifyOptions) -> Result<Identify> {
    Universe::read(input, &options.reading)?.identify(options.max_generations)
}

impl Universe {
    /// What [`identify`] gives for the present generation, from which `start` is then counted.
    pub fn identify(&self, max_generations: u64) -> Result<Identify> {
        let whole = self.identify_whole(max_generations)?;
        match self.two_state_rule() {
            Some(rule) => separation::add_objects(self, rule, whole, max_generations),
            None => Ok(whole),
        }
    }

    /// The rule of two states that the occupied cells follow, if there is one. Only cells under
    /// such a rule have apgcodes.
    fn two_state_rule(&self) -> Option<TwoStateRule> {
        let has_walls =
            || self.states().is_some_and(|counts| counts[usize::from(HISTORY_WALL) - 1] > 0);
        self.rule().without_history().filter(|_| !has_walls())
    }

    /// The same without the objects. What does not repeat as a whole is of unknown kind.
    pub fn identify_whole(&self, max_generations: u64) -> Result<Identify> {
        let mut result = Identify::unknown(self.rule(), self.notes().to_vec());
        let two_state = self.two_state_rule();
        let rule = two_state.map_or_else(|| self.rule(), Rule::from);
        let Some(mut cycle) = cycle::find(self, &rule, max_generations)? else { return Ok(result) };
        let population = cycle.first.population() as u64;
        let displacement = Displacement { x: cycle.displacement.x, y: cycle.displacement.y };
        result.kind = match cycle.period {
            _ if population == 0 && !(rule.fills_empty_space() && cycle.period > 1) => {
                PatternKind::Empty
            }
            _ if displacement != Displacement::default() => PatternKind::Spaceship,
            1 => PatternKind::StillLife,
            _ => PatternKind::Oscillator,
        };
        Ok(Identify {
            start: Some(cycle.start),
            period: Some(cycle.period),
            displacement: Some(displacement),
            population: Some(population),
            apgcode: two_state
                .map(|_| code::canonical(&mut *cycle.first, cycle.period, cycle.displacement))
                .transpose()?,
            ..result
        })
    }
}
