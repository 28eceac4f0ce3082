//! The engine under `flip`, `peel` and `evolve`: a grid that a rule steps forward.

mod board;
mod border;
mod sweep;

use std::borrow::Cow;
use std::fmt;

use fearless_simd::dispatch;

use super::kernel::change::Change;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell, Topology};
use crate::grid::chunk::{self, Chunk, Key};
use crate::grid::{Grid, Pattern, TextLayout};
use crate::rule::{CountSets, Rule, Transition};
use crate::runtime::Runtime;
use board::{Board, Layer};
use sweep::{StepParams, StepReport};

/// Generations between reports of progress.
const STRIDE: u64 = 64;

/// A pattern that can be stepped under its rule. A step costs only as much as can change.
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
    tables: [CountSets; 2],
    layout: Option<TextLayout>,
    notes: Vec<String>,
    generation: u64,
    /// Of this generation and of the one before.
    populations: [u64; 2],
    state: State,
    /// Visits that found nothing to do since chunks were last put to sleep.
    idle_visits: usize,
    report: StepReport,
    runtime: Runtime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// No step has been made, so the generation before is not a real one.
    Fresh,
    Running,
    /// The two generations on the board take turns forever.
    Settled,
    /// A step was refused halfway, and the next would be wrong.
    Stuck,
}

impl Automaton {
    /// Sets a pattern up to run.
    ///
    /// Fails if it passes the memory limit, or has cells outside the bounded grid of its rule.
    pub fn new(pattern: Pattern, runtime: &Runtime) -> Result<Self> {
        pattern.grid.check_size(runtime)?;
        pattern.grid.check_range()?;
        pattern.check_fit()?;
        let Pattern { grid, rule, generation, notes, layout } = pattern;
        let is_plain = !rule.topology.wraps()
            || rule.topology == Topology::torus(rule.topology.width, rule.topology.height);
        let (true, [Transition::Counts(even), Transition::Counts(odd)]) =
            (is_plain, rule.transitions())
        else {
            return Err(Error::bad_option(format!("the engine does not run {rule}")));
        };
        let tables = [even, odd];
        let can_grow = tables.iter().any(|table| table.birth != 0);
        let mut automaton = Self {
            populations: [grid.population(), 0],
            board: Board::new(grid, rule.topology.region(), can_grow),
            rule,
            tables,
            layout,
            notes,
            generation,
            state: State::Fresh,
            idle_visits: 0,
            report: StepReport::default(),
            runtime: runtime.clone(),
        };
        automaton.report.wake_requests.clone_from(&automaton.board.awake);
        automaton.wake_requested()?;
        Ok(automaton)
    }

