//! Where one call to advance ends, and how its progress is told.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;

/// Runs that are shorter come in series, and only the caller knows how long those are.
const SHORTEST_WITH_TOTAL: u64 = 64;

/// The generation to reach.
#[derive(Clone, Copy)]
pub struct Target {
    /// What progress reports call a generation.
    unit: &'static str,
    start: u64,
    pub(super) end: u64,
}

impl Target {
    /// The end of a run of some generations, if that can be counted.
    pub fn new(unit: &'static str, start: u64, generations: u64) -> Result<Self> {
        Ok(Self { unit, start, end: Self::end(start, generations)? })
    }

    /// The generation that lies so many after `start`, if it can be counted.
    pub(super) fn end(start: u64, generations: u64) -> Result<u64> {
        start.checked_add(generations).ok_or_else(|| {
            let last = u64::MAX;
            Error::limit(format!("the generation would pass {last}, the last that is counted"))
        })
    }

    pub(super) fn report(self, generation: u64, runtime: &Runtime) -> Result<()> {
        match self.end - self.start {
            ..SHORTEST_WITH_TOTAL => runtime.report(self.unit, generation, None),
            total => runtime.report(self.unit, generation - self.start, Some(total)),
        }
    }
}
