//! Counts the neighbors of hundreds of cells at once.
//!
//! A vector holds a *band* of rows, one per lane, and a count is kept bit-sliced: one vector for
//! its `ones`, one for its `twos`, and so on. Counts are then added as hardware adds, with XOR for
//! the sum and a majority for the carry.
//!
//! ```text
//!   moore      hex     von neumann
//!   x x x     x x .       . x .
//!   x o x     x o x       x o x
//!   x x x     . x x       . x .
//! ```

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use crate::grid::chunk::Chunk;

/// The number of occupied neighbors of each cell of a band.
pub(crate) struct Count<S: Simd> {
    pub(crate) ones: S::u64s,
    pub(crate) twos: S::u64s,
    pub(crate) four_or_more: S::u64s,
    pub(crate) eight: S::u64s,
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum<S: Simd> {
    ones: S::u64s,
    twos: S::u64s,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    fn of_two(a: S::u64s, b: S::u64s) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    #[inline(always)]
    fn of_three(a: S::u64s, b: S::u64s, c: S::u64s) -> Self {
        Self { ones: a ^ b ^ c, twos: select::<S>(a ^ b, c, a) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Band<S: Simd> {
    pub(crate) cells: S::u64s,
    /// For each cell, the one to its west and the one to its east.
    west: S::u64s,
    east: S::u64s,
    /// The sum of those three, which on the Moore lattice serves the rows above and below alike.
    across: Sum<S>,
}

impl<S: Simd> Band<S> {
    /// The band at `index`, from the top, of the middle one of three chunks side by side.
    #[inline(always)]
    pub(crate) fn read(simd: S, chunks: [&Chunk; 3], index: usize) -> Self {
        let rows = index * S::u64s::LEN..(index + 1) * S::u64s::LEN;
        let cells = S::u64s::from_slice(simd, &chunks[1].rows[rows.clone()]);
        let west = cells << 1 | S::u64s::from_slice(simd, &chunks[0].rows[rows.clone()]) >> 63;
        let east = cells >> 1 | S::u64s::from_slice(simd, &chunks[2].rows[rows]) << 63;
        Self { cells, west, east, across: Sum::of_three(west, east, cells) }
    }

    /// Counts on the lattice with so many `NEIGHBORS`, given the bands on both sides.
    #[inline(always)]
    pub(crate) fn count<const NEIGHBORS: usize>(&self, upper: &Self, lower: &Self) -> Count<S> {
        let Self { cells, west, east, across } = *self;
        let (north, south) = (above::<S>(upper.cells, cells), below::<S>(cells, lower.cells));
        let none = S::u64s::splat(cells.token(), 0);
        let (units, pairs) = match NEIGHBORS {
            4 => {
                let three = Sum::<S>::of_three(west, east, north);
                (Sum::<S>::of_two(three.ones, south), Sum::<S> { ones: three.twos, twos: none })
            }
            6 => {
                let first = Sum::<S>::of_three(above::<S>(upper.west, west), north, west);
                let second = Sum::<S>::of_three(below::<S>(east, lower.east), south, east);
                (Sum::of_two(first.ones, second.ones), Sum::of_two(first.twos, second.twos))
            }
            _ => {
                let level = Sum::<S>::of_two(west, east);
                let units = Sum::of_three(
                    above::<S>(upper.across.ones, across.ones),
                    below::<S>(across.ones, lower.across.ones),
                    level.ones,
                );
                let pairs = Sum::of_three(
                    above::<S>(upper.across.twos, across.twos),
                    below::<S>(across.twos, lower.across.twos),
                    level.twos,
                );
                (units, pairs)
            }
        };
        let carry = units.twos & pairs.ones;
        Count {
            ones: units.ones,
            twos: units.twos ^ pairs.ones,
            four_or_more: pairs.twos | carry,
            eight: if NEIGHBORS == 8 { pairs.twos & carry } else { none },
        }
    }
}

/// For each row of `band`, the row above it.
#[inline(always)]
fn above<S: Simd>(upper: S::u64s, band: S::u64s) -> S::u64s {
    match S::u64s::LEN {
        8 => upper.slide::<7>(band),
        4 => upper.slide::<3>(band),
        _ => upper.slide::<1>(band),
    }
}

/// For each row of `band`, the row below it.
#[inline(always)]
fn below<S: Simd>(band: S::u64s, lower: S::u64s) -> S::u64s {
    band.slide::<1>(lower)
}

#[inline(always)]
pub(crate) fn select<S: Simd>(mask: S::u64s, if_set: S::u64s, if_clear: S::u64s) -> S::u64s {
    if_clear ^ mask & (if_set ^ if_clear)
}
