//! The plane engine as a [`Stepper`].

use fearless_simd::dispatch;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::StateGrid;
use tilewalk_base::grid::chunk::{Chunk, Key};
use tilewalk_base::grid::tree::{Folded, Tree};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::PlaneEngine;
use super::tiles::{MISSING, Slot};
use crate::cycles::run_skipping_cycles;
use crate::kernel::Interleaved;
use crate::stepper::{count_states, gather_states};
use crate::{Allowance, ChunkStepper, Engine, Stepper, Target};

/// The work between reports of progress, which takes some milliseconds.
const SLICE: u64 = 1 << 18;

impl PlaneEngine {
    fn bits(&self) -> std::ops::Range<usize> {
        0..self.tiles.depth - 1
    }

    #[inline(always)]
    fn occupied(&self, slot: Slot) -> Interleaved {
        self.tiles.any_of(slot, self.bits())
    }
}

impl Stepper for PlaneEngine {
    fn engine(&self) -> Engine {
        Engine::Chunks
    }

    fn rule(&self) -> Rule {
        self.rule.clone()
    }

    fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    fn set_runtime(&mut self, runtime: &Runtime) {
        self.runtime = runtime.at_level_of(&self.runtime);
        runtime.adopt(&mut self.tiles.memory);
    }

    fn run(&mut self, target: Target, Allowance { generations, work }: Allowance) -> Result<()> {
        if self.rule.is_bounded() {
            return run_skipping_cycles(self, target);
        }
        let end = target.end.min(self.generation.saturating_add(generations));
        self.run_until(end, work.clamp(1, SLICE))?;
        target.report(self.generation, &self.runtime)
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn is_settled(&self) -> bool {
        self.activity.is_settled()
    }

    fn population(&self) -> u128 {
        let mut total = 0;
        dispatch!(self.runtime.level, _ => {
            for slot in self.tiles.slots() {
                total += self.occupied(slot).0.population();
            }
        });
        total.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let around = |slot| {
            self.tiles.order.restore(&self.occupied(slot)).bounds(self.tiles.keys[slot as usize])
        };
        self.tiles.slots().filter_map(around).reduce(Bounds::union)
    }

    fn chunk_count(&self) -> u64 {
        self.tiles.slots().len() as u64
    }

    fn state_counts(&self) -> Vec<u128> {
        let planes =
            |slot| Vec::from_iter(self.bits().map(|bit| self.tiles.any_of(slot, bit..bit + 1).0));
        count_states(self.tiles.slots().map(planes), &self.rule)
    }

    fn state(&self, cell: Cell) -> u8 {
        let (key, x, y) = Key::locate(cell);
        let is_on_grid = self.rule.topology.region().is_none_or(|region| region.contains(cell));
        let planes = &self.tiles.now(if is_on_grid { self.tiles.find(key) } else { MISSING })[1..];
        let word = self.tiles.order.word(y);
        planes.iter().rfold(0, |state, plane| state << 1 | (plane.0.rows[word] >> x & 1) as u8)
    }

    fn set_state(&mut self, cell: Cell, state: u8) -> Result<()> {
        let ((key, x, y), flips) = (Key::locate(cell), self.state(cell) ^ state);
        let word = self.tiles.order.word(y);
        if flips == 0 {
            return Ok(());
        }
        self.edit(key, |planes| {
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.0.rows[word] ^= u64::from(flips >> bit & 1) << x;
            }
        })
    }

    fn to_states(&self, within: Option<Bounds>) -> Result<StateGrid> {
        let planes_at =
            |key| self.bits().map(move |bit| self.tiles.chunk(self.tiles.find(key), bit));
        gather_states(self.tiles.keys[1..].iter().copied(), planes_at, within, &self.runtime)
    }

    fn to_tree(&self, most_bytes: u64) -> Result<Folded> {
        let chunk_at = |key, bit| {
            Some(self.tiles.find(key))
                .filter(|&slot| slot != MISSING)
                .map(|slot| self.tiles.chunk(slot, bit))
        };
        let planes = (self.bits().len(), &chunk_at as &dyn Fn(_, _) -> _);
        Tree::from_chunks(&self.tiles.keys[1..], planes, most_bytes, &self.runtime)
            .map(Folded::States)
    }

    fn check_clone(&self) -> Result<()> {
        self.runtime.check_memory(self.tiles.memory.bytes(), "a copy of the grid")
    }

    fn boxed_clone(&self) -> Box<dyn Stepper> {
        Box::new(self.clone())
    }
}

impl ChunkStepper for PlaneEngine {
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.run_until(Target::end(self.generation, generations)?, u64::MAX)
    }

    fn skip_periods(&mut self, generations: u64) {
        self.generation += generations;
    }

    fn all_chunks(&self, test: &mut dyn FnMut(usize, Key, &Chunk) -> bool) -> bool {
        self.tiles.slots().all(|slot| {
            self.bits()
                .all(|bit| test(bit, self.tiles.keys[slot as usize], &self.tiles.chunk(slot, bit)))
        })
    }
}
