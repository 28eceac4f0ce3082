//! The chunks of a running pattern: two generations of each, their links, and which are awake.
//!
//! A chunk is woken, or made, when a change borders on it. After a quiet spell it is put to sleep,
//! and given up if it is empty, so a glider leaves nothing behind.
//!
//! Before each sweep these invariants hold, and debug builds check them:
//!
//! 1. **Links are mutual.** A chunk links to each of the eight around it that exists, and to itself.
//! 2. **Neighbors know who sleeps.** `asleep` has the places that are asleep, and those that are
//!    missing if the rule has births.
//! 3. **No sleeper is stale.** A chunk that is asleep has no change, and none reaches it.

use std::borrow::Cow;

use fearless_simd::{Simd, dispatch};
use rustc_hash::FxHashMap;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::chunk::{Chunk, Key, set_bits};
use tilewalk_base::runtime::{Reservation, Runtime};

use super::border::Border;
use super::node::{MISSING, Node, Slot, key_at};
use crate::kernel::{Change, Interleaved, RowOrder};

/// What a chunk takes beside its two generations, in bytes: its changes, its links and the index.
const SLOT_OVERHEAD: u64 = 256;

/// What a chunk of a running pattern costs against the memory limit.
pub(crate) const SLOT_COST: u64 = 2 * size_of::<Interleaved>() as u64 + SLOT_OVERHEAD;

/// The most that a [`Border`] takes, with its ghosts and its place in a map that grows.
const BORDER_COST: u64 = 4096;

/// One generation of all chunks.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub(super) cells: Vec<Interleaved>,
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
    /// Whether `awake` is known to be in order.
    pub(super) is_sorted: bool,
    pub(super) borders: FxHashMap<Slot, Border>,
    pub(super) order: RowOrder,
    /// Whether a chunk has been made beyond the largest coordinate.
    pub(super) is_at_range_limit: bool,
    topology: Topology,
    slots: FxHashMap<Key, Slot>,
    free: Vec<Slot>,
    /// Whether the rule has births. If not, missing chunks never need to be made.
    can_grow: bool,
    pub(super) memory: Reservation,
}

impl Board {
    /// A board on which `grid` has just appeared on an empty plane.
    pub(super) fn new(
        grid: Grid,
        topology: Topology,
        can_grow: bool,
        order: RowOrder,
        runtime: &Runtime,
    ) -> Result<Self> {
        let (keys, cells, mut memory) = grid.into_chunks(runtime)?;
        let (count, mut cleared) = (keys.len(), Vec::new());
        memory.make_room_with(&mut cleared, count, SLOT_OVERHEAD, "the grid")?;
        let borders = keys.iter().filter(|&&key| Border::is_at(key, topology)).count();
        memory.grow(borders as u64 * BORDER_COST, "the grid")?;
        let mut board = Self {
            now: Layer::default(),
            before: Layer::default(),
            nodes: vec![Node::FREE; count],
            awake: (0..count as Slot).collect(),
            is_sorted: true,
            borders: FxHashMap::default(),
            order,
            is_at_range_limit: false,
            topology,
            slots: FxHashMap::default(),
            keys,
            free: Vec::new(),
            can_grow,
            memory,
        };
        let fill = || {
            board.now = dispatch!(runtime.level, simd => first_layer(simd, order, cells));
            board.slots = board.keys.iter().copied().zip(0..).collect();
            for slot in 0..count as Slot {
                board.nodes[slot as usize] = board.link(slot, |_| true);
            }
        };
        let mut clear = || cleared.resize(count, Interleaved::EMPTY);
        match runtime.is_worth_sharing(count) {
            true => runtime.threads.join(fill, clear),
            false => (fill(), clear()),
        };
        board.before = Layer { cells: cleared, changes: vec![Change::NONE; count] };
        Ok(board)
    }

