//! A vector of cells beside their west and east neighbors: what a circuit reads.

use fearless_simd::Simd;

use super::count::Sum;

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
