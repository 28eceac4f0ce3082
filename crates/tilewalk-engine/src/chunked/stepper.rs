//! The chunk engine as a [`Stepper`].

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::tree::{Folded, Tree};
use tilewalk_base::grid::{Grid, StateGrid};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::{ChunkEngine, State};
use crate::cycles::run_skipping_cycles;
use crate::kernel::Change;
use crate::{Allowance, ChunkStepper, Engine, Stepper, Target};

/// The visits to chunks between reports of progress, which take some milliseconds.
pub(super) const SLICE: u64 = 1 << 18;

/// A slice also lasts this many visits for each chunk, since all are counted at its end.
pub(super) const SLICE_PER_CHUNK: u64 = 32;

impl Stepper for ChunkEngine {
    fn engine(&self) -> Engine {
        Engine::Chunks
    }

    fn rule(&self) -> Rule {
        self.rule.into()
    }

    fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    fn set_runtime(&mut self, runtime: &Runtime) {
        self.runtime = runtime.at_level_of(&self.runtime);
        runtime.adopt(&mut self.board.memory);
    }

    fn run(&mut self, target: Target, Allowance { generations, work }: Allowance) -> Result<()> {
        if !crate::IS_PUZZLES && self.rule.is_bounded() {
            return run_skipping_cycles(self, target);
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

    fn state_counts(&self) -> Vec<u128> {
        vec![self.population()]
    }

    fn state(&self, cell: Cell) -> u8 {
        let ((key, x, y), board) = (Key::locate(cell), &self.board);
        let row = |slot| board.without_ghosts(&board.now, slot).0.rows[board.order.word(y)];
        board.find(key).map_or(0, |slot| (row(slot) >> x & 1) as u8)
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let ((key, x, y), mut flip) = (Key::locate(cell), Chunk::EMPTY);
        if self.state(cell) == state {
            return Ok(());
        }
        flip.rows[y] = 1 << x;
        let slot = self.note_edit(key, Change::NONE)?;
        self.board.flip(slot, &self.board.order.interleave(&flip));
        self.populations[0] =
            self.populations[0].wrapping_add_signed(if state == 1 { 1 } else { -1 });
        Ok(())
    }

    fn to_states(&self, within: Option<Bounds>) -> Result<StateGrid> {
        let mut grid = Grid::within(&self.runtime);
        if within.is_none() {
            grid.reserve(self.board.chunk_count())?;
        }
        for (key, chunk) in self.board.chunks() {
            let clip = |bounds| chunk.zip(&Chunk::within(key, bounds), |all, inside| all & inside);
            grid.add(key, within.map(clip).as_ref().unwrap_or(&chunk))?;
        }
        Ok(grid.into())
    }

    fn to_tree(&self, most_bytes: u64) -> Result<Folded> {
        if crate::IS_PUZZLES {
            unreachable!("no puzzle is folded");
        }
        let board = &self.board;
        let keys: Vec<_> = board.slots().map(|slot| board.keys[slot as usize]).collect();
        let chunk_at = |key, _| board.find(key).map(|slot| board.chunk(slot));
        Tree::from_chunks(&keys, (1, &chunk_at), most_bytes, &self.runtime).map(Folded::Bits)
    }

    fn check_clone(&self) -> Result<()> {
        self.runtime.check_memory(self.board.memory.bytes(), "a copy of the grid")
    }

    fn boxed_clone(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

impl ChunkStepper for ChunkEngine {
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.run_until(Target::end(self.generation, generations)?, u64::MAX)
    }

    fn skip_periods(&mut self, generations: u64) {
        self.generation += generations;
    }

    fn all_chunks(&self, test: &mut dyn FnMut(usize, Key, &Chunk) -> bool) -> bool {
        self.board.chunks().all(|(key, chunk)| test(0, key, &chunk))
    }
}
