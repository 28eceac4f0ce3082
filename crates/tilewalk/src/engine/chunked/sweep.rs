//! One pass of the kernel over the chunks that are awake, on one thread or several.
//!
//! A chunk reads its neighbors in the old layer and writes only itself in the new one, so threads
//! can split the new layer between them and need no locks.

use fearless_simd::{Simd, dispatch};
use rustc_hash::FxHashMap;

use super::board::{Board, Layer, Node, Slot};
use super::border::Border;
use crate::engine::kernel::{
    self, Around, Change, Circuit, CircuitTask, Interleaved, Program, RowOrder,
};
use crate::runtime::Runtime;

/// Generations between the steps that find out which rows of busy chunks have fallen quiet.
const EXACT_INTERVAL: u64 = 16;

/// What to do in a pass.
#[derive(Clone, Copy)]
pub(super) struct StepParams<'a> {
    program: &'a Program,
    /// Whether `growth` is wanted. A program that only removes cells always gives it.
    count_cells: bool,
    /// Whether to find the vectors that change in busy chunks too.
    is_exact: bool,
    pub(super) runtime: &'a Runtime,
}

impl<'a> StepParams<'a> {
    pub(super) fn new(
        program: &'a Program,
        generation: u64,
        count_cells: bool,
        runtime: &'a Runtime,
    ) -> Self {
        let is_exact = generation % EXACT_INTERVAL == EXACT_INTERVAL - 1;
        Self { program, count_cells, is_exact, runtime }
    }
}

/// What a pass found.
#[derive(Clone, Debug, Default)]
pub(super) struct StepReport {
    /// The number of chunks that changed.
    pub(super) changed: usize,
    /// The cells gained since the generation that changes are measured from.
    pub(super) growth: i64,
    /// Chunks whose change borders on one that is asleep, or may have changed the rim.
    pub(super) wake_requests: Vec<Slot>,
    /// Room for the chunk that a step overwrites, where that is still needed afterwards.
    overwritten: Interleaved,
}

impl StepReport {
    pub(super) fn requesting(wake_requests: Vec<Slot>) -> Self {
        Self { wake_requests, ..Self::default() }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.changed += other.changed;
        self.growth += other.growth;
        self.wake_requests.extend(other.wake_requests);
    }
}

/// Computes the next generation and makes it the board's present one.
#[inline]
pub(super) fn sweep(board: &mut Board, params: StepParams, report: &mut StepReport) {
    let Board { now, before, nodes, awake, is_sorted, borders, .. } = board;
    let StepParams { runtime, .. } = params;
    let task = runtime.work_sizes.task;
    let shares =
        if awake.len() < 2 * task { 1 } else { runtime.threads.count().min(awake.len() / task) };
    if (awake.len() > 64 || shares > 1) && !std::mem::replace(is_sorted, true) {
        // In order of their slots, chunks are near in memory and easy to divide.
        awake.sort();
    }
    let (pass, old) = (Pass { nodes, borders, params }, Span::of(now));
    (report.changed, report.growth) = (0, 0);
    if shares == 1 {
        pass.run(awake, &old, &mut Span::of(before), report);
    } else {
        let (mut rest, size) = (Span::of(before), awake.len().div_ceil(shares));
        let parts =
            awake.chunks(size).map(|slots| (slots, rest.split_off(slots[slots.len() - 1] + 1)));
        let run = |(slots, mut new): (&[Slot], Span)| {
            let mut report = StepReport::default();
            pass.run(slots, &old, &mut new, &mut report);
            report
        };
        runtime.threads.map(parts.collect(), run).into_iter().for_each(|part| report.add(part));
    }
    std::mem::swap(now, before);
}

/// The part of a layer from slot `first` on.
pub(super) struct Span<'a> {
    first: Slot,
    cells: &'a mut [Interleaved],
    changes: &'a mut [Change],
}

impl<'a> Span<'a> {
    pub(super) fn of(layer: &'a mut Layer) -> Self {
        Self { first: 0, cells: &mut layer.cells, changes: &mut layer.changes }
    }

    pub(super) fn chunk(&self, slot: Slot) -> &Interleaved {
        &self.cells[(slot - self.first) as usize]
    }

    pub(super) fn has_changed(&self, slot: Slot) -> bool {
        !self.changes[(slot - self.first) as usize].is_none()
    }

