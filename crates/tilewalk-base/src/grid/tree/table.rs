//! Hash-consing: a table that gives equal nodes the same number.
//!
//! Nodes lie in the order of their making, so those that are used together share cache lines. The
//! index is probed linearly, and the bits of a slot that the number leaves free hold more of the
//! hash, so a probe seldom looks at a node that is not the one sought.
//!
//! ```text
//! slot:  | tag, from the hash | number of the node |      0 if vacant
//!                              <- log2(slots) bits ->
//! ```

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use crate::grid::chunk::set_bits;

/// The number of a node among those of its level.
pub type Id = u32;

/// The node without cells, on every level.
pub const EMPTY: Id = 0;

/// The bytes of the largest value that a fold may keep for each node.
pub(super) const LARGEST_VALUE: usize = 16;

/// What a [`Table`] holds.
pub trait Node: Copy {
    /// The node numbered [`EMPTY`].
    const BLANK: Self;

    /// The hash of the cells.
    fn hash(&self) -> u64;

    /// Whether both have the same cells.
    fn is_same(&self, other: &Self) -> bool;
}

/// Hashes words, mixing well enough for both halves of the result to be used.
#[inline(always)]
pub(super) fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    const FACTORS: [u64; 4] = [
        0x9E37_79B9_7F4A_7C15,
        0xC2B2_AE3D_27D4_EB4F,
        0xD6E8_FEB8_6659_FD93,
        0xA076_1D64_78BD_642F,
    ];
    let mut sum = 0_u64;
    for (word, factor) in words.into_iter().zip(FACTORS) {
        sum = sum.rotate_left(23).wrapping_add(word.wrapping_mul(factor));
    }
    (sum ^ sum >> 32).wrapping_mul(FACTORS[0])
}

/// The distinct nodes of one level.
pub struct Table<T> {
    nodes: Vec<T>,
    /// A power of two of them, at most two thirds of which are taken.
    slots: Vec<u32>,
}

impl<T: Node> Table<T> {
    /// The most that a node costs, in bytes: itself in a list that grows by quarters, three slots,
    /// a future that HashLife keeps beside it, and either its value in a fold or its copy while the
    /// list grows. Collecting takes less than those.
    pub const NODE_COST: u64 = {
        let passing = if size_of::<T>() > LARGEST_VALUE { size_of::<T>() } else { LARGEST_VALUE };
        (size_of::<T>() * 5 / 4 + 12 + 4 + passing) as u64
    };

    pub(crate) fn new() -> Self {
        let mut table = Self { nodes: vec![T::BLANK], slots: Vec::new() };
        table.rebuild_index();
        table
    }

    /// The number of nodes.
    #[expect(clippy::len_without_is_empty, reason = "it always has the empty node")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// All nodes, in the order of their ids.
    pub fn nodes_mut(&mut self) -> &mut [T] {
        &mut self.nodes
    }

    /// The number of the node with these cells, which is added if it is new.
    pub fn intern(&mut self, node: T) -> Id {
        let (hash, mask) = (node.hash(), self.slots.len() - 1);
        let (mut place, tag) = (self.home(hash), self.tag(hash));
        while self.slots[place] != 0 {
            let id = self.slots[place] ^ tag;
            if self.nodes.get(id as usize).is_some_and(|found| found.is_same(&node)) {
                return id;
            }
            place = (place + 1) & mask;
        }
        let id = self.nodes.len() as Id;
        self.slots[place] = tag | id;
        if self.nodes.len() == self.nodes.capacity() {
            self.nodes.reserve_exact(self.nodes.len() / 4 + 16);
        }
        self.nodes.push(node);
        if 3 * self.nodes.len() > 2 * self.slots.len() {
            self.rebuild_index();
        }
        id
    }

    /// Interns many nodes, and replaces `ids` with their numbers.
    ///
    /// The first two loops settle every node that lies in its home slot. They have no branch to
    /// mispredict, so their cache misses overlap.
    pub fn intern_all(&mut self, nodes: &[T], ids: &mut Vec<Id>) {
        ids.clear();
        for group in nodes.chunks(u64::BITS as usize) {
            let start = ids.len();
            ids.extend(
                group.iter().map(T::hash).map(|hash| self.slots[self.home(hash)] ^ self.tag(hash)),
            );
            let (guesses, mut wrong) = (&mut ids[start..], 0);
            for (index, (node, guess)) in group.iter().zip(&mut *guesses).enumerate() {
                *guess = select_unpredictable((*guess as usize) < self.nodes.len(), *guess, EMPTY);
                wrong |= u64::from(!self.nodes[*guess as usize].is_same(node)) << index;
            }
            set_bits(wrong).for_each(|index| guesses[index] = self.intern(group[index]));
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    /// Its highest bit is set, so that no taken slot is 0.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash as u32 | 1 << 31) & !(self.slots.len() as u32 - 1)
    }

    #[cold]
    fn rebuild_index(&mut self) {
        let size = (3 * self.nodes.len()).div_ceil(2).next_power_of_two().max(16);
        // The old index goes first, so that the two never take memory together.
        self.slots = Vec::new();
        self.slots = vec![0; size];
        for (id, node) in (0..).zip(&self.nodes) {
            let hash = node.hash();
            let mut place = self.home(hash);
            while self.slots[place] != 0 {
                place = (place + 1) & (size - 1);
            }
            self.slots[place] = self.tag(hash) | id;
        }
    }

    /// Keeps the nodes for which `keep` gives a replacement, in their order. The replacements must
    /// differ from each other, and the first must be the blank one.
    pub fn retain(&mut self, mut keep: impl FnMut(Id, T) -> Option<T>) {
        let mut ids = 0..;
        self.nodes.retain_mut(|node| {
            ids.next().and_then(|id| keep(id, *node)).map(|kept| *node = kept).is_some()
        });
        debug_assert!(self.nodes[EMPTY as usize].is_same(&T::BLANK));
        self.nodes.shrink_to_fit();
        self.rebuild_index();
    }
}

impl<T> Index<Id> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.nodes[id as usize]
    }
}

impl<T> IndexMut<Id> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.nodes[id as usize]
    }
}
