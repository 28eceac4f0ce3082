//! The chunks of a running automaton: two generations of each, their links, and which are awake.
//!
//! A chunk is woken, or made, when a change borders on it. After a quiet spell it is put to sleep,
//! and given up if it is empty, so a glider leaves nothing behind.

use rustc_hash::FxHashMap;

use crate::engine::kernel::change::Change;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::grid::chunk::{Chunk, Key, set_bits};
use crate::grid::{Grid, check_chunk_count};
use crate::runtime::Runtime;

/// The index of a chunk in the lists of a [`Board`].
pub(super) type Slot = u32;

/// Stands in for every chunk that is missing. It is always empty and never awake.
const VOID: Slot = 0;

/// The places around a chunk are numbered in reading order, so `8 - place` is the opposite one.
const MIDDLE: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) links: [Slot; 9],
    /// The places around this chunk that a change would have to wake.
    pub(super) asleep: u16,
    is_awake: bool,
    /// Whether some of its cells are outside a bounded grid, or along its rim.
    pub(super) is_border: bool,
}

/// One generation of all chunks.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) cells: Vec<Chunk>,
    pub(super) changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) now: Layer,
    /// The generation before, which the next step overwrites.
    pub(super) before: Layer,
    pub(super) nodes: Vec<Node>,
    pub(super) keys: Vec<Key>,
    pub(super) awake: Vec<Slot>,
    /// The cells of a bounded grid.
    pub(super) region: Option<Bounds>,
    slots: FxHashMap<Key, Slot>,
    free: Vec<Slot>,
    /// Whether the rule has births. If not, missing chunks never need to be made.
    can_grow: bool,
}

impl Board {
    /// A board on which `grid` has just appeared on an empty plane.
    pub(super) fn new(grid: Grid, region: Option<Bounds>, can_grow: bool) -> Self {
        let (mut keys, mut cells) = grid.into_chunks();
        keys.insert(VOID as usize, Key::default());
        cells.insert(VOID as usize, Chunk::EMPTY);
        let count = keys.len();
        let changes = cells.iter().map(|chunk| Change::between(&Chunk::EMPTY, chunk)).collect();
        let mut board = Self {
            now: Layer { cells, changes },
            before: Layer {
                cells: vec![Chunk::EMPTY; count],
                changes: vec![Change::default(); count],
            },
            nodes: vec![Node::default(); count],
            keys,
            awake: Vec::with_capacity(count),
            region,
            slots: FxHashMap::with_capacity_and_hasher(count, Default::default()),
            free: Vec::new(),
            can_grow,
        };
        for slot in 1..count as Slot {
            board.link(slot);
            board.wake(slot);
        }
        board
    }

    /// The slots that hold a chunk, in no particular order.
    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        (1..self.nodes.len()).filter(|&slot| self.nodes[slot].links[MIDDLE] != VOID)
    }

    pub(super) fn find(&self, key: Key) -> Option<usize> {
        self.slots.get(&key).map(|&slot| slot as usize)
    }

    /// Wakes the chunks that the latest change of this one borders on.
    pub(super) fn wake_around(&mut self, slot: Slot, runtime: &Runtime) -> Result<()> {
        let Node { links, asleep, .. } = self.nodes[slot as usize];
        for place in set_bits((self.now.changes[slot as usize].reach() & asleep).into()) {
            let neighbor = match links[place] {
                VOID => self.make(key_at(self.keys[slot as usize], place), runtime)?,
                neighbor => neighbor,
            };
            self.wake(neighbor);
        }
        Ok(())
    }

    /// Wakes the chunk at `key`, which is made if it is missing.
    pub(super) fn wake_at(&mut self, key: Key, runtime: &Runtime) -> Result<Slot> {
        let slot = self.slots.get(&key).copied().map_or_else(|| self.make(key, runtime), Ok)?;
        if !self.nodes[slot as usize].is_awake {
            self.wake(slot);
        }
        Ok(slot)
    }

    /// Puts the chunks to sleep that the next step would leave alone.
    pub(super) fn rest(&mut self) {
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&slot| {
            let stays_awake = stale_rows(&self.nodes[slot as usize], &self.now.changes) != 0;
            if !stays_awake {
                self.sleep(slot);
            }
            stays_awake
        });
        self.awake = awake;
    }

    fn wake(&mut self, slot: Slot) {
        self.awake.push(slot);
        self.nodes[slot as usize].is_awake = true;
        self.tell_neighbors(slot, slot, false);
    }

    fn sleep(&mut self, slot: Slot) {
        let index = slot as usize;
        self.nodes[index].is_awake = false;
        self.before.changes[index] = Change::default();
        if self.now.cells[index].is_empty() && self.before.cells[index].is_empty() {
            self.tell_neighbors(slot, VOID, self.can_grow);
            self.slots.remove(&self.keys[index]);
            self.free.push(slot);
        } else {
            self.tell_neighbors(slot, slot, true);
        }
    }

    fn make(&mut self, key: Key, runtime: &Runtime) -> Result<Slot> {
        if self.free.is_empty() {
            check_chunk_count(self.nodes.len() as u64, runtime)?;
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            for layer in [&mut self.now, &mut self.before] {
                layer.cells.push(Chunk::EMPTY);
                layer.changes.push(Change::default());
            }
            self.nodes.push(Node::default());
            self.keys.push(key);
            self.nodes.len() as Slot - 1
        });
        self.keys[slot as usize] = key;
        self.link(slot);
        Ok(slot)
    }

    /// Enters a new chunk, asleep.
    fn link(&mut self, slot: Slot) {
        let key = self.keys[slot as usize];
        self.slots.insert(key, slot);
        let is_border = self.region.is_some_and(|region| super::border::reaches_rim(key, region));
        let mut node = Node { is_border, ..Node::default() };
        for place in 0..9 {
            let link = self.slots.get(&key_at(key, place)).copied().unwrap_or(VOID);
            let is_asleep =
                if link == VOID { self.can_grow } else { !self.nodes[link as usize].is_awake };
            node.links[place] = link;
            node.asleep |= u16::from(is_asleep) << place;
        }
        self.nodes[slot as usize] = node;
        self.tell_neighbors(slot, slot, true);
    }

    /// Has the chunks around `slot`, and itself, know it as `link`.
    fn tell_neighbors(&mut self, slot: Slot, link: Slot, is_asleep: bool) {
        for (place, neighbor) in self.nodes[slot as usize].links.into_iter().enumerate() {
            let (node, back) = (&mut self.nodes[neighbor as usize], 8 - place);
            node.links[back] = link;
            node.asleep = node.asleep & !(1 << back) | u16::from(is_asleep) << back;
        }
    }
}

fn key_at(middle: Key, place: usize) -> Key {
    middle.moved(place as i64 % 3 - 1, place as i64 / 3 - 1)
}

/// The nine entries of `list` that a node links to, row by row.
#[inline(always)]
pub(super) fn around<'a, T>(node: &Node, list: &'a [T]) -> [[&'a T; 3]; 3] {
    let at = |place: usize| &list[node.links[place] as usize];
    [[at(0), at(1), at(2)], [at(3), at(4), at(5)], [at(6), at(7), at(8)]]
}

#[inline(always)]
pub(super) fn stale_rows(node: &Node, changes: &[Change]) -> u64 {
    Change::stale_rows(around(node, changes))
}
