//! One pass of the kernel over some chunks: finds what is stale in each, and reports what changed.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch};
use rustc_hash::FxHashMap;
use tilewalk_base::runtime::Runtime;

use super::board::Layer;
use super::border::Border;
use super::node::{Node, Slot};
use crate::kernel::{
    self, Change, Circuit, CircuitTask, Interleaved, Program, RowOrder, Staleness,
};

/// Generations between the steps that find out which rows of busy chunks have fallen quiet.
const EXACT_INTERVAL: u64 = 32;

/// What a pass has to find out. Each costs more than the one before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// A busy chunk that has no sleeper to wake may go *untracked*, and be taken to change all over.
    Nothing,
    /// Which chunks change.
    Changes,
    /// Also how the population grows. A program that only removes cells always tells that.
    Growth,
}

/// What to do in a pass.
#[derive(Clone, Copy)]
pub(super) struct StepParams<'a> {
    program: &'a Program,
    wanted: Wanted,
    /// Whether to find the vectors that change in busy chunks too.
    is_exact: bool,
    pub(super) runtime: &'a Runtime,
}

impl<'a> StepParams<'a> {
    pub(super) fn new(
        program: &'a Program,
        generation: u64,
        wanted: Wanted,
        runtime: &'a Runtime,
    ) -> Self {
        let is_exact = generation % EXACT_INTERVAL == EXACT_INTERVAL - 1;
        Self { program, wanted, is_exact, runtime }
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

    /// Takes in the change of a chunk around which these places are `asleep`.
    #[inline(always)]
    fn note(&mut self, slot: Slot, change: Change, asleep: u16, is_border: bool) {
        self.changed += usize::from(!change.is_none());
        let reaches_sleeper = asleep != 0 && change.reach() & asleep != 0;
        if reaches_sleeper || is_border && !change.is_none() {
            self.wake_requests.push(slot);
        }
    }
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
    /// Steps some chunks, which `new` must hold.
    #[inline]
    pub(super) fn run(&self, slots: &[Slot], old: &Layer, new: &mut Span, report: &mut StepReport) {
        let StepParams { program, runtime, .. } = self.params;
        program.run(runtime.level, &mut Visit { pass: self, slots, old, new, report });
    }

    /// The slow end of a chunk's step: takes back what it did outside a bounded grid, and counts.
    /// Returns the growth.
    #[inline(never)]
    fn review(
        &self,
        slot: Slot,
        earlier: &Interleaved,
        new: &mut Interleaved,
        change: &mut Change,
    ) -> i64 {
        let StepParams { program, wanted, runtime, .. } = self.params;
        dispatch!(runtime.level, _ => {
            if let Some(border) = self.borders.get(&slot) {
                *change = border.restore_outside(earlier, new);
            }
            if wanted != Wanted::Growth && !program.only_removes() {
                return 0;
            }
            new.0.population() as i64 - earlier.0.population() as i64
        })
    }
}

struct Visit<'a, 'b> {
    pass: &'a Pass<'a>,
    slots: &'a [Slot],
    old: &'a Layer,
    new: &'a mut Span<'b>,
    report: &'a mut StepReport,
}

impl CircuitTask for &mut Visit<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) {
        let Visit { pass, slots, old, new, report } = self;
        let StepParams { wanted, is_exact, .. } = pass.params;
        let counts_cells = wanted == Wanted::Growth && !C::ONLY_REMOVES;
        let may_go_untracked = wanted == Wanted::Nothing && !is_exact;
        let (cells, changes) = (&old.cells[..], &old.changes[..old.cells.len()]);
        let order = RowOrder::for_circuit::<S, C>();
        let mut all_removed = S::u64s::splat(simd, 0);
        for &slot in *slots {
            let (node, own) = (&pass.nodes[slot as usize], (slot - new.first) as usize);
            // The index of a missing chunk is out of every list.
            let index = move |place: usize| node.links[place] as usize;
            let around = move |place| cells.get(index(place)).unwrap_or(&Interleaved::EMPTY);
            let last_change = &changes[slot as usize];

            let is_busy = last_change.is_everywhere();
            if C::HAS_SHORTCUTS && node.is_alone() && !is_busy && !counts_cells {
                let stale = last_change.own_stale_words(order);
                let change =
                    kernel::step_alone(simd, circuit, around(4), stale, &mut new.cells[own]);
                new.changes[own] = change;
                report.changed += usize::from(!change.is_none());
                // This is `note`, but with all eight missing it need not work out the reach.
                if change.touches_edge() {
                    report.wake_requests.push(slot);
                }
                continue;
            }
            if C::HAS_SHORTCUTS && may_go_untracked && is_busy && node.is_surrounded() {
                kernel::step_whole(simd, circuit, around, &mut new.cells[own]);
                new.changes[own] = Change::ALL;
                report.changed += 1;
                continue;
            }
            let stale = if is_busy {
                u64::MAX
            } else if node.is_only_one_awake() {
                last_change.own_stale_words(order)
            } else {
                let change_at = |place| changes.get(index(place)).unwrap_or(&Change::NONE);
                Change::stale_words(order, change_at)
            };
            if stale == 0 {
                new.changes[own] = Change::NONE;
                continue;
            }

            let (target, needs_review) = (&mut new.cells[own], node.is_border || counts_cells);
            if needs_review && !C::ONLY_REMOVES {
                report.overwritten.0.rows = target.0.rows;
            }
            let staleness = Staleness { stale, is_exact };
            let (change, removed) = kernel::step(simd, circuit, around, staleness, target);
            let noted = &mut new.changes[own];
            *noted = change;
            if needs_review && !change.is_none() {
                let earlier = if C::ONLY_REMOVES { around(4) } else { &report.overwritten };
                report.growth += pass.review(slot, earlier, target, noted);
                report.note(slot, *noted, node.asleep, node.is_border);
            } else {
                all_removed += removed;
                report.note(slot, change, node.asleep, false);
            }
        }
        report.growth -= all_removed.reduce_sum() as i64;
    }
}
