//! The fast way into a grid: rows with a byte for each cell become bits, 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x64};
use tilewalk_base::error::Result;
use tilewalk_base::grid::BandWriter;
use tilewalk_base::grid::chunk::{Chunk, SIDE, run};

/// Rows of one width and two symbols.
#[derive(Clone, Copy)]
pub(super) struct PlainRows<'a> {
    pub(super) columns: usize,
    /// What follows each row: a line end, or nothing.
    pub(super) ending: &'a [u8],
    /// `None` while no cell has been occupied.
    pub(super) occupied: Option<u8>,
    pub(super) empty: u8,
}

impl PlainRows<'_> {
    /// The bytes from one row to the next.
    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        self.columns + self.ending.len()
    }

    /// Writes the rows at the start of `cells` as rows `top` and on, up to the first that is not
    /// plain, and counts them.
    pub(super) fn pack(
        self,
        cells: &[u8],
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

    /// The whole bands of rows at the start of `text`, up to the first that is not plain.
    pub(super) fn pack_bands(self, text: &[u8], level: Level) -> Vec<Vec<Chunk>> {
        let pack = |start: usize| {
            let mut band = vec![Chunk::EMPTY; self.columns.div_ceil(SIDE)];
            let end = dispatch!(level, simd => self.pack_band(simd, &text[start..], &mut band, 0));
            (end == SIDE).then_some(band)
        };
        (0..text.len()).step_by(SIDE * self.stride()).map_while(pack).collect()
    }

    /// Whether `cells` holds a row and its ending.
    #[inline(always)]
    fn is_ended(self, cells: &[u8]) -> bool {
        match (cells.get(self.columns..self.stride()), self.ending) {
            (Some([]), []) => true,
            (Some(&[a]), &[end]) => a == end,
            (Some(&[a, b]), &[first, second]) => [a, b] == [first, second],
            _ => false,
        }
    }

    /// Fills the rows of `chunks` from `first` on, and tells at which it stopped.
    #[inline(always)]
    fn pack_band<S: Simd>(
        self,
        simd: S,
        mut cells: &[u8],
        chunks: &mut [Chunk],
        first: usize,
    ) -> usize {
        let Some((last, whole)) = chunks.split_last_mut() else { return first };
        let (last_start, own) = (whole.len() * SIDE, run(0..self.columns - whole.len() * SIDE));
        let occupied = u8x64::splat(simd, self.occupied.unwrap_or(self.empty));
        let (empty, counted) =
            (u8x64::splat(simd, self.empty), self.occupied.map_or(0, |_| u64::MAX));
        for y in first..SIDE {
            if !self.is_ended(cells) {
                return y;
            }
            let (mut all_known, mut rest) = (empty.simd_eq(empty), cells);
            for chunk in &mut *whole {
                let Some((window, later)) = rest.split_first_chunk() else { break };
                let bytes = u8x64::load_array(simd, *window);
                all_known &= bytes.simd_eq(occupied) | bytes.simd_eq(empty);
                (chunk.rows[y], rest) = (bytes.simd_eq(occupied).to_bitmask() & counted, later);
            }
            // The last window reaches into the next row, which saves copying the end of this one.
            let bytes = match cells[last_start..].first_chunk() {
                Some(window) => u8x64::load_array(simd, *window),
                None => u8x64::load_array(simd, padded(&cells[last_start..])),
            };
            last.rows[y] = bytes.simd_eq(occupied).to_bitmask() & own & counted;
            let known = (bytes.simd_eq(occupied) | bytes.simd_eq(empty)).to_bitmask();
            if all_known.to_bitmask() & (known | !own) != u64::MAX {
                whole.iter_mut().chain([last]).for_each(|chunk| chunk.rows[y] = 0);
                return y;
            }
            cells = &cells[self.stride()..];
        }
        SIDE
    }
}

#[inline(never)]
fn padded(cells: &[u8]) -> [u8; SIDE] {
    let mut window = [0; SIDE];
    window.iter_mut().zip(cells).for_each(|(byte, &cell)| *byte = cell);
    window
}
