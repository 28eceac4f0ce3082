//! The one type that front ends step, whatever engine runs it.
//!
//! This file reads and edits the cells. `run` steps them, `auto` chooses the engine, and `cycles`
//! shortens long runs on bounded grids.

mod auto;
mod cycles;
mod engine;
mod mark;
mod run;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{BufWriter, Write};

use super::{Automaton, HashLife};
use crate::error::{Error, Result};
use crate::format::{PatternFormat, Preamble, macrocell};
use crate::geometry::{Bounds, Cell};
use crate::grid::chunk::Chunk;
use crate::grid::tree::Tree;
use crate::grid::{Grid, Pattern, TextLayout};
use crate::rule::Rule;
use crate::runtime::Runtime;
use auto::Chooser;

pub use engine::Engine;
pub(crate) use mark::Mark;

/// A pattern that can be stepped, read and edited.
///
/// A clone has the same cells, but not what HashLife has learned of them.
///
/// ```
/// use tilewalk::{Cell, Universe};
///
/// let mut life = Universe::read("bo$2bo$3o!", &Default::default())?;
/// life.advance(4)?;
/// assert!(life.get(Cell::new(2, 1)));
/// life.set(Cell::new(9, 9), true)?;
/// assert_eq!(life.population(), 6);
///
/// life.advance(4_000_000_000_000)?;
/// assert!(life.get(Cell::new(1_000_000_000_002, 1_000_000_000_001)));
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub struct Universe {
    state: State,
    engine: Engine,
    chooser: Chooser,
}

/// The engine that has the pattern now.
#[derive(Clone)]
enum State {
    Chunks(Box<Automaton>),
    Folded(Box<HashLife>),
}

impl Universe {
    /// Sets a pattern up to run.
    ///
    /// Fails if it passes the memory limit, or has cells outside the bounded grid of its rule.
    pub fn new(pattern: Pattern, runtime: &Runtime) -> Result<Self> {
        Self::with_engine(pattern, None, Engine::Auto, runtime)
    }

    /// If there is a `tree`, it has the cells, and `pattern` all else.
    pub(crate) fn with_engine(
        mut pattern: Pattern,
        tree: Option<Tree>,
        engine: Engine,
        runtime: &Runtime,
    ) -> Result<Self> {
        let (rule, start) = (pattern.rule, pattern.generation);
        let is_bounded = rule.topology.region().is_some();
        let may_fold = engine == Engine::Auto && !is_bounded;
        let tree =
            tree.or_else(|| may_fold.then(|| auto::fold_if_regular(&pattern.grid, runtime))?);
        let state = match (tree, engine) {
            (_, Engine::HashLife) if is_bounded => {
                let message = format!("HashLife runs only on the open plane, but {rule} has edges");
                return Err(
                    Error::bad_option(message).with_option("choose auto or chunks", "engine")
                );
            }
            (Some(tree), Engine::Auto | Engine::HashLife) if !is_bounded => {
                State::Folded(Box::new(HashLife::new(tree, pattern, runtime)))
            }
            (None, Engine::HashLife) => {
                let tree = Tree::from_grid(&pattern.grid, u64::MAX, runtime)?;
                State::Folded(Box::new(HashLife::new(tree, pattern, runtime)))
            }
            (tree, _) => {
                if let Some(tree) = tree {
                    pattern.grid = tree.to_grid(runtime).map_err(|error| match is_bounded {
                        true => error,
                        false => error.with_option("keep it folded, by choosing auto", "engine"),
                    })?;
                }
                State::Chunks(Box::new(Automaton::new(pattern, runtime)?))
            }
        };
        Ok(Self { state, engine, chooser: Chooser::new(start) })
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        match &self.state {
            State::Chunks(automaton) => automaton.generation(),
            State::Folded(hashlife) => hashlife.generation(),
        }
    }

    /// The number of occupied cells. Under a `B0` rule, of those that differ from the background.
    pub fn population(&self) -> u128 {
        match &self.state {
            State::Chunks(automaton) => automaton.population().into(),
            State::Folded(hashlife) => hashlife.tree().population(),
        }
    }

