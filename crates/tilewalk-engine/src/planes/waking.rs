//! Decides which tiles a step computes: those within range of a difference from two generations ago.

use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::{Key, SIDE, set_bits};
use tilewalk_base::rule::Rule;

use super::kernel::Kernel;
use super::tiles::{MISSING, Slot, Tiles, neighbor};
use crate::chunked::border::Ghost;
use crate::kernel::{Interleaved, RowOrder};

const LAST: u8 = SIDE as u8 - 1;

/// A tile, and the first and last of its columns and rows that may have changed.
#[derive(Clone, Copy)]
pub(super) struct Changed {
    slot: Slot,
    columns: [u8; 2],
    rows: [u8; 2],
}

impl Changed {
    fn all_over(slot: Slot) -> Self {
        Self { slot, columns: [0, LAST], rows: [0, LAST] }
    }

    /// Unless it `is_exact`, it only tells whether the top and the bottom row have changed.
    #[inline(always)]
    pub(super) fn of(
        slot: Slot,
        difference: &Interleaved,
        is_exact: bool,
        order: RowOrder,
    ) -> Option<Self> {
        let columns = Some(difference.0.columns()).filter(|&columns| columns != 0)?;
        let is_same = |y: u8| difference.0.rows[order.word(y.into())] == 0;
        let rows = match is_exact {
            true => [(0..=LAST).find(|&y| !is_same(y))?, (0..=LAST).rfind(|&y| !is_same(y))?],
            false => [u8::from(is_same(0)), LAST - u8::from(is_same(LAST))],
        };
        Some(Self { slot, columns: [columns.trailing_zeros() as u8, columns.ilog2() as u8], rows })
    }

    /// The tiles that it borders on, its own included, as nine bits in reading order.
    fn reach(self) -> u64 {
        let along = |[first, last]: [u8; 2], step: u32| {
            u64::from(first == 0) | 1 << step | u64::from(last == LAST) << (2 * step)
        };
        along(self.columns, 1) * along(self.rows, 3)
    }

    fn bounds(self, key: Key) -> Bounds {
        let end =
            |end: usize| key.corner() + Cell::new(self.columns[end].into(), self.rows[end].into());
        Bounds::spanning(end(0), end(1))
    }
}

#[derive(Clone, Default)]
pub(super) struct Activity {
    /// The tiles that the coming step computes.
    pub(super) awake: Vec<Slot>,
    /// By slot. It is all false between steps.
    is_awake: Vec<bool>,
    changed: Vec<Changed>,
    /// The tiles that did not follow from the generation before, which is then no guide to them.
    edited: Vec<Slot>,
    /// The number of tiles after the empty ones were last given up.
    kept: usize,
}

impl Activity {
    /// Whether the two generations take turns forever.
    pub(super) fn is_settled(&self) -> bool {
        self.changed.is_empty()
    }

    pub(super) fn note_edit(&mut self, slot: Slot) {
        if self.edited.last() != Some(&slot) {
            self.edited.push(slot);
            self.changed.push(Changed::all_over(slot));
        }
    }

    /// Takes in the changes of a step that has become the present generation.
    pub(super) fn finish_step(
        &mut self,
        changed: Vec<Changed>,
        tiles: &mut Tiles,
        kernel: &Kernel,
    ) {
        self.changed = changed;
        for slot in std::mem::take(&mut self.edited) {
            kernel.derive(tiles.now_mut(slot));
            self.changed.push(Changed::all_over(slot));
        }
    }

    /// Brings the ghosts up to date, and lists the tiles that are awake.
    pub(super) fn prepare(
        &mut self,
        tiles: &mut Tiles,
        kernel: &Kernel,
        rule: &Rule,
    ) -> Result<()> {
        if tiles.keys.len() > self.kept + self.kept / 2 + 32 {
            self.give_up_empty_tiles(tiles);
        }
        for index in 0..if rule.topology.wraps() { self.changed.len() } else { 0 } {
            self.write_ghosts(self.changed[index].slot, tiles, kernel)?;
        }
        self.awake.clear();
        let outcome = (0..self.changed.len()).try_for_each(|index| match kernel.is_long_range() {
            true => self.wake_within_range(self.changed[index], tiles, rule),
            false => self.wake_neighbors(self.changed[index], tiles),
        });
        self.awake.iter().for_each(|&slot| self.is_awake[slot as usize] = false);
        outcome
    }

    fn give_up_empty_tiles(&mut self, tiles: &mut Tiles) {
        let mut is_wanted = vec![false; tiles.keys.len()];
        // Those that were awake would mostly be made again at once.
        let wanted = self.changed.iter().map(|it| &it.slot).chain(&self.awake);
        wanted.for_each(|&slot| is_wanted[slot as usize] = true);
        let new_slots = tiles.compact(|slot| is_wanted[slot as usize]);
        let slots = self.changed.iter_mut().map(|it| &mut it.slot).chain(&mut self.edited);
        slots.chain(&mut self.awake).for_each(|slot| *slot = new_slots[*slot as usize]);
        self.kept = tiles.keys.len();
    }

    /// Copies the rim cells of a tile to their ghosts.
    fn write_ghosts(&mut self, rim: Slot, tiles: &mut Tiles, kernel: &Kernel) -> Result<()> {
        let Some(ghosts) = tiles.border(rim).map(|it| Arc::clone(&it.ghosts)) else {
            return Ok(());
        };
        for (key, runs) in ghosts.iter() {
            let (slot, mut difference) = (tiles.slot_at(*key)?, Interleaved::EMPTY);
            for plane in 1..tiles.depth {
                let flips = Ghost::flips(runs, &tiles.now(rim)[plane], &tiles.now(slot)[plane]);
                let ghosts = &mut tiles.now_mut(slot)[plane].0;
                *ghosts = ghosts.zip(&flips.0, |old, flips| old ^ flips);
                difference.0 = difference.0.zip(&flips.0, |any, flips| any | flips);
            }
            if let Some(changed) = Changed::of(slot, &difference, false, tiles.order) {
                kernel.derive(tiles.now_mut(slot));
                self.changed.push(changed);
            }
        }
        Ok(())
    }

    #[inline]
    fn wake_neighbors(&mut self, changed: Changed, tiles: &mut Tiles) -> Result<()> {
        let own = changed.slot as usize;
        for place in set_bits(changed.reach()) {
            self.wake(match tiles.links[own][place] {
                MISSING => tiles.slot_at(neighbor(tiles.keys[own], place))?,
                slot => slot,
            });
        }
        Ok(())
    }

    fn wake_within_range(
        &mut self,
        changed: Changed,
        tiles: &mut Tiles,
        rule: &Rule,
    ) -> Result<()> {
        let near = changed.bounds(tiles.keys[changed.slot as usize]).grown(rule.range().into());
        let mut keys = rule.topology.parts(near).flat_map(|(part, _)| Key::covering(part));
        keys.try_for_each(|key| tiles.slot_at(key).map(|slot| self.wake(slot)))
    }

    #[inline]
    fn wake(&mut self, slot: Slot) {
        if self.is_awake.len() <= slot as usize {
            self.is_awake.resize(slot as usize + 1, false);
        }
        if !std::mem::replace(&mut self.is_awake[slot as usize], true) {
            self.awake.push(slot);
        }
    }
}
