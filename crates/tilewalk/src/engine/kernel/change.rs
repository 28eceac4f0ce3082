//! How a chunk differs from two generations ago, and which rows that can reach.
//!
//! Cells whose surroundings are as they were two generations ago will do again what they did then,
//! and that is still in the buffer. So still lifes and blinkers alike cost nothing.

use crate::grid::chunk::Chunk;

/// Masks of rows. Those for the sides may name too many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    rows: u64,
    west_rows: u64,
    east_rows: u64,
}

impl Change {
    /// `west` and `east` tell whether any cell of that outermost column changed.
    #[inline(always)]
    pub(crate) fn new(rows: u64, west: bool, east: bool) -> Self {
        Self { rows, west_rows: rows * u64::from(west), east_rows: rows * u64::from(east) }
    }

    #[inline(always)]
    pub(crate) fn between(old: &Chunk, new: &Chunk) -> Self {
        let (mut rows, mut columns) = (0, 0);
        for (y, (old, new)) in old.rows.iter().zip(&new.rows).enumerate() {
            rows |= u64::from(old != new) << y;
            columns |= old ^ new;
        }
        Self::new(rows, columns & 1 == 1, columns >> 63 == 1)
    }

    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        self.rows == 0
    }

    pub(crate) fn include(&mut self, other: Self) {
        self.rows |= other.rows;
        self.west_rows |= other.west_rows;
        self.east_rows |= other.east_rows;
    }

    /// The chunks that this change borders on, itself included, as bits in reading order.
    #[inline(always)]
    pub(crate) fn reach(self) -> u16 {
        let column = |rows: u64| rows & 1 | u64::from(rows != 0) << 3 | rows >> 63 << 6;
        (column(self.west_rows) | column(self.rows) << 1 | column(self.east_rows) << 2) as u16
    }

    /// The rows of the middle chunk that lie next to a change in these nine.
    #[inline(always)]
    pub(crate) fn stale_rows(around: [[&Self; 3]; 3]) -> u64 {
        let rows = |[west, middle, east]: [&Self; 3]| west.east_rows | middle.rows | east.west_rows;
        let level = rows(around[1]);
        rows(around[0]) >> 63 | level << 1 | level | level >> 1 | rows(around[2]) << 63
    }
}
