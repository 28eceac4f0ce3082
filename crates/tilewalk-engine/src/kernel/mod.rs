//! The kernel: one generation of one chunk, hundreds of cells at a time.
//!
//! It is written once, generic over the SIMD level and over the rule's [`Circuit`]. Because rows
//! are [interleaved], the vector before holds the rows above and the vector after the rows below,
//! so the loop only shifts within lanes and never shuffles between them.
//!
//! Whatever runs inside `dispatch!` must be `inline(always)`, or it is compiled without the
//! vector instructions.

mod around;
mod change;
mod circuit;
mod count;
mod cursor;
mod exceptions;
mod interleaved;
mod lookup;
mod pair_counter;
mod program;
mod row;
mod sparse;
mod whole_chunk;

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use tilewalk_base::geometry::Lattice;
use tilewalk_base::grid::chunk::SIDE;
use tilewalk_base::rule::{CountSets, Transition};

use around::Around;
use circuit::Size;
use cursor::Cursor;

pub(super) use around::Surroundings;
pub(super) use change::Change;
pub(super) use circuit::Circuit;
pub(super) use interleaved::{Interleaved, RowOrder};
pub(super) use program::{CircuitTask, Program};
pub(super) use row::Row;
pub(super) use whole_chunk::WholeChunk;

/// Gives the cells that are occupied or have an occupied neighbor.
pub(super) fn dilation(lattice: Lattice) -> Transition {
    let all = CountSets::at_least(0, lattice).survival;
    Transition::Counts(CountSets { birth: all & !1, survival: all })
}

/// What is known of a chunk before its step.
#[derive(Clone, Copy)]
pub(super) struct Staleness {
    /// The words that may change. All others are already right in the target.
    pub(super) stale: u64,
    /// A chunk that is mostly stale is computed whole, in straight-line code that does not look
    /// which vectors change. It would then stay busy for good, so now and then a step is exact.
    pub(super) is_exact: bool,
}

/// Writes the generation after the middle one of nine chunks into `target`.
///
/// Returns how the result differs from what `target` held, or, if the circuit
/// [only removes](Circuit::ONLY_REMOVES), from the middle chunk, with the number of cells
/// removed in each lane. Adding up lanes is slow, so callers do it once for many chunks.
#[inline(always)]
pub(super) fn step<'a, S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: impl Around<'a>,
    staleness: Staleness,
    target: &mut Interleaved,
) -> (Change, S::u64s) {
    if const { matches!(C::SIZE, Size::Large) } {
        let change = sparse::step(simd, circuit, around, staleness.stale, target);
        return (change, S::u64s::splat(simd, 0));
    }
    let stale = RowOrder::of::<S>().whole_vectors(staleness.stale);
    // The first test lets the compiler skip the count where the caller knows the answer.
    let is_mostly_stale = staleness.stale == u64::MAX || stale.count_ones() as usize > SIDE * 3 / 8;
    if !staleness.is_exact && is_mostly_stale {
        step_whole(simd, circuit, around, target)
    } else {
        Cursor::new(simd, circuit, around, target).runs(stale)
    }
}

/// Like [`step`], but computes every word. It spends nothing on what its caller does not read.
#[inline(always)]
pub(super) fn step_whole<'a, S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: impl Around<'a>,
    target: &mut Interleaved,
) -> (Change, S::u64s) {
    Cursor::new(simd, circuit, around, target).whole()
}

/// Like [`step`], for a chunk in empty space, as a spaceship's mostly is. The compiler drops all
/// work on the eight around it.
#[inline(always)]
pub(super) fn step_alone<S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    chunk: &Interleaved,
    stale: u64,
    target: &mut Interleaved,
) -> Change {
    let around = |place| if place == 4 { chunk } else { &Interleaved::EMPTY };
    Cursor::new(simd, circuit, around, target).runs(RowOrder::of::<S>().whole_vectors(stale)).0
}
