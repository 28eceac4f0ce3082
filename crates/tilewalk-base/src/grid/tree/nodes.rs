//! The nodes of a quadtree. One of level `k` is a square of 2^k cells a side.
//!
//! Each level has its own table, and a node refers only to nodes of the level below.

use super::leaves::{Leaf, LeafNode};
use super::table::{EMPTY, Id, Node, Table, hash_words};

/// The memo of a branch whose future has not been computed.
pub const UNKNOWN: Id = Id::MAX;

/// North-west, north-east, south-west and south-east.
pub(crate) type Quarters = [Id; 4];

/// A node above the leaves.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// The four squares of the level below.
    pub quarters: Quarters,
    /// Kept for HashLife, in the cache line that finding the branch has just fetched.
    pub memo: Id,
}

impl Branch {
    /// A branch whose future is not known yet.
    #[inline(always)]
    pub fn new(quarters: Quarters) -> Self {
        Self { quarters, memo: UNKNOWN }
    }

    #[inline(always)]
    fn words(&self) -> [u64; 2] {
        let [nw, ne, sw, se] = self.quarters;
        [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
    }
}

impl Node for Branch {
    const BLANK: Self = Self { quarters: [EMPTY; 4], memo: EMPTY };

    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(self.words())
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        let ([north, south], [other_north, other_south]) = (self.words(), other.words());
        (north ^ other_north) | (south ^ other_south) == 0
    }
}

/// The nodes of all levels.
pub struct Nodes<L = Leaf> {
    /// The squares of [`LeafNode::LEVEL`].
    pub leaves: Table<L>,
    /// By level. Those up to the leaves' stay empty.
    pub branches: Vec<Table<Branch>>,
}

impl<L: LeafNode> Nodes<L> {
    pub(crate) fn new() -> Self {
        Self { leaves: Table::new(), branches: Vec::new() }
    }

    /// What the nodes cost against the memory limit, in bytes.
    pub fn cost(&self) -> u64 {
        let branches: usize = self.branches.iter().map(|table| table.len() - 1).sum();
        branches as u64 * Table::<Branch>::NODE_COST
            + self.leaves.len() as u64 * Table::<L>::NODE_COST
    }

    /// The quarters of a branch.
    #[inline(always)]
    pub fn quarters(&self, level: u32, id: Id) -> Quarters {
        self.branches[level as usize][id].quarters
    }

    /// The branch of `level` with these quarters.
    pub fn join(&mut self, level: u32, quarters: Quarters) -> Id {
        if self.branches.len() <= level as usize {
            self.branches.resize_with(level as usize + 1, Table::new);
        }
        self.branches[level as usize].intern(Branch::new(quarters))
    }

    /// The node of the level below that lies in the middle of a branch with these quarters.
    pub fn middle(&mut self, level: u32, quarters: Quarters) -> Id {
        if level - 1 > L::LEVEL {
            let inner = |place: usize| self.quarters(level - 1, quarters[place])[3 - place];
            return self.join(level - 1, std::array::from_fn(inner));
        }
        let middle = L::middle(quarters.map(|id| &self.leaves[id]));
        self.leaves.intern(middle)
    }

    /// The branch of the level above that has this one in its middle, and nothing else.
    pub fn surround(&mut self, level: u32, id: Id) -> Id {
        let quarters = self.quarters(level, id);
        let outer = std::array::from_fn(|place| {
            let mut alone = [EMPTY; 4];
            alone[3 - place] = quarters[place];
            self.join(level, alone)
        });
        self.join(level + 1, outer)
    }

    /// Whether all cells of a branch of branches lie in its middle.
    pub(crate) fn has_empty_rim(&self, level: u32, id: Id) -> bool {
        (0..).zip(self.quarters(level, id)).all(|(place, quarter)| {
            let parts = (0..).zip(self.quarters(level - 1, quarter));
            parts.filter(|&(part, _)| part != 3 - place).all(|(_, id)| id == EMPTY)
        })
    }
}

/// The level of a chunk's size.
pub(crate) const CHUNK_LEVEL: u32 = 6;