    /// The smallest rectangle around those cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.state {
            State::Chunks(automaton) => automaton.bounds(),
            State::Folded(hashlife) => hashlife.tree().bounds(),
        }
    }

    /// Whether the pattern has been found to be still, or to repeat every two generations.
    pub fn is_settled(&self) -> bool {
        match &self.state {
            State::Chunks(automaton) => automaton.is_settled(),
            State::Folded(hashlife) => hashlife.is_settled(),
        }
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        match &self.state {
            State::Chunks(automaton) => automaton.rule(),
            State::Folded(hashlife) => hashlife.header().rule,
        }
    }

    /// What the reader skipped or assumed, a line each.
    pub fn notes(&self) -> &[String] {
        match &self.state {
            State::Chunks(automaton) => automaton.notes(),
            State::Folded(hashlife) => &hashlife.header().notes,
        }
    }

    /// Where the rows and columns lie, if the pattern came from a character grid.
    pub(crate) fn layout(&self) -> Option<TextLayout> {
        match &self.state {
            State::Chunks(automaton) => automaton.layout(),
            State::Folded(hashlife) => hashlife.header().layout,
        }
    }

    /// The resources that it uses.
    pub fn runtime(&self) -> &Runtime {
        match &self.state {
            State::Chunks(automaton) => automaton.runtime(),
            State::Folded(hashlife) => &hashlife.runtime,
        }
    }

    /// Uses other resources from now on, as is needed to go on after [`Runtime::cancel`].
    pub fn set_runtime(&mut self, runtime: &Runtime) {
        match &mut self.state {
            State::Chunks(automaton) => automaton.set_runtime(runtime),
            State::Folded(hashlife) => hashlife.set_runtime(runtime),
        }
    }

    /// Whether the cell is occupied.
    pub fn get(&self, cell: Cell) -> bool {
        match &self.state {
            State::Chunks(automaton) => automaton.get(cell),
            State::Folded(hashlife) => hashlife.tree().get(cell),
        }
    }

    /// Makes the cell occupied or empty. Fails for a cell outside the rule's bounded grid.
    pub fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        match &mut self.state {
            State::Chunks(automaton) => automaton.set(cell, occupied),
            State::Folded(hashlife) => hashlife.set(cell, occupied),
        }
    }

    /// A copy of the occupied cells within a rectangle. Fails if it would pass the memory limit.
    pub fn cells_in(&self, bounds: Bounds) -> Result<Grid> {
        let mut grid = Grid::within(self.runtime());
        let Some(bounds) = within_limit(bounds) else { return Ok(grid) };
        match &self.state {
            State::Chunks(automaton) => {
                automaton.present_chunks().try_for_each(|(key, chunk)| {
                    grid.add(
                        key,
                        &chunk.zip(&Chunk::within(key, bounds), |cells, inside| cells & inside),
                    )
                })?
            }
            State::Folded(hashlife) => grid = hashlife.tree().cells_in(bounds, self.runtime())?,
        }
        Ok(grid)
    }

    /// A copy of the present generation. Fails at once if it would pass the memory limit.
    pub fn to_pattern(&self) -> Result<Pattern> {
        match &self.state {
            State::Chunks(automaton) => automaton.to_pattern(),
            State::Folded(hashlife) => hashlife.to_pattern(),
        }
    }

    /// A clone, or an error if that would pass the memory limit.
    pub fn try_clone(&self) -> Result<Self> {
        match &self.state {
            State::Chunks(automaton) => automaton.check_clone()?,
            State::Folded(hashlife) => hashlife.tree().check_clone(self.runtime())?,
        }
        Ok(self.clone())
    }

    /// All of the present generation but its cells.
    pub(crate) fn header(&self) -> Pattern {
        match &self.state {
            State::Chunks(automaton) => automaton.header(),
            State::Folded(hashlife) => hashlife.header().clone(),
        }
    }

    /// The cells, while they are folded.
    pub(crate) fn tree(&self) -> Option<&Tree> {
        match &self.state {
            State::Chunks(_) => None,
            State::Folded(hashlife) => Some(hashlife.tree()),
        }
    }

    /// Writes the present generation so that [`Self::read`] gives it back.
    ///
    /// A macrocell can hold any. The other formats fail at once if it is too large to unfold.
    pub fn write(&self, format: PatternFormat, out: impl Write) -> Result<()> {
        if let (PatternFormat::Macrocell, Some(tree)) = (format, self.tree()) {
            let mut out = BufWriter::new(out);
            macrocell::write(
                tree,
                &Preamble::of(&self.header(), format),
                &mut out,
                self.runtime(),
            )?;
            return Ok(out.flush()?);
        }
        let too_large = |error: Error| {
            let (population, cause) = (self.population(), error.message());
            Error::limit(format!("{population} cells are too many for this format: {cause}"))
                .with_option("save them folded, as .mc, or raise the limit", "max_memory")
        };
        self.to_pattern().map_err(too_large)?.write(format, out, self.runtime())
    }

    /// Goes on under another rule. If that fails, the universe is as it was.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let (pattern, tree) = match &self.state {
            State::Chunks(automaton) => (automaton.to_pattern()?, None),
            State::Folded(hashlife) => {
                hashlife.tree().check_clone(self.runtime())?;
                (hashlife.header().clone(), Some(hashlife.tree().clone()))
            }
        };
        *self = Self::with_engine(Pattern { rule, ..pattern }, tree, self.engine, self.runtime())?;
        Ok(())
    }
}

/// The part of a rectangle in which there can be cells, where no sum overflows.
fn within_limit(Bounds { x, y, width, height }: Bounds) -> Option<Bounds> {
    let clip = |start: i64, size: u64| {
        let [start, end] = [start, start.saturating_add_unsigned(size)]
            .map(|edge| edge.clamp(-Cell::LIMIT, Cell::LIMIT));
        (start < end).then(|| (start, end.abs_diff(start)))
    };
    let ((x, width), (y, height)) = clip(x, width).zip(clip(y, height))?;
    Some(Bounds { x, y, width, height })
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        let mut chooser = self.chooser.clone();
        // HashLife's clone counts its work from 0.
        chooser.begin_trial(self.generation());
        Self { state: self.state.clone(), engine: self.engine, chooser }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}
