//! Peels with the chunk engine: a step is a round.

use tilewalk_base::error::Result;

use super::ChunkEngine;
use super::board::Board;
use super::pass::Wanted;
use crate::peeling::{PeelLog, RoundPlanes};

impl ChunkEngine {
    /// Runs rounds until `log` is complete.
    pub(crate) fn peel(&mut self, log: &mut PeelLog) -> Result<()> {
        log.start(self.populations[0]);
        let mut planes = log.blank_planes(self.board.keys.len())?;
        // A slot may be given up and taken for ghosts, but then it has no cell left to remove.
        let keys = self.board.keys[..planes.len()].to_vec();
        self.on_threads(|engine| -> Result<()> {
            while !log.is_complete() {
                engine.step(Wanted::Growth)?;
                let [left, before] = engine.populations;
                engine.record(log.round(), &mut planes)?;
                log.add(before - left)?;
                log.report(&engine.runtime)?;
            }
            Ok(())
        })?;
        for (key, planes) in keys.into_iter().zip(planes) {
            log.add_planes(key, planes, self.board.order);
        }
        Ok(())
    }

    /// Notes what the last step removed in the planes of each slot.
    fn record(&self, round: u64, planes: &mut [RoundPlanes]) -> Result<()> {
        if planes.is_empty() {
            return Ok(());
        }
        let Board { now, before, awake, .. } = &self.board;
        for &slot in awake {
            let index = slot as usize;
            if let Some(planes) = planes.get_mut(index).filter(|_| !now.changes[index].is_none()) {
                // After the first step, chunks that lost nothing count as changed too.
                let (was, is) = (self.board.without_ghosts(before, slot), &now.cells[index]);
                if *was != *is {
                    planes.record(round, &was, is, &self.runtime)?;
                }
            }
        }
        Ok(())
    }
}
