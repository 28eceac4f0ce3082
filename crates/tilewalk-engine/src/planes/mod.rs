//! The plane engine: it computes every generation of Generations, tables and long ranges.
//!
//! A *tile* is a stack of chunks: one for each bit of the state, and below them one that its
//! `kernel` derives, such as the live cells. As in the chunk engine there are two generations, the
//! older is overwritten, and only the tiles near a difference from it are computed in the next step.
//!
//! | File | Job |
//! | --- | --- |
//! | `tiles` | keeps the tiles, and finds their neighbors |
//! | `waking` | decides which tiles a step computes |
//! | `kernel` | steps one tile: `decay` or `table` |
//! | `long_range` | counts the neighbors of Larger than Life, for `decay` |

mod decay;
mod kernel;
mod long_range;
mod stepper;
mod table;
mod tiles;
mod waking;

use fearless_simd::dispatch;
use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::Key;
use tilewalk_base::grid::{StateGrid, planes_for};
use tilewalk_base::rule::{Family, Rule};
use tilewalk_base::runtime::{Runtime, SHARES_PER_THREAD};

use crate::kernel::{Interleaved, RowOrder};
use kernel::{Kernel, TileStep};
use tiles::{Slot, Tiles};
use waking::{Activity, Changed};

/// Cells in tiles.
#[derive(Clone)]
pub(crate) struct PlaneEngine {
    tiles: Tiles,
    activity: Activity,
    kernel: Kernel,
    rule: Rule,
    generation: u64,
    /// In the time that the chunk engine takes for a visit.
    work: u64,
    runtime: Runtime,
}

/// The chunks of a tile.
fn depth(rule: &Rule) -> usize {
    1 + planes_for((rule.states() - 1) as u8)
}

/// About the work that a step takes for a tile, and its bytes.
pub(crate) fn cost_of_tile(rule: &Rule) -> (u64, u64) {
    let work = if matches!(rule.family, Family::Table(_)) { 64 } else { depth(rule) as u64 };
    (work, Tiles::cost(depth(rule)))
}

impl PlaneEngine {
    pub(crate) fn new(
        cells: &StateGrid,
        rule: &Rule,
        generation: u64,
        runtime: &Runtime,
    ) -> Result<Self> {
        let mut engine = Self {
            tiles: Tiles::new(depth(rule), rule, RowOrder::at(runtime.level), runtime)?,
            activity: Activity::default(),
            kernel: Kernel::new(rule),
            rule: rule.clone(),
            generation,
            work: 0,
            runtime: runtime.clone(),
        };
        let filled = rule.topology.region().filter(|_| rule.fills_empty_space());
        if let Some(region) = filled {
            let tiles = region.width.div_ceil(64).saturating_mul(region.height.div_ceil(64));
            runtime.check_limit(tiles.saturating_mul(cost_of_tile(rule).1), "the grid")?;
        }
        let mut keys =
            Vec::from_iter(cells.keys().chain(filled.into_iter().flat_map(Key::covering)));
        // Tiles that are computed together then lie together.
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            let (chunks, order) = (cells.chunks_at(key), engine.tiles.order);
            engine.edit(key, |planes| {
                planes
                    .iter_mut()
                    .zip(&chunks)
                    .for_each(|(plane, it)| *plane = order.interleave(it));
            })?;
        }
        Ok(engine)
    }

    /// Changes the states of a tile in the present generation.
    fn edit(&mut self, key: Key, change: impl FnOnce(&mut [Interleaved])) -> Result<()> {
        let slot = self.tiles.slot_at(key)?;
        let tile = self.tiles.now_mut(slot);
        change(&mut tile[1..]);
        self.kernel.derive(tile);
        self.activity.note_edit(slot);
        Ok(())
    }

    /// Runs to a generation, or until it has done so much more work.
    fn run_until(&mut self, end: u64, work: u64) -> Result<()> {
        let most_work = self.work.saturating_add(work);
        while self.generation < end && !self.activity.is_settled() && self.work < most_work {
            self.runtime.check_cancelled()?;
            self.step()?;
        }
        if self.activity.is_settled() {
            if (end - self.generation) % 2 == 1 {
                self.tiles.swap_generations();
            }
            self.generation = end;
        }
        Ok(())
    }

    /// If it fails, the cells are as they were, and it can be tried again.
    fn step(&mut self) -> Result<()> {
        self.activity.prepare(&mut self.tiles, &self.kernel, &self.rule)?;
        let Self { tiles, activity, kernel, runtime, .. } = self;
        let is_shared = runtime.is_worth_sharing(activity.awake.len() * kernel.weight());
        if is_shared {
            activity.awake.sort_unstable();
        }
        self.work += kernel.prepare(tiles, &activity.awake, runtime)?;
        let mut older = std::mem::take(&mut tiles.before);
        let sweep = Sweep { tiles, kernel, runtime };
        let (changed, work) = match is_shared {
            true => sweep.share(&activity.awake, &mut older),
            false => sweep.run(&activity.awake, (0, &mut older)),
        };
        tiles.before = older;
        tiles.swap_generations();
        activity.finish_step(changed, tiles, kernel);
        (self.generation, self.work) = (self.generation + 1, self.work + work);
        Ok(())
    }
}

/// One step of the tiles that are awake.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    tiles: &'a Tiles,
    kernel: &'a Kernel,
    runtime: &'a Runtime,
}

impl Sweep<'_> {
    /// Overwrites some tiles in the `older` generation, which starts at slot `first`. Gives what
    /// changed, and the work.
    fn run(
        &self,
        slots: &[Slot],
        (first, older): (Slot, &mut [Interleaved]),
    ) -> (Vec<Changed>, u64) {
        let (Self { tiles, kernel, .. }, level) = (*self, self.runtime.level);
        let (mut changed, mut work) = (Vec::with_capacity(slots.len()), 0);
        let (mut overwritten, mut difference) = (Vec::new(), Interleaved::EMPTY);
        dispatch!(level, _ => {
            for &slot in slots {
                let target = &mut older[(slot - first) as usize * tiles.depth..][..tiles.depth];
                let border = tiles.border(slot);
                if border.is_some() {
                    target.clone_into(&mut overwritten);
                }
                let step = TileStep { tiles, slot, level };
                work += kernel.step(step, target, &mut difference.0);
                if let Some(border) = border {
                    for (old, new) in overwritten.iter().zip(target) {
                        border.restore_outside(old, new);
                    }
                    difference = border.without_ghosts(&difference);
                }
                changed.extend(Changed::of(slot, &difference, kernel.is_long_range(), tiles.order));
            }
        });
        (changed, work)
    }

    /// The same on all threads, for slots in order.
    fn share(&self, slots: &[Slot], mut older: &mut [Interleaved]) -> (Vec<Changed>, u64) {
        let (threads, mut first) = (&self.runtime.threads, 0);
        let shares =
            slots.chunks(slots.len().div_ceil(threads.count() * SHARES_PER_THREAD)).map(|slots| {
                let end = slots[slots.len() - 1] + 1;
                let own = older.split_off_mut(..(end - first) as usize * self.tiles.depth);
                (slots, (std::mem::replace(&mut first, end), own.unwrap_or_default()))
            });
        let reports = threads.map(shares.collect(), |(slots, older)| self.run(slots, older));
        let work = reports.iter().map(|(_, work)| work).sum();
        (reports.into_iter().flat_map(|(changed, _)| changed).collect(), work)
    }
}
