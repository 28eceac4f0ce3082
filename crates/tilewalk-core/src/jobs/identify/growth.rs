//! Shows that a growing pattern cannot repeat in time, without stepping through that time.
//!
//! A box grows by at most two cells in a generation. A pattern that repeats within the limit only
//! ever shows shapes that it had by then, so it never gets wider than that allows. HashLife looks
//! far beyond the limit, where a gun or a single escaping glider has made it wider.

use tilewalk_base::geometry::Bounds;
use tilewalk_engine::{Leaping, Stepper, fold};

/// How many times the limit it looks ahead, which is enough for ships of c/1000.
const REACH: u64 = 4096;
/// The visits of the main search for each future that this check may compute.
const VISITS_PER_FUTURE: u64 = 8;
const MOST_MEMORY: u64 = 64 << 20;

pub(super) struct GrowthCheck {
    state: State,
    /// The longest side that a pattern which repeats in time can have.
    longest_side: u64,
    last_generation: u64,
}

enum State {
    Waiting,
    Running(Box<dyn Leaping>),
    Done,
}

impl GrowthCheck {
    pub(super) fn new(start: &dyn Stepper, limit: u64) -> Self {
        let is_open = start.rule().topology.region().is_none();
        Self {
            state: if is_open { State::Waiting } else { State::Done },
            longest_side: side(start.bounds()).saturating_add(limit.saturating_mul(2)),
            last_generation: start.generation().saturating_add(limit.saturating_mul(REACH)),
        }
    }

    /// Looks on, for a share of the work that the main search has done.
    ///
    /// An error, such as a lack of memory, only ends the check.
    pub(super) fn rules_out_repeat(&mut self, search: &dyn Stepper) -> bool {
        if let State::Waiting = self.state {
            let bytes = MOST_MEMORY.min(search.runtime().spare_memory() / 4);
            self.state = fold(search, bytes).map_or(State::Done, |mut hashlife| {
                hashlife.limit_memory(bytes);
                State::Running(hashlife)
            });
        }
        let State::Running(hashlife) = &mut self.state else { return false };
        while let Some(budget @ 1..) =
            (search.work() / VISITS_PER_FUTURE).checked_sub(hashlife.work())
        {
            let before = hashlife.generation();
            if before >= self.last_generation
                || hashlife.leap(self.last_generation, budget).is_err()
            {
                self.state = State::Done;
                return false;
            }
            if hashlife.generation() > before && side(hashlife.bounds()) > self.longest_side {
                return true;
            }
        }
        false
    }
}

fn side(bounds: Option<Bounds>) -> u64 {
    bounds.map_or(0, |bounds| bounds.width.max(bounds.height))
}
