//! The squares at the bottom of a tree: of bits for two states, and of bytes for more.

use super::table::{Node, hash_words};
use crate::grid::MOST_PLANES;
use crate::grid::chunk::Chunk;

/// A square of level `n` has a side of `2^n` cells. That of a [`Leaf`] is stored as bits.
pub const LEAF_LEVEL: u32 = 4;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A square whose cells are spelled out.
pub trait LeafNode: Node + Send + Sync + 'static {
    /// The base-2 logarithm of its side.
    const LEVEL: u32;
    /// Its side.
    const SIDE: usize = 1 << Self::LEVEL;
    /// The bits of a state.
    const PLANES: usize;

    /// The leaf with this state at each column and row.
    fn from_states(state: impl Fn(usize, usize) -> u8) -> Self;

    /// The state at a column and row.
    fn state(&self, x: usize, y: usize) -> u8;

    /// The leaf whose top left cell is at a column and row of these planes.
    fn from_planes(planes: &[Chunk], x: usize, y: usize) -> Self;

    /// One bit of each state in a row.
    fn plane_row(&self, bit: usize, y: usize) -> u16;

    /// A bit for each cell of a row that is not in state 0.
    fn row(&self, y: usize) -> u16;

    /// The number of cells that are not in state 0.
    fn population(&self) -> u32;

    /// The leaf in the middle of four.
    fn middle(quarters: [&Self; 4]) -> Self;
}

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

    #[inline(always)]
    fn words(&self) -> [u64; 4] {
        let word = |[a, b, c, d]: [u16; 4]| {
            u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
        };
        [word(self.rows[0]), word(self.rows[1]), word(self.rows[2]), word(self.rows[3])]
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

impl LeafNode for Leaf {
    const LEVEL: u32 = LEAF_LEVEL;
    const PLANES: usize = 1;

    fn from_states(state: impl Fn(usize, usize) -> u8) -> Self {
        Self::from_fn(|y| (0..LEAF_SIDE).fold(0, |row, x| row | u16::from(state(x, y) & 1) << x))
    }

    fn state(&self, x: usize, y: usize) -> u8 {
        (self.row(y) >> x & 1) as u8
    }

    fn from_planes(planes: &[Chunk], x: usize, top: usize) -> Self {
        Self::from_fn(|y| (planes[0].rows[top + y] >> x) as u16)
    }

    #[inline]
    fn plane_row(&self, _: usize, y: usize) -> u16 {
        self.row(y)
    }

    #[inline]
    fn row(&self, y: usize) -> u16 {
        self.rows[y % 4][y / 4]
    }

    #[inline]
    fn population(&self) -> u32 {
        self.words().into_iter().map(u64::count_ones).sum()
    }

    #[inline]
    fn middle([nw, ne, sw, se]: [&Self; 4]) -> Self {
        Self::from_fn(|y| match y < 8 {
            true => nw.row(y + 8) >> 8 | ne.row(y + 8) << 8,
            false => sw.row(y - 8) >> 8 | se.row(y - 8) << 8,
        })
    }
}

/// The states of 4 x 4 cells. It is small because each cell of its future takes a lookup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub struct StateLeaf {
    /// From the top.
    pub rows: [[u8; 4]; 4],
}

impl Node for StateLeaf {
    const BLANK: Self = Self { rows: [[0; 4]; 4] };

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.rows.map(|row| u64::from(u32::from_le_bytes(row)));
        hash_words([a, b, c, d])
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl LeafNode for StateLeaf {
    const LEVEL: u32 = 2;
    const PLANES: usize = MOST_PLANES;

    #[inline]
    fn from_states(state: impl Fn(usize, usize) -> u8) -> Self {
        Self { rows: std::array::from_fn(|y| std::array::from_fn(|x| state(x, y))) }
    }

    #[inline]
    fn state(&self, x: usize, y: usize) -> u8 {
        self.rows[y][x]
    }

    fn from_planes(planes: &[Chunk], x: usize, top: usize) -> Self {
        // The product moves each of four bits to a byte of its own.
        let spread = |row: u64| ((row >> x & 0xF) as u32 * 0x0020_4081) & 0x0101_0101;
        let row =
            |y| planes.iter().rfold(0, |states, plane| states << 1 | spread(plane.rows[top + y]));
        Self { rows: std::array::from_fn(|y: usize| u32::to_le_bytes(row(y))) }
    }

    fn plane_row(&self, bit: usize, y: usize) -> u16 {
        self.rows[y].iter().rfold(0, |row, state| row << 1 | u16::from(state >> bit & 1))
    }

    fn row(&self, y: usize) -> u16 {
        self.rows[y].iter().rfold(0, |row, &state| row << 1 | u16::from(state != 0))
    }

    fn population(&self) -> u32 {
        self.rows.as_flattened().iter().filter(|&&state| state != 0).count() as u32
    }

    fn middle(quarters: [&Self; 4]) -> Self {
        Self::from_states(|x, y| quarters[y / 2 * 2 + x / 2].state(x ^ 2, y ^ 2))
    }
}
