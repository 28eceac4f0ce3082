//! The chunk engine: it computes every generation, but only where something can change.
//!
//! The [module above](super) has the idea. `board` keeps the chunks and decides which are awake,
//! `sweep` shares those among threads, `pass` runs the kernel over them, and `border` joins the
//! edges of a bounded grid. `peeling` drives the rules that only remove cells.

mod board;
mod border;
mod cells;
mod node;
mod pass;
mod peeling;
mod sweep;

use std::fmt;
use std::sync::Arc;

use super::kernel::{Change, Program};
use super::run::Run;
use crate::error::Result;
use crate::grid::{Pattern, TextLayout};
use crate::rule::Rule;
use crate::runtime::{Annotations, Runtime};
use board::Board;
pub(super) use board::SLOT_COST;
use pass::{StepParams, StepReport, Wanted};

/// Generations between reports of progress.
const REPORT_INTERVAL: u64 = 64;

/// Idle visits that are put up with beyond one for each chunk awake. Without this allowance a
/// small pattern would give up a chunk and make it again every few generations.
const IDLE_ALLOWANCE: usize = 8;

/// A pattern that can be stepped under its rule. A step costs only as much as can change.
///
/// [`Universe`](crate::Universe) can do more, and can leap over generations.
///
/// ```
/// use tilewalk::{Automaton, Cell, Pattern, Rule, Runtime};
///
/// let blinker = (-1..=1).map(|x| Cell::new(x, 0)).collect();
/// let mut life = Automaton::new(Pattern::new(blinker, Rule::LIFE), &Runtime::new())?;
/// life.advance(1_000_000_000_001)?;
/// assert!(life.is_settled());
/// assert!(life.pattern().grid.contains(Cell::new(0, 1)));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Automaton {
    board: Board,
    rule: Rule,
    /// For even and for odd generations.
    programs: [Program; 2],
    layout: Option<TextLayout>,
    notes: Vec<String>,
    annotations: Arc<Annotations>,
    generation: u64,
    /// Of this generation and of the one before.
    populations: [u64; 2],
    state: State,
    /// Visits that found nothing to do since chunks were last put to sleep.
    idle_visits: usize,
    /// All visits to chunks so far.
    work: u64,
    /// Of the last step. Its wake requests are served at the start of the next.
    report: StepReport,
    runtime: Runtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// The present generation was given or edited, and did not follow from the one before.
    Edited,
    Running,
    /// The two generations on the board take turns forever.
    Settled,
}

impl Automaton {
    /// Sets a pattern up to run.
    ///
    /// Fails if it passes the memory limit, or has cells outside the bounded grid of its rule.
    pub fn new(pattern: Pattern, runtime: &Runtime) -> Result<Self> {
        pattern.grid.check_range()?;
        pattern.check_fit()?;
        let Pattern { grid, rule, generation, notes, layout, annotations, .. } = pattern;
        let can_grow = rule.transitions().iter().any(|transition| transition.has_births());
        let populations = [grid.population(), 0];
        let board = Board::new(grid, rule.topology, can_grow, runtime)?;
        Ok(Self {
            report: StepReport::requesting(board.awake.clone()),
            board,
            rule,
            programs: Program::for_rule(rule),
            layout,
            notes,
            annotations,
            generation,
            populations,
            state: State::Edited,
            idle_visits: 0,
            work: 0,
            runtime: runtime.clone(),
        })
    }

