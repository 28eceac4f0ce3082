//! How to read a pattern, and the rule and the engine that run it.

use crate::engine::Engine;
use crate::error::Result;
use crate::format::{self, Hints};
use crate::grid::Pattern;
use crate::input::Input;
use crate::rule::Rule;
use crate::runtime::{Runtime, setters};

/// How to read and run a pattern for [`evolve`](super::evolve).
#[derive(Clone, Debug, Default)]
pub struct EvolveOptions {
    pub(crate) generations: u64,
    pub(crate) engine: Engine,
    rule: Option<Rule>,
    occupied: Option<String>,
    pub(crate) runtime: Runtime,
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

    /// Which engine computes the generations. The results are the same with each.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    setters!(occupied, runtime);
}

impl Pattern {
    /// Reads a pattern as [`evolve`](super::evolve) does, and runs no generation. The format is told by content.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &EvolveOptions) -> Result<Self> {
        let EvolveOptions { rule, occupied, runtime, .. } = options;
        let hints = Hints { occupied: occupied.as_deref(), ignore_rule: rule.is_some() };
        let parsed = format::read(input.into(), hints, runtime)?;
        let rule = rule.or(parsed.rule).unwrap_or(Rule::LIFE);
        parsed.under(rule, runtime)
    }
}
