//! The one type that front ends step, whatever engine runs it.

mod engine;

use std::io::Write;

use super::Automaton;
use crate::error::Result;
use crate::format::PatternFormat;
use crate::geometry::{Bounds, Cell};
use crate::grid::chunk::Chunk;
use crate::grid::{Grid, Pattern};
use crate::rule::Rule;
use crate::runtime::Runtime;

pub use engine::Engine;

/// A pattern that can be stepped, read and edited.
///
/// ```
/// use tilewalk::{Cell, Universe};
///
/// let mut life = Universe::read("bo$2bo$3o!", &Default::default())?;
/// life.advance(4)?;
/// assert!(life.get(Cell::new(2, 1)));
/// life.set(Cell::new(9, 9), true)?;
/// assert_eq!(life.population(), 6);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Universe {
    pub(crate) automaton: Automaton,
    engine: Engine,
}

impl Universe {
    /// Sets a pattern up to run.
    ///
    /// Fails if it passes the memory limit, or has cells outside the bounded grid of its rule.
    pub fn new(pattern: Pattern, runtime: &Runtime) -> Result<Self> {
        Self::with_engine(pattern, Engine::Auto, runtime)
    }

    pub(crate) fn with_engine(pattern: Pattern, engine: Engine, runtime: &Runtime) -> Result<Self> {
        Ok(Self { automaton: Automaton::new(pattern, runtime)?, engine })
    }

    /// Runs some generations. If it fails, the universe stays at the generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.automaton.advance(generations)
    }

    /// Like [`Self::advance`], with the name that progress reports give to a generation.
    pub(crate) fn advance_in(&mut self, unit: &'static str, generations: u64) -> Result<()> {
        self.automaton.advance_in(unit, generations)
    }

    /// Whether the pattern has been found to be still, or to repeat every two generations.
    pub fn is_settled(&self) -> bool {
        self.automaton.is_settled()
    }

    /// What the reader skipped or assumed, a line each.
    pub fn notes(&self) -> &[String] {
        self.automaton.notes()
    }

    /// The resources that it uses.
    pub fn runtime(&self) -> &Runtime {
        self.automaton.runtime()
    }

    /// Uses other resources from now on, as is needed to go on after [`Runtime::cancel`].
    pub fn set_runtime(&mut self, runtime: &Runtime) {
        if let Ok(automaton) = Automaton::new(self.automaton.pattern(), runtime) {
            self.automaton = automaton;
        }
    }

    /// Writes the present generation so that [`Self::read`] gives it back.
    pub fn write(&self, format: PatternFormat, out: impl Write) -> Result<()> {
        self.to_pattern()?.write(format, out, self.runtime())
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.automaton.generation()
    }

    /// The number of occupied cells. Under a `B0` rule, of those that differ from the background.
    pub fn population(&self) -> u128 {
        self.automaton.population().into()
    }

    /// The smallest rectangle around those cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.automaton.bounds()
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        self.automaton.rule()
    }

    /// Whether the cell is occupied.
    pub fn get(&self, cell: Cell) -> bool {
        self.automaton.get(cell)
    }

    /// Makes the cell occupied or empty. Fails for a cell outside the rule's bounded grid.
    pub fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        self.automaton.set(cell, occupied)
    }

    /// A copy of the occupied cells within a rectangle.
    pub fn cells_in(&self, bounds: Bounds) -> Result<Grid> {
        let mut grid = Grid::new();
        for (key, chunk) in self.automaton.present_chunks() {
            grid.add(key, &chunk.zip(&Chunk::within(key, bounds), |cells, inside| cells & inside));
        }
        Ok(grid)
    }

    /// A copy of the present generation.
    pub fn to_pattern(&self) -> Result<Pattern> {
        Ok(self.automaton.pattern())
    }

    /// Goes on under another rule. If that fails, the universe is as it was.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let pattern = Pattern { rule, ..self.to_pattern()? };
        *self = Self::with_engine(pattern, self.engine, self.automaton.runtime())?;
        Ok(())
    }
}
