//! The nodes of a quadtree. One of level `k` is a square of 2^k cells a side.
//!
//! Each level has its own table, and a node refers only to nodes of the level below.

use super::table::{EMPTY, Id, Node, Table, hash_words};

/// A square of level `n` has a side of `2^n` cells. Those of this level are stored as bits.
pub const LEAF_LEVEL: u32 = 4;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// The memo of a branch whose future has not been computed.
pub const UNKNOWN: Id = Id::MAX;

/// North-west, north-east, south-west and south-east.
pub(crate) type Quarters = [Id; 4];

/// 16 x 16 cells. Bit `x` of a row is column `x`.
///
/// Row `y` is `rows[y % 4][y / 4]`, which is the order in which HashLife's vectors take them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Leaf {
    /// Interleaved for the kernel, so read them with [`Self::row`].
    pub rows: [[u16; 4]; 4],
}

impl Leaf {
    /// The leaf whose row `y` is `row(y)`.
    pub fn from_fn(row: impl Fn(usize) -> u16) -> Self {
        Self { rows: std::array::from_fn(|i| std::array::from_fn(|lane| row(4 * lane + i))) }
    }

    /// Row `y`, from the top.
    pub fn row(&self, y: usize) -> u16 {
        self.rows[y % 4][y / 4]
    }

    #[inline(always)]
    fn words(&self) -> [u64; 4] {
        let word = |[a, b, c, d]: [u16; 4]| {
            u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
        };
        [word(self.rows[0]), word(self.rows[1]), word(self.rows[2]), word(self.rows[3])]
    }

    pub(crate) fn population(&self) -> u32 {
        self.words().into_iter().map(u64::count_ones).sum()
    }
}

impl Node for Leaf {
    const BLANK: Self = Self { rows: [[0; 4]; 4] };

    #[inline(always)]
    fn hash(&self) -> u64 {
        // Multiplying only carries bits upward, so the last rows of a word are folded down first.
        let [a, b, c, d] = self.words();
        hash_words([a ^ a >> 29, b ^ b >> 29, c ^ c >> 29, d ^ d >> 29])
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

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
pub struct Nodes {
    /// The squares of [`LEAF_LEVEL`].
    pub leaves: Table<Leaf>,
    /// By level. Those up to the leaves' stay empty.
    pub branches: Vec<Table<Branch>>,
}

impl Nodes {
    pub(crate) fn new() -> Self {
        Self { leaves: Table::new(), branches: Vec::new() }
    }

    /// What the nodes cost against the memory limit, in bytes.
    pub fn cost(&self) -> u64 {
        let branches: usize = self.branches.iter().map(|table| table.len() - 1).sum();
        branches as u64 * Table::<Branch>::NODE_COST
            + self.leaves.len() as u64 * Table::<Leaf>::NODE_COST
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
        if level - 1 > LEAF_LEVEL {
            let inner = |place: usize| self.quarters(level - 1, quarters[place])[3 - place];
            return self.join(level - 1, std::array::from_fn(inner));
        }
        let [nw, ne, sw, se] = quarters.map(|id| &self.leaves[id]);
        let middle = Leaf::from_fn(|y| match y < 8 {
            true => nw.row(y + 8) >> 8 | ne.row(y + 8) << 8,
            false => sw.row(y - 8) >> 8 | se.row(y - 8) << 8,
        });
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
