//! The kernel: one generation of one chunk, hundreds of cells at a time.
//!
//! It is written once, generic over the SIMD level and over the rule's [`Circuit`]. Because rows
//! are [interleaved], the vector before holds the rows above and the vector after the rows below,
//! so the loop only shifts within lanes and never shuffles between them.
//!
//! Whatever runs inside `dispatch!` must be `inline(always)`, or it is compiled without the
//! vector instructions.

mod change;
mod circuit;
mod count;
mod cursor;
mod interleaved;
mod lookup;
mod program;
mod row;

use fearless_simd::Simd;

use crate::grid::chunk::SIDE;
use circuit::Size;
use cursor::Cursor;

pub(super) use change::Change;
pub(super) use circuit::Circuit;
pub(super) use interleaved::{Interleaved, RowOrder};
pub(super) use program::{CircuitTask, Program};
pub(super) use row::Row;

/// Finds a chunk and the eight around it by their places in reading order, when they are needed.
pub(super) trait Around<'a>: Copy + Fn(usize) -> &'a Interleaved {}

impl<'a, F: Copy + Fn(usize) -> &'a Interleaved> Around<'a> for F {}

/// What is known of a chunk before its step.
#[derive(Clone, Copy)]
pub(super) struct Hints {
    /// The words that may change. All others are already right in the target.
    pub(super) stale: u64,
    /// A chunk that is mostly stale is computed whole, in straight-line code that does not look
    /// which vectors change. It would then stay busy for good, so now and then a step is exact.
    pub(super) is_exact: bool,
    /// Whether it lies in empty space, as a spaceship's chunk mostly does.
    pub(super) is_alone: bool,
}

/// Writes the generation after the middle one of nine chunks into `target`.
///
/// Returns how the result differs from what `target` held, or, if the circuit
/// [only removes](Circuit::ONLY_REMOVES), from the middle chunk, with the number of cells removed.
#[inline(always)]
pub(super) fn step<'a, S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: impl Around<'a>,
    hints: Hints,
    target: &mut Interleaved,
) -> (Change, u64) {
    let stale = RowOrder::of::<S>().whole_vectors(hints.stale);
    let is_busy = !hints.is_exact && stale.count_ones() as usize > SIDE * 3 / 8;
    if const { !matches!(C::SIZE, Size::Large) } && is_busy {
        Cursor::new(simd, circuit, around, target).whole()
    } else if C::HAS_SHORTCUTS && hints.is_alone {
        // The compiler drops all work on the eight.
        let around = |place| if place == 4 { around(4) } else { &Interleaved::EMPTY };
        Cursor::new(simd, circuit, around, target).runs(stale)
    } else {
        Cursor::new(simd, circuit, around, target).runs(stale)
    }
}

/// Like [`step`], but computes every word and does not look what changes.
#[inline(always)]
pub(super) fn step_untracked<'a, S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: impl Around<'a>,
    target: &mut Interleaved,
) {
    Cursor::new(simd, circuit, around, target).whole();
}
