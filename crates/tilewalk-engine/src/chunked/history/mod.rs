//! History rules: the chunk engine runs the base rule, and the `marks` follow each of its steps.

mod marks;
mod stepper;

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;
use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::{Grid, StateGrid};
use tilewalk_base::rule::{Rule, TwoStateRule};
use tilewalk_base::runtime::{Reservation, Runtime};

use super::pass::Wanted;
use super::{ChunkEngine, SLOT_COST, State};
use crate::kernel::{Change, Interleaved, dilation};
use crate::{ChunkStepper, Stepper};
use marks::{Fixed, Marks, Planes};

/// What the marks of a chunk take in the index, in bytes.
const INDEX_COST: u64 = 64;

/// What a chunk costs against the memory limit, unless it has marked cells or walls.
pub(crate) const HISTORY_COST: u64 = SLOT_COST + size_of::<Marks>() as u64 + INDEX_COST;

#[derive(Clone)]
pub(crate) struct HistoryEngine {
    live: ChunkEngine,
    rule: Rule,
    /// Of every chunk that has been awake, or was given a state.
    marks: Vec<Marks>,
    indexes: FxHashMap<Key, usize>,
    /// The index of the marks for each slot of the board. It is checked before a step, since the
    /// board gives a slot to one chunk after another.
    by_slot: Vec<usize>,
    /// Whether the cells near walls have to be found again.
    has_new_walls: bool,
    memory: Reservation,
}

impl HistoryEngine {
    pub(crate) fn new(
        cells: &StateGrid,
        rule: &Rule,
        generation: u64,
        runtime: &Runtime,
    ) -> Result<Self> {
        let base = rule.without_history().expect("it is a History rule");
        let live =
            ChunkEngine::new(cells.planes()[0].try_clone(runtime)?, base, generation, runtime)?;
        let (marks, indexes, by_slot) = Default::default();
        let (rule, memory) = (rule.clone(), runtime.reservation());
        let mut engine = Self { live, rule, marks, indexes, by_slot, has_new_walls: true, memory };
        for key in cells.keys() {
            let chunks = cells.chunks_at(key);
            let planes = [0, 1, 2].map(|bit| chunks.get(bit).cloned().unwrap_or(Chunk::EMPTY));
            engine.set_marks(key, &planes)?;
        }
        Ok(engine)
    }

    /// The index of the marks of a chunk, which are added if they are missing.
    fn index_at(&mut self, key: Key) -> Result<usize> {
        if let Some(&index) = self.indexes.get(&key) {
            return Ok(index);
        }
        self.memory.make_room_with(&mut self.marks, 1, INDEX_COST, "the grid")?;
        self.indexes.insert(key, self.marks.len());
        self.marks.push(Marks::new(key));
        Ok(self.marks.len() - 1)
    }

    fn fixed_at(&mut self, key: Key) -> Result<&mut Fixed> {
        let index = self.index_at(key)?;
        let fixed = &mut self.marks[index].fixed;
        if fixed.is_none() {
            self.memory.grow(size_of::<Fixed>() as u64, "the grid")?;
        }
        Ok(fixed.get_or_insert_default())
    }

    fn set_marks(&mut self, key: Key, planes: &Planes) -> Result<()> {
        if Marks::needs_fixed(planes) {
            self.fixed_at(key)?;
        }
        let index = self.index_at(key)?;
        self.marks[index].set(planes, self.live.board.order);
        Ok(())
    }

    fn planes(&self, key: Key) -> Option<Planes> {
        let (board, marks) = (&self.live.board, &self.marks[*self.indexes.get(&key)?]);
        let live = board.find(key).map_or(Chunk::EMPTY, |slot| board.chunk(slot));
        let planes = marks.planes(live, board.order);
        // Ghosts leave marks too.
        let inside = self.rule.topology.region().map(|region| Chunk::within(key, region));
        Some(match inside {
            Some(inside) => planes.map(|plane| plane.zip(&inside, |all, inside| all & inside)),
            None => planes,
        })
    }

    /// Runs to a generation, or until it has made so many more visits.
    fn run_until(&mut self, end: u64, visits: u64) -> Result<()> {
        let (most_work, mut outcome) = (self.live.work.saturating_add(visits), Ok(()));
        while outcome.is_ok()
            && self.generation() < end
            && !self.is_settled()
            && self.work() < most_work
        {
            // The last step tells whether the pattern has settled.
            let is_last = self.generation() + 1 == end;
            outcome = self.step(if is_last { Wanted::Changes } else { Wanted::Nothing });
        }
        self.live.recount();
        if self.is_settled() {
            self.live.skip_to(end);
        }
        outcome
    }

    /// All memory is taken before the cells change, so that they are whole if there is none.
    fn step(&mut self, wanted: Wanted) -> Result<()> {
        self.live.runtime.check_cancelled()?;
        if self.has_new_walls {
            self.find_cells_near_walls()?;
        }
        self.live.prepare_board()?;
        self.by_slot.resize(self.live.board.keys.len(), usize::MAX);
        for at in 0..self.live.board.awake.len() {
            let slot = self.live.board.awake[at] as usize;
            let key = self.live.board.keys[slot];
            if self.marks.get(self.by_slot[slot]).is_none_or(|marks| marks.key != key) {
                self.by_slot[slot] = self.index_at(key)?;
            }
        }
        let outcome = self.live.step_prepared(wanted);
        self.follow_step();
        outcome
    }

    fn follow_step(&mut self) {
        let ChunkEngine { board, report, state, runtime, .. } = &mut self.live;
        dispatch!(runtime.level, _ => {
            for at in 0..board.awake.len() {
                let slot = board.awake[at];
                let (own, marks) = (slot as usize, &mut self.marks[self.by_slot[slot as usize]]);
                if let Some(killed) = marks.killed(&board.before.cells[own], &board.now.cells[own]) {
                    board.flip(slot, &killed);
                    report.wake_requests.push(slot);
                    *state = State::Running;
                }
                if !board.now.changes[own].is_none() {
                    marks.note(&board.now.cells[own]);
                }
            }
        });
    }

    /// They are what one step of another rule makes of the walls, across any edge of the grid.
    fn find_cells_near_walls(&mut self) -> Result<()> {
        let (order, runtime) = (self.live.board.order, self.live.runtime.clone());
        let mut walls = Grid::within(&runtime);
        for Marks { key, fixed, .. } in &mut self.marks {
            let Some(fixed) = fixed else { continue };
            fixed.near_walls = Interleaved::EMPTY;
            walls.add(*key, &order.restore(&fixed.walls))?;
        }
        let transition = dilation(self.rule.lattice);
        let mut near =
            ChunkEngine::new(walls, TwoStateRule { transition, ..self.live.rule }, 0, &runtime)?;
        near.advance(1)?;
        for (key, cells) in near.board.chunks().filter(|(_, cells)| !cells.is_empty()) {
            self.fixed_at(key)?.near_walls = order.interleave(&cells);
        }
        // Where a wall has come or gone, the generation before is no guide to the next.
        for slot in Vec::from_iter(self.live.board.slots()) {
            self.live.note_edit(self.live.board.keys[slot as usize], Change::ALL)?;
        }
        self.has_new_walls = false;
        Ok(())
    }
}
