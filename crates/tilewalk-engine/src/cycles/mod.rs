//! Finds where a pattern repeats, by Brent's algorithm, which keeps only one old generation.
//!
//! ```text
//! compare each look with the last checkpoint; set one at looks 0, 1, 2, 4, 8...
//! ```

mod checkpoint;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;

use crate::{ChunkStepper, Target};

pub use checkpoint::Checkpoint;

/// The fewest generations between the looks of a run. It is even, and so then is what is skipped.
const FIRST_STRIDE: u64 = 64;

/// The strides before its first look, which a short run never pays for.
const BLIND_STRIDES: u64 = 8;

/// A stride is lengthened until it takes this many visits for each chunk that a look reads.
const VISITS_PER_LOOK: u64 = 32;

/// Is shown generations of one pattern, and tells when one repeats another.
pub struct CycleFinder {
    checkpoint: Option<Checkpoint>,
    looks: u64,
    last_checkpoint: u64,
}

impl CycleFinder {
    /// It sets its last checkpoint at this look, and compares all later ones with that.
    pub fn new(last_checkpoint: u64) -> Self {
        Self { checkpoint: None, looks: 0, last_checkpoint }
    }

    /// The generations since the pattern last had this shape, and how far it has moved since.
    /// If it was shown every generation, that is its period; otherwise, a multiple.
    pub fn look(&mut self, engine: &dyn ChunkStepper) -> Result<Option<(u64, Cell)>> {
        let repeat = self.checkpoint.as_ref().and_then(|earlier| {
            Some((engine.generation() - earlier.generation, earlier.displacement_of(engine)?))
        });
        if self.is_checkpoint_due() {
            // The old one goes first, so that the two never take memory together.
            self.checkpoint = None;
            self.checkpoint = Some(Checkpoint::of(engine)?);
        }
        self.looks += 1;
        Ok(repeat)
    }

    fn is_checkpoint_due(&self) -> bool {
        let Self { looks, last_checkpoint, .. } = *self;
        looks == last_checkpoint || looks < last_checkpoint && looks.count_ones() <= 1
    }
}

/// Runs a bounded grid, and skips the whole periods that remain once it is in a cycle.
pub(crate) fn run_skipping_cycles(engine: &mut dyn ChunkStepper, target: Target) -> Result<()> {
    let (mut finder, mut stride) = (CycleFinder::new(u64::MAX), FIRST_STRIDE);
    for strides in 1.. {
        let (remaining, work) = (target.end - engine.generation(), engine.work());
        engine.advance(if engine.is_settled() { remaining } else { remaining.min(stride) })?;
        target.report(engine.generation(), engine.runtime())?;
        let remaining = target.end - engine.generation();
        if remaining == 0 {
            break;
        } else if strides < BLIND_STRIDES {
            continue;
        }
        // Looks must be evenly spaced from a checkpoint on, so the stride changes only there.
        if finder.is_checkpoint_due()
            && engine.work() - work < VISITS_PER_LOOK * engine.chunk_count()
        {
            stride *= 2;
        }
        if let Some((period, Cell { x: 0, y: 0 })) = finder.look(engine)? {
            engine.skip_periods(remaining - remaining % period);
            finder = CycleFinder::new(u64::MAX);
        }
    }
    Ok(())
}
