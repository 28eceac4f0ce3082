//! The tiles of two generations, and the links between them.

use rustc_hash::FxHashMap;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::too_far;
use tilewalk_base::rule::{Family, Rule};
use tilewalk_base::runtime::{Reservation, Runtime};

use crate::chunked::border::Border;
use crate::kernel::{Interleaved, RowOrder};

/// The index of a tile.
pub(super) type Slot = u32;

/// Stands for every tile that is missing, and stays empty.
pub(super) const MISSING: Slot = 0;

/// What a tile takes beside its cells, in bytes: its key, its links, and its place in lists.
const OVERHEAD: u64 = 192;

#[derive(Clone)]
pub(super) struct Tiles {
    /// The chunks of each tile.
    pub(super) depth: usize,
    pub(super) order: RowOrder,
    pub(super) keys: Vec<Key>,
    /// The nine tiles around each, in reading order.
    pub(super) links: Vec<[Slot; 9]>,
    slots: FxHashMap<Key, Slot>,
    borders: FxHashMap<Slot, Border>,
    /// The grid as borders see it. A long range looks across edges by itself, and has no ghosts.
    topology: Topology,
    now: Vec<Interleaved>,
    pub(super) before: Vec<Interleaved>,
    pub(super) memory: Reservation,
}

impl Tiles {
    /// The bytes of a tile.
    pub(super) fn cost(depth: usize) -> u64 {
        (2 * depth * size_of::<Chunk>()) as u64 + OVERHEAD
    }

    pub(super) fn new(
        depth: usize,
        rule: &Rule,
        order: RowOrder,
        runtime: &Runtime,
    ) -> Result<Self> {
        let topology = match rule.family {
            Family::LargerThanLife(_) => {
                Topology::walled(rule.topology.width, rule.topology.height)
            }
            _ => rule.topology,
        };
        let (keys, links, slots, borders, now, before) = Default::default();
        let memory = runtime.reservation();
        let mut tiles =
            Self { depth, order, keys, links, slots, borders, topology, now, before, memory };
        tiles.push(Key::default()).map(|_| tiles)
    }

    /// All slots but [`MISSING`].
    pub(super) fn slots(&self) -> std::ops::Range<Slot> {
        1..self.keys.len() as Slot
    }

    pub(super) fn find(&self, key: Key) -> Slot {
        self.slots.get(&key).copied().unwrap_or(MISSING)
    }

    /// The tile at a key, which is added if it is missing.
    pub(super) fn slot_at(&mut self, key: Key) -> Result<Slot> {
        if let Some(&slot) = self.slots.get(&key) {
            return Ok(slot);
        } else if !key.is_in_range() {
            return Err(too_far());
        }
        self.push(key).inspect(|&slot| self.link(slot))
    }

    fn push(&mut self, key: Key) -> Result<Slot> {
        let overhead = OVERHEAD / self.depth as u64;
        self.memory.make_room_with(&mut self.now, self.depth, overhead, "the grid")?;
        self.memory.make_room(&mut self.before, self.depth, "the grid")?;
        self.keys.push(key);
        self.links.push([MISSING; 9]);
        for generation in [&mut self.now, &mut self.before] {
            generation.resize(self.keys.len() * self.depth, Interleaved::EMPTY);
        }
        Ok(self.keys.len() as Slot - 1)
    }

    fn link(&mut self, slot: Slot) {
        let key = self.keys[slot as usize];
        self.slots.insert(key, slot);
        self.borders.extend(Border::of(key, self.topology, self.order).map(|it| (slot, it)));
        for place in 0..9 {
            let other = self.find(neighbor(key, place));
            self.links[slot as usize][place] = other;
            if other != MISSING {
                self.links[other as usize][8 - place] = slot;
            }
        }
    }

    /// Gives up the tiles that are empty in both generations and not `wanted`. Gives the new slot
    /// for each old one.
    pub(super) fn compact(&mut self, wanted: impl Fn(Slot) -> bool) -> Vec<Slot> {
        let (depth, mut count, mut new_slots) = (self.depth, 1, vec![MISSING; self.keys.len()]);
        for slot in self.slots().map(|slot| slot as usize) {
            let has_cells = |all: &[Interleaved]| {
                all[slot * depth..][1..depth].iter().any(|it| !it.0.is_empty())
            };
            if wanted(slot as Slot) || has_cells(&self.now) || has_cells(&self.before) {
                (self.keys[count], new_slots[slot]) = (self.keys[slot], count as Slot);
                for plane in 0..depth {
                    self.now.swap(count * depth + plane, slot * depth + plane);
                    self.before.swap(count * depth + plane, slot * depth + plane);
                }
                count += 1;
            }
        }
        self.keys.truncate(count);
        self.links.truncate(count);
        self.now.truncate(count * depth);
        self.before.truncate(count * depth);
        self.slots.clear();
        self.borders.clear();
        self.slots().for_each(|slot| self.link(slot));
        new_slots
    }

    pub(super) fn swap_generations(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
    }

    /// The chunks of a tile in the present generation.
    #[inline(always)]
    pub(super) fn now(&self, slot: Slot) -> &[Interleaved] {
        &self.now[slot as usize * self.depth..][..self.depth]
    }

    pub(super) fn now_mut(&mut self, slot: Slot) -> &mut [Interleaved] {
        &mut self.now[slot as usize * self.depth..][..self.depth]
    }

    /// One plane of the nine tiles around a slot.
    #[inline(always)]
    pub(super) fn around(&self, slot: Slot, plane: usize) -> [&Interleaved; 9] {
        let mut around = [&self.now[0]; 9];
        for (chunk, &link) in around.iter_mut().zip(&self.links[slot as usize]) {
            *chunk = &self.now[link as usize * self.depth + plane];
        }
        around
    }

    #[inline(always)]
    pub(super) fn border(&self, slot: Slot) -> Option<&Border> {
        if self.borders.is_empty() { None } else { self.borders.get(&slot) }
    }

    /// The cells of the grid for which any of some bits of the state is set, still interleaved.
    #[inline(always)]
    pub(super) fn any_of(&self, slot: Slot, bits: std::ops::Range<usize>) -> Interleaved {
        let mut cells = Interleaved::EMPTY;
        for plane in &self.now(slot)[1..][bits] {
            cells.0 = cells.0.zip(&plane.0, |any, more| any | more);
        }
        self.border(slot).map(|border| border.without_ghosts(&cells)).unwrap_or(cells)
    }

    /// One bit of the states of a tile.
    pub(super) fn chunk(&self, slot: Slot, bit: usize) -> Chunk {
        self.order.restore(&self.any_of(slot, bit..bit + 1))
    }
}

/// The key at one of the nine places around another.
pub(super) fn neighbor(key: Key, place: usize) -> Key {
    key.moved(place as i64 % 3 - 1, place as i64 / 3 - 1)
}
