//! A vector of cells beside their west and east neighbors: what a circuit reads.

use fearless_simd::Simd;

/// Bit i of each field speaks of the same cell. A circuit reads only some of them, and the
/// compiler drops the work for the rest.
#[derive(Clone, Copy)]
pub(crate) struct Row<S: Simd> {
    pub(crate) cells: S::u64s,
    pub(super) west: S::u64s,
    pub(super) east: S::u64s,
    /// West and east added up.
    pub(super) beside: Sum<S>,
    /// All three added up, which on the Moore lattice serves the rows above and below alike.
    pub(super) across: Sum<S>,
    /// Whether one or two of the three are occupied.
    pub(super) mixed: S::u64s,
}

impl<S: Simd> Row<S> {
    /// `west` is `cells` moved up by a bit, and `east` is `cells` moved down by one. The lanes
    /// may have any width of whole bytes.
    #[inline(always)]
    pub(crate) fn new(west: S::u64s, cells: S::u64s, east: S::u64s) -> Self {
        let (beside, across) = (Sum::of_two(west, east), Sum::of_three(west, east, cells));
        Self { cells, west, east, beside, across, mixed: (west ^ east) | (east ^ cells) }
    }

    /// The middle one of three vectors of 64-bit rows that lie side by side.
    #[inline(always)]
    pub(super) fn between(left: S::u64s, cells: S::u64s, right: S::u64s) -> Self {
        Self::new(cells << 1 | left >> 63, cells, cells >> 1 | right << 63)
    }
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<S: Simd> {
    pub(super) ones: S::u64s,
    pub(super) twos: S::u64s,
}

impl<S: Simd> Sum<S> {
    /// A half adder.
    #[inline(always)]
    pub(super) fn of_two(a: S::u64s, b: S::u64s) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    /// A full adder.
    #[inline(always)]
    pub(super) fn of_three(a: S::u64s, b: S::u64s, c: S::u64s) -> Self {
        Self { ones: a ^ b ^ c, twos: a & b | (a ^ b) & c }
    }
}
