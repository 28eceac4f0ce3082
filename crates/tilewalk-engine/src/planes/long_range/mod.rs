//! Larger than Life: finds the cells that their counts would have live.
//!
//! The tiles that are awake are taken in square *blocks*, which are large beside the range, so that
//! little is read twice. The live cells around a `block` are added up in a few tables, from which a
//! `stencil` gets each count.

mod block;
mod stencil;

use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Topology};
use tilewalk_base::grid::chunk::{Chunk, Key, SIDE};
use tilewalk_base::rule::LargerThanLife;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::tiles::{Slot, Tiles};
use crate::IS_COMPACT;
use crate::kernel::Interleaved;
use block::{Block, Count};
use stencil::Stencil;

/// The visits of the chunk engine that counting a tile is worth.
const VISITS_PER_TILE: usize = 16;

#[derive(Clone)]
pub(super) struct LongRange {
    rule: Arc<LargerThanLife>,
    stencil: Stencil,
    topology: Topology,
    /// With the middle cell. The fewer bits a count takes, the more of them a vector holds.
    largest_count: u32,
    /// By slot, for the tiles that are awake.
    verdicts: Vec<Interleaved>,
    memory: Option<Reservation>,
}

impl LongRange {
    pub(super) fn new(rule: &Arc<LargerThanLife>, topology: Topology) -> Self {
        Self {
            rule: Arc::clone(rule),
            stencil: Stencil::new(rule),
            topology,
            largest_count: rule.shape.size(rule.range) + 1,
            verdicts: Vec::new(),
            memory: None,
        }
    }

    /// The cells of a tile that are to be live, unless they are decaying.
    #[inline(always)]
    pub(super) fn verdict(&self, slot: Slot) -> &Interleaved {
        &self.verdicts[slot as usize]
    }

    /// Finds the verdicts of the tiles that are awake, and gives the work.
    pub(super) fn count(
        &mut self,
        tiles: &Tiles,
        awake: &[Slot],
        runtime: &Runtime,
    ) -> Result<u64> {
        let memory = self.memory.get_or_insert_with(|| runtime.reservation());
        let missing = tiles.keys.len().saturating_sub(self.verdicts.len());
        memory.make_room(&mut self.verdicts, missing, "the grid")?;
        self.verdicts.resize(tiles.keys.len(), Interleaved::EMPTY);

        let shift = (2 * self.rule.range).div_ceil(SIDE as u32).next_power_of_two().ilog2().max(2);
        let block_of = |&slot: &Slot| {
            let Key { x, y } = tiles.keys[slot as usize];
            (y >> shift, x >> shift)
        };
        let mut slots = awake.to_vec();
        slots.sort_unstable_by_key(block_of);
        let blocks = Vec::from_iter(slots.chunk_by(|a, b| block_of(a) == block_of(b)));
        let work = awake.len() * VISITS_PER_TILE;
        let _verdicts = runtime.reserve((awake.len() * size_of::<Chunk>()) as u64, "the grid")?;
        let judge = |blocks: &[&[Slot]]| match self.largest_count {
            ..=0xFF if !IS_COMPACT => self.judge::<u8>(blocks, tiles, runtime),
            0x100..=0xFFFF if !IS_COMPACT => self.judge::<u16>(blocks, tiles, runtime),
            _ => self.judge::<u32>(blocks, tiles, runtime),
        };
        let shares = match runtime.is_worth_sharing(work) {
            true => {
                let shares = blocks.chunks(blocks.len().div_ceil(runtime.threads.count()));
                runtime.threads.map(shares.collect(), judge)
            }
            false => vec![judge(&blocks)],
        };
        let verdicts = shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten();
        slots
            .iter()
            .zip(verdicts)
            .for_each(|(&slot, verdict)| self.verdicts[slot as usize] = verdict);
        Ok(work as u64)
    }

    /// The verdict of each tile of some blocks, in order.
    fn judge<T: Count>(
        &self,
        blocks: &[&[Slot]],
        tiles: &Tiles,
        runtime: &Runtime,
    ) -> Result<Vec<Interleaved>> {
        let mut block = Block::<T>::new(&self.rule, &self.stencil, runtime);
        let mut verdicts = Vec::with_capacity(blocks.iter().map(|slots| slots.len()).sum());
        for slots in blocks {
            runtime.check_cancelled()?;
            let keys = slots.iter().map(|&slot| tiles.keys[slot as usize]);
            let Some(area) = keys.clone().map(Key::area).reduce(Bounds::union) else { continue };
            block.add_up(area, tiles, self.topology)?;
            verdicts.extend(
                slots
                    .iter()
                    .zip(keys)
                    .map(|(&slot, key)| block.verdict(key, &tiles.now(slot)[0], tiles.order)),
            );
        }
        Ok(verdicts)
    }
}