    /// Takes the slots before `end`.
    pub(super) fn split_off(&mut self, end: Slot) -> Self {
        let (first, length) = (self.first, (end - self.first) as usize);
        let (cells, later_cells) = std::mem::take(&mut self.cells).split_at_mut(length);
        let (changes, later_changes) = std::mem::take(&mut self.changes).split_at_mut(length);
        *self = Self { first: end, cells: later_cells, changes: later_changes };
        Self { first, cells, changes }
    }
}

/// What the threads of a pass share.
pub(super) struct Pass<'a> {
    pub(super) nodes: &'a [Node],
    pub(super) borders: &'a FxHashMap<Slot, Border>,
    pub(super) params: StepParams<'a>,
}

impl Pass<'_> {
    /// Steps some chunks. `new` must hold them, and `old` their neighbors too.
    #[inline]
    pub(super) fn run(&self, slots: &[Slot], old: &Span, new: &mut Span, report: &mut StepReport) {
        let StepParams { program, runtime, .. } = self.params;
        program.run(runtime.level, &mut Visit { pass: self, slots, old, new, report });
    }

    /// The slow end of a chunk's step: takes back what it did outside a bounded grid, and counts.
    #[inline(never)]
    fn review(
        &self,
        slot: Slot,
        earlier: &Interleaved,
        new: &mut Interleaved,
        mut change: Change,
    ) -> (Change, i64) {
        let StepParams { program, count_cells, runtime, .. } = self.params;
        dispatch!(runtime.level, simd => {
            if let Some(border) = self.borders.get(&slot) {
                change = border.restore_outside(simd, earlier, new);
            }
            if !count_cells && !program.only_removes() {
                return (change, 0);
            }
            (change, new.0.population() as i64 - earlier.0.population() as i64)
        })
    }
}

struct Visit<'a, 'b> {
    pass: &'a Pass<'a>,
    slots: &'a [Slot],
    old: &'a Span<'a>,
    new: &'a mut Span<'b>,
    report: &'a mut StepReport,
}

impl CircuitTask for &mut Visit<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) {
        let Visit { pass, slots, old, new, report } = self;
        let StepParams { count_cells, is_exact, .. } = pass.params;
        let count_cells = count_cells && !C::ONLY_REMOVES;
        let (first, cells) = (old.first, &*old.cells);
        let changes = &old.changes[..cells.len()];
        for &slot in *slots {
            let node = &pass.nodes[slot as usize];
            let around = Neighbors { node, first, cells };
            let change_at = |place| *changes.get(around.index(place)).unwrap_or(&Change::NONE);
            let stale = Change::stale_vectors(RowOrder::of::<S>(), change_at);
            let own = (slot - new.first) as usize;
            if stale == 0 {
                new.changes[own] = Change::NONE;
                continue;
            }
            let target = &mut new.cells[own];
            let needs_review = node.is_border || count_cells;
            if needs_review && !C::ONLY_REMOVES {
                report.overwritten.0.rows = target.0.rows;
            }
            let (mut change, removed) =
                kernel::step(simd, circuit, around, (stale, is_exact), target);
            if needs_review && !change.is_none() {
                let earlier = if C::ONLY_REMOVES { around.at(4) } else { &report.overwritten };
                let growth;
                (change, growth) = pass.review(slot, earlier, target, change);
                report.growth += growth;
            } else {
                report.growth -= removed as i64;
            }
            new.changes[own] = change;
            report.changed += usize::from(!change.is_none());
            let reaches_sleeper = change.reach() & node.asleep != 0;
            let may_change_rim = node.is_border && !change.is_none();
            if reaches_sleeper || may_change_rim {
                report.wake_requests.push(slot);
            }
        }
    }
}

/// The chunks that a node links to, in a span of the old layer.
#[derive(Clone, Copy)]
struct Neighbors<'a> {
    node: &'a Node,
    first: Slot,
    cells: &'a [Interleaved],
}

impl Neighbors<'_> {
    /// That of a missing chunk is out of every span.
    #[inline(always)]
    fn index(self, place: usize) -> usize {
        self.node.links[place].wrapping_sub(self.first) as usize
    }
}

impl<'a> Around<'a> for Neighbors<'a> {
    #[inline(always)]
    fn at(self, place: usize) -> &'a Interleaved {
        self.cells.get(self.index(place)).unwrap_or(&Interleaved::EMPTY)
    }
}
