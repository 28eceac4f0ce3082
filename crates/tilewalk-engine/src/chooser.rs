//! Chooses between the engines as the pattern runs.
//!
//! The cost of chunks is easy to foresee: so many visits for each generation. That of HashLife is
//! not, since it starts slowly and then may speed up without end. So HashLife is *tried*:
//!
//! ```text
//! on chunks:   whenever the work has doubled, spend an eighth of it on a trial
//! in a trial:  stay while HashLife keeps pace with chunks, or has lost no more than it may
//! ```
//!
//! Each goes on from where the other stopped. All is counted in visits to chunks, never in time, so
//! a run makes the same choices on every machine.

use tilewalk_base::error::Result;
use tilewalk_base::grid::StateGrid;
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::activity::active_share;
use super::start::{
    Cells, check_hashlife, cost_of_chunk, fold, on_chunks, on_hashlife, suits_hashlife,
};
use super::{Allowance, Engine, IS_PUZZLES, Stepper, Target};

/// What HashLife takes for a future.
const VISITS_PER_FUTURE: f64 = 4.0;
/// What it takes to fold a chunk, and to unfold and wake one.
const VISITS_PER_FOLD: f64 = 16.0;
const VISITS_PER_UNFOLD: f64 = 32.0;
/// The bytes of a new tree for each visit that its first leaps cost.
const BYTES_PER_VISIT: f64 = 3.1;

/// A budget of a few milliseconds, which any long run can spare.
const FREE_BUDGET: f64 = 60_000.0;
/// The least budget that a trial is worth making with.
const LEAST_BUDGET: f64 = 4_000.0;
/// The part of the work behind, and of the work ahead, that a trial may take.
const TRIAL_SHARE: f64 = 1.0 / 8.0;
/// With far to go, HashLife stays while it is no more than this many times slower, because it
/// mostly turns out faster from there.
const MOST_SLOWDOWN: f64 = 14.0;
/// The part of the work ahead that such a slowdown may cost.
const SLOWDOWN_SHARE: f64 = 0.3;
/// HashLife keeps pace while it is at present no more than this many times slower.
const PACE: f64 = 1.5;

/// The generations for which all chunks are awake, however quiet the pattern.
const WAKEFUL: u64 = 3;
/// The generations that show how much of a new pattern is active.
const FIRST_LOOK: u64 = 8;

/// The fewest chunks that are worth folding before they are set up to run, and the bytes that each
/// may then fold into, which is a twentieth of what a soup does.
const LARGE_GRID: u64 = 1024;
const REGULAR_BYTES: u64 = 90;
/// The share of such a grid that must be active. Chunks let the rest sleep, and HashLife does not.
const LEAST_ACTIVE_SHARE: f64 = 1.0 / 8.0;

/// The grid folded, if it is so large, active and regular that it should start on HashLife.
fn fold_if_regular(
    grid: &StateGrid,
    rule: &Rule,
    generation: u64,
    runtime: &Runtime,
) -> Option<Folded> {
    let chunks = Some(grid.keys().count() as u64).filter(|&chunks| chunks >= LARGE_GRID)?;
    active_share(grid, rule, generation, runtime).ok().filter(|&it| it >= LEAST_ACTIVE_SHARE)?;
    let bytes = (chunks * REGULAR_BYTES).min(runtime.memory_limit() / 4);
    Folded::of(grid.planes(), rule, bytes, runtime).ok()
}

/// The pattern on HashLife, if it folds into so many bytes and leaves HashLife room to work.
fn fold_within(chunked: &dyn Stepper, bytes: u64) -> Result<Box<dyn Stepper>> {
    Ok(fold(chunked, bytes.min(chunked.runtime().memory_limit() / 4))?)
}

/// Runs a pattern on the engine that was asked for, or on whichever is faster.
#[derive(Clone, Debug)]
pub struct Chooser {
    wanted: Engine,
    /// The visits made so far.
    spent: f64,
    /// What `spent` has to reach before the next trial.
    next_trial: f64,
    /// The visits that a generation took, for each chunk, when chunks last ran or in a sample.
    activity: Option<f64>,
    /// What is left of [`WAKEFUL`] since chunks took the pattern.
    wakeful: u64,
    trial: HashLifeTrial,
}

/// A spell on HashLife.
#[derive(Clone, Copy, Debug)]
struct HashLifeTrial {
    budget: f64,
    /// The generation at which it began.
    start: u64,
    /// The futures and the generation at the last review.
    reviewed: (u64, u64),
    /// The futures after which the next review is due.
    next_review: u64,
}

impl HashLifeTrial {
    fn new(start: u64, budget: f64) -> Self {
        Self {
            budget,
            start,
            reviewed: (0, start),
            next_review: (budget / VISITS_PER_FUTURE) as u64,
        }
    }
}

