//! The chunk engine: it computes every generation, but only where something can change.
//!
//! The [module above](super) has the idea. `board` keeps the chunks and decides which are awake,
//! `sweep` shares those among threads, `pass` runs the kernel over them, and `border` joins the
//! edges of a bounded grid. `peeling` drives the rules that only remove cells, and `history`
//! those that keep marks.

mod board;
pub(crate) mod border;
mod ghosts;
mod history;
mod node;
mod pass;
mod peeling;
mod stepper;
mod sweep;

use fearless_simd::dispatch;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::Bounds;
use tilewalk_base::grid::chunk::{self, Chunk, Key, SIDE};
use tilewalk_base::grid::{Grid, too_far};
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;

use super::kernel::{Change, Program};
use board::Board;
use node::Slot;
use pass::{StepParams, StepReport, Wanted};

pub(super) use board::SLOT_COST;
pub(super) use history::{HISTORY_COST, HistoryEngine};

/// Generations between looks at the work done.
const BATCH: u64 = 64;

/// Idle visits that are put up with beyond one for each chunk awake. Without this allowance a
/// small pattern would give up a chunk and make it again every few generations.
const IDLE_ALLOWANCE: usize = 8;

/// Cells in chunks. A step costs only as much as can change.
#[derive(Clone)]
pub struct ChunkEngine {
    board: Board,
    rule: TwoStateRule,
    /// For even and for odd generations.
    programs: [Program; 2],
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

impl ChunkEngine {
    /// Sets cells up to run from a generation. They must lie on the rule's grid.
    pub fn new(grid: Grid, rule: TwoStateRule, generation: u64, runtime: &Runtime) -> Result<Self> {
        grid.check_range()?;
        let can_grow = rule.transitions().iter().any(|transition| transition.has_births());
        let populations = [grid.population(), 0];
        let programs = Program::for_rule(rule);
        let order = programs[0].row_order(runtime.level);
        let board = Board::new(grid, rule.topology, can_grow, order, runtime)?;
        Ok(Self {
            report: StepReport::requesting(board.awake.clone()),
            board,
            rule,
            programs,
            generation,
            populations,
            state: State::Edited,
            idle_visits: 0,
            work: 0,
            runtime: runtime.clone(),
        })
    }

    /// The rule that it runs.
    pub fn two_state_rule(&self) -> TwoStateRule {
        self.rule
    }

    /// Makes its occupied cells occupied in a grid too.
    pub fn add_to(&self, grid: &mut Grid) -> Result<()> {
        self.board.chunks().try_for_each(|(key, chunk)| grid.add(key, &chunk))
    }

    /// The chunks that are awake and have at most so many cells, but some.
    pub fn sparse_chunks(&self, most_cells: u64) -> impl Iterator<Item = (Key, Chunk)> {
        let board = &self.board;
        let is_sparse = move |slot: &&u32| {
            let cells = &board.now.cells[**slot as usize].0;
            (1..=most_cells).contains(&dispatch!(self.runtime.level, _ => cells.population()))
        };
        board
            .awake
            .iter()
            .filter(is_sparse)
            .map(|&slot| (board.keys[slot as usize], board.chunk(slot)))
    }

    /// Whether a chunk has no occupied cell within a rectangle that overlaps it.
    pub fn is_empty_within(&self, key: Key, region: Bounds) -> bool {
        let Some(slot) = self.board.find(key) else { return true };
        let (first, last) = (region.first() - key.corner(), region.last() - key.corner());
        let clipped = |first: i64, last: i64| first.max(0) as usize..(last as usize + 1).min(SIDE);
        let rows = &self.board.now.cells[slot as usize].0.rows;
        let columns =
            clipped(first.y, last.y).fold(0, |all, y| all | rows[self.board.order.word(y)]);
        columns & chunk::run(clipped(first.x, last.x)) == 0
    }

    /// Ends early, after a multiple of 64 generations, once it has made so many more visits.
    fn run_until(&mut self, end: u64, visits: u64) -> Result<()> {
        let most_work = self.work.saturating_add(visits);
        // Counting a chunk in a step costs about as much as counting it once after all steps.
        let generations = end - self.generation;
        let counts_cells = generations < BATCH
            && generations as usize * self.board.awake.len() <= self.board.chunk_count();
        let mut outcome = Ok(true);
        while self.generation < end && self.state != State::Settled && matches!(outcome, Ok(true)) {
            let stop = end.min(self.generation.saturating_add(BATCH));
            let stepped = self.on_threads(|engine| engine.step_until(stop, counts_cells));
            outcome = stepped.map(|()| self.work < most_work);
        }
        if !counts_cells {
            self.recount();
        }
        outcome?;
        if self.state == State::Settled {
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
        while self.generation < generation && self.state != State::Settled {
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
        self.step_prepared(wanted)
    }

    #[inline]
    fn step_prepared(&mut self, wanted: Wanted) -> Result<()> {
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
    /// If memory runs out, the requests stay, so the engine is whole and the step can be retried.
    fn prepare_board(&mut self) -> Result<()> {
        for &slot in &self.report.wake_requests {
            self.board.wake_around(slot)?;
            if self.board.nodes[slot as usize].is_border {
                ghosts::write_ghosts(&mut self.board, slot)?;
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

    /// Has the next steps compute what an edit of a chunk may affect. Gives its slot.
    fn note_edit(&mut self, key: Key, change: Change) -> Result<Slot> {
        if !key.is_in_range() {
            return Err(too_far());
        }
        let slot = self.board.wake_at(key)?;
        self.board.now.changes[slot as usize].include(change);
        if self.report.wake_requests.last() != Some(&slot) {
            self.report.wake_requests.push(slot);
        }
        self.state = State::Edited;
        Ok(slot)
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

    /// Counts both generations afresh.
    fn recount(&mut self) {
        self.populations = [&self.board.now, &self.board.before].map(|layer| {
            let mut total = 0;
            for slot in self.board.slots() {
                let cells = self.board.without_ghosts(layer, slot);
                total += dispatch!(self.runtime.level, _ => cells.0.population());
            }
            total
        });
    }

    /// Refuses cells that a file could not name.
    fn check_range(&self) -> Result<()> {
        let is_too_far = |(key, chunk): (Key, Chunk)| !key.is_in_range() && !chunk.is_empty();
        if self.board.chunks().any(is_too_far) { Err(too_far()) } else { Ok(()) }
    }
}
