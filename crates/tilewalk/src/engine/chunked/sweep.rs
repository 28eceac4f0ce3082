//! One pass of the kernel over the chunks that are awake, on one thread or several.
//!
//! A chunk reads its neighbors in the old layer and writes only itself in the new one, so threads
//! can split the new layer between them and need no locks.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use super::board::{Board, Layer, Node, Slot};
use super::border::Border;
use crate::engine::kernel::{self, Change, Circuit, CircuitTask, Interleaved, Program, RowOrder};
use crate::runtime::Runtime;

/// What to do in a pass.
#[derive(Clone, Copy)]
pub(super) struct StepParams<'a> {
    pub(super) program: &'a Program,
    /// Whether `growth` is wanted. A program that only removes cells always gives it.
    pub(super) count_cells: bool,
    pub(super) runtime: &'a Runtime,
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
}

impl StepReport {
    pub(super) fn add(&mut self, other: Self) {
        self.changed += other.changed;
        self.growth += other.growth;
        self.wake_requests.extend(other.wake_requests);
    }
}

/// Computes the next generation and makes it the board's present one.
pub(super) fn sweep(board: &mut Board, params: StepParams, report: &mut StepReport) {
    let Board { now, before, nodes, awake, borders, .. } = board;
    let StepParams { runtime, .. } = params;
    let shares = awake.len() / runtime.work_sizes.task;
    let shares = if shares > 1 { shares.min(runtime.threads.count()) } else { 1 };
    if awake.len() > 64 || shares > 1 {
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
    pub(super) fn run(&self, slots: &[Slot], old: &Span, new: &mut Span, report: &mut StepReport) {
        let StepParams { program, runtime, .. } = self.params;
        program.run(runtime.level, Visit { pass: self, slots, old, new, report });
    }
}

struct Visit<'a, 'b> {
    pass: &'a Pass<'a>,
    slots: &'a [Slot],
    old: &'a Span<'a>,
    new: &'a mut Span<'b>,
    report: &'a mut StepReport,
}

impl CircuitTask for Visit<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) {
        let Self { pass, slots, old, new, report } = self;
        let order = RowOrder::of::<S>();
        let (first, cells) = (old.first, &*old.cells);
        let changes = &old.changes[..cells.len()];
        let count_cells = pass.params.count_cells && !C::ONLY_REMOVES;
        let mut saved = None;
        for &slot in slots {
            let node = &pass.nodes[slot as usize];
            // A missing chunk is out of every span.
            let index = |place: usize| node.links[place].wrapping_sub(first) as usize;
            let change_at = |place| *changes.get(index(place)).unwrap_or(&Change::NONE);
            let stale = Change::stale_vectors(order, change_at);
            let own = (slot - new.first) as usize;
            if stale == 0 {
                new.changes[own] = Change::NONE;
                continue;
            }
            let at = |place| cells.get(index(place)).unwrap_or(&Interleaved::EMPTY);
            let around = [at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8)];
            let target = &mut new.cells[own];
            let needs_review = node.is_border || count_cells;
            if needs_review && !C::ONLY_REMOVES {
                saved.get_or_insert(Interleaved::EMPTY).0.rows = target.0.rows;
            }
            let (mut change, removed) = kernel::step(simd, circuit, around, stale, target);
            let mut growth = -(removed as i64);
            if needs_review {
                let earlier = saved.as_ref().unwrap_or(around[4]);
                (change, growth) = pass.review(slot, earlier, target, change);
            }
            new.changes[own] = change;
            report.changed += usize::from(!change.is_none());
            report.growth += growth;
            let reaches_sleeper = change.reach() & node.asleep != 0;
            let may_change_rim = node.is_border && !change.is_none();
            if reaches_sleeper || may_change_rim {
                report.wake_requests.push(slot);
            }
        }
    }
}

impl Pass<'_> {
    /// The slow end of a chunk's step: takes back what it did outside a bounded grid, and counts.
    #[inline(never)]
    fn review(
        &self,
        slot: Slot,
        earlier: &Interleaved,
        new: &mut Interleaved,
        change: Change,
    ) -> (Change, i64) {
        let StepParams { program, count_cells, runtime } = self.params;
        let (border, is_counted) = (self.borders.get(&slot), count_cells || program.only_removes());
        fearless_simd::dispatch!(runtime.level, simd => {
            let change = match border {
                Some(border) => border.restore_outside(simd, earlier, new),
                None => change,
            };
            let is_counted = is_counted && !change.is_none();
            (change, if is_counted { new.0.population() as i64 - earlier.0.population() as i64 } else { 0 })
        })
    }
}
