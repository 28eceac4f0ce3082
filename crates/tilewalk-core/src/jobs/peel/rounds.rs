//! The round in which each cell was removed.

use std::array::from_fn;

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
            let (piece, rest) = stretch.split_at_mut(stretch.len().min(SIDE - x));
            match <&mut [u32; SIDE]>::try_from(&mut *piece).ok() {
                Some(whole) => read_row(self.planes(key), y, whole),
                None => {
                    let mut whole = [0; SIDE];
                    read_row(self.planes(key), y, &mut whole);
                    piece.copy_from_slice(&whole[x..x + piece.len()]);
                }
            }
            (key, x, stretch) = (key.moved(1, 0), 0, rest);
        }
    }
}

/// The rounds of a row of a chunk, from eight planes at a time.
#[inline(always)]
fn read_row(planes: &[Chunk], y: usize, rounds: &mut [u32; SIDE]) {
    rounds.fill(0);
    for (group, planes) in planes.chunks(8).enumerate() {
        let words = transposed(from_fn(|bit| planes.get(bit).map_or(0, |plane| plane.rows[y])));
        let halves = [words.map(|word| word as u32), words.map(|word| (word >> 32) as u32)];
        for (byte, rounds) in rounds.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for (round, half) in rounds.iter_mut().zip(halves[byte / 4]) {
                *round |= (half >> (byte % 4 * 8) & 0xFF) << (8 * group);
            }
        }
    }
}

/// Transposes eight matrices of 8 x 8 bits, each of which has a row in the same byte of each word.
#[inline(always)]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (step, mask) in [(1, 0x55), (2, 0x33), (4, 0x0F)] {
        for pair in 0..4 {
            let upper = pair / step * 2 * step + pair % step;
            let swapped =
                (words[upper] >> step ^ words[upper + step]) & u64::from_ne_bytes([mask; 8]);
            words[upper] ^= swapped << step;
            words[upper + step] ^= swapped;
        }
    }
    words
}
