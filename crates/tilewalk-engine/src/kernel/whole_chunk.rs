//! One transition over all of a chunk, for an engine that keeps track of changes by itself.

use fearless_simd::{Level, Simd, dispatch};
use tilewalk_base::geometry::Lattice;
use tilewalk_base::rule::{Transition, TruthTable};

use super::lookup::{Lookup, Tables};
use super::{Circuit, CircuitTask, Interleaved, Program};
use crate::IS_COMPACT;

/// A transition that is ready to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeChunk {
    program: Program,
    /// The one circuit that serves all rules, where size counts for more than speed.
    tables: Tables,
}

impl WholeChunk {
    /// It must not have `B0`, unless every chunk is going to be stepped.
    pub(crate) fn new(transition: Transition, lattice: Lattice) -> Self {
        let tables = Tables::new(&TruthTable::of(transition, lattice), Lattice::Moore);
        Self { program: Program::of(transition, lattice), tables }
    }

    /// Writes the generation after the middle one of nine chunks into `target`.
    #[inline]
    pub(crate) fn step(&self, level: Level, around: &[&Interleaved; 9], target: &mut Interleaved) {
        let task = Task { around, target };
        if IS_COMPACT {
            dispatch!(level, simd => task.run(simd, &Lookup::<_, true>::new(simd, &self.tables)));
        } else {
            self.program.run(level, task);
        }
    }
}

struct Task<'a> {
    around: &'a [&'a Interleaved; 9],
    target: &'a mut Interleaved,
}

impl CircuitTask for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) {
        if const { C::ONLY_REMOVES } {
            unreachable!("such a circuit is chosen only for a whole rule");
        }
        super::step_whole(simd, circuit, |place: usize| self.around[place], self.target);
    }
}
