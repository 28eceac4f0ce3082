//! Which engine of each kind runs which family of rules.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::grid::StateGrid;
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::rule::{Family, Rule};
use tilewalk_base::runtime::Runtime;

use crate::chunked::{HISTORY_COST, HistoryEngine, SLOT_COST};
use crate::hashlife::{BitLeaves, HashLife, StateLeaves};
use crate::planes::{self, PlaneEngine};
use crate::{ChunkEngine, ChunkStepper, IS_PUZZLES, Leaping, Stepper};

/// Cells on their way to an engine.
pub enum Cells {
    /// In chunks.
    Unfolded(StateGrid),
    /// In a tree.
    Folded(Folded),
}

/// Sets cells up to run from a generation, one at a time. They must lie on the rule's grid.
pub fn on_chunks(
    cells: StateGrid,
    rule: &Rule,
    generation: u64,
    runtime: &Runtime,
) -> Result<Box<dyn ChunkStepper>> {
    Ok(match rule.two_state() {
        Some(rule) => {
            Box::new(ChunkEngine::new(cells.into_lowest_plane(), rule, generation, runtime)?)
        }
        None if IS_PUZZLES => unreachable!("the puzzles have two states"),
        None if rule.is_history() => {
            Box::new(HistoryEngine::new(&cells, rule, generation, runtime)?)
        }
        None => Box::new(PlaneEngine::new(&cells, rule, generation, runtime)?),
    })
}

/// About the work that a step of [`on_chunks`] takes for a busy chunk, and the bytes of a chunk.
pub(crate) fn cost_of_chunk(rule: &Rule) -> (u64, u64) {
    match rule.family {
        Family::TwoState(_) => (1, SLOT_COST),
        Family::History(_) => (1, HISTORY_COST),
        _ => planes::cost_of_tile(rule),
    }
}

/// Sets a tree up to run from a generation, under a rule that [`check_hashlife`] allows.
pub(crate) fn on_hashlife(
    cells: Folded,
    rule: &Rule,
    generation: u64,
    runtime: &Runtime,
) -> Result<Box<dyn Leaping>> {
    Ok(match cells.for_rule(rule, runtime)? {
        Folded::Bits(tree) => Box::new(HashLife::<BitLeaves>::new(tree, rule, generation, runtime)),
        Folded::States(tree) => {
            Box::new(HashLife::<StateLeaves>::new(tree, rule, generation, runtime))
        }
    })
}

/// The cells of another engine on HashLife, if they fold into at most so many bytes.
pub fn fold(other: &dyn Stepper, most_bytes: u64) -> Result<Box<dyn Leaping>> {
    let rule = other.rule();
    check_hashlife(&rule)?;
    on_hashlife(other.to_tree(most_bytes)?, &rule, other.generation(), other.runtime())
}

/// Whether HashLife can run a rule.
pub(crate) fn suits_hashlife(rule: &Rule) -> bool {
    !IS_PUZZLES && !rule.is_bounded() && !matches!(rule.family, Family::LargerThanLife(_))
}

/// Refuses the rules that HashLife cannot run.
pub(crate) fn check_hashlife(rule: &Rule) -> Result<()> {
    let message = match rule.is_bounded() {
        _ if suits_hashlife(rule) => return Ok(()),
        true => format!("HashLife runs only on the open plane, but {rule} has edges"),
        false => {
            format!("HashLife runs only rules of nearest neighbors, but {rule} is Larger than Life")
        }
    };
    Err(Error::bad_option(message).with_option("choose auto or chunks", "engine"))
}
