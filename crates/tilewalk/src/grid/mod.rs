//! A set of cells on the unbounded plane, kept as a sparse map of [chunks](chunk).
//!
//! Two cells a million steps apart cost two chunks, and nothing drags a bounding box along.

pub(crate) mod chunk;
mod edges;
mod layout;
mod pattern;
mod rows;
pub(crate) mod tree;
mod writer;

use std::fmt;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::runtime::{Runtime, allocated, simd_level};
use chunk::{Chunk, Key, set_bits};

pub use edges::Edges;
pub use layout::Layout;
pub(crate) use layout::{Stagger, TextLayout};
pub use pattern::Pattern;
pub use rows::CellArray;
pub(crate) use writer::{BandWriter, RowWriter};

/// What a chunk costs against the memory limit, in bytes: 512 each for two generations and for
/// one copy (of a result, or while a list grows), and the rest for links and the index.
const CHUNK_COST: u64 = 2048;

/// Refuses a grid of this many chunks if it does not fit the memory limit.
#[inline]
pub(crate) fn check_chunk_count(count: u64, runtime: &Runtime) -> Result<()> {
    runtime.check_memory(count.saturating_mul(CHUNK_COST), "the grid")
}

/// Refuses a chunk whose cells lie beyond [`Cell::LIMIT`].
fn check_key(key: Key) -> Result<()> {
    if key.is_in_range() { Ok(()) } else { Err(too_far()) }
}

pub(crate) fn too_far() -> Error {
    Error::limit("the pattern reaches beyond the largest coordinate, 10^15")
}

/// A set of occupied cells.
///
/// ```
/// use tilewalk::{Cell, Grid};
///
/// let mut grid: Grid = [Cell::new(0, 0), Cell::new(-5_000_000, 7)].into_iter().collect();
/// grid.set(Cell::new(0, 0), false);
/// assert_eq!(grid.population(), 1);
/// assert!(grid.contains(Cell::new(-5_000_000, 7)));
/// ```
#[derive(Clone, Default)]
pub struct Grid {
    /// The index of `keys`. A grid that goes straight from a file to an engine never needs it.
    slots: OnceLock<FxHashMap<Key, usize>>,
    keys: Vec<Key>,
    /// Some may be empty.
    chunks: Vec<Chunk>,
}

impl Grid {
    /// A grid with no occupied cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the cell is occupied.
    pub fn contains(&self, cell: Cell) -> bool {
        let (key, x, y) = Key::locate(cell);
        self.chunk(key).is_some_and(|chunk| chunk.rows[y] >> x & 1 == 1)
    }

    /// Makes the cell occupied or empty.
    pub fn set(&mut self, cell: Cell, occupied: bool) {
        let (key, x, y) = Key::locate(cell);
        let row = &mut self.chunk_mut(key).rows[y];
        *row = *row & !(1 << x) | u64::from(occupied) << x;
    }

    /// The number of occupied cells.
    pub fn population(&self) -> u64 {
        dispatch!(simd_level(), _ => chunk::count_all(&self.chunks))
    }