impl Chooser {
    /// Sets cells up to run from a generation.
    pub fn start(
        wanted: Engine,
        cells: Cells,
        rule: &Rule,
        generation: u64,
        runtime: &Runtime,
    ) -> Result<(Self, Box<dyn Stepper>)> {
        rule.check_grid()?;
        let wanted = if IS_PUZZLES { Engine::Chunks } else { wanted };
        if wanted == Engine::HashLife {
            check_hashlife(rule)?;
        }
        let may_fold = wanted != Engine::Chunks && suits_hashlife(rule);
        let cells = match cells {
            Cells::Folded(_) if IS_PUZZLES => unreachable!("no puzzle is read as a tree"),
            Cells::Folded(tree) if !may_fold => {
                Cells::Unfolded(tree.as_ref().unfold(None, runtime).map_err(|error| {
                    match suits_hashlife(rule) {
                        true => error.with_option("keep it folded, by choosing auto", "engine"),
                        false => error,
                    }
                })?)
            }
            Cells::Unfolded(grid) if wanted == Engine::HashLife => {
                Cells::Folded(Folded::of(grid.planes(), rule, u64::MAX, runtime)?)
            }
            Cells::Unfolded(grid) if may_fold => fold_if_regular(&grid, rule, generation, runtime)
                .map_or(Cells::Unfolded(grid), Cells::Folded),
            cells => cells,
        };
        let stepper: Box<dyn Stepper> = match cells {
            Cells::Unfolded(grid) => on_chunks(grid, rule, generation, runtime)?,
            Cells::Folded(tree) => on_hashlife(tree, rule, generation, runtime)?,
        };
        let trial = HashLifeTrial::new(generation, FREE_BUDGET);
        Ok((
            Self { wanted, spent: 0.0, next_trial: 0.0, activity: None, wakeful: WAKEFUL, trial },
            stepper,
        ))
    }

    /// The engine that was asked for.
    pub fn wanted(&self) -> Engine {
        self.wanted
    }

    /// The chooser for a clone of its stepper, whose work starts again from 0.
    #[must_use]
    pub fn for_clone(&self, generation: u64) -> Self {
        Self { trial: HashLifeTrial::new(generation, FREE_BUDGET), ..*self }
    }

    /// Runs to a target, in slices between which the engine may change.
    pub fn advance(&mut self, stepper: &mut Box<dyn Stepper>, target: Target) -> Result<()> {
        let may_change = self.wanted == Engine::Auto && suits_hashlife(&stepper.rule());
        let mut last_rescue = None;
        while stepper.generation() < target.end {
            let outcome = match stepper.engine() {
                _ if !may_change => stepper.run(target, Allowance::ANY),
                Engine::Chunks => self.run_chunks(stepper, target),
                _ => self.run_hashlife(stepper, target),
            };
            // An engine that runs out of memory hands over, unless it was just handed to.
            let may_rescue = may_change && last_rescue != Some(stepper.generation());
            match outcome {
                Err(error) if may_rescue && error.is_out_of_memory() => {
                    last_rescue = Some(stepper.generation());
                    self.change_engine(stepper).map_err(|_| error)?;
                }
                outcome => outcome?,
            }
        }
        // The rest of the job may need the memory.
        if stepper.learned_bytes() > stepper.runtime().spare_memory() {
            stepper.forget();
        }
        Ok(())
    }

    fn run_chunks(&mut self, stepper: &mut Box<dyn Stepper>, target: Target) -> Result<()> {
        let (start, work) = (stepper.generation(), stepper.work());
        if let Some(bytes) = self.offer_trial(&**stepper, target.end - start)
            && let Ok(hashlife) = fold_within(&**stepper, bytes)
        {
            *stepper = hashlife;
            return Ok(());
        }
        stepper.run(target, self.chunk_allowance())?;
        self.record(stepper.work() - work, stepper.generation() - start, stepper.chunk_count());
        Ok(())
    }

    fn run_hashlife(&mut self, stepper: &mut Box<dyn Stepper>, target: Target) -> Result<()> {
        let work = self.trial.next_review.saturating_sub(stepper.work());
        stepper.run(target, Allowance { work, ..Allowance::ANY })?;
        if self.has_lost(&**stepper, target.end) {
            // If it cannot be unfolded after all, HashLife goes on.
            self.change_engine(stepper).ok();
        }
        Ok(())
    }

