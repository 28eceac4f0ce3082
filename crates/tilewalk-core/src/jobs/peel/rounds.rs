//! The round in which each cell was removed.

use fearless_simd::dispatch;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::TextLayout;
use tilewalk_base::grid::chunk::{Chunk, Key, SIDE};
use tilewalk_base::runtime::simd_level;
use tilewalk_engine::PlanesByChunk;

/// Bit planes, by chunk: a cell is in plane `i` if its round has bit `i` set.
#[derive(Clone, Debug, Default)]
pub struct Rounds(pub(super) PlanesByChunk);

impl Rounds {
    /// As many planes as the last round of that chunk needs.
    pub fn planes(&self, key: Key) -> &[Chunk] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn of(&self, cell: Cell) -> Option<u64> {
        let (key, x, y) = Key::locate(cell);
        let round =
            self.planes(key).iter().rfold(0, |round, plane| round << 1 | plane.rows[y] >> x & 1);
        Some(round).filter(|&round| round > 0)
    }

    pub(super) fn read(&self, layout: TextLayout, mut map: &mut [u32]) {
        assert_eq!(map.len() as u64, layout.columns * layout.rows, "the map has another shape");
        for (start, length) in layout.stretches() {
            let stretch = map.split_off_mut(..length as usize).unwrap_or_default();
            match start {
                Some(start) => dispatch!(simd_level(), _ => self.read_stretch(start, stretch)),
                None => stretch.fill(0),
            }
        }
    }

    #[inline(always)]
    fn read_stretch(&self, start: Cell, mut stretch: &mut [u32]) {
        let (mut key, mut x, y) = Key::locate(start);
        while !stretch.is_empty() {
            let mut rounds = [[0_u32; 32]; 2];
            for plane in self.planes(key).iter().rev() {
                let halves = [plane.rows[y] as u32, (plane.rows[y] >> 32) as u32];
                for (rounds, half) in rounds.iter_mut().zip(halves) {
                    for (column, round) in rounds.iter_mut().enumerate() {
                        *round = *round << 1 | half >> column & 1;
                    }
                }
            }
            let (piece, rest) = stretch.split_at_mut(stretch.len().min(SIDE - x));
            piece.copy_from_slice(&rounds.as_flattened()[x..x + piece.len()]);
            (key, x, stretch) = (key.moved(1, 0), 0, rest);
        }
    }
}
