//! Fills a grid from a file, under the memory limit.

use super::chunk::{Key, SIDE, run, straddle};
use super::{Grid, check_chunk_count, check_key};
use crate::error::Result;
use crate::geometry::Cell;
use crate::runtime::Runtime;

/// Writes pieces of rows, in any order. It is quickest when they come in reading order.
pub(crate) struct RowWriter<'a> {
    grid: Grid,
    /// The slot last written. The next piece is nearly always for this chunk or the one after it.
    slot: usize,
    runtime: &'a Runtime,
}

impl<'a> RowWriter<'a> {
    pub(crate) fn new(runtime: &'a Runtime) -> Self {
        Self { grid: Grid::new(), slot: 0, runtime }
    }

    /// Occupies the cells to the right of `start` for which `cells` has a bit.
    #[inline]
    pub(crate) fn word(&mut self, start: Cell, cells: u64) -> Result<()> {
        let (key, x, y) = Key::locate(start);
        let [near, far] = straddle(cells, x);
        self.write(key, y, near)?;
        self.write(key.moved(1, 0), y, far)
    }

    /// Occupies the cells of row `y`, from column 0 on, for which `words` has a bit.
    pub(crate) fn row(&mut self, y: i64, words: &[u64]) -> Result<()> {
        let (first, _, y) = Key::locate(Cell::new(0, y));
        (0..).zip(words).try_for_each(|(x, &cells)| self.write(first.moved(x, 0), y, cells))
    }

    /// Occupies `length` cells from `start` to the right.
    #[inline]
    pub(crate) fn run(&mut self, start: Cell, length: u64) -> Result<()> {
        check_chunk_count(length / SIDE as u64, self.runtime)?;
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
        self.slot = match self.grid.slots.get(&key) {
            Some(&slot) => slot,
            None => self.grid.reserve(1, self.runtime).map(|()| self.grid.slot(key))?,
        };
        Ok(())
    }

    pub(crate) fn finish(self) -> Grid {
        self.grid
    }
}
