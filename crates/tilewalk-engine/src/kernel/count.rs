//! Counts the neighbors of hundreds of cells at once.
//!
//! A count is *bit-sliced*: one vector holds its `ones`, another its `twos`, and so on. Counts are
//! then added as hardware adds them, by carry-save adders: XOR for the sum, a majority for the carry.
//!
//! ```text
//!   moore      hex     von neumann
//!   x x x     x x .       . x .
//!   x o x     x o x       x o x
//!   x x x     . x x       . x .
//! ```

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::row::{Row, Sum};

/// The number of occupied neighbors of each cell.
pub(super) struct Count<S: Simd> {
    pub(super) ones: S::u64s,
    pub(super) twos: S::u64s,
    pub(super) four_or_more: S::u64s,
    pub(super) eight: S::u64s,
}

impl<S: Simd> Count<S> {
    /// Counts on the lattice with so many `NEIGHBORS`.
    #[inline(always)]
    pub(super) fn of<const NEIGHBORS: usize>([above, level, below]: [&Row<S>; 3]) -> Self {
        let none = S::u64s::splat(level.cells.token(), 0);
        // First the ones are added up, and then their carries.
        let (ones, [a, b, c, d]) = match NEIGHBORS {
            4 => {
                let three = Sum::<S>::of_three(level.west, level.east, above.cells);
                let units = Sum::<S>::of_two(three.ones, below.cells);
                (units.ones, [three.twos, units.twos, none, none])
            }
            6 => {
                let upper = Sum::<S>::of_three(above.west, above.cells, level.west);
                let lower = Sum::<S>::of_three(below.east, below.cells, level.east);
                let units = Sum::<S>::of_two(upper.ones, lower.ones);
                (units.ones, [upper.twos, lower.twos, units.twos, none])
            }
            _ => {
                let (upper, middle, lower) = (above.across, level.beside, below.across);
                let units = Sum::<S>::of_three(upper.ones, middle.ones, lower.ones);
                (units.ones, [upper.twos, middle.twos, lower.twos, units.twos])
            }
        };
        let three = Sum::<S>::of_three(a, b, c);
        let carry = three.ones & d;
        let (four_or_more, eight) = (three.twos | carry, three.twos & carry);
        Self { ones, twos: three.ones ^ d, four_or_more, eight }
    }
}

#[inline(always)]
pub(super) fn select<S: Simd>(mask: S::u64s, if_set: S::u64s, if_clear: S::u64s) -> S::u64s {
    if_clear ^ mask & (if_set ^ if_clear)
}
