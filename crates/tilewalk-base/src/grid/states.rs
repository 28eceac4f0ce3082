//! Cells with up to 256 states, as one [`Grid`] for each bit of the state.

use super::chunk::{Chunk, Key};
use super::{Grid, RowWriter};
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::runtime::Runtime;

/// The most bits of a state.
pub const MOST_PLANES: usize = u8::BITS as usize;

/// Cells and their states. Two states take one *plane*, which is a plain grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateGrid {
    /// From the lowest bit. The last has a cell, unless it is the only one.
    planes: Vec<Grid>,
}

impl Default for StateGrid {
    fn default() -> Self {
        Grid::new().into()
    }
}

impl From<Grid> for StateGrid {
    fn from(grid: Grid) -> Self {
        Self { planes: vec![grid] }
    }
}

impl StateGrid {
    /// The cells whose states have these bits, from the lowest. There must be one plane at least.
    pub fn of_planes(mut planes: Vec<Grid>) -> Self {
        while planes.len() > 1
            && planes.pop_if(|last| last.chunks().all(|(_, it)| it.is_empty())).is_some()
        {}
        Self { planes }
    }

    /// A grid for each bit, from the lowest.
    pub fn planes(&self) -> &[Grid] {
        &self.planes
    }

    /// The same, to keep.
    pub fn into_planes(self) -> Vec<Grid> {
        self.planes
    }

    /// Whether no state is higher than 1.
    pub fn is_binary(&self) -> bool {
        self.planes.len() == 1
    }

    /// The cells in odd states, which are all there are if it is binary.
    pub fn into_lowest_plane(mut self) -> Grid {
        self.planes.swap_remove(0)
    }

    /// The cells after a change that treats each plane alike.
    pub fn map(self, change: impl FnMut(Grid) -> Result<Grid>) -> Result<Self> {
        self.planes.into_iter().map(change).collect::<Result<_>>().map(Self::of_planes)
    }

    /// A copy, if it fits the memory limit.
    pub fn try_clone(&self, runtime: &Runtime) -> Result<Self> {
        let planes = self.planes.iter().map(|plane| plane.try_clone(runtime));
        Ok(Self { planes: planes.collect::<Result<_>>()? })
    }

    /// The state of a cell.
    pub fn get(&self, cell: Cell) -> u8 {
        self.planes.iter().rfold(0, |state, plane| state << 1 | u8::from(plane.contains(cell)))
    }

    /// Gives a cell a state.
    pub fn set(&mut self, cell: Cell, state: u8) -> Result<()> {
        if self.get(cell) == state {
            return Ok(());
        }
        let mut planes = std::mem::take(&mut self.planes);
        planes.resize_with(planes.len().max(planes_for(state)), Grid::new);
        let mut bits = planes.iter_mut().enumerate();
        let outcome = bits.try_for_each(|(bit, plane)| plane.try_set(cell, state >> bit & 1 == 1));
        *self = Self::of_planes(planes);
        outcome
    }

    /// The smallest rectangle around the cells that are not in state 0.
    pub fn bounds(&self) -> Option<Bounds> {
        self.planes.iter().filter_map(Grid::bounds).reduce(Bounds::union)
    }

