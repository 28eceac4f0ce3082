//! Runs a rule without births until it removes nothing, and keeps count of each round.

use rustc_hash::FxHashMap;

use super::Automaton;
use super::node::Slot;
use super::pass::Wanted;
use crate::engine::kernel::Interleaved;
use crate::error::Result;
use crate::grid::chunk::{Chunk, Key, set_bits};

/// The [`RoundPlanes`] of each chunk, with their rows in plain order.
type PlanesByChunk = FxHashMap<Key, Vec<Chunk>>;

/// The rounds in which a chunk's cells were removed, bit-sliced like the kernel's counts: a cell
/// is in plane `i` if its round has bit `i` set. A hundred rounds thus take seven bits a cell.
#[derive(Clone, Default)]
pub(super) struct RoundPlanes(Vec<Interleaved>);

impl RoundPlanes {
    /// Notes the cells that `round` took from `was` to leave `is`. Returns the bytes that this took.
    #[inline(always)]
    pub(super) fn record(&mut self, round: u64, was: &Interleaved, is: &Interleaved) -> u64 {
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

/// What the rounds so far have removed.
pub(super) struct PeelLog {
    pub(super) removals: Vec<u64>,
    /// By slot, or empty if they are not wanted.
    pub(super) planes: Vec<RoundPlanes>,
    pub(super) plane_bytes: u64,
}

impl Automaton {
    /// Runs at most `limit` rounds, and gives the cells removed in each that removed any.
    pub(crate) fn peel(&mut self, limit: u64) -> Result<Vec<u64>> {
        Ok(self.run_rounds(limit, Vec::new())?.removals)
    }

    /// The same, with the bit planes of the round that removed each cell, by chunk.
    pub(crate) fn peel_with_rounds(&mut self, limit: u64) -> Result<(Vec<u64>, PlanesByChunk)> {
        // A slot may be given up and taken for ghosts, but then it has no cell left to remove.
        let keys = self.board.keys.clone();
        let PeelLog { removals, planes, .. } =
            self.run_rounds(limit, vec![RoundPlanes::default(); keys.len()])?;
        let restore = |RoundPlanes(planes): RoundPlanes| {
            planes.into_iter().map(|plane| self.board.order.restore(&plane)).collect()
        };
        Ok((removals, keys.into_iter().zip(planes.into_iter().map(restore)).collect()))
    }

    fn run_rounds(&mut self, limit: u64, planes: Vec<RoundPlanes>) -> Result<PeelLog> {
        let mut log = PeelLog { removals: Vec::new(), planes, plane_bytes: 0 };
        self.on_threads(|automaton| -> Result<()> {
            while (log.removals.len() as u64) < limit && log.removals.last() != Some(&0) {
                if automaton.suits_wavefront() {
                    automaton.run_wavefront(limit - log.removals.len() as u64, &mut log);
                } else {
                    automaton.run_round(&mut log)?;
                }
                automaton.runtime.check_memory(log.plane_bytes, "the map of rounds")?;
                automaton.runtime.report("rounds", log.removals.len() as u64, None)?;
            }
            Ok(())
        })?;
        log.removals.retain(|&removed| removed > 0);
        Ok(log)
    }

    fn run_round(&mut self, log: &mut PeelLog) -> Result<()> {
        self.step(Wanted::Growth)?;
        log.removals.push(self.populations[1] - self.populations[0]);
        if !log.planes.is_empty() {
            self.board.awake.iter().for_each(|&slot| self.record(slot, log));
        }
        Ok(())
    }

    fn record(&self, slot: Slot, log: &mut PeelLog) {
        let (board, index) = (&self.board, slot as usize);
        if let Some(planes) =
            log.planes.get_mut(index).filter(|_| !board.now.changes[index].is_none())
        {
            let (was, is) = (self.without_ghosts(&board.before, slot), &board.now.cells[index]);
            log.plane_bytes += planes.record(log.removals.len() as u64, &was, is);
        }
    }
}