    /// Runs some generations. Once the pattern [is settled](Self::is_settled), any number is instant.
    ///
    /// Fails if the grid outgrows the memory limit. It then stays at the generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let run = Run::new("generations", self.generation, generations)?;
        self.run_while(run.end, |Self { generation, runtime, .. }| {
            run.report(*generation, runtime).map(|()| true)
        })
    }

    /// Like [`Self::advance`], but reports no progress, and ends early, after a multiple of 64
    /// generations, once its [`work`](Self::work) has grown by `budget`.
    pub(crate) fn run(&mut self, generations: u64, budget: u64) -> Result<()> {
        let (end, limit) =
            (Run::end(self.generation, generations)?, self.work.saturating_add(budget));
        self.run_while(end, |automaton| Ok(automaton.work < limit))
    }

    fn run_while(&mut self, end: u64, goes_on: impl Fn(&Self) -> Result<bool>) -> Result<()> {
        // Counting a chunk in a step costs about as much as counting it once after all steps.
        let generations = end - self.generation;
        let counts_cells = generations < REPORT_INTERVAL
            && generations as usize * self.board.awake.len() <= self.chunk_count();
        let mut outcome = Ok(true);
        while self.generation < end && !self.is_settled() && matches!(outcome, Ok(true)) {
            let stop = end.min(self.generation.saturating_add(REPORT_INTERVAL));
            let stepped = self.on_threads(|automaton| automaton.step_until(stop, counts_cells));
            outcome = stepped.and_then(|()| goes_on(self));
        }
        if !counts_cells {
            self.recount();
        }
        outcome?;
        if self.is_settled() {
            self.skip_to(end);
        }
        Ok(())
    }

    /// Runs `work`, which makes several steps, from where they reach the other threads soonest.
    fn on_threads<T: Send>(&mut self, work: impl FnOnce(&mut Self) -> T + Send) -> T {
        if !self.runtime.is_worth_sharing(self.board.awake.len()) {
            return work(self);
        }
        self.runtime.threads.clone().enter(|| work(self))
    }

    fn step_until(&mut self, generation: u64, counts_cells: bool) -> Result<()> {
        while self.generation < generation && !self.is_settled() {
            self.runtime.check_cancelled()?;
            self.step(match generation - self.generation {
                _ if counts_cells => Wanted::Growth,
                // The last step tells whether the pattern has settled.
                1 => Wanted::Changes,
                _ => Wanted::Nothing,
            })?;
        }
        Ok(())
    }

    fn step(&mut self, wanted: Wanted) -> Result<()> {
        self.prepare_board()?;
        let program = &self.programs[(self.generation % 2) as usize];
        let params = StepParams::new(program, self.generation, wanted, &self.runtime);
        sweep::sweep(&mut self.board, params, &mut self.report);

        let [last, earlier] = self.populations;
        let reference = if program.only_removes() { last } else { earlier };
        self.populations = [reference.wrapping_add_signed(self.report.growth), last];
        self.generation += 1;
        self.work += self.board.awake.len() as u64;
        self.idle_visits += self.board.awake.len() - self.report.changed;
        self.state = match self.state {
            State::Edited => {
                self.carry_edits_forward();
                State::Running
            }
            _ if self.report.changed == 0 => State::Settled,
            _ => State::Running,
        };
        if self.board.is_at_range_limit { self.check_range() } else { Ok(()) }
    }

    /// Wakes the chunks that the next sweep needs, and now and then lets the others sleep.
    ///
    /// If memory runs out, the requests stay, so the automaton is whole and the step can be retried.
    fn prepare_board(&mut self) -> Result<()> {
        for &slot in &self.report.wake_requests {
            self.board.wake_around(slot)?;
            if self.board.nodes[slot as usize].is_border {
                border::write_ghosts(&mut self.board, slot)?;
            }
        }
        self.report.wake_requests.clear();
        if self.idle_visits > self.board.awake.len() + IDLE_ALLOWANCE {
            self.board.sleep_idle_chunks();
            self.board.debug_assert_invariants();
            self.idle_visits = 0;
        }
        Ok(())
    }

    /// The next step overwrites the edited generation, which is no guide to what the rule gives.
    /// So wherever that was edited, the step has to compute.
    fn carry_edits_forward(&mut self) {
        let Board { now, before, awake, .. } = &mut self.board;
        for &slot in &*awake {
            now.changes[slot as usize].include(before.changes[slot as usize]);
        }
    }

    /// Moves a settled pattern on to any generation.
    fn skip_to(&mut self, generation: u64) {
        if (generation - self.generation) % 2 == 1 {
            let Board { now, before, awake, .. } = &mut self.board;
            std::mem::swap(now, before);
            awake.iter().for_each(|&slot| now.changes[slot as usize] = Change::NONE);
            self.populations.reverse();
        }
        self.generation = generation;
    }

    /// Passes over whole cycles of a pattern that repeats: an even number of generations.
    pub(crate) fn skip(&mut self, generations: u64) {
        debug_assert!(generations.is_multiple_of(2));
        self.generation += generations;
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of occupied cells. Under a `B0` rule, of those that differ from the background.
    pub fn population(&self) -> u64 {
        self.populations[0]
    }

    /// Whether the pattern has been found to be still, or to repeat every two generations.
    pub fn is_settled(&self) -> bool {
        self.state == State::Settled
    }

    /// The visits to chunks so far: a measure of time that is the same in every run.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.board.chunk_count()
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn layout(&self) -> Option<TextLayout> {
        self.layout
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// Goes on with other resources, at the SIMD level that its rows are ordered for.
    pub(crate) fn set_runtime(&mut self, runtime: &Runtime) {
        let level = self.runtime.level;
        self.runtime = runtime.clone();
        self.runtime.level = level;
        self.board.memory.move_to(runtime);
    }

    /// Refuses if a clone would not fit the memory limit.
    pub(crate) fn check_clone(&self) -> Result<()> {
        self.runtime.check_memory(self.board.memory.bytes(), "a copy of the grid")
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
