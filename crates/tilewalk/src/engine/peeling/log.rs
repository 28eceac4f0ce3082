//! What the rounds of a peel have removed.

use rustc_hash::FxHashMap;

use crate::engine::kernel::{Interleaved, RowOrder};
use crate::error::Result;
use crate::grid::chunk::{Chunk, Key, set_bits};
use crate::runtime::Runtime;

/// The [`RoundPlanes`] of each chunk, with their rows in plain order.
pub(crate) type PlanesByChunk = FxHashMap<Key, Vec<Chunk>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Counts,
    /// Also the round that removes each cell.
    Cells,
}

pub(crate) struct PeelLog {
    /// The number of cells at the start.
    pub(crate) occupied: u64,
    /// The number removed in each round that removed any.
    pub(crate) removals: Vec<u64>,
    pub(crate) planes: PlanesByChunk,
    plane_bytes: u64,
    detail: Detail,
    /// The most rounds to run, until one that removes nothing lowers it to end the peel.
    limit: u64,
}

impl PeelLog {
    pub(super) fn new(limit: u64, detail: Detail) -> Self {
        let (removals, planes) = Default::default();
        Self { occupied: 0, removals, planes, plane_bytes: 0, detail, limit }
    }

    /// The number of the round that comes next, from 1.
    pub(crate) fn round(&self) -> u64 {
        self.removals.len() as u64 + 1
    }

    pub(super) fn rounds_left(&self) -> u64 {
        self.limit - self.removals.len() as u64
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.rounds_left() == 0
    }

    pub(super) fn keeps_cells(&self) -> bool {
        self.detail == Detail::Cells
    }

    /// Takes note of the number of cells that the next round starts with.
    pub(crate) fn start(&mut self, population: u64) {
        self.occupied = population + self.removals.iter().sum::<u64>();
    }

    /// Takes in the next round: the cells that it removed, and how much it made the planes grow.
    #[inline]
    pub(crate) fn add(&mut self, removed: u64, plane_bytes: u64) {
        match removed {
            0 => self.limit = self.removals.len() as u64,
            _ => self.removals.push(removed),
        }
        self.plane_bytes += plane_bytes;
    }

    /// Tells of the rounds so far, and fails if the peel is to stop.
    #[inline]
    pub(crate) fn report(&self, runtime: &Runtime) -> Result<()> {
        runtime.check_memory(self.plane_bytes, "the map of rounds")?;
        runtime.report("rounds", self.removals.len() as u64, None)
    }

    /// Planes for so many chunks, or none if only counts are kept.
    pub(crate) fn blank_planes(&self, chunks: usize) -> Vec<RoundPlanes> {
        vec![RoundPlanes::default(); if self.keeps_cells() { chunks } else { 0 }]
    }

    pub(crate) fn add_planes(&mut self, key: Key, RoundPlanes(new): RoundPlanes, order: RowOrder) {
        if new.is_empty() {
            return;
        }
        // These rounds came after those already logged, so they have no fewer planes.
        let planes = self.planes.entry(key).or_default();
        planes.reserve_exact(new.len() - planes.len());
        planes.resize(new.len(), Chunk::EMPTY);
        for (plane, new) in planes.iter_mut().zip(&new) {
            *plane = plane.zip(&order.restore(new), |old, new| old | new);
        }
    }
}

/// The rounds in which a chunk's cells were removed, bit-sliced like the kernel's counts: a cell
/// is in plane `i` if its round has bit `i` set. A hundred rounds thus take seven bits a cell.
#[derive(Clone, Default)]
pub(crate) struct RoundPlanes(Vec<Interleaved>);

impl RoundPlanes {
    /// Notes the cells that `round` took from `was` to leave `is`. Returns the bytes that this took.
    #[inline(always)]
    pub(crate) fn record(&mut self, round: u64, was: &Interleaved, is: &Interleaved) -> u64 {
        let (needed, capacity) = (round.ilog2() as usize + 1, self.0.capacity());
        if self.0.len() < needed {
            self.0.reserve_exact(needed.next_multiple_of(4) - self.0.len());
            self.0.resize(needed, Interleaved::EMPTY);
        }
        for bit in set_bits(round) {
            let rows = self.0[bit].0.rows.iter_mut().zip(&was.0.rows).zip(&is.0.rows);
            rows.for_each(|((plane, was), is)| *plane |= was & !is);
        }
        ((self.0.capacity() - capacity) * size_of::<Chunk>()) as u64
    }
}
