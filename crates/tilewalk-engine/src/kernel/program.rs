//! Chooses the cheapest circuit for a rule, and hands it to code that is generic over circuits.

use fearless_simd::{Level, Simd, dispatch};
use tilewalk_base::geometry::Lattice;
use tilewalk_base::rule::{CountSets, Transition, TwoStateRule};

use super::RowOrder;
use super::circuit::{Circuit, HexFloor, Life, MuxTree, Threshold, Warehouse};
use super::exceptions::{Corrected, Exceptions};
use super::lookup::{Lookup, Tables};
use crate::{IS_COMPACT, IS_PUZZLES};

/// Work that needs a circuit. `run` must be `inline(always)`.
pub(crate) trait CircuitTask {
    type Output;

    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) -> Self::Output;
}

/// One of a rule's transitions, ready to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Program {
    lattice: Lattice,
    kind: CircuitKind,
}

#[derive(Clone, Copy, Debug)]
enum CircuitKind {
    Life,
    HexFloor,
    Warehouse,
    Threshold { min_neighbors: u32 },
    HalfTree(CountSets),
    WholeTree(CountSets),
    Corrected(Exceptions),
    Lookup(Tables),
}

/// Runs a task at a SIMD level. Each use is compiled as a function of its own.
macro_rules! run {
    ($task:ident, $level:ident, |$simd:ident| $circuit:expr) => {
        apart(move || dispatch!($level, $simd => $task.run($simd, &$circuit)))
    };
}

/// With one level to choose from, `dispatch!` makes no function. All circuits would then share one,
/// for which the compilers of WebAssembly allocate registers badly.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl Program {
    /// The programs for even and for odd generations, which differ only under some `B0` rules.
    pub(crate) fn for_rule(rule: TwoStateRule) -> [Self; 2] {
        let ([even, odd], lattice) = (rule.transitions(), rule.lattice);
        if even == odd {
            let kind = CircuitKind::removing(even, lattice)
                .unwrap_or_else(|| CircuitKind::of(even, lattice));
            return [Self { lattice, kind }; 2];
        }
        [even, odd].map(|transition| Self::of(transition, lattice))
    }

    /// The program for one transition, whatever comes before and after it.
    pub(super) fn of(transition: Transition, lattice: Lattice) -> Self {
        Self { lattice, kind: CircuitKind::of(transition, lattice) }
    }

    /// The [`Circuit::ONLY_REMOVES`] of its circuit.
    pub(crate) fn only_removes(&self) -> bool {
        matches!(self.kind, CircuitKind::Warehouse | CircuitKind::Threshold { .. })
    }

    /// The [`RowOrder::for_circuit`] of its circuit, which both programs of a rule share.
    pub(crate) fn row_order(&self, level: Level) -> RowOrder {
        match self.kind {
            CircuitKind::Corrected(_) | CircuitKind::Lookup(_) => RowOrder::PLAIN,
            _ => RowOrder::at(level),
        }
    }

    #[inline]
    pub(crate) fn run<T: CircuitTask>(&self, level: Level, task: T) -> T::Output {
        match (&self.kind, self.lattice) {
            (CircuitKind::Life, _) if !IS_PUZZLES => run!(task, level, |simd| Life),
            (CircuitKind::HexFloor, _) if !IS_PUZZLES => run!(task, level, |simd| HexFloor),
            (CircuitKind::Warehouse, _) if !IS_COMPACT => run!(task, level, |simd| Warehouse),
            (CircuitKind::Corrected(exceptions), _) if !IS_COMPACT => {
                run!(task, level, |simd| Corrected::new(simd, exceptions))
            }
            (CircuitKind::Lookup(tables), Lattice::Moore) if !IS_PUZZLES => {
                run!(task, level, |simd| Lookup::<_, true>::new(simd, tables))
            }
            (CircuitKind::Lookup(tables), _) if !IS_PUZZLES => {
                run!(task, level, |simd| Lookup::<_, false>::new(simd, tables))
            }
            (_, Lattice::VonNeumann) => self.run_counting::<T, 4>(level, task),
            (_, Lattice::Hex) => self.run_counting::<T, 6>(level, task),
            (_, Lattice::Moore) => self.run_counting::<T, 8>(level, task),
        }
    }

    fn run_counting<T: CircuitTask, const NEIGHBORS: usize>(
        &self,
        level: Level,
        task: T,
    ) -> T::Output {
        match self.kind {
            CircuitKind::Threshold { min_neighbors } if !IS_COMPACT => {
                run!(task, level, |simd| Threshold::<_, NEIGHBORS>::new(simd, min_neighbors))
            }
            CircuitKind::HalfTree(counts) if !IS_COMPACT => {
                run!(task, level, |simd| MuxTree::<_, NEIGHBORS, false>::new(simd, counts))
            }
            CircuitKind::WholeTree(counts) => {
                run!(task, level, |simd| MuxTree::<_, NEIGHBORS, true>::new(simd, counts))
            }
            _ => unreachable!("the other circuits do not depend on the lattice"),
        }
    }
}

impl CircuitKind {
    /// The circuit for a rule that peels.
    fn removing(transition: Transition, lattice: Lattice) -> Option<Self> {
        let Transition::Counts(counts) = transition else { return None };
        let min_neighbors = counts.survival.trailing_zeros();
        if IS_COMPACT
            || !(1..=8).contains(&min_neighbors)
            || counts != CountSets::at_least(min_neighbors, lattice)
        {
            return None;
        }
        Some(match (lattice, min_neighbors) {
            (Lattice::Moore, 4) => Self::Warehouse,
            _ => Self::Threshold { min_neighbors },
        })
    }

    fn of(transition: Transition, lattice: Lattice) -> Self {
        match (transition, lattice) {
            (Transition::Table(table), Lattice::Moore) if !IS_COMPACT => Exceptions::of(&table)
                .map_or_else(|| Self::Lookup(Tables::new(&table, lattice)), Self::Corrected),
            (Transition::Table(table), _) => Self::Lookup(Tables::new(&table, lattice)),
            (Transition::Counts(counts), _) if IS_PUZZLES => Self::WholeTree(counts),
            (Transition::Counts(CountSets::LIFE), Lattice::Moore) => Self::Life,
            (Transition::Counts(CountSets::FLOOR), Lattice::Hex) => Self::HexFloor,
            (Transition::Counts(counts), _)
                if !IS_COMPACT && counts.birth | counts.survival < 1 << 4 =>
            {
                Self::HalfTree(counts)
            }
            (Transition::Counts(counts), _) => Self::WholeTree(counts),
        }
    }
}
