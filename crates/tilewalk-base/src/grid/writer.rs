//! Fills a grid from a file, under the memory limit.

use super::chunk::{Chunk, Key, SIDE, run, straddle};
use super::{CHUNK_COST, Grid, check_key};
use crate::error::Result;
use crate::geometry::Cell;
use crate::runtime::{Reservation, Runtime};

/// Writes pieces of rows, in any order. It is quickest when they come in reading order.
pub struct RowWriter<'a> {
    grid: Grid,
    /// The slot last written. The next piece is nearly always for this chunk or the one after it.
    slot: usize,
    runtime: &'a Runtime,
}

impl<'a> RowWriter<'a> {
    /// An empty grid, which grows within the runtime's memory limit.
    pub fn new(runtime: &'a Runtime) -> Self {
        Self { grid: Grid::within(runtime), slot: 0, runtime }
    }

    /// Occupies the cells to the right of `start` for which `cells` has a bit.
    #[inline]
    pub fn word(&mut self, start: Cell, cells: u64) -> Result<()> {
        let (key, x, y) = Key::locate(start);
        let [near, far] = straddle(cells, x);
        self.write(key, y, near)?;
        self.write(key.moved(1, 0), y, far)
    }

    /// Occupies `length` cells from `start` to the right.
    #[inline]
    pub fn run(&mut self, start: Cell, length: u64) -> Result<()> {
        self.runtime.check_limit(length / SIDE as u64 * CHUNK_COST, "the grid")?;
        for done in (0..length).step_by(SIDE) {
            let width = (length - done).min(SIDE as u64) as usize;
            self.word(start + Cell::new(done as i64, 0), run(0..width))?;
        }
        Ok(())
    }

    #[inline]
    fn write(&mut self, key: Key, y: usize, cells: u64) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }
        if self.grid.keys.get(self.slot + 1) == Some(&key) {
            self.slot += 1;
        } else if self.grid.keys.get(self.slot) != Some(&key) {
            self.seek(key)?;
        }
        self.grid.chunks[self.slot].rows[y] |= cells;
        Ok(())
    }

    fn seek(&mut self, key: Key) -> Result<()> {
        check_key(key)?;
        self.slot = match self.grid.find(key) {
            Some(slot) => slot,
            None => self.grid.reserve(1).map(|()| self.grid.push(key, Chunk::EMPTY))?,
        };
        Ok(())
    }

    /// The grid that was written.
    pub fn finish(self) -> Grid {
        self.grid
    }
}

/// Writes whole rows from column 0, top to bottom. They are gathered in a band of chunks, which
/// stays in the cache and joins the grid when the rows have left it.
pub struct BandWriter<'a> {
    grid: Grid,
    band: Vec<Chunk>,
    band_memory: Reservation,
    /// The first chunk of the band.
    key: Key,
    runtime: &'a Runtime,
}

impl<'a> BandWriter<'a> {
    /// An empty grid, which grows within the runtime's memory limit.
    pub fn new(runtime: &'a Runtime) -> Self {
        Self {
            grid: Grid::within(runtime),
            band: Vec::new(),
            band_memory: runtime.reservation(),
            key: Key::default(),
            runtime,
        }
    }

    /// Makes room for a rectangle at once, if there is room. Growing by steps would copy the grid.
    pub fn expect(&mut self, columns: usize, rows: usize) {
        let chunks = columns.div_ceil(SIDE).saturating_mul(rows.div_ceil(SIDE));
        // The rectangle may be mostly empty, so it is no fault if it does not fit.
        if (chunks as u64).saturating_mul(CHUNK_COST) <= self.runtime.spare_memory() / 2 {
            self.grid.reserve(chunks).ok();
        }
    }

    /// The chunks that hold the first `columns` cells of row `y`, and that row's place in each.
    #[inline]
    pub fn chunks(&mut self, y: i64, columns: usize) -> Result<(&mut [Chunk], usize)> {
        let ((key, _, row), count) = (Key::locate(Cell::new(0, y)), columns.div_ceil(SIDE));
        if key != self.key {
            self.flush()?;
            self.key = key;
        }
        if let Some(more @ 1..) = count.checked_sub(self.band.len()) {
            self.band_memory.make_room(&mut self.band, more, "the grid")?;
            self.band.resize(count, Chunk::EMPTY);
        }
        Ok((&mut self.band[..count], row))
    }

    /// Makes `words` the cells of row `y`.
    pub fn row(&mut self, y: i64, words: &[u64]) -> Result<()> {
        let (chunks, row) = self.chunks(y, words.len() * SIDE)?;
        chunks.iter_mut().zip(words).for_each(|(chunk, &word)| chunk.rows[row] = word);
        Ok(())
    }

    /// Makes `band` the chunks of the rows from `top` on, which are the next to start a band.
    pub fn band(&mut self, top: i64, band: Vec<Chunk>) -> Result<()> {
        self.flush()?;
        (self.key, self.band) = (Key::locate(Cell::new(0, top)).0, band);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        for (right, chunk) in (0..).zip(self.band.drain(..)).filter(|(_, chunk)| !chunk.is_empty())
        {
            self.grid.reserve(1)?;
            self.grid.push(self.key.moved(right, 0), chunk);
        }
        self.runtime.check_cancelled()
    }

    /// Writes the last band, and gives the grid.
    pub fn finish(mut self) -> Result<Grid> {
        self.flush()?;
        self.grid.trim();
        Ok(self.grid)
    }
}
