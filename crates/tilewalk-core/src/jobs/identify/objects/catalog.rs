//! What each group of cells is. Nearly all groups are one of a few, so the answers are kept.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::{Reservation, Runtime};
use tilewalk_engine::{Checkpoint, ChunkEngine, ChunkStepper, Stepper};

use super::parts;
use crate::jobs::identify::code;

/// The bytes after which all that is known is forgotten.
const MOST_BYTES: u64 = 4 << 20;
/// A cycle of more cells, over all its phases, is not split.
const MOST_SPLIT_CELLS: u64 = 1 << 18;

/// A group that repeats.
pub(super) struct Cycle {
    pub(super) period: u64,
    pub(super) displacement: Cell,
    /// Around all its phases, counted from its first cell.
    pub(super) bounds: Bounds,
    pub(super) apgcodes: Vec<Arc<str>>,
}

/// It takes cells at an even generation, which under a flashing rule has an empty background.
pub(crate) struct Catalog {
    rule: TwoStateRule,
    runtime: Runtime,
    /// By their cells in reading order, counted from the first.
    known: FxHashMap<Box<[Cell]>, Arc<Cycle>>,
    memory: Reservation,
}

impl Cycle {
    /// Its box when its first cell is this one, grown by a margin.
    pub(super) fn bounds_at(&self, first: Cell, margin: i64) -> Bounds {
        let margin = Cell::new(margin, margin);
        Bounds::spanning(first + self.bounds.first() - margin, first + self.bounds.last() + margin)
    }
}

impl Catalog {
    pub(crate) fn new(rule: TwoStateRule, runtime: &Runtime) -> Self {
        Self {
            rule,
            runtime: runtime.clone(),
            known: FxHashMap::default(),
            memory: runtime.reservation(),
        }
    }

    /// Some cells, alone on the plane.
    pub(crate) fn engine(&self, cells: &[Cell]) -> Result<ChunkEngine> {
        let mut grid = Grid::within(&self.runtime);
        cells.iter().try_for_each(|&cell| grid.try_set(cell, true))?;
        ChunkEngine::new(grid, self.rule, 0, &self.runtime)
    }

    /// The cycle of some cells in reading order, if they are back within so many generations.
    /// It moves them so that the first is at the origin.
    pub(super) fn cycle(&mut self, shape: &mut [Cell], longest: u64) -> Result<Option<Arc<Cycle>>> {
        let first = shape[0];
        shape.iter_mut().for_each(|cell| *cell = *cell - first);
        if let Some(cycle) = self.known(shape) {
            return Ok(Some(Arc::clone(cycle)).filter(|cycle| cycle.period <= longest));
        }
        let mut engine = self.engine(shape)?;
        let start = Checkpoint::of(&engine)?;
        let mut bounds = engine.bounds().expect("a group has a cell");
        for period in 1..=longest {
            engine.advance(1)?;
            bounds = engine.bounds().map_or(bounds, |phase| phase.union(bounds));
            if let Some(displacement) = start.displacement_of(&engine) {
                let apgcodes = self.apgcodes(engine, period, displacement)?;
                return self
                    .keep((&*shape).into(), Cycle { period, displacement, bounds, apgcodes })
                    .map(Some);
            } else if engine.is_settled() {
                break;
            }
        }
        Ok(None)
    }

    /// The cycle of some cells in reading order, counted from the first, if it was found before.
    pub(super) fn known(&self, shape: &[Cell]) -> Option<&Arc<Cycle>> {
        self.known.get(shape)
    }

    fn apgcodes(
        &mut self,
        mut engine: ChunkEngine,
        period: u64,
        displacement: Cell,
    ) -> Result<Vec<Arc<str>>> {
        let (mut later, mut phases, mut total) = (engine.clone(), Vec::new(), 0);
        while phases.len() as u64 <= period && total <= MOST_SPLIT_CELLS {
            let runs = Vec::from_iter(later.to_grid(None)?.runs());
            let cells = runs.into_iter().flat_map(|(first, length)| {
                (0..length as i64).map(move |x| first + Cell::new(x, 0))
            });
            phases.push(Vec::from_iter(cells));
            total += later.population() as u64;
            later.advance(1)?;
        }
        let mut apgcodes = Vec::new();
        if total <= MOST_SPLIT_CELLS {
            let _tables = self.runtime.reserve(256 * total, "the parts of an object")?;
            let mut parts = parts::split(&phases, self.rule);
            let is_split = parts.len() > 1;
            for part in parts.iter_mut().filter(|_| is_split) {
                let cycle = self.cycle(part, period)?.expect("a part repeats with the whole");
                apgcodes.extend_from_slice(&cycle.apgcodes);
            }
        }
        if apgcodes.is_empty() {
            apgcodes.push(code::canonical(&mut engine, period, displacement)?.into());
        }
        Ok(apgcodes)
    }

    fn keep(&mut self, shape: Box<[Cell]>, cycle: Cycle) -> Result<Arc<Cycle>> {
        if self.memory.bytes() > MOST_BYTES.min(self.runtime.memory_limit() / 256) {
            self.known.clear();
            self.memory.record(0);
        }
        self.memory.grow(256 + 2 * size_of_val(&*shape) as u64, "the known objects")?;
        Ok(Arc::clone(self.known.entry(shape).or_insert(cycle.into())))
    }
}
