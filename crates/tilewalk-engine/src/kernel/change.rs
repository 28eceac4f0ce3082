//! What a step changed in a chunk, and which rows that can affect in the next.
//!
//! Rows are named by the words that hold them, so the top row is bit 0 of a mask, the bottom row is
//! bit 63, and the rows above and below lie one vector away.

use super::interleaved::{Interleaved, RowOrder};

/// Masks of words. Each may name too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Change {
    words: u64,
    /// Those of them in which the change may touch that edge.
    west: u64,
    east: u64,
}

impl Change {
    pub(crate) const NONE: Self = Self { words: 0, west: 0, east: 0 };
    pub(crate) const ALL: Self = Self { words: u64::MAX, west: u64::MAX, east: u64::MAX };

    /// All words but the top and the bottom row.
    pub(super) const INNER_WORDS: u64 = u64::MAX >> 2 << 1;

    /// The change of some words, which touches the west and the east edge or not.
    #[inline(always)]
    pub(super) fn new(words: u64, [west, east]: [bool; 2]) -> Self {
        Self { words, west: words * u64::from(west), east: words * u64::from(east) }
    }

    /// The change of some words, of which these touch the west and the east edge.
    #[inline(always)]
    pub(super) fn exact(words: u64, [west, east]: [u64; 2]) -> Self {
        Self { words, west, east }
    }

    /// The change that flips the cells of `difference`.
    #[inline(always)]
    pub(crate) fn of(Interleaved(difference): &Interleaved) -> Self {
        let mut words = 0;
        for (word, &row) in difference.rows.iter().enumerate() {
            words |= u64::from(row != 0) << word;
        }
        let columns = difference.columns();
        Self::new(words, [columns & 1 == 1, columns >> 63 == 1])
    }

    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        self.words == 0
    }

    /// Whether it leaves no vector of its chunk alone.
    #[inline(always)]
    pub(crate) fn is_everywhere(self) -> bool {
        self.words & Self::INNER_WORDS == Self::INNER_WORDS
    }

    /// The chunks that the change borders on, its own included, as nine bits in reading order.
    #[inline(always)]
    pub(crate) fn reach(self) -> u16 {
        let down = |words: u64| words & 1 | u64::from(words != 0) << 3 | words >> 63 << 6;
        (down(self.west) | down(self.words) << 1 | down(self.east) << 2) as u16
    }

    /// Whether its [reach](Self::reach) goes beyond its own chunk.
    #[inline(always)]
    pub(crate) fn touches_edge(self) -> bool {
        self.words & !Self::INNER_WORDS | self.west | self.east != 0
    }

    pub(crate) fn include(&mut self, other: Self) {
        self.words |= other.words;
        self.west |= other.west;
        self.east |= other.east;
    }

    /// The words of its own chunk that lie in it or next to it.
    #[inline(always)]
    pub(crate) fn own_stale_words(self, order: RowOrder) -> u64 {
        order.spread(self.words)
    }

    /// The words of a chunk that lie next to a change in it or in the eight around it, which `at`
    /// gives by their places in reading order.
    #[inline(always)]
    pub(crate) fn stale_words<'a>(order: RowOrder, at: impl Fn(usize) -> &'a Self) -> u64 {
        let across = |first: usize| at(first).east | at(first + 1).words | at(first + 2).west;
        across(0) >> 63 | order.spread(across(3)) | across(6) << 63
    }
}
