//! A set of cells on the unbounded plane, kept as a sparse map of [chunks](chunk).
//!
//! Two cells a million steps apart cost two chunks, and nothing drags a bounding box along.

pub mod chunk;
mod edges;
mod layout;
mod rows;
mod states;
mod text_layout;
pub mod tree;
mod writer;

use std::fmt;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::runtime::{Reservation, Runtime, simd_level};
use chunk::{Chunk, Key, set_bits};

pub use edges::Edges;
pub use layout::Layout;
pub use rows::CellArray;
pub use states::{MOST_PLANES, StateGrid, StateWriter, by_state, planes_for};
pub use text_layout::{Stagger, TextLayout};
pub use writer::{BandWriter, RowWriter};

/// What a chunk takes beside its cells, in bytes: its key, the index, and a writer's sorted list.
const CHUNK_OVERHEAD: u64 = 128;

/// What a chunk of a grid costs against the memory limit.
pub const CHUNK_COST: u64 = size_of::<Chunk>() as u64 + CHUNK_OVERHEAD;

/// Refuses a chunk whose cells lie beyond [`Cell::LIMIT`].
fn check_key(key: Key) -> Result<()> {
    if key.is_in_range() { Ok(()) } else { Err(too_far()) }
}

/// The error for a cell beyond [`Cell::LIMIT`].
pub fn too_far() -> Error {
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
    memory: Reservation,
}

impl Grid {
    /// A grid with no occupied cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty grid that grows within a job's memory limit.
    pub fn within(runtime: &Runtime) -> Self {
        Self { memory: runtime.reservation(), ..Self::default() }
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

    /// The same within the memory limit.
    #[inline]
    pub fn try_set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        self.reserve(1).map(|()| self.set(cell, occupied))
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
    pub fn row(&self, start: Cell, length: u64) -> impl Iterator<Item = bool> {
        let cells = self.words(start).flat_map(|word| (0..64).map(move |x| word >> x & 1 == 1));
        cells.take(length as usize)
    }

    /// The first cell and the length of each horizontal run of occupied cells, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Cell, u64)> {
        let mut sorted: Vec<_> = self.chunks().collect();
        sorted.sort_unstable_by_key(|&(key, _)| key);
        let bands: Vec<Vec<_>> =
            sorted.chunk_by(|a, b| a.0.y == b.0.y).map(<[_]>::to_vec).collect();
        let words = bands.into_iter().flat_map(|band| {
            let (mut y, mut at) = (0, 0);
            std::iter::from_fn(move || {
                while y < chunk::SIDE {
                    let ((key, chunk), row) = (band[at], y);
                    (y, at) = if at + 1 == band.len() { (y + 1, 0) } else { (y, at + 1) };
                    if chunk.rows[row] != 0 {
                        return Some((key.corner() + Cell::new(0, row as i64), chunk.rows[row]));
                    }
                }
                None
            })
        });
        let pieces = words.flat_map(|(first, word)| {
            let (starts, ends) = (set_bits(word & !(word << 1)), set_bits(word & !(word >> 1)));
            starts.zip(ends).map(move |(start, end)| {
                (first + Cell::new(start as i64, 0), (end + 1 - start) as u64)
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

    /// The chunks that it holds, in no order.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (Key, &Chunk)> {
        self.keys.iter().copied().zip(&self.chunks)
    }

    /// The chunk at `key`, if it holds one.
    pub fn chunk(&self, key: Key) -> Option<&Chunk> {
        self.find(key).map(|slot| &self.chunks[slot])
    }

    fn find(&self, key: Key) -> Option<usize> {
        self.slots.get_or_init(|| self.keys.iter().copied().zip(0..).collect()).get(&key).copied()
    }

    /// The chunk at `key`, which is added if it is missing.
    fn chunk_mut(&mut self, key: Key) -> &mut Chunk {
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
    #[inline]
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        self.memory.make_room_with(&mut self.chunks, count, CHUNK_OVERHEAD, "the grid")
    }

    /// Gives back the room for more chunks, if that is most of what it takes.
    fn trim(&mut self) {
        if self.chunks.capacity() > 2 * self.chunks.len() {
            self.chunks.shrink_to_fit();
            self.memory.record(self.chunks.capacity() as u64 * CHUNK_COST);
        }
    }

    /// Makes the occupied cells of `cells` occupied in the chunk at `key`.
    pub fn add(&mut self, key: Key, cells: &Chunk) -> Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        match self.find(key) {
            Some(slot) => self.chunks[slot] = self.chunks[slot].zip(cells, |old, new| old | new),
            None => _ = self.reserve(1).map(|()| self.push(key, cells.clone()))?,
        }
        Ok(())
    }

    /// The cells of all these grids.
    pub fn union(grids: &[Self], runtime: &Runtime) -> Result<Self> {
        let mut all = Self::within(runtime);
        grids.iter().flat_map(Self::chunks).try_for_each(|(key, chunk)| all.add(key, chunk))?;
        Ok(all)
    }

    /// A copy, if it fits the memory limit.
    pub fn try_clone(&self, runtime: &Runtime) -> Result<Self> {
        let mut copy = Self::within(runtime);
        copy.reserve(self.chunks.len())?;
        copy.keys.extend_from_slice(&self.keys);
        copy.chunks.extend_from_slice(&self.chunks);
        Ok(copy)
    }

    /// Refuses this grid if a file could not hold its coordinates.
    pub fn check_range(&self) -> Result<()> {
        self.keys.iter().copied().try_for_each(check_key)
    }

    /// The same cells, each moved by `offset`.
    pub fn moved(&self, offset: Cell, runtime: &Runtime) -> Result<Self> {
        let mut moved = Self::within(runtime);
        for (key, chunk) in self.chunks() {
            for (key, part) in chunk.placed_at(key.corner() + offset) {
                moved.add(key, &part)?;
            }
        }
        Ok(moved)
    }

    /// The same cells, with x and y exchanged.
    pub fn transposed(&self, runtime: &Runtime) -> Result<Self> {
        let mut transposed = Self::within(runtime);
        for (Key { x, y }, chunk) in self.chunks() {
            transposed.add(Key { x: y, y: x }, &chunk.transposed())?;
        }
        Ok(transposed)
    }

    /// The keys and the chunks for an engine, with the memory of the chunks.
    pub fn into_chunks(self, runtime: &Runtime) -> Result<(Vec<Key>, Vec<Chunk>, Reservation)> {
        let Self { keys, chunks, slots, memory } = self;
        drop((slots, memory));
        let bytes = (chunks.capacity() * size_of::<Chunk>()) as u64;
        Ok((keys, chunks, runtime.reserve(bytes, "the grid")?))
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
