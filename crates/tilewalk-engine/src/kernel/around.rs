//! Where the step of a chunk finds the cells around it.

use tilewalk_base::grid::chunk::SIDE;

use super::Interleaved;

/// Finds what the step of a chunk reads, when that is needed. Columns 0 to 2 run from west to east.
pub(crate) trait Around<'a>: Copy {
    /// The chunk itself, or one beside it.
    fn beside(self, column: usize) -> &'a Interleaved;

    /// The bottom row of a chunk above.
    fn above(self, column: usize) -> u64;

    /// The top row of a chunk below.
    fn below(self, column: usize) -> u64;
}

/// Nine chunks, by their places in reading order.
impl<'a, F: Copy + Fn(usize) -> &'a Interleaved> Around<'a> for F {
    #[inline(always)]
    fn beside(self, column: usize) -> &'a Interleaved {
        self(3 + column)
    }

    #[inline(always)]
    fn above(self, column: usize) -> u64 {
        self(column).0.rows[SIDE - 1]
    }

    #[inline(always)]
    fn below(self, column: usize) -> u64 {
        self(6 + column).0.rows[0]
    }
}

/// Three chunks between two rows of three words.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) beside: [&'a Interleaved; 3],
    pub(crate) above: &'a [u64],
    pub(crate) below: &'a [u64],
}

impl<'a> Around<'a> for Surroundings<'a> {
    #[inline(always)]
    fn beside(self, column: usize) -> &'a Interleaved {
        self.beside[column]
    }

    #[inline(always)]
    fn above(self, column: usize) -> u64 {
        self.above[column]
    }

    #[inline(always)]
    fn below(self, column: usize) -> u64 {
        self.below[column]
    }
}
