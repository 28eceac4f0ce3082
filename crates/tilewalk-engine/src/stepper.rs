//! What every engine offers.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::tree::Tree;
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

    /// Whether the cell is occupied.
    fn get(&self, cell: Cell) -> bool;

    /// Makes a cell of the rule's grid occupied or empty.
    fn set(&mut self, cell: Cell, occupied: bool) -> Result<()>;

    /// A copy of the occupied cells, or of those within a rectangle.
    fn to_grid(&self, within: Option<Bounds>) -> Result<Grid>;

    /// A folded copy of them, if folding takes at most so many bytes.
    fn to_tree(&self, most_bytes: u64) -> Result<Tree>;

    /// The cells, if it keeps them folded.
    fn tree(&self) -> Option<&Tree> {
        None
    }

    /// Refuses if a clone would not fit the memory limit.
    fn check_clone(&self) -> Result<()>;

    /// A clone, which has the same cells but has learned nothing.
    fn boxed_clone(&self) -> Box<dyn Stepper>;
}