    /// The key of each chunk that some plane holds.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.planes.iter().enumerate().flat_map(move |(bit, plane)| {
            let is_new =
                move |key: &Key| self.planes[..bit].iter().all(|it| it.chunk(*key).is_none());
            plane.chunks().map(|(key, _)| key).filter(is_new)
        })
    }

    /// The chunk of each plane at a key.
    pub fn chunks_at(&self, key: Key) -> Vec<Chunk> {
        self.planes.iter().map(|plane| plane.chunk(key).cloned().unwrap_or(Chunk::EMPTY)).collect()
    }

    /// The highest state that a cell has, or 1 if none is higher.
    pub fn highest(&self) -> u8 {
        let highest_at = |key| by_state(&self.chunks_at(key)).last().map(|&(state, _)| state);
        if self.is_binary() { 1 } else { self.keys().filter_map(highest_at).max().unwrap_or(1) }
    }

    /// The cells that are not in state 0.
    pub fn nonzero(&self, runtime: &Runtime) -> Result<Grid> {
        Grid::union(&self.planes, runtime)
    }

    /// The cells in states above 1.
    pub fn above_one(&self, runtime: &Runtime) -> Result<Self> {
        let (higher, mut copy) =
            (Grid::union(&self.planes[1..], runtime)?, self.try_clone(runtime)?);
        copy.planes[0] = Grid::within(runtime);
        for (key, chunk) in higher.chunks() {
            let odd = self.planes[0].chunk(key).unwrap_or(&Chunk::EMPTY);
            copy.planes[0].add(key, &chunk.zip(odd, |higher, odd| higher & odd))?;
        }
        Ok(copy)
    }

    /// The cells of each state, from 1 to the last of so many `states`.
    pub fn split(self, states: u16, runtime: &Runtime) -> Result<Vec<Grid>> {
        let mut grids = vec![Grid::within(runtime); usize::from(states) - 1];
        if self.is_binary() {
            grids[0] = self.into_lowest_plane();
            return Ok(grids);
        }
        for key in self.keys() {
            for (state, cells) in by_state(&self.chunks_at(key)) {
                grids[usize::from(state) - 1].add(key, &cells)?;
            }
        }
        Ok(grids)
    }

    /// These cells, with those of other planes wherever these are in state 0.
    pub fn over(self, others: &[Grid], runtime: &Runtime) -> Result<Self> {
        let (covered, mut planes) = (self.nonzero(runtime)?, self.planes);
        planes.resize_with(planes.len().max(others.len()), || Grid::within(runtime));
        for (plane, other) in planes.iter_mut().zip(others) {
            for (key, chunk) in other.chunks() {
                let covered = covered.chunk(key).unwrap_or(&Chunk::EMPTY);
                plane.add(key, &chunk.zip(covered, |cells, covered| cells & !covered))?;
            }
        }
        Ok(Self::of_planes(planes))
    }
}

/// The planes that it takes to hold a state.
pub fn planes_for(state: u8) -> usize {
    state.max(1).ilog2() as usize + 1
}

/// The cells of each state but 0 that the planes of a chunk have, from the lowest state.
pub fn by_state(planes: &[Chunk]) -> Vec<(u8, Chunk)> {
    let any = planes.iter().fold(Chunk::EMPTY, |any, plane| any.zip(plane, |a, b| a | b));
    planes.iter().rfold(vec![(0, any)], |groups, plane| {
        let halves = groups.iter().flat_map(|(high_bits, cells)| {
            let [clear, set] = [u64::MAX, 0].map(|flip| cells.zip(plane, |a, b| a & (b ^ flip)));
            [(high_bits << 1, clear), (high_bits << 1 | 1, set)]
        });
        halves.filter(|(_, cells)| !cells.is_empty()).collect()
    })
}

/// Fills a [`StateGrid`] from a file, as a [`RowWriter`] fills one plane.
pub struct StateWriter<'a> {
    planes: Vec<RowWriter<'a>>,
    runtime: &'a Runtime,
}

impl<'a> StateWriter<'a> {
    /// All cells are in state 0.
    pub fn new(runtime: &'a Runtime) -> Self {
        Self { planes: vec![RowWriter::new(runtime)], runtime }
    }

    /// Gives a state to `length` cells from `start` to the right, which had none.
    #[inline]
    pub fn run(&mut self, start: Cell, length: u64, state: u8) -> Result<()> {
        if state == 1 {
            self.planes[0].run(start, length)
        } else {
            self.run_in_planes(start, length, state)
        }
    }

    fn run_in_planes(&mut self, start: Cell, length: u64, state: u8) -> Result<()> {
        while self.planes.len() < planes_for(state) {
            self.planes.push(RowWriter::new(self.runtime));
        }
        let mut planes =
            self.planes.iter_mut().enumerate().filter(|(bit, _)| state >> bit & 1 == 1);
        planes.try_for_each(|(_, plane)| plane.run(start, length))
    }

    /// The cells that were written.
    pub fn finish(self) -> StateGrid {
        StateGrid::of_planes(self.planes.into_iter().map(RowWriter::finish).collect())
    }
}