    /// Hands the pattern to the other engine. If that fails, it stays where it is.
    fn change_engine(&mut self, stepper: &mut Box<dyn Stepper>) -> Result<()> {
        let (rule, generation) = (stepper.rule(), stepper.generation());
        stepper.forget();
        *stepper = match stepper.engine() {
            Engine::Chunks => fold_within(&**stepper, u64::MAX)?,
            _ => on_chunks(stepper.to_states(None)?, &rule, generation, stepper.runtime())?,
        };
        (self.trial, self.wakeful) = (HashLifeTrial::new(generation, FREE_BUDGET), WAKEFUL);
        Ok(())
    }

    /// The most generations and visits that chunks may run for before a trial may be due.
    fn chunk_allowance(&self) -> Allowance {
        let visits = (self.next_trial - self.spent).max(self.spent / 2.0).max(LEAST_BUDGET);
        Allowance {
            generations: match (self.wakeful, self.activity) {
                (0, Some(_)) => u64::MAX,
                (0, None) => FIRST_LOOK,
                (wakeful, _) => wakeful,
            },
            work: visits as u64,
        }
    }

    /// Takes note of a run on chunks.
    fn record(&mut self, visits: u64, generations: u64, chunks: u64) {
        self.spent += visits as f64;
        if self.wakeful == 0 {
            self.activity = Some(visits as f64 / generations.max(1) as f64 / chunks.max(1) as f64);
        }
        self.wakeful = self.wakeful.saturating_sub(generations);
    }

    /// If it is time for a trial, the most bytes that the folded pattern may take. One that folds
    /// into more is too irregular for the budget to get it anywhere.
    fn offer_trial(&mut self, chunked: &dyn Stepper, remaining: u64) -> Option<u64> {
        let chunks = chunked.chunk_count() as f64;
        let affordable = TRIAL_SHARE * remaining as f64 * self.activity? * chunks;
        let is_due = self.spent >= self.next_trial && !chunked.is_settled();
        if !is_due || affordable < LEAST_BUDGET + chunks * VISITS_PER_FOLD {
            return None;
        }
        // The work ahead may never come, if the pattern settles, so it counts for little.
        let earned = TRIAL_SHARE * self.spent + (TRIAL_SHARE * affordable).min(FREE_BUDGET);
        let budget = (FREE_BUDGET + chunks * VISITS_PER_UNFOLD + earned).min(affordable);
        self.trial = HashLifeTrial::new(chunked.generation(), budget);
        self.next_trial = self.spent + self.spent.max(2.0 * budget);
        Some((budget * BYTES_PER_VISIT) as u64)
    }

    /// Whether HashLife has lost its trial, and the pattern is small enough to unfold.
    fn has_lost(&mut self, hashlife: &dyn Stepper, end: u64) -> bool {
        let HashLifeTrial { budget, start, reviewed, next_review } = self.trial;
        let (work, reached) = (hashlife.work(), hashlife.progress());
        if work < next_review {
            return false;
        }
        // Counting chunks walks the whole tree, so reviews grow rarer.
        self.trial =
            HashLifeTrial { reviewed: (work, reached), next_review: work + work / 3, ..self.trial };
        let (chunks, rule, runtime) = (hashlife.chunk_count(), hashlife.rule(), hashlife.runtime());
        let (visits, bytes) = cost_of_chunk(&rule);
        let on_hashlife = |futures: u64| futures as f64 * VISITS_PER_FUTURE;
        // Active chunks need room to grow in.
        let fits = |active: f64| {
            chunks as f64 * bytes as f64 * 1.5 * (1.0 + active) <= runtime.memory_limit() as f64
        };
        if !fits(0.0) || on_hashlife(work) < chunks as f64 * VISITS_PER_UNFOLD {
            return false;
        }
        let activity = *self.activity.get_or_insert_with(|| {
            let cells = hashlife.to_states(None);
            let share =
                cells.and_then(|it| active_share(&it, &rule, hashlife.generation(), runtime));
            visits as f64 * share.unwrap_or(1.0)
        });
        if !fits((activity / visits as f64).min(1.0)) {
            return false;
        }
        let on_chunks =
            |from: u64, to: u64| to.saturating_sub(from) as f64 * chunks as f64 * activity;
        let (cost, saved) = (on_hashlife(work), on_chunks(start, reached));
        let ahead = on_chunks(hashlife.generation(), end);
        let keeps_pace = on_hashlife(work - reviewed.0) <= PACE * on_chunks(reviewed.1, reached);
        let allowed = budget.max(chunks as f64 * VISITS_PER_UNFOLD)
            + (MOST_SLOWDOWN * saved).min(saved + SLOWDOWN_SHARE * ahead);
        if keeps_pace || cost <= allowed {
            return false;
        }
        self.spent += cost;
        self.next_trial = self.next_trial.max(self.spent + (cost - saved) / SLOWDOWN_SHARE);
        true
    }
}
