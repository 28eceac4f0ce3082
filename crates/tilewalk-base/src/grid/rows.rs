//! Whole rows of cells, into a grid and out of it.

use super::chunk::{Key, SIDE, run, straddle};
use super::{Grid, TextLayout};
use crate::error::Result;
use crate::geometry::Cell;
use crate::rule::Rule;
use crate::runtime::Runtime;

/// A rectangle of cells, row by row.
///
/// ```
/// let pattern = tilewalk::Pattern::read("@..\n.@.\n", &Default::default())?;
/// let array = pattern.to_array(&Default::default())?;
/// assert_eq!((array.width, array.height), (3, 2));
/// assert_eq!(array.cells, [true, false, false, false, true, false]);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellArray {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Whether each cell is occupied, with the top row first.
    pub cells: Vec<bool>,
    /// The state of each cell likewise, if the rule has more than two.
    pub states: Option<Vec<u8>>,
}

impl Grid {
    /// Makes the cells from `start` to the right occupied or empty, as `cells` has them.
    ///
    /// ```
    /// use tilewalk::{Cell, Grid};
    ///
    /// let (mut grid, mut row) = (Grid::new(), [true; 4]);
    /// grid.set_row(Cell::new(-1, 7), &[true, false, true]);
    /// grid.read_row(Cell::new(-2, 7), &mut row);
    /// assert_eq!(row, [false, true, false, true]);
    /// ```
    pub fn set_row(&mut self, start: Cell, cells: &[bool]) {
        let (first, x, y) = Key::locate(start);
        for (right, cells) in (0..).zip(cells.chunks(SIDE)) {
            let word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell));
            let (masks, words) = (straddle(run(0..cells.len()), x), straddle(word, x));
            for part in 0..2 {
                let key = first.moved(right + part as i64, 0);
                if words[part] != 0 || self.chunk(key).is_some() {
                    let row = &mut self.chunk_mut(key).rows[y];
                    *row = *row & !masks[part] | words[part];
                }
            }
        }
    }

    /// Fills `cells` with whether each cell from `start` to the right is occupied.
    pub fn read_row(&self, start: Cell, cells: &mut [bool]) {
        for (cells, word) in cells.chunks_mut(SIDE).zip(self.words(start)) {
            for (cells, byte) in cells.chunks_mut(8).zip(word.to_le_bytes()) {
                match <&mut [bool; 8]>::try_from(&mut *cells) {
                    Ok(eight) => *eight = BITS[usize::from(byte)],
                    Err(_) => cells.copy_from_slice(&BITS[usize::from(byte)][..cells.len()]),
                }
            }
        }
    }

    /// The cells from `start` to the right, 64 at a time and without end.
    pub(crate) fn words(&self, start: Cell) -> impl Iterator<Item = u64> {
        let (first, x, y) = Key::locate(start);
        let word = move |right| self.chunk(first.moved(right, 0)).map_or(0, |chunk| chunk.rows[y]);
        (1..).scan(word(0), move |near, right| {
            let far = word(right);
            Some(std::mem::replace(near, far) >> x | far << 1 << (SIDE - 1 - x))
        })
    }
}

/// The bits of each byte, from the lowest.
const BITS: [[bool; 8]; 256] = {
    let (mut bits, mut index) = ([[false; 8]; 256], 0);
    while index < 8 * 256 {
        bits[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
        index += 1;
    }
    bits
};

impl TextLayout {
    /// Fills `cells`, which is as long as a row, with one row of `grid`.
    pub fn read_row(self, grid: &Grid, row: i64, mut cells: &mut [bool]) {
        for (first, length) in self.stretches_of(row) {
            let (stretch, rest) = cells.split_at_mut(length as usize);
            match first {
                Some(first) => grid.read_row(first, stretch),
                None => stretch.fill(false),
            }
            cells = rest;
        }
    }

    /// The cells of `grid` that lie in these rows.
    pub fn array(self, grid: &Grid, runtime: &Runtime) -> Result<CellArray> {
        let what = format!("an array of {} x {} cells", self.columns, self.rows);
        let mut cells = runtime.allocate(self.columns.saturating_mul(self.rows), &what)?;
        let (width, height) = (self.columns as usize, self.rows as usize);
        cells.resize(width * height, false);
        for (row, cells) in (0..).zip(cells.chunks_mut(width)) {
            self.read_row(grid, row, cells);
        }
        Ok(CellArray { width, height, cells, states: None })
    }

    /// Fills `states`, which is as long as a row, with one row of the planes of a grid.
    pub fn read_states(self, planes: &[Grid], row: i64, states: &mut [u8]) {
        let mut bits = vec![false; states.len()];
        states.fill(0);
        for (bit, plane) in planes.iter().enumerate() {
            self.read_row(plane, row, &mut bits);
            states
                .iter_mut()
                .zip(&bits)
                .for_each(|(state, &is_set)| *state |= u8::from(is_set) << bit);
        }
    }

    /// The states that lie in these rows, as a rule has them.
    pub fn state_array(self, planes: &[Grid], rule: &Rule, runtime: &Runtime) -> Result<CellArray> {
        let mut array = self.array(&planes[0], runtime)?;
        if rule.states() > 2 {
            let mut states = runtime.allocate(array.cells.len() as u64, "the array of states")?;
            states.resize(array.cells.len(), 0);
            for (row, states) in (0..).zip(states.chunks_mut(array.width)) {
                self.read_states(planes, row, states);
            }
            array
                .cells
                .iter_mut()
                .zip(&states)
                .for_each(|(cell, &it)| *cell = rule.is_occupied(it));
            array.states = Some(states);
        }
        Ok(array)
    }
}
