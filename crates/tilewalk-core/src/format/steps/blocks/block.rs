//! What the scanner knows of 64 pairs of bytes.

use tilewalk_base::geometry::{Direction, Hex, Orientation};

/// Pairs of bytes in a block.
pub(crate) const PAIRS: usize = 64;

/// How a path is written.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) orientation: Orientation,
    /// Whether to look for joined steps, and to read apostrophes, which are faults otherwise.
    pub(crate) is_parted: bool,
}

/// The steps of one block, as masks over its pairs.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) components: [u64; 3],
    pub(crate) steps: u64,
    pub(crate) breaks: u64,
    pub(super) orientation: Orientation,
}

impl Block {
    /// Keeps those of some steps that come after the break at a pair, in no particular bits.
    ///
    /// A flat step can share its pair with the LF after it, and a pointy one with the CR before it.
    #[inline(always)]
    pub(crate) fn after_break(&self, steps: u64, pair: usize) -> u64 {
        steps >> u32::from(self.orientation == Orientation::Flat) >> pair
    }

    /// Where so many of each component lead.
    #[inline(always)]
    pub(crate) fn displacement([a, b, c]: [i64; 3]) -> Hex {
        Hex::new(a - b, b - c)
    }

    /// The direction of the step at a pair, if there is one.
    pub(crate) fn direction(&self, pair: usize) -> Option<Direction> {
        let offset = Self::displacement(self.components.map(|mask| (mask >> pair & 1) as i64));
        Direction::ALL.into_iter().find(|direction| direction.offset() == offset)
    }
}
