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
mod interleaved;
mod lookup;
mod program;
mod row;

use fearless_simd::Simd;
use fearless_simd::prelude::*;

pub(super) use change::Change;
pub(super) use circuit::Circuit;
pub(super) use interleaved::{Interleaved, RowOrder};
pub(super) use program::{CircuitTask, Program};
pub(super) use row::Row;

/// A chunk and the eight around it, in reading order.
pub(super) type Around<'a> = [&'a Interleaved; 9];

/// Writes the generation after the middle one of nine chunks into `target`.
///
/// Vectors that have no bit in `stale` must already be right in `target`. Returns how the result
/// differs from what `target` held, or, if the circuit [only removes](Circuit::ONLY_REMOVES), from
/// the middle chunk, with the number of cells removed.
#[inline(always)]
pub(super) fn step<S: Simd, C: Circuit<S>>(
    simd: S,
    circuit: &C,
    around: Around,
    stale: u32,
    target: &mut Interleaved,
) -> (Change, u64) {
    let depth = RowOrder::of::<S>().depth();
    let [old_top, old_bottom] = if C::ONLY_REMOVES { around[4] } else { &*target }.outer_rows();
    let zero = S::u64s::splat(simd, 0);
    let mut tally = Tally { vectors: 0, columns: zero, removed: zero };

    // Two vectors a turn, so that the rows in flight change roles instead of registers.
    let mut pairs = stale_pairs(stale, depth);
    while pairs != 0 {
        let mut index = pairs.trailing_zeros() as usize % depth;
        let mut above = match index {
            0 => read_above(simd, around),
            _ => read(simd, around, index - 1),
        };
        let mut first = read(simd, around, index);
        loop {
            let second = read(simd, around, index + 1);
            tally.write(circuit, [&above, &first, &second], index, target);
            let below = match index + 2 {
                next if next == depth => read_below(simd, around),
                next => read(simd, around, next),
            };
            tally.write(circuit, [&first, &second, &below], index + 1, target);
            (above, first, index) = (second, below, index + 2);
            if pairs >> index & 1 == 0 {
                break;
            }
        }
        pairs &= u64::MAX << index;
    }

    let [top, bottom] = target.outer_rows();
    let columns = tally.columns.as_slice().iter().fold(0, |all, lane| all | lane);
    let change = Change::new(tally.vectors, [top ^ old_top, columns, bottom ^ old_bottom]);
    (change, tally.removed.reduce_sum())
}

/// A bit at each even index whose pair of vectors is to be computed. Where that is most of them,
/// all are, since a gap costs a mispredicted branch and two more reads.
#[inline(always)]
fn stale_pairs(stale: u32, depth: usize) -> u64 {
    let all = 0x5555_5555 >> (32 - depth);
    let pairs = u64::from(stale | stale >> 1) & all;
    if pairs.count_ones() as usize > depth / 4 { all } else { pairs }
}

/// The vector at `index` of the middle chunk.
#[inline(always)]
fn read<S: Simd>(simd: S, around: Around, index: usize) -> Row<S> {
    let [west, middle, east] = [around[3], around[4], around[5]];
    Row::between(west.vector(simd, index), middle.vector(simd, index), east.vector(simd, index))
}

/// The rows above those of the first vector.
#[inline(always)]
fn read_above<S: Simd>(simd: S, around: Around) -> Row<S> {
    Row::between(
        around[3].vector_above(simd, around[0]),
        around[4].vector_above(simd, around[1]),
        around[5].vector_above(simd, around[2]),
    )
}

/// The rows below those of the last vector.
#[inline(always)]
fn read_below<S: Simd>(simd: S, around: Around) -> Row<S> {
    Row::between(
        around[3].vector_below(simd, around[6]),
        around[4].vector_below(simd, around[7]),
        around[5].vector_below(simd, around[8]),
    )
}

/// What has changed so far in a chunk.
struct Tally<S: Simd> {
    vectors: u32,
    columns: S::u64s,
    removed: S::u64s,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn write<C: Circuit<S>>(
        &mut self,
        circuit: &C,
        rows: [&Row<S>; 3],
        index: usize,
        target: &mut Interleaved,
    ) {
        let simd = self.columns.token();
        let old = if C::ONLY_REMOVES { rows[1].cells } else { target.vector(simd, index) };
        let new = circuit.next(rows);
        target.set_vector::<S>(index, new);
        self.vectors |= u32::from(!new.simd_eq(old).all_true()) << index;
        self.columns |= new ^ old;
        if C::ONLY_REMOVES {
            self.removed += (new ^ old).count_ones();
        }
    }
}
