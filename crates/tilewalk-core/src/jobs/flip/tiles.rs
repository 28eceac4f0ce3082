//! The tiles that paths have named, and their colors.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use rustc_hash::FxHashMap;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::Hex;
use tilewalk_base::grid::chunk::{Chunk, SIDE};
use tilewalk_base::grid::{Grid, RowWriter};
use tilewalk_base::runtime::{Reservation, Runtime};

use super::summary::StepSum;

const HALF: i64 = SIDE as i64 / 2;

/// The tiles around the origin, where short paths end: as many as a chunk has cells.
type Table = [u8; SIDE * SIDE];

const BLACK: u8 = 1;
const NAMED: u8 = 2;

/// What a far tile takes while its map doubles, in bytes.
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

/// All flips so far. Memory grows with the number of distinct tiles, not with how far apart they are.
pub(super) struct Tiles {
    /// A bit for each tile of a [`Table`] that is black, and for each that was named.
    black: Chunk,
    named: Chunk,
    /// Whether each is black.
    far: FxHashMap<Hex, bool>,
    memory: Reservation,
}

impl Tiles {
    pub(super) fn new(runtime: &Runtime) -> Self {
        let (far, memory) = (FxHashMap::default(), runtime.reservation());
        Self { black: Chunk::EMPTY, named: Chunk::EMPTY, far, memory }
    }

    pub(super) fn apply(&mut self, flips: &Flips, runtime: &Runtime) -> Result<()> {
        dispatch!(runtime.level, simd => {
            for (r, &row) in flips.near.as_chunks().0.iter().enumerate() {
                let states = u8x64::load_array(simd, row);
                self.black.rows[r] ^= states.simd_eq(NAMED | BLACK).to_bitmask();
                self.named.rows[r] |= !states.simd_eq(0).to_bitmask();
            }
        });
        for &tile in &flips.far {
            if self.far.len() == self.far.capacity() {
                self.memory.resize((self.far.len() as u64 + 1) * FAR_TILE_COST, "the tiles")?;
            }
            *self.far.entry(tile).or_default() ^= true;
        }
        Ok(())
    }

    pub(super) fn named(&self) -> u64 {
        self.named.population() + self.far.len() as u64
    }

    pub(super) fn black(&self) -> u64 {
        self.black.population() + self.far.values().filter(|&&black| black).count() as u64
    }

    /// The black tiles.
    pub(super) fn into_grid(self, runtime: &Runtime) -> Result<Grid> {
        let mut writer = RowWriter::new(runtime);
        for (r, &black) in (-HALF..).zip(&self.black.rows) {
            writer.word(Hex::new(-HALF, r).into(), black)?;
        }
        for (&tile, &black) in &self.far {
            writer.word(tile.into(), black.into())?;
        }
        Ok(writer.finish())
    }
}
