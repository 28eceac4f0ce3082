//! What each family does to a tile, and what it keeps in the tile's first chunk.

use fearless_simd::Level;
use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::{Chunk, SIDE};
use tilewalk_base::rule::{Family, Rule};
use tilewalk_base::runtime::Runtime;

use super::decay;
use super::long_range::LongRange;
use super::table::Table;
use super::tiles::{Slot, Tiles};
use crate::kernel::{Interleaved, WholeChunk};

#[derive(Clone)]
pub(super) enum Kernel {
    /// With the number of states. The first chunk has the live cells.
    Generations(WholeChunk, u16),
    /// Likewise.
    LongRange(LongRange, u16),
    /// It has the cells that may differ from two generations ago.
    Table(Table),
}

/// The tile that is being stepped.
#[derive(Clone, Copy)]
pub(super) struct TileStep<'a> {
    pub(super) tiles: &'a Tiles,
    pub(super) slot: Slot,
    pub(super) level: Level,
}

impl Kernel {
    pub(super) fn new(rule: &Rule) -> Self {
        match &rule.family {
            &Family::Generations { transition, states } => {
                Self::Generations(WholeChunk::new(transition, rule.lattice), states)
            }
            Family::LargerThanLife(counts) => {
                Self::LongRange(LongRange::new(counts, rule.topology), counts.states)
            }
            Family::Table(table) => Self::Table(Table::new(table)),
            Family::TwoState(_) | Family::History(_) => unreachable!("the chunk engine runs these"),
        }
    }

    pub(super) fn is_long_range(&self) -> bool {
        matches!(self, Self::LongRange(..))
    }

    /// About how many chunks of Life a tile is worth.
    pub(super) fn weight(&self) -> usize {
        if let Self::Table(_) = self { 8 } else { 1 }
    }

    /// Brings the first chunk of a tile up to date, after its states were edited.
    pub(super) fn derive(&self, tile: &mut [Interleaved]) {
        match self {
            Self::Generations(..) | Self::LongRange(..) => decay::find_live(tile),
            Self::Table(_) => tile[0].0.rows = [u64::MAX; SIDE],
        }
    }

    /// Does what is better done for many tiles at once, and gives the work.
    pub(super) fn prepare(
        &mut self,
        tiles: &Tiles,
        awake: &[Slot],
        runtime: &Runtime,
    ) -> Result<u64> {
        if let Self::LongRange(counter, _) = self {
            counter.count(tiles, awake, runtime)
        } else {
            Ok(0)
        }
    }

    /// Overwrites `target` with the next generation, and `difference` with the cells that this
    /// changes. Gives the work.
    #[inline(always)]
    pub(super) fn step(
        &self,
        step: TileStep,
        target: &mut [Interleaved],
        difference: &mut Chunk,
    ) -> u64 {
        let now = step.tiles.now(step.slot);
        match self {
            Self::Generations(transition, states) => {
                transition.step(step.level, &step.tiles.around(step.slot, 0), &mut target[0]);
                decay::step(now, *states, target, difference);
            }
            Self::LongRange(counter, states) => {
                target[0].clone_from(counter.verdict(step.slot));
                decay::step(now, *states, target, difference);
            }
            Self::Table(table) => return table.step(step, target, difference),
        }
        now.len() as u64
    }
}
