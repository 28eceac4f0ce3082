//! The tiles that paths have named, and their colors.

use rustc_hash::FxHashMap;

use super::summary::StepSum;
use crate::error::Result;
use crate::geometry::Hex;
use crate::grid::Grid;
use crate::runtime::Runtime;

/// The side of the table of tiles around the origin, where short paths end.
const SIDE: usize = 64;
const HALF: i64 = SIDE as i64 / 2;

type Table = [u8; SIDE * SIDE];

const BLACK: u8 = 1;
const NAMED: u8 = 2;

/// What a far tile costs against the memory limit, in bytes, counting the growth of its map.
const FAR_TILE_COST: u64 = 96;

/// The flips of one segment of the input.
pub(super) struct Flips {
    near: Box<Table>,
    far: Vec<Hex>,
}

impl Flips {
    pub(super) fn new() -> Self {
        Self { near: Box::new([0; SIDE * SIDE]), far: Vec::new() }
    }

    /// Flips the tile of each line that holds a path, and counts those.
    #[inline(always)]
    pub(super) fn flip_lines(&mut self, lines: impl ExactSizeIterator<Item = StepSum>) -> u64 {
        let (mut paths, Self { near, far }) = (lines.len() as u64, self);
        let near = &mut **near;
        for line in lines {
            match line.index_in(SIDE as u64) {
                Some(index) if !line.is_empty() => toggle(&mut near[index]),
                _ => paths -= u64::from(!flip_unusual(near, far, line)),
            }
        }
        paths
    }

    #[inline]
    pub(super) fn flip(&mut self, tile: Hex) {
        flip(&mut self.near, &mut self.far, tile);
    }
}

/// Flips the tile of a line that is long or blank. Returns whether it holds a path.
#[cold]
#[inline(never)]
fn flip_unusual(near: &mut Table, far: &mut Vec<Hex>, line: StepSum) -> bool {
    line.displacement().map(|tile| flip(near, far, tile)).is_some()
}

#[inline]
fn flip(near: &mut Table, far: &mut Vec<Hex>, tile: Hex) {
    let (column, row) = ((tile.q + HALF) as u64, (tile.r + HALF) as u64);
    if column | row < SIDE as u64 {
        toggle(&mut near[row as usize * SIDE + column as usize]);
    } else {
        far.push(tile);
    }
}

#[inline(always)]
fn toggle(state: &mut u8) {
    *state = *state ^ BLACK | NAMED;
}

/// A bit for each of eight tiles that is black. The product brings them all to its top byte.
fn black_of(states: &[u8; 8]) -> u64 {
    let black = u64::from_le_bytes(*states) & u64::from_le_bytes([BLACK; 8]);
    black.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// All flips so far. Memory grows with the number of distinct tiles, not with how far apart they are.
pub(super) struct Tiles {
    near: Box<Table>,
    /// Whether each is black.
    far: FxHashMap<Hex, bool>,
}

impl Tiles {
    pub(super) fn new() -> Self {
        Self { near: Flips::new().near, far: FxHashMap::default() }
    }

    pub(super) fn apply(&mut self, flips: &Flips, runtime: &Runtime) -> Result<()> {
        for (state, flip) in self.near.iter_mut().zip(flips.near.iter()) {
            *state = *state ^ flip & BLACK | flip & NAMED;
        }
        for &tile in &flips.far {
            *self.far.entry(tile).or_default() ^= true;
        }
        runtime.check_memory(self.far.len() as u64 * FAR_TILE_COST, "the tiles")
    }

    pub(super) fn named(&self) -> u64 {
        self.count_near(NAMED) + self.far.len() as u64
    }

    pub(super) fn black(&self) -> u64 {
        self.count_near(BLACK) + self.far.values().filter(|&&black| black).count() as u64
    }

    fn count_near(&self, flag: u8) -> u64 {
        self.near.iter().map(|state| u16::from(state & flag != 0)).sum::<u16>().into()
    }

    /// The black tiles.
    pub(super) fn to_grid(&self, runtime: &Runtime) -> Result<Grid> {
        let mut writer = crate::grid::RowWriter::new(runtime);
        for (r, states) in (-HALF..).zip(self.near.as_chunks::<SIDE>().0) {
            let black =
                states.as_chunks().0.iter().rfold(0, |row, eight| row << 8 | black_of(eight));
            writer.word(Hex::new(-HALF, r).into(), black)?;
        }
        for (&tile, &black) in &self.far {
            writer.word(tile.into(), black.into())?;
        }
        Ok(writer.finish())
    }
}
