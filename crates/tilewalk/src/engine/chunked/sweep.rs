//! One pass of the kernel over the chunks that are awake, on one thread or several.
//!
//! A chunk reads its neighbors in the old layer and writes only itself in the new one, so threads
//! can split the new layer between them and need no locks.

use fearless_simd::{Simd, dispatch};

use super::board::{Board, Layer, Node, Slot, around, stale_rows};
use super::border::restore_outside;
use crate::engine::kernel::Kernel;
use crate::engine::kernel::change::Change;
use crate::engine::kernel::circuit::{Kind, RuleCircuit, Threshold, Tree};
use crate::geometry::{Bounds, Lattice};
use crate::grid::chunk::{Chunk, Key};
use crate::rule::CountSets;
use crate::runtime::Runtime;

/// What to do in a pass.
#[derive(Clone, Copy)]
pub(super) struct StepParams {
    pub(super) lattice: Lattice,
    pub(super) table: CountSets,
    pub(super) count_cells: bool,
}

/// What a pass found.
#[derive(Clone, Debug, Default)]
pub(super) struct StepReport {
    /// The number of chunks that changed.
    pub(super) changed: usize,
    /// The population less that of two generations ago, if it was to be counted.
    pub(super) growth: i64,
    /// Chunks whose change borders on one that is asleep, or on the rim.
    pub(super) wake_requests: Vec<Slot>,
}

/// Computes the next generation and makes it the board's present one.
pub(super) fn sweep(
    board: &mut Board,
    params: StepParams,
    runtime: &Runtime,
    report: &mut StepReport,
) {
    let Board { now, before, nodes, keys, awake, region, .. } = board;
    let pass = Pass { old: now, nodes, keys, region: *region, params, runtime };
    let tasks = awake.len() / runtime.work_sizes.task;
    let tasks = if tasks > 1 { tasks.min(runtime.threads.count()) } else { 1 };
    if awake.len() > 64 || tasks > 1 {
        // In order of their slots, chunks are near in memory and easy to divide.
        awake.sort();
    }
    let mut rest =
        Share { awake, first: 0, cells: &mut before.cells, changes: &mut before.changes };
    (report.changed, report.growth) = (0, 0);
    report.wake_requests.clear();
    if tasks == 1 {
        pass.run(rest, report);
    } else {
        let mut shares: Vec<_> = (2..=tasks).rev().map(|left| rest.split_off(left)).collect();
        shares.push(rest);
        let run = |share| {
            let mut report = StepReport::default();
            pass.run(share, &mut report);
            report
        };
        for part in runtime.threads.map(shares, run) {
            report.changed += part.changed;
            report.growth += part.growth;
            report.wake_requests.extend(part.wake_requests);
        }
    }
    std::mem::swap(now, before);
}

/// Some of the awake chunks, and the part of the new layer, from slot `first` on, that holds them.
struct Share<'a> {
    awake: &'a [Slot],
    first: usize,
    cells: &'a mut [Chunk],
    changes: &'a mut [Change],
}

impl Share<'_> {
    /// Takes the first of `parts` equal parts.
    fn split_off(&mut self, parts: usize) -> Self {
        let (awake, later) = self.awake.split_at(self.awake.len() / parts);
        let (first, next) = (self.first, later[0] as usize);
        let (cells, later_cells) = std::mem::take(&mut self.cells).split_at_mut(next - first);
        let (changes, later_changes) = std::mem::take(&mut self.changes).split_at_mut(next - first);
        *self = Self { awake: later, first: next, cells: later_cells, changes: later_changes };
        Self { awake, first, cells, changes }
    }
}

struct Pass<'a> {
    old: &'a Layer,
    nodes: &'a [Node],
    keys: &'a [Key],
    region: Option<Bounds>,
    params: StepParams,
    runtime: &'a Runtime,
}

impl Pass<'_> {
    fn run(&self, share: Share, report: &mut StepReport) {
        match self.params.lattice {
            Lattice::VonNeumann => self.run_on::<4>(share, report),
            Lattice::Hex => self.run_on::<6>(share, report),
            Lattice::Moore => self.run_on::<8>(share, report),
        }
    }

    fn run_on<const NEIGHBORS: usize>(&self, share: Share, report: &mut StepReport) {
        let level = self.runtime.level;
        match Kind::of(self.params.table, NEIGHBORS) {
            Kind::Threshold => {
                dispatch!(level, simd => self.visit::<_, Threshold<_>, NEIGHBORS>(simd, share, report));
            }
            Kind::HalfTree => {
                dispatch!(level, simd => self.visit::<_, Tree<_, false>, NEIGHBORS>(simd, share, report));
            }
            Kind::Tree => {
                dispatch!(level, simd => self.visit::<_, Tree<_, true>, NEIGHBORS>(simd, share, report));
            }
        }
    }

    #[inline(always)]
    fn visit<S: Simd, L: RuleCircuit<S>, const NEIGHBORS: usize>(
        &self,
        simd: S,
        share: Share,
        report: &mut StepReport,
    ) {
        let StepParams { table, count_cells, .. } = self.params;
        let mut kernel = Kernel::<S, L, NEIGHBORS>::new(simd, L::new(simd, table), count_cells);
        // Lists of one known length need one bounds check between them.
        let nodes = self.nodes;
        let (cells, changes) = (&self.old.cells[..nodes.len()], &self.old.changes[..nodes.len()]);
        let (mut changed, mut saved) = (0, None);
        for &slot in share.awake {
            let (node, index) = (nodes[slot as usize], slot as usize - share.first);
            let stale = stale_rows(&node, changes);
            if stale == 0 {
                share.changes[index] = Change::default();
                continue;
            }
            let target = &mut share.cells[index];
            if node.is_border {
                saved = Some(target.clone());
            }
            let change = &mut share.changes[index];
            *change = kernel.step(around(&node, cells), stale, target);
            if node.is_border
                && let (Some(region), Some(saved)) = (self.region, &saved)
            {
                let inside = (self.keys[slot as usize], region);
                *change = restore_outside(target, saved, inside, &mut report.growth, self.runtime);
            }
            changed += usize::from(!change.is_none());
            if node.asleep != 0 && change.reach() & node.asleep != 0
                || node.is_border && !change.is_none()
            {
                report.wake_requests.push(slot);
            }
        }
        report.changed += changed;
        report.growth += kernel.growth();
    }
}
