//! Chooses between the engines as the pattern runs.
//!
//! The cost of chunks is easy to foresee: so many visits for each generation. That of HashLife is
//! not, since it starts slowly and then may speed up without end. So HashLife is *tried*:
//!
//! ```text
//! on chunks:   whenever the work has doubled, stake an eighth of it on a trial
//! in a trial:  stay while HashLife has cost less than its stake and what chunks would have
//! ```
//!
//! Both go on from where the other stopped. All is counted in visits to chunks, never in time, so
//! a run makes the same choices on every machine.

use crate::engine::Automaton;
use crate::engine::hashlife::HashLife;
use crate::grid::check_chunk_count;

/// What HashLife takes for a future.
const VISITS_PER_FUTURE: f64 = 4.0;
/// What it takes to fold a chunk, and later to unfold it.
const VISITS_PER_CONVERSION: f64 = 48.0;
/// A stake of a few milliseconds, which any long run can spare.
const FREE_STAKE: f64 = 60_000.0;
/// The least stake that a trial is worth making with.
const LEAST_STAKE: f64 = 4_000.0;
/// The part of the work behind, and of the work ahead, that a trial may lose.
const STAKED_SHARE: f64 = 1.0 / 8.0;
/// With far to go, HashLife stays while it is no more than this many times slower, because it
/// mostly turns out faster from there.
const PATIENCE: f64 = 8.0;
/// The bytes of a new tree for each visit that its first leap costs.
const BYTES_PER_VISIT: f64 = 4.0;

/// The accounts of both engines.
#[derive(Clone, Debug)]
pub(super) struct Referee {
    /// The visits made so far.
    spent: f64,
    /// What `spent` has to reach before the next trial.
    next_trial: f64,
    /// The visits that a generation took, for each chunk, when chunks last ran.
    activity: f64,
    trial: Trial,
}

#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    stake: f64,
    /// The generation at which it began.
    start: u64,
    /// The futures after which it is next judged.
    next_verdict: u64,
}

impl Referee {
    pub(super) fn new() -> Self {
        Self { spent: 0.0, next_trial: 0.0, activity: 1.0, trial: Trial::default() }
    }

    /// Takes note of a run on chunks.
    pub(super) fn record(&mut self, visits: u64, generations: u64, chunks: usize) {
        self.spent += visits as f64;
        if generations > 0 {
            self.activity = visits as f64 / generations as f64 / chunks.max(1) as f64;
        }
    }

    /// The visits that chunks may make before [`Self::offer_trial`] is worth asking again.
    pub(super) fn chunk_budget(&self) -> u64 {
        (self.next_trial - self.spent).max(LEAST_STAKE / 4.0) as u64
    }

    /// If it is time for a trial, the most bytes that the folded pattern may take. One that folds
    /// into more is too irregular for the stake to pay for a single leap.
    pub(super) fn offer_trial(&mut self, automaton: &Automaton, remaining: u64) -> Option<u64> {
        let chunks = automaton.chunk_count() as f64;
        let conversion = chunks * VISITS_PER_CONVERSION;
        let affordable = STAKED_SHARE * remaining as f64 * self.activity * chunks;
        if self.spent < self.next_trial
            || automaton.is_settled()
            || affordable < conversion + LEAST_STAKE
        {
            return None;
        }
        let stake =
            (FREE_STAKE + conversion + STAKED_SHARE * self.spent).min(affordable - conversion);
        self.begin_trial(automaton.generation(), stake);
        self.next_trial = (2.0 * self.spent).max(self.spent + stake / STAKED_SHARE);
        Some((stake * BYTES_PER_VISIT) as u64)
    }

    /// Opens an account for a new [`HashLife`]. One that was not offered has a stake of 0.
    pub(super) fn begin_trial(&mut self, start: u64, stake: f64) {
        let next_verdict = (stake.max(LEAST_STAKE) / VISITS_PER_FUTURE) as u64;
        self.trial = Trial { stake, start, next_verdict };
    }

    /// The futures that HashLife may compute before it is next judged.
    pub(super) fn future_budget(&self, hashlife: &HashLife) -> u64 {
        self.trial.next_verdict.saturating_sub(hashlife.work())
    }

    /// Whether HashLife has lost its trial, and the pattern can be unfolded.
    pub(super) fn has_lost(&mut self, hashlife: &HashLife, end: u64) -> bool {
        if hashlife.work() < self.trial.next_verdict {
            return false;
        }
        // Counting chunks walks the whole tree, so verdicts grow rarer.
        self.trial.next_verdict = hashlife.work() + hashlife.work() / 4;
        let chunks = hashlife.tree().chunk_count();
        if check_chunk_count(chunks.saturating_mul(2), &hashlife.runtime).is_err() {
            return false;
        }
        let price = self.activity * chunks as f64;
        let cost = hashlife.work() as f64 * VISITS_PER_FUTURE;
        let saved = price * (hashlife.progress() - self.trial.start) as f64;
        let ahead = price * (end - hashlife.generation()) as f64;
        let hoped_for = (PATIENCE * saved).min(saved + 2.0 * STAKED_SHARE * ahead);
        let has_lost =
            cost > self.trial.stake.max(chunks as f64 * VISITS_PER_CONVERSION) + hoped_for;
        if has_lost {
            self.spent += cost;
            self.next_trial = self.next_trial.max(self.spent + (cost - saved) / STAKED_SHARE / 2.0);
        }
        has_lost
    }
}