    /// The slots that hold a chunk, in no particular order.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.nodes.iter().map(Node::slot).filter(|&slot| slot != MISSING)
    }

    pub(super) fn chunk_count(&self) -> usize {
        self.slots.len()
    }

    /// The chunks of the present generation, in no particular order. Some may be empty.
    pub(super) fn chunks(&self) -> impl Iterator<Item = (Key, Chunk)> {
        self.slots().map(|slot| (self.keys[slot as usize], self.chunk(slot)))
    }

    pub(super) fn chunk(&self, slot: Slot) -> Chunk {
        self.order.restore(&self.without_ghosts(&self.now, slot))
    }

    pub(super) fn without_ghosts<'a>(&self, layer: &'a Layer, slot: Slot) -> Cow<'a, Interleaved> {
        let cells = &layer.cells[slot as usize];
        match self.borders.get(&slot) {
            Some(border) => Cow::Owned(border.without_ghosts(cells)),
            None => Cow::Borrowed(cells),
        }
    }

    pub(super) fn find(&self, key: Key) -> Option<Slot> {
        self.slots.get(&key).copied()
    }

    /// Wakes the chunks that the latest change of this one borders on.
    pub(super) fn wake_around(&mut self, slot: Slot) -> Result<()> {
        let Node { links, asleep, .. } = self.nodes[slot as usize];
        for place in set_bits((self.now.changes[slot as usize].reach() & asleep).into()) {
            let neighbor = match links[place] {
                MISSING => self.make(key_at(self.keys[slot as usize], place))?,
                neighbor => neighbor,
            };
            self.wake(neighbor);
        }
        Ok(())
    }

    /// Wakes the chunk at `key`, which is made if it is missing.
    pub(super) fn wake_at(&mut self, key: Key) -> Result<Slot> {
        let slot = self.find(key).map_or_else(|| self.make(key), Ok)?;
        if !self.nodes[slot as usize].is_awake() {
            self.wake(slot);
        }
        Ok(slot)
    }

    /// Flips some cells of a chunk that is awake, and notes that as a change.
    pub(super) fn flip(&mut self, slot: Slot, flips: &Interleaved) {
        let cells = &mut self.now.cells[slot as usize].0;
        cells.rows.iter_mut().zip(&flips.0.rows).for_each(|(row, flips)| *row ^= flips);
        self.now.changes[slot as usize].include(Change::of(flips));
    }

    /// Puts the chunks to sleep that the next step would leave alone.
    pub(super) fn sleep_idle_chunks(&mut self) {
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&slot| {
            let stays_awake = self.is_stale(slot);
            if !stays_awake {
                self.sleep(slot);
            }
            stays_awake
        });
        self.awake = awake;
    }

    fn is_stale(&self, slot: Slot) -> bool {
        let links = &self.nodes[slot as usize].links;
        let change = |place| self.now.changes.get(links[place] as usize).unwrap_or(&Change::NONE);
        !self.now.changes[slot as usize].is_none() || Change::stale_words(self.order, change) != 0
    }

    fn wake(&mut self, slot: Slot) {
        debug_assert!(!self.nodes[slot as usize].is_awake(), "a chunk is listed as awake once");
        self.awake.push(slot);
        self.is_sorted = false;
        self.update_neighbors(slot, slot, false);
    }

    fn sleep(&mut self, slot: Slot) {
        let index = slot as usize;
        self.before.changes[index] = Change::NONE;
        if self.now.cells[index].0.is_empty() && self.before.cells[index].0.is_empty() {
            self.update_neighbors(slot, MISSING, self.can_grow);
            self.slots.remove(&self.keys[index]);
            if self.borders.remove(&slot).is_some() {
                self.memory.shrink(BORDER_COST);
            }
            self.free.push(slot);
        } else {
            self.update_neighbors(slot, slot, true);
        }
    }

    /// Adds an empty chunk, asleep.
    fn make(&mut self, key: Key) -> Result<Slot> {
        if self.free.is_empty() {
            self.add_slot()?;
        }
        if Border::is_at(key, self.topology) {
            self.memory.grow(BORDER_COST, "the grid")?;
        }
        let slot = self.free.pop().expect("a slot is free");
        self.is_at_range_limit |= !key.is_in_range();
        self.keys[slot as usize] = key;
        self.slots.insert(key, slot);
        self.nodes[slot as usize] = self.link(slot, Node::is_awake);
        self.update_neighbors(slot, slot, true);
        Ok(slot)
    }

    fn add_slot(&mut self) -> Result<()> {
        self.memory.make_room_with(&mut self.now.cells, 1, SLOT_OVERHEAD / 2, "the grid")?;
        self.memory.make_room_with(&mut self.before.cells, 1, SLOT_OVERHEAD / 2, "the grid")?;
        for layer in [&mut self.now, &mut self.before] {
            layer.cells.push(Interleaved::EMPTY);
            layer.changes.push(Change::NONE);
        }
        self.nodes.push(Node::FREE);
        self.keys.push(Key::default());
        self.free.push(self.nodes.len() as Slot - 1);
        Ok(())
    }

    /// The node of a new chunk, asleep.
    fn link(&mut self, slot: Slot, is_awake: impl Fn(&Node) -> bool) -> Node {
        let (key, mut node) = (self.keys[slot as usize], Node::FREE);
        for place in 0..9 {
            let link = self.find(key_at(key, place));
            let is_asleep = link.map_or(self.can_grow, |at| !is_awake(&self.nodes[at as usize]));
            node.link(place, link.unwrap_or(MISSING), is_asleep);
        }
        if let Some(border) = Border::of(key, self.topology, self.order) {
            self.borders.insert(slot, border);
            node.is_border = true;
        }
        node
    }

    /// Has the chunks around `slot`, and itself, know it as `link`.
    fn update_neighbors(&mut self, slot: Slot, link: Slot, is_asleep: bool) {
        for (place, neighbor) in self.nodes[slot as usize].links.into_iter().enumerate() {
            if let Some(node) = self.nodes.get_mut(neighbor as usize) {
                node.link(8 - place, link, is_asleep);
            }
        }
    }

    /// Checks the module's invariants, in debug builds. It looks at every chunk.
    pub(super) fn debug_assert_invariants(&self) {
        for slot in self.slots().take_while(|_| cfg!(debug_assertions)) {
            let node = &self.nodes[slot as usize];
            for (place, &link) in node.links.iter().enumerate() {
                let neighbor = self.find(key_at(self.keys[slot as usize], place));
                debug_assert_eq!(link, neighbor.unwrap_or(MISSING), "links are mutual");
                let sleeps =
                    neighbor.map_or(self.can_grow, |at| !self.nodes[at as usize].is_awake());
                debug_assert_eq!(
                    node.asleep >> place & 1 == 1,
                    sleeps,
                    "neighbors know who sleeps"
                );
            }
            let reach = self.now.changes[slot as usize].reach();
            debug_assert_eq!(reach & node.asleep, 0, "no sleeper is stale");
        }
    }
}

/// Interleaves the chunks in their own memory. All their cells count as changes.
#[inline(always)]
fn first_layer<S: Simd>(_: S, order: RowOrder, chunks: Vec<Chunk>) -> Layer {
    let mut cells: Vec<_> = chunks.into_iter().map(Interleaved).collect();
    let mut changes = Vec::with_capacity(cells.len());
    for chunk in &mut cells {
        if order != RowOrder::PLAIN {
            *chunk = RowOrder::of::<S>().interleave(&chunk.0);
        }
        changes.push(Change::of(chunk));
    }
    Layer { cells, changes }
}