    /// The smallest rectangle around the occupied cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.chunks().filter_map(|(key, chunk)| chunk.bounds(key)).reduce(Bounds::union)
    }

    /// The occupied cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.chunks().flat_map(|(key, chunk)| chunk.cells(key))
    }

    /// Whether each of `length` cells, from `start` to the right, is occupied.
    pub(crate) fn row(&self, start: Cell, length: u64) -> impl Iterator<Item = bool> {
        let cells = self.words(start).flat_map(|word| (0..64).map(move |x| word >> x & 1 == 1));
        cells.take(length as usize)
    }

    /// The first cell and the length of each horizontal run of occupied cells, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Cell, u64)> {
        let mut sorted: Vec<_> = self.chunks().collect();
        sorted.sort_unstable_by_key(|&(key, _)| key);
        let bands: Vec<Vec<_>> =
            sorted.chunk_by(|a, b| a.0.y == b.0.y).map(<[_]>::to_vec).collect();
        let pieces = bands.into_iter().flat_map(|band| {
            (0..chunk::SIDE * band.len()).flat_map(move |index| {
                let ((key, chunk), y) = (band[index % band.len()], index / band.len());
                let row = chunk.rows[y];
                let (starts, ends) = (set_bits(row & !(row << 1)), set_bits(row & !(row >> 1)));
                starts.zip(ends).map(move |(start, end)| {
                    (key.corner() + Cell::new(start as i64, y as i64), (end + 1 - start) as u64)
                })
            })
        });
        let mut pieces = pieces.peekable();
        std::iter::from_fn(move || {
            let (start, mut length) = pieces.next()?;
            while let Some((_, more)) =
                pieces.next_if(|&(next, _)| next == start + Cell::new(length as i64, 0))
            {
                length += more;
            }
            Some((start, length))
        })
    }

    pub(crate) fn chunks(&self) -> impl ExactSizeIterator<Item = (Key, &Chunk)> {
        self.keys.iter().copied().zip(&self.chunks)
    }

    pub(crate) fn chunk(&self, key: Key) -> Option<&Chunk> {
        self.find(key).map(|slot| &self.chunks[slot])
    }

    fn find(&self, key: Key) -> Option<usize> {
        self.slots.get_or_init(|| self.keys.iter().copied().zip(0..).collect()).get(&key).copied()
    }

    /// The chunk at `key`, which is added if it is missing.
    pub(crate) fn chunk_mut(&mut self, key: Key) -> &mut Chunk {
        let slot = self.slot(key);
        &mut self.chunks[slot]
    }

    fn slot(&mut self, key: Key) -> usize {
        self.find(key).unwrap_or_else(|| self.push(key, Chunk::EMPTY))
    }

    /// Adds a chunk at a new key, and gives its slot.
    fn push(&mut self, key: Key, chunk: Chunk) -> usize {
        let slot = self.keys.len();
        if let Some(slots) = self.slots.get_mut() {
            slots.insert(key, slot);
        }
        self.keys.push(key);
        self.chunks.push(chunk);
        slot
    }

    /// Makes room for `count` more chunks, if the memory limit and the system allow it.
    pub(crate) fn reserve(&mut self, count: usize, runtime: &Runtime) -> Result<()> {
        check_chunk_count(self.chunks.len().saturating_add(count) as u64, runtime)?;
        let lists = self.chunks.try_reserve(count).and_then(|()| self.keys.try_reserve(count));
        let index = |()| self.slots.get_mut().map_or(Ok(()), |slots| slots.try_reserve(count));
        allocated(lists.and_then(index), "the grid")
    }

    /// Makes the occupied cells of `cells` occupied in the chunk at `key`.
    pub(crate) fn add(&mut self, key: Key, cells: &Chunk) {
        if !cells.is_empty() {
            let chunk = self.chunk_mut(key);
            *chunk = chunk.zip(cells, |old, new| old | new);
        }
    }

    /// Refuses this grid if it does not fit the memory limit.
    #[inline]
    pub(crate) fn check_size(&self, runtime: &Runtime) -> Result<()> {
        check_chunk_count(self.chunks.len() as u64, runtime)
    }

    /// Refuses this grid if a file could not hold its coordinates.
    pub(crate) fn check_range(&self) -> Result<()> {
        self.keys.iter().copied().try_for_each(check_key)
    }

    /// The same cells, each moved by `offset`.
    pub(crate) fn moved(&self, offset: Cell) -> Self {
        let mut moved = Self::new();
        for (key, chunk) in self.chunks() {
            for (key, part) in chunk.placed_at(key.corner() + offset) {
                moved.add(key, &part);
            }
        }
        moved
    }

    pub(crate) fn into_chunks(self) -> (Vec<Key>, Vec<Chunk>) {
        (self.keys, self.chunks)
    }
}

impl FromIterator<Cell> for Grid {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut grid = Self::new();
        cells.into_iter().for_each(|cell| grid.set(cell, true));
        grid
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let matched = |one: &Self, other: &Self| {
            one.chunks().all(|(key, chunk)| chunk == other.chunk(key).unwrap_or(&Chunk::EMPTY))
        };
        matched(self, other) && matched(other, self)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells().map(|Cell { x, y }| (x, y))).finish()
    }
}
