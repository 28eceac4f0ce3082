//! Chooses between the engines as the pattern runs.
//!
//! The cost of chunks is easy to foresee: so many visits for each generation. That of HashLife is
//! not, since it starts slowly and then may speed up without end. So HashLife is *tried*:
//!
//! ```text
//! on chunks:   whenever the work has doubled, stake an eighth of it on a trial
//! in a trial:  stay while HashLife keeps pace with chunks, or has lost no more than it may
//! ```
//!
//! Each goes on from where the other stopped. All is counted in visits to chunks, never in time, so
//! a run makes the same choices on every machine.

use crate::engine::Automaton;
use crate::engine::chunked::SLOT_COST;
use crate::engine::hashlife::HashLife;
use crate::grid::Grid;
use crate::grid::tree::Tree;
use crate::runtime::Runtime;

/// What HashLife takes for a future.
const VISITS_PER_FUTURE: f64 = 4.0;
/// What it takes to fold a chunk, and to unfold and wake one.
const VISITS_PER_FOLD: f64 = 16.0;
const VISITS_PER_UNFOLD: f64 = 32.0;
/// The bytes of a new tree for each visit that its first leaps cost.
const BYTES_PER_VISIT: f64 = 3.1;

/// A stake of a few milliseconds, which any long run can spare.
const FREE_STAKE: f64 = 60_000.0;
/// The least stake that a trial is worth making with.
const LEAST_STAKE: f64 = 4_000.0;
/// The part of the work behind, and of the work ahead, that may be staked.
const STAKED_SHARE: f64 = 1.0 / 8.0;
/// With far to go, HashLife stays while it is no more than this many times slower, because it
/// mostly turns out faster from there.
const PATIENCE: f64 = 14.0;
/// The part of the work ahead that such patience may cost.
const PATIENT_SHARE: f64 = 0.3;
/// HashLife keeps pace while it is at present no more than this many times slower.
const PACE: f64 = 1.5;

/// The generations that show how much of a new pattern is active.
const FIRST_LOOK: u64 = 8;

/// The fewest chunks that are worth folding before they are set up to run, and the bytes that each
/// may then fold into, which is a twentieth of what a soup does.
const LARGE_GRID: u64 = 1024;
const REGULAR_BYTES: u64 = 90;

/// The grid folded, if it is so large and so regular that it should start on HashLife.
pub(super) fn fold_if_regular(grid: &Grid, runtime: &Runtime) -> Option<Tree> {
    let chunks = Some(grid.chunks().len() as u64).filter(|&chunks| chunks >= LARGE_GRID)?;
    let bytes = (chunks * REGULAR_BYTES).min(runtime.memory_limit() / 4);
    Tree::from_grid(grid, bytes, runtime).ok()
}

/// Keeps the accounts of both engines.
#[derive(Clone, Debug)]
pub(super) struct Chooser {
    /// The visits made so far.
    spent: f64,
    /// What `spent` has to reach before the next trial.
    next_trial: f64,
    /// The visits that a generation took, for each chunk, when chunks last ran.
    activity: Option<f64>,
    trial: Trial,
}

/// A spell on HashLife.
#[derive(Clone, Copy, Debug)]
struct Trial {
    stake: f64,
    /// The generation at which it began.
    start: u64,
    /// The futures and the generation at the last verdict.
    judged: (u64, u64),
    /// The futures after which the next verdict is due.
    next_verdict: u64,
}

impl Trial {
    fn new(start: u64, stake: f64) -> Self {
        Self { stake, start, judged: (0, start), next_verdict: (stake / VISITS_PER_FUTURE) as u64 }
    }
}

impl Chooser {
    pub(super) fn new(generation: u64) -> Self {
        let trial = Trial::new(generation, FREE_STAKE);
        Self { spent: 0.0, next_trial: 0.0, activity: None, trial }
    }

    /// The most generations and visits that chunks may run for before a trial may be due.
    pub(super) fn chunk_allowance(&self) -> (u64, u64) {
        let visits = (self.next_trial - self.spent).max(self.spent / 2.0).max(LEAST_STAKE);
        (self.activity.map_or(FIRST_LOOK, |_| u64::MAX), visits as u64)
    }

    /// Takes note of a run on chunks.
    pub(super) fn record(&mut self, visits: u64, generations: u64, chunks: usize) {
        self.spent += visits as f64;
        self.activity = Some(visits as f64 / generations.max(1) as f64 / chunks.max(1) as f64);
    }

    /// If it is time for a trial, the most bytes that the folded pattern may take. One that folds
    /// into more is too irregular for the stake to get it anywhere.
    pub(super) fn offer_trial(&mut self, automaton: &Automaton, remaining: u64) -> Option<u64> {
        let chunks = automaton.chunk_count() as f64;
        let affordable = STAKED_SHARE * remaining as f64 * self.activity? * chunks;
        let is_due = self.spent >= self.next_trial && !automaton.is_settled();
        if !is_due || affordable < LEAST_STAKE + chunks * VISITS_PER_FOLD {
            return None;
        }
        // The work ahead may never come, if the pattern settles, so it counts for little.
        let earned = STAKED_SHARE * self.spent + (STAKED_SHARE * affordable).min(FREE_STAKE);
        let stake = (FREE_STAKE + chunks * VISITS_PER_UNFOLD + earned).min(affordable);
        self.trial = Trial::new(automaton.generation(), stake);
        self.next_trial = self.spent + self.spent.max(2.0 * stake);
        Some((stake * BYTES_PER_VISIT) as u64)
    }

    /// Opens an account for a [`HashLife`] that starts without having been offered a trial.
    pub(super) fn begin_trial(&mut self, generation: u64) {
        self.trial = Trial::new(generation, FREE_STAKE);
    }

    /// The futures that HashLife may compute before it is next judged.
    pub(super) fn future_allowance(&self, hashlife: &HashLife) -> u64 {
        self.trial.next_verdict.saturating_sub(hashlife.work())
    }

    /// Whether HashLife has lost its trial, and the pattern is small enough to unfold.
    pub(super) fn has_lost(&mut self, hashlife: &HashLife, end: u64) -> bool {
        let Trial { stake, start, judged, next_verdict } = self.trial;
        let (work, reached) = (hashlife.work(), hashlife.progress());
        if work < next_verdict {
            return false;
        }
        // Counting chunks walks the whole tree, so verdicts grow rarer.
        self.trial = Trial { judged: (work, reached), next_verdict: work + work / 3, ..self.trial };
        let chunks = hashlife.tree().chunk_count();
        // The chunks need room to grow in.
        if chunks.saturating_mul(3 * SLOT_COST) > hashlife.runtime.memory_limit() {
            return false;
        }
        let on_hashlife = |futures: u64| futures as f64 * VISITS_PER_FUTURE;
        let on_chunks = |from: u64, to: u64| {
            to.saturating_sub(from) as f64 * chunks as f64 * self.activity.unwrap_or(1.0)
        };
        let (cost, saved) = (on_hashlife(work), on_chunks(start, reached));
        let ahead = on_chunks(hashlife.generation(), end);
        let keeps_pace = on_hashlife(work - judged.0) <= PACE * on_chunks(judged.1, reached);
        let allowed = stake.max(chunks as f64 * VISITS_PER_UNFOLD)
            + (PATIENCE * saved).min(saved + PATIENT_SHARE * ahead);
        if keeps_pace || cost <= allowed {
            return false;
        }
        self.spent += cost;
        self.next_trial = self.next_trial.max(self.spent + (cost - saved) / PATIENT_SHARE);
        true
    }
}
