//! The chunk engine as a [`Stepper`].

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::tree::Tree;
use tilewalk_base::grid::{Grid, too_far};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::{ChunkEngine, State};
use crate::{Allowance, Engine, Stepper, Target};

/// The visits to chunks between reports of progress, which take some milliseconds.
const SLICE: u64 = 1 << 18;

/// A slice also lasts this many visits for each chunk, since all are counted at its end.
const SLICE_PER_CHUNK: u64 = 32;

impl Stepper for ChunkEngine {
    fn engine(&self) -> Engine {
        Engine::Chunks
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    fn set_runtime(&mut self, runtime: &Runtime) {
        // Its rows are ordered for one SIMD level.
        let level = self.runtime.level;
        self.runtime = runtime.clone();
        self.runtime.level = level;
        runtime.adopt(&mut self.board.memory);
    }

    fn run(&mut self, target: Target, Allowance { generations, work }: Allowance) -> Result<()> {
        if self.rule.is_bounded() {
            return self.run_skipping_cycles(target);
        }
        let end = target.end.min(self.generation.saturating_add(generations));
        self.run_until(end, work.min(SLICE).max(SLICE_PER_CHUNK * self.chunk_count()))?;
        target.report(self.generation, &self.runtime)
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    /// The visits to chunks.
    fn work(&self) -> u64 {
        self.work
    }

    fn is_settled(&self) -> bool {
        self.state == State::Settled
    }

    fn population(&self) -> u128 {
        self.populations[0].into()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.board.chunks().filter_map(|(key, chunk)| chunk.bounds(key)).reduce(Bounds::union)
    }

    fn chunk_count(&self) -> u64 {
        self.board.chunk_count() as u64
    }

    fn get(&self, cell: Cell) -> bool {
        let ((key, x, y), board) = (Key::locate(cell), &self.board);
        let row = |slot| board.without_ghosts(&board.now, slot).0.rows[board.order.word(y)];
        board.find(key).is_some_and(|slot| row(slot) >> x & 1 == 1)
    }

    fn set(&mut self, cell: Cell, occupied: bool) -> Result<()> {
        let ((key, x, y), mut flip) = (Key::locate(cell), Chunk::EMPTY);
        if self.get(cell) == occupied {
            return Ok(());
        } else if !key.is_in_range() {
            return Err(too_far());
        }
        flip.rows[y] = 1 << x;
        let slot = self.board.wake_at(key)?;
        self.board.flip(slot, &self.board.order.interleave(&flip));
        if self.report.wake_requests.last() != Some(&slot) {
            self.report.wake_requests.push(slot);
        }
        self.populations[0] =
            self.populations[0].wrapping_add_signed(if occupied { 1 } else { -1 });
        self.state = State::Edited;
        Ok(())
    }

    fn to_grid(&self, within: Option<Bounds>) -> Result<Grid> {
        let mut grid = Grid::within(&self.runtime);
        if within.is_none() {
            grid.reserve(self.board.chunk_count())?;
        }
        for (key, chunk) in self.board.chunks() {
            let clip = |bounds| chunk.zip(&Chunk::within(key, bounds), |all, inside| all & inside);
            grid.add(key, within.map(clip).as_ref().unwrap_or(&chunk))?;
        }
        Ok(grid)
    }

    fn to_tree(&self, most_bytes: u64) -> Result<Tree> {
        let board = &self.board;
        let keys: Vec<_> = board.slots().map(|slot| board.keys[slot as usize]).collect();
        let chunk_at = |key| board.find(key).map(|slot| board.chunk(slot));
        Tree::from_chunks(&keys, &chunk_at, most_bytes, &self.runtime)
    }

    fn check_clone(&self) -> Result<()> {
        self.runtime.check_memory(self.board.memory.bytes(), "a copy of the grid")
    }

    fn boxed_clone(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}