    /// Runs some generations. Once the pattern [is settled](Self::is_settled), any number is instant.
    ///
    /// Fails if the grid outgrows the memory limit. It then stays at the generation reached.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_in("generations", generations)
    }

    /// Like [`Self::advance`], with the name that progress reports give to a generation.
    pub(crate) fn advance_in(&mut self, unit: &'static str, generations: u64) -> Result<()> {
        let start = self.generation;
        let end = start.checked_add(generations).ok_or_else(|| {
            Error::limit(format!(
                "the generation would pass {}, the last that is counted",
                u64::MAX
            ))
        })?;
        // Counting in every step costs more than counting everything once after many.
        let count_cells = generations < STRIDE;
        let mut outcome: Result<()> = Ok(());
        while self.generation < end && !self.is_settled() && outcome.is_ok() {
            let stop = end.min(self.generation.saturating_add(STRIDE));
            outcome = self.on_threads(|automaton| {
                while automaton.generation < stop && !automaton.is_settled() {
                    automaton.step(count_cells)?;
                }
                Ok(())
            });
            let reported = if generations < STRIDE {
                // Short runs come in series, and only the caller knows how long those are.
                self.runtime.report(unit, self.generation, None)
            } else {
                self.runtime.report(unit, self.generation - start, Some(generations))
            };
            outcome = outcome.and(reported);
        }
        if !count_cells {
            self.populations = [&self.board.now, &self.board.before].map(|layer| self.count(layer));
        }
        outcome?;
        if (end - self.generation) % 2 == 1 {
            std::mem::swap(&mut self.board.now, &mut self.board.before);
            self.populations.reverse();
        }
        self.generation = end;
        Ok(())
    }

    /// Runs `work`, which makes several steps, from where they reach the other threads soonest.
    pub(crate) fn on_threads<T: Send>(&mut self, work: impl FnOnce(&mut Self) -> T + Send) -> T {
        if self.board.awake.len() < 2 * self.runtime.work_sizes.task {
            return work(self);
        }
        self.runtime.threads.clone().enter(|| work(self))
    }

    fn step(&mut self, count_cells: bool) -> Result<()> {
        if self.state == State::Stuck {
            return self.runtime.check_memory(u64::MAX, "the grid");
        }
        let table = self.tables[(self.generation % 2) as usize];
        let params = StepParams { lattice: self.rule.lattice, table, count_cells };
        sweep::sweep(&mut self.board, params, &self.runtime, &mut self.report);
        let [last, earlier] = self.populations;
        self.populations = [earlier.wrapping_add_signed(self.report.growth), last];
        self.generation += 1;
        self.idle_visits += self.board.awake.len() - self.report.changed;

        let was_fresh = std::mem::replace(&mut self.state, State::Stuck) == State::Fresh;
        self.wake_requested()?;
        let is_settled = self.report.changed == 0 && !was_fresh;
        self.state = if is_settled { State::Settled } else { State::Running };
        if was_fresh {
            // The first generation did not follow from the empty one before it, so what the next
            // step overwrites is no guide wherever the pattern was.
            let Board { now, before, .. } = &mut self.board;
            now.changes
                .iter_mut()
                .zip(&before.changes)
                .for_each(|(now, first)| now.include(*first));
        } else if self.idle_visits > self.board.awake.len() + 16 {
            self.board.rest();
            self.idle_visits = 0;
        }
        Ok(())
    }

    fn wake_requested(&mut self) -> Result<()> {
        for &slot in &self.report.wake_requests {
            self.board.wake_around(slot, &self.runtime)?;
            if self.board.nodes[slot as usize].is_border {
                border::write_ghosts(&mut self.board, slot, self.rule.topology, &self.runtime)?;
            }
        }
        Ok(())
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

    /// A copy of the present generation.
    pub fn pattern(&self) -> Pattern {
        let mut grid = Grid::new();
        self.chunks(&self.board.now).for_each(|(key, chunk)| grid.add(key, &chunk));
        Pattern {
            grid,
            rule: self.rule,
            generation: self.generation,
            notes: self.notes.clone(),
            layout: self.layout,
        }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether the cell is occupied.
    pub(crate) fn get(&self, cell: Cell) -> bool {
        let (key, x, y) = Key::locate(cell);
        self.board
            .find(key)
            .is_some_and(|slot| self.inside(&self.board.now, slot).rows[y] >> x & 1 == 1)
    }

    /// Makes a cell of the rule's grid occupied or empty, and wakes what that may change.
    pub(crate) fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        if self.get(cell) == occupied {
            return Ok(());
        }
        let edit = Pattern::new([cell].into_iter().collect(), self.rule);
        edit.grid.check_range()?;
        edit.check_fit()?;
        let (key, x, y) = Key::locate(cell);
        let slot = self.board.wake_at(key, &self.runtime)?;
        self.board.now.cells[slot as usize].rows[y] ^= 1 << x;
        self.board.now.changes[slot as usize].include(Change::new(1 << y, x == 0, x == 63));
        self.populations[0] = self.populations[0] + 2 * u64::from(occupied) - 1;
        self.state = State::Fresh;
        self.report.wake_requests = vec![slot];
        self.wake_requested()
    }

    /// The chunks of the present generation, in no particular order. Some may be empty.
    pub(crate) fn present_chunks(&self) -> impl Iterator<Item = (Key, Cow<'_, Chunk>)> {
        self.chunks(&self.board.now)
    }

    pub(crate) fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let chunks = self.chunks(&self.board.now);
        chunks.filter_map(|(key, chunk)| chunk.bounds(key)).reduce(Bounds::union)
    }

    /// The cells that the last step emptied. It may miss some that blink.
    pub(crate) fn deaths(&self) -> impl Iterator<Item = (Key, Chunk)> {
        let Board { now, before, keys, awake, .. } = &self.board;
        awake.iter().map(|&slot| slot as usize).map(|slot| {
            (keys[slot], self.inside(before, slot).zip(&now.cells[slot], |was, is| was & !is))
        })
    }

    fn count(&self, layer: &Layer) -> u64 {
        match self.board.region {
            None => dispatch!(self.runtime.level, _ => chunk::count_all(&layer.cells)),
            Some(_) => self.chunks(layer).map(|(_, chunk)| chunk.population()).sum(),
        }
    }

    fn chunks<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = (Key, Cow<'a, Chunk>)> {
        self.board.slots().map(move |slot| (self.board.keys[slot], self.inside(layer, slot)))
    }

    /// A chunk without its ghosts.
    fn inside<'a>(&self, layer: &'a Layer, slot: usize) -> Cow<'a, Chunk> {
        match self.board.region.filter(|_| self.board.nodes[slot].is_border) {
            Some(region) => {
                let inside = Chunk::within(self.board.keys[slot], region);
                Cow::Owned(inside.zip(&layer.cells[slot], |inside, cells| inside & cells))
            }
            None => Cow::Borrowed(&layer.cells[slot]),
        }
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
