//! What the rounds of a peel have removed.

use rustc_hash::FxHashMap;
use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::{Chunk, Key, set_bits};
use tilewalk_base::runtime::{Reservation, Runtime};

use crate::kernel::{Interleaved, RowOrder};

const WHAT: &str = "the map of rounds";

/// What the planes of a chunk take beside their cells, in bytes: their place in a map that grows.
const PLANES_OVERHEAD: u64 = 192;

/// The `RoundPlanes` of each chunk, with their rows in plain order.
pub type PlanesByChunk = FxHashMap<Key, Vec<Chunk>>;

/// How much a peel keeps. Each takes more memory than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PeelDetail {
    /// The number of cells that each round removes.
    Counts,
    /// Also the cells that remain.
    Core,
    /// Also the round that removes each cell.
    Rounds,
}

/// The rounds of a peel so far.
pub struct PeelLog {
    /// The number of cells at the start.
    pub occupied: u64,
    /// The number removed in each round that removed any.
    pub removals: Vec<u64>,
    pub planes: PlanesByChunk,
    /// Of the removals and the planes.
    pub memory: Reservation,
    detail: PeelDetail,
    /// The most rounds to run, until one that removes nothing lowers it to end the peel.
    limit: u64,
}

impl PeelLog {
    pub(super) fn new(limit: u64, detail: PeelDetail, runtime: &Runtime) -> Self {
        let (removals, planes) = Default::default();
        Self { occupied: 0, removals, planes, memory: runtime.reservation(), detail, limit }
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

    pub(super) fn keeps_core(&self) -> bool {
        self.detail >= PeelDetail::Core
    }

    /// Takes note of the number of cells that the next round starts with.
    pub(crate) fn start(&mut self, population: u64) {
        self.occupied = population + self.removals.iter().sum::<u64>();
    }

    /// Takes in the number of cells that the next round removed.
    #[inline]
    pub(crate) fn add(&mut self, removed: u64) -> Result<()> {
        if removed == 0 {
            self.limit = self.removals.len() as u64;
        } else {
            self.memory.make_room(&mut self.removals, 1, "the list of rounds")?;
            self.removals.push(removed);
        }
        Ok(())
    }

    /// Tells of the rounds so far, and fails if the peel is to stop.
    #[inline]
    pub(crate) fn report(&self, runtime: &Runtime) -> Result<()> {
        runtime.report("rounds", self.removals.len() as u64, None)
    }

    /// Planes for so many chunks, or none if the rounds of cells are not kept.
    pub(crate) fn blank_planes(&mut self, chunks: usize) -> Result<Vec<RoundPlanes>> {
        let (mut planes, count) =
            (Vec::new(), if self.detail == PeelDetail::Rounds { chunks } else { 0 });
        self.memory.make_room(&mut planes, count, WHAT)?;
        planes.resize_with(count, RoundPlanes::default);
        Ok(planes)
    }

    pub(crate) fn add_planes(&mut self, key: Key, new: RoundPlanes, order: RowOrder) {
        let RoundPlanes { planes: new, memory } = new;
        if new.is_empty() {
            return;
        }
        self.memory.merge(memory);
        let mut planes: Vec<_> = new.into_iter().map(|plane| order.restore(&plane)).collect();
        // These rounds came after those already logged, so they have no fewer planes.
        for (plane, earlier) in planes.iter_mut().zip(self.planes.get(&key).into_iter().flatten()) {
            *plane = plane.zip(earlier, |new, earlier| new | earlier);
        }
        self.planes.insert(key, planes);
    }
}

/// The rounds in which a chunk's cells were removed, bit-sliced like the kernel's counts: a cell
/// is in plane `i` if its round has bit `i` set. A hundred rounds thus take seven bits a cell.
#[derive(Default)]
pub(crate) struct RoundPlanes {
    planes: Vec<Interleaved>,
    memory: Reservation,
}

impl RoundPlanes {
    /// Notes the cells that `round` took from `was` to leave `is`.
    #[inline(always)]
    pub(crate) fn record(
        &mut self,
        round: u64,
        was: &Interleaved,
        is: &Interleaved,
        runtime: &Runtime,
    ) -> Result<()> {
        let needed = round.ilog2() as usize + 1;
        if self.planes.len() < needed {
            self.grow(needed, runtime)?;
        }
        for bit in set_bits(round) {
            let rows = self.planes[bit].0.rows.iter_mut().zip(&was.0.rows).zip(&is.0.rows);
            rows.for_each(|((plane, was), is)| *plane |= was & !is);
        }
        Ok(())
    }

    fn grow(&mut self, count: usize, runtime: &Runtime) -> Result<()> {
        if self.planes.is_empty() {
            self.memory = runtime.reserve(PLANES_OVERHEAD, WHAT)?;
        }
        let additional = count.next_multiple_of(4) - self.planes.len();
        self.memory.make_room(&mut self.planes, additional, WHAT)?;
        self.planes.resize(count, Interleaved::EMPTY);
        Ok(())
    }
}
