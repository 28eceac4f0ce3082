//! What every engine offers.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::tree::{Folded, FoldedRef};
use tilewalk_base::grid::{Grid, MOST_PLANES, StateGrid, by_state};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::{Engine, Target};

/// How much an engine may do before it returns.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub(super) generations: u64,
    /// In the units of [`Stepper::work`].
    pub(super) work: u64,
}

impl Allowance {
    /// As much as the engine likes to do between two reports of progress.
    pub(super) const ANY: Self = Self { generations: u64::MAX, work: u64::MAX };
}

/// Cells under a rule, in an engine that steps them.
///
/// Under a `B0` rule, the occupied cells are those that differ from the background.
pub trait Stepper: Send + Sync {
    /// Which engine this is.
    fn engine(&self) -> Engine;

    /// The rule that it runs.
    fn rule(&self) -> Rule;

    /// The resources that it uses.
    fn runtime(&self) -> &Runtime;

    /// Uses other resources from now on.
    fn set_runtime(&mut self, runtime: &Runtime);

    /// Works toward a target, and reports its progress. If it fails, the cells are whole, at some
    /// generation on the way.
    fn run(&mut self, target: Target, allowance: Allowance) -> Result<()>;

    /// The number of the present generation.
    fn generation(&self) -> u64;

    /// The same, with a guess at the part of a leap that is under way.
    fn progress(&self) -> u64 {
        self.generation()
    }

    /// What it has done so far: a measure of time that is the same in every run.
    fn work(&self) -> u64;

    /// Gives up what it has learned and could learn again.
    fn forget(&mut self) {}

    /// The bytes that [`Self::forget`] would free, or more.
    fn learned_bytes(&self) -> u64 {
        0
    }

    /// Whether the pattern has been found to be still, or to repeat every two generations.
    fn is_settled(&self) -> bool;

    /// The number of occupied cells.
    fn population(&self) -> u128;

    /// The smallest rectangle around them, if there are any.
    fn bounds(&self) -> Option<Bounds>;

    /// About how many chunks they fill.
    fn chunk_count(&self) -> u64;

    /// The number of cells in each state of the rule, from state 1.
    fn state_counts(&self) -> Vec<u128>;

    /// The state of a cell.
    fn state(&self, cell: Cell) -> u8;

    /// Gives a cell of the rule's grid one of the rule's states.
    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()>;

    /// A copy of the cells, or of those within a rectangle.
    fn to_states(&self, within: Option<Bounds>) -> Result<StateGrid>;

    /// The same for the occupied cells, without their states.
    fn to_grid(&self, within: Option<Bounds>) -> Result<Grid> {
        let states = self.to_states(within)?;
        match states.is_binary() || self.rule().is_history() {
            true => Ok(states.into_lowest_plane()),
            false => states.nonzero(self.runtime()),
        }
    }

    /// A folded copy of the cells, if folding takes at most so many bytes.
    fn to_tree(&self, most_bytes: u64) -> Result<Folded>;

    /// The cells, if it keeps them folded.
    fn tree(&self) -> Option<FoldedRef<'_>> {
        None
    }

    /// Refuses if a clone would not fit the memory limit.
    fn check_clone(&self) -> Result<()>;

    /// A clone, which has the same cells but has learned nothing.
    fn boxed_clone(&self) -> Box<dyn Stepper>;
}

/// An engine that keeps its cells in chunks, and computes every generation.
pub trait ChunkStepper: Stepper {
    /// Runs some generations, and reports no progress. Once it is settled, any number is instant.
    fn advance(&mut self, generations: u64) -> Result<()>;

    /// Counts generations as run. They must be an even number, and whole periods of the pattern.
    fn skip_periods(&mut self, generations: u64);

    /// Whether a test holds for each chunk of each plane, which is given by its bit.
    fn all_chunks(&self, test: &mut dyn FnMut(usize, Key, &Chunk) -> bool) -> bool;
}

/// An engine that remembers futures, and so can be asked to look ahead on a budget.
pub trait Leaping: Stepper {
    /// Works toward generation `end` until a leap is complete, or about `budget` futures are.
    fn leap(&mut self, end: u64, budget: u64) -> Result<()>;

    /// Takes at most so many bytes from now on.
    fn limit_memory(&mut self, most_bytes: u64);
}

/// The number of cells in each state from 1, given the planes of each chunk.
pub(crate) fn count_states(
    chunks: impl Iterator<Item = impl AsRef<[Chunk]>>,
    rule: &Rule,
) -> Vec<u128> {
    let mut counts = vec![0; usize::from(rule.states()) - 1];
    for (state, cells) in chunks.flat_map(|planes| by_state(planes.as_ref())) {
        counts[usize::from(state) - 1] += u128::from(cells.population());
    }
    counts
}

/// The planes of the chunks at some keys as a grid, or their part within a rectangle.
pub(crate) fn gather_states<P: Iterator<Item = Chunk>>(
    keys: impl Iterator<Item = Key>,
    planes_at: impl Fn(Key) -> P,
    within: Option<Bounds>,
    runtime: &Runtime,
) -> Result<StateGrid> {
    let mut planes = vec![Grid::within(runtime); MOST_PLANES];
    for key in keys {
        let Some(part) = key.area().intersection(within.unwrap_or(Bounds::PLANE)) else { continue };
        let part = Chunk::within(key, part);
        for (plane, cells) in planes.iter_mut().zip(planes_at(key)) {
            plane.add(key, &cells.zip(&part, |all, part| all & part))?;
        }
    }
    Ok(StateGrid::of_planes(planes))
}
