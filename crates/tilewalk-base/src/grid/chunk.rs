//! A square of 64 x 64 cells, a bit each.
//!
//! ```text
//!            bit 0   bit 1   …   bit 63
//! word 0     (0,0)   (1,0)       (63,0)
//! word 1     (0,1)   (1,1)       (63,1)
//! …
//! ```

use std::ops::Range;

use crate::geometry::{Bounds, Cell};

/// The cells along each side of a chunk.
pub const SIDE: usize = 64;

/// Aligned so that no vector of rows crosses a cache line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Chunk {
    /// From the top. The lowest bit of a row is its leftmost cell.
    pub rows: [u64; SIDE],
}

/// A chunk's place on the plane, counted in chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// In chunks. It comes first, so that keys sort in reading order.
    pub y: i64,
    /// In chunks.
    pub x: i64,
}

impl Key {
    /// The chunk that holds a cell, and the cell's column and row in it.
    #[inline]
    pub fn locate(cell: Cell) -> (Self, usize, usize) {
        (Self { x: cell.x >> 6, y: cell.y >> 6 }, (cell.x & 63) as usize, (cell.y & 63) as usize)
    }

    /// The top left cell.
    pub fn corner(self) -> Cell {
        Cell::new(self.x << 6, self.y << 6)
    }

    /// Whether its cells lie within [`Cell::LIMIT`].
    pub fn is_in_range(self) -> bool {
        let (corner, range) = (self.corner(), -Cell::LIMIT..Cell::LIMIT);
        range.contains(&corner.x) && range.contains(&corner.y)
    }

    /// Its cells.
    pub fn area(self) -> Bounds {
        let Cell { x, y } = self.corner();
        Bounds { x, y, width: SIDE as u64, height: SIDE as u64 }
    }

    /// The chunks that a rectangle meets, in reading order.
    pub fn covering(bounds: Bounds) -> impl Iterator<Item = Self> {
        let (first, last) = (Self::locate(bounds.first()).0, Self::locate(bounds.last()).0);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { x, y }))
    }

    /// The key so many chunks away.
    pub fn moved(self, right: i64, down: i64) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }
}

impl Chunk {
    /// No cell is occupied.
    pub const EMPTY: Self = Self { rows: [0; SIDE] };

    /// The cells of the chunk at `key` that lie in `region`.
    #[inline]
    pub fn within(key: Key, region: Bounds) -> Self {
        let span = |first: i64, last: i64, corner: i64| {
            let clamp = |at: i64| at.saturating_sub(corner).clamp(0, SIDE as i64) as usize;
            clamp(first)..clamp(last + 1)
        };
        let (corner, last) = (key.corner(), region.last());
        let mut chunk = Self::EMPTY;
        chunk.rows[span(region.y, last.y, corner.y)].fill(run(span(region.x, last.x, corner.x)));
        chunk
    }

    /// Whether no cell is occupied.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    /// A bit for each column that has an occupied cell.
    #[inline]
    pub fn columns(&self) -> u64 {
        self.rows.iter().fold(0, |columns, row| columns | row)
    }

    /// The number of occupied cells.
    #[inline(always)]
    pub fn population(&self) -> u64 {
        let mut total = 0;
        for row in &self.rows {
            total += u64::from(row.count_ones());
        }
        total
    }

    /// Combines two chunks row by row.
    #[inline]
    pub fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self { rows: std::array::from_fn(|y| combine(self.rows[y], other.rows[y])) }
    }

    /// The occupied cells in reading order, for a chunk at `key`.
    pub fn cells(&self, key: Key) -> impl Iterator<Item = Cell> + '_ {
        (0..).zip(&self.rows).filter(|(_, row)| **row != 0).flat_map(move |(y, &row)| {
            set_bits(row).map(move |x| key.corner() + Cell::new(x as i64, y))
        })
    }

    /// The smallest rectangle around its cells, if it lies at `key`.
    pub fn bounds(&self, key: Key) -> Option<Bounds> {
        let top = self.rows.iter().position(|&row| row != 0)?;
        let bottom = self.rows.iter().rposition(|&row| row != 0)?;
        let columns = self.columns();
        Some(Bounds::spanning(
            key.corner() + Cell::new(columns.trailing_zeros().into(), top as i64),
            key.corner() + Cell::new(columns.ilog2().into(), bottom as i64),
        ))
    }

    /// Exchanges the top right and the bottom left quarter of ever smaller squares.
    pub(crate) fn transposed(&self) -> Self {
        let mut rows = self.rows;
        for half in [32, 16, 8, 4, 2, 1] {
            let left = u64::MAX / ((1 << half) + 1);
            for y in (0..SIDE).filter(|y| y & half == 0) {
                let difference = (rows[y] >> half ^ rows[y + half]) & left;
                rows[y] ^= difference << half;
                rows[y + half] ^= difference;
            }
        }
        Self { rows }
    }

    /// The four chunks that this one overlaps when its top left cell is put at `corner`.
    #[inline]
    pub fn placed_at(&self, corner: Cell) -> [(Key, Self); 4] {
        let (key, right, down) = Key::locate(corner);
        let mut parts =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (key.moved(x, y), Self::EMPTY));
        let (upper, lower) = self.rows.split_at(SIDE - down);
        for (pair, (rows, top)) in parts.chunks_mut(2).zip([(upper, down), (lower, 0)]) {
            for (y, &row) in (top..).zip(rows) {
                [pair[0].1.rows[y], pair[1].1.rows[y]] = straddle(row, right);
            }
        }
        parts
    }
}

/// The number of occupied cells in some chunks.
#[inline(always)]
pub(crate) fn count_all(chunks: &[Chunk]) -> u64 {
    let mut total = 0;
    for chunk in chunks {
        total += chunk.population();
    }
    total
}

/// The two words that a row of cells covers when it is moved `right` by less than a word.
#[inline]
pub(crate) fn straddle(row: u64, right: usize) -> [u64; 2] {
    [row << right, row >> 1 >> (SIDE - 1 - right)]
}

/// A word with these bits set.
#[inline]
pub fn run(bits: Range<usize>) -> u64 {
    let below = |bit: usize| !u64::MAX.unbounded_shl(bit as u32);
    below(bits.end) & !below(bits.start)
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
