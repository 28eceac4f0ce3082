//! The fast way into a grid: rows with a byte for each cell become bits, 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x64};

use crate::error::Result;
use crate::grid::BandWriter;
use crate::grid::chunk::{Chunk, SIDE, run};

/// Rows of one width and two symbols.
#[derive(Clone, Copy)]
pub(super) struct PlainRows<'a> {
    pub(super) columns: usize,
    /// What follows each row, such as a line end.
    pub(super) ending: &'a [u8],
    /// `None` while no cell has been occupied.
    pub(super) occupied: Option<u8>,
    pub(super) empty: u8,
}

impl PlainRows<'_> {
    /// The bytes from one row to the next.
    pub(super) fn stride(self) -> usize {
        self.columns + self.ending.len()
    }

    /// Writes the rows at the start of `cells` as rows `top` and on, up to the first that is not
    /// plain, and counts them.
    pub(super) fn pack<T: Copy + Into<u8>>(
        self,
        cells: &[T],
        top: i64,
        writer: &mut BandWriter,
        level: Level,
    ) -> Result<usize> {
        let mut count = 0;
        while self.is_ended(&cells[count * self.stride()..]) {
            let rest = &cells[count * self.stride()..];
            let (chunks, first) = writer.chunks(top + count as i64, self.columns)?;
            let end = dispatch!(level, simd => self.pack_band(simd, rest, chunks, first));
            count += end - first;
            if end < SIDE {
                break;
            }
        }
        Ok(count)
    }

    /// Whether `cells` holds a row and its ending.
    #[inline(always)]
    fn is_ended<T: Copy + Into<u8>>(self, cells: &[T]) -> bool {
        let found = cells.get(self.columns..self.stride());
        found.is_some_and(|found| found.iter().zip(self.ending).all(|(&a, &b)| a.into() == b))
    }

    /// Fills the rows of `chunks` from `first` on, and tells at which it stopped.
    #[inline(always)]
    fn pack_band<S: Simd, T: Copy + Into<u8>>(
        self,
        simd: S,
        mut cells: &[T],
        chunks: &mut [Chunk],
        first: usize,
    ) -> usize {
        let Some((last, whole)) = chunks.split_last_mut() else { return first };
        let (last_start, own) = (whole.len() * SIDE, run(0..self.columns - whole.len() * SIDE));
        for y in first..SIDE {
            if !self.is_ended(cells) {
                return y;
            }
            let mut known = u64::MAX;
            for (chunk, window) in whole.iter_mut().zip(cells.as_chunks().0) {
                let (occupied, either) = self.masks(simd, window);
                (chunk.rows[y], known) = (occupied, known & either);
            }
            // The last window reaches into the next row, which saves copying the end of this one.
            let (occupied, either) = match cells[last_start..].first_chunk() {
                Some(window) => self.masks(simd, window),
                None => self.masks(simd, &padded(&cells[last_start..])),
            };
            last.rows[y] = occupied & own;
            if known & (either | !own) != u64::MAX {
                whole.iter_mut().chain([last]).for_each(|chunk| chunk.rows[y] = 0);
                return y;
            }
            cells = &cells[self.stride()..];
        }
        SIDE
    }

    /// The occupied cells of a window, and those that have either symbol.
    #[inline(always)]
    fn masks<S: Simd, T: Copy + Into<u8>>(self, simd: S, window: &[T; SIDE]) -> (u64, u64) {
        let mut bytes = [0; SIDE];
        for (byte, &cell) in bytes.iter_mut().zip(window) {
            *byte = cell.into();
        }
        let bytes = u8x64::load_array(simd, bytes);
        let occupied = match self.occupied {
            Some(symbol) => bytes.simd_eq(symbol).to_bitmask(),
            None => 0,
        };
        (occupied, occupied | bytes.simd_eq(self.empty).to_bitmask())
    }
}

#[inline(never)]
fn padded<T: Copy + Into<u8>>(cells: &[T]) -> [u8; SIDE] {
    let mut window = [0; SIDE];
    window.iter_mut().zip(cells).for_each(|(byte, &cell)| *byte = cell.into());
    window
}
