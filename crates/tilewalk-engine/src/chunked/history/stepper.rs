//! The engine of History rules as a [`Stepper`]. Its occupied cells are the live ones.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::tree::{Folded, Tree};
use tilewalk_base::grid::{Grid, StateGrid};
use tilewalk_base::rule::{HISTORY_WALL, Rule};
use tilewalk_base::runtime::Runtime;

use super::HistoryEngine;
use crate::chunked::stepper::{SLICE, SLICE_PER_CHUNK};
use crate::cycles::run_skipping_cycles;
use crate::kernel::Change;
use crate::stepper::{count_states, gather_states};
use crate::{Allowance, ChunkStepper, Engine, Stepper, Target};

impl HistoryEngine {
    fn all_planes(&self) -> impl Iterator<Item = (Key, [Chunk; 3])> {
        self.marks.iter().filter_map(|marks| Some((marks.key, self.planes(marks.key)?)))
    }
}

impl Stepper for HistoryEngine {
    fn engine(&self) -> Engine {
        Engine::Chunks
    }

    fn rule(&self) -> Rule {
        self.rule.clone()
    }

    fn runtime(&self) -> &Runtime {
        self.live.runtime()
    }

    fn set_runtime(&mut self, runtime: &Runtime) {
        self.live.set_runtime(runtime);
        runtime.adopt(&mut self.memory);
    }

    fn run(&mut self, target: Target, Allowance { generations, work }: Allowance) -> Result<()> {
        if self.rule.is_bounded() {
            return run_skipping_cycles(self, target);
        }
        let end = target.end.min(self.generation().saturating_add(generations));
        self.run_until(end, work.clamp(1, SLICE).max(SLICE_PER_CHUNK * self.live.chunk_count()))?;
        target.report(self.generation(), self.runtime())
    }

    fn generation(&self) -> u64 {
        self.live.generation
    }

    fn work(&self) -> u64 {
        self.live.work
    }

    fn is_settled(&self) -> bool {
        self.live.is_settled()
    }

    fn population(&self) -> u128 {
        self.live.population()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.live.bounds()
    }

    fn chunk_count(&self) -> u64 {
        self.marks.len() as u64
    }

    fn state_counts(&self) -> Vec<u128> {
        count_states(self.all_planes().map(|(_, planes)| planes), &self.rule)
    }

    fn state(&self, cell: Cell) -> u8 {
        let (key, x, y) = Key::locate(cell);
        let planes = self.planes(key).into_iter().flatten();
        planes.rfold(0, |state, plane| state << 1 | (plane.rows[y] >> x & 1) as u8)
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let ((key, x, y), old) = (Key::locate(cell), self.state(cell));
        if old == state {
            return Ok(());
        }
        let mut planes = self.planes(key).unwrap_or([Chunk::EMPTY; 3]);
        for (bit, plane) in planes.iter_mut().enumerate() {
            plane.rows[y] ^= u64::from((old ^ state) >> bit & 1) << x;
        }
        self.live.note_edit(key, Change::ALL)?;
        self.set_marks(key, &planes)?;
        self.has_new_walls |= [old, state].contains(&HISTORY_WALL);
        self.live.set_state(cell, state & 1)
    }

    fn to_states(&self, within: Option<Bounds>) -> Result<StateGrid> {
        let keys = self.marks.iter().map(|marks| marks.key);
        gather_states(keys, |key| self.planes(key).into_iter().flatten(), within, self.runtime())
    }

    fn to_grid(&self, within: Option<Bounds>) -> Result<Grid> {
        self.live.to_grid(within)
    }

    fn to_tree(&self, most_bytes: u64) -> Result<Folded> {
        let keys = Vec::from_iter(self.marks.iter().map(|marks| marks.key));
        let chunk_at = |key, bit| self.planes(key)?.into_iter().nth(bit);
        Tree::from_chunks(&keys, (3, &chunk_at), most_bytes, self.runtime()).map(Folded::States)
    }

    fn check_clone(&self) -> Result<()> {
        let bytes = self.memory.bytes() + self.live.board.memory.bytes();
        self.runtime().check_memory(bytes, "a copy of the grid")
    }

    fn boxed_clone(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

impl ChunkStepper for HistoryEngine {
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.run_until(Target::end(self.generation(), generations)?, u64::MAX)
    }

    fn skip_periods(&mut self, generations: u64) {
        self.live.skip_periods(generations);
    }

    fn all_chunks(&self, test: &mut dyn FnMut(usize, Key, &Chunk) -> bool) -> bool {
        self.all_planes().all(|(key, planes)| (0..3).all(|bit| test(bit, key, &planes[bit])))
    }
}
