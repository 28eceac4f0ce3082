//! Peels with the chunk engine: a step is a round.

use super::Automaton;
use super::node::Slot;
use super::pass::Wanted;
use crate::engine::peeling::{PeelLog, RoundPlanes, Tally};
use crate::error::Result;

impl Automaton {
    /// Runs rounds until `log` is complete.
    pub(crate) fn peel(&mut self, log: &mut PeelLog) -> Result<()> {
        log.start(self.population());
        let mut planes = log.blank_planes(self.board.keys.len());
        // A slot may be given up and taken for ghosts, but then it has no cell left to remove.
        let keys = self.board.keys[..planes.len()].to_vec();
        self.on_threads(|automaton| -> Result<()> {
            while !log.is_complete() {
                automaton.step(Wanted::Growth)?;
                let ([left, before], visits) = (automaton.populations, automaton.board.awake.len());
                let plane_bytes = automaton.record(log.round(), &mut planes);
                log.add(Tally { visits, removed: before - left, plane_bytes }, &automaton.runtime)?;
            }
            Ok(())
        })?;
        keys.into_iter()
            .zip(planes)
            .for_each(|(key, planes)| log.add_planes(key, planes, self.board.order));
        Ok(())
    }

    /// Notes what the last step removed in the planes of each slot, and gives their growth in bytes.
    fn record(&self, round: u64, planes: &mut [RoundPlanes]) -> u64 {
        if planes.is_empty() {
            return 0;
        }
        let board = &self.board;
        let changed =
            board.awake.iter().filter(|&&slot| !board.now.changes[slot as usize].is_none());
        let record = |&slot: &Slot| {
            let (was, is) =
                (self.without_ghosts(&board.before, slot), &board.now.cells[slot as usize]);
            Some(planes.get_mut(slot as usize)?.record(round, &was, is))
        };
        changed.filter_map(record).sum()
    }
}
