//! What a chunk knows of the eight around it.
//!
//! The places around a chunk are numbered in reading order, so `8 - place` is the opposite one.

use tilewalk_base::grid::chunk::Key;

/// The index of a chunk in the lists of a [`Board`](super::board::Board).
pub(super) type Slot = u32;

/// The link to a chunk that does not exist. No list reaches this far.
pub(super) const MISSING: Slot = Slot::MAX;

const MIDDLE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) links: [Slot; 9],
    /// The places that have a chunk.
    present: u16,
    /// The places that a change would have to wake.
    pub(super) asleep: u16,
    /// Whether it has a [`Border`](super::border::Border).
    pub(super) is_border: bool,
}

impl Node {
    pub(super) const FREE: Self =
        Self { links: [MISSING; 9], present: 0, asleep: 0, is_border: false };

    #[inline]
    pub(super) fn link(&mut self, place: usize, link: Slot, is_asleep: bool) {
        let with = |places: u16, is_set: bool| places & !(1 << place) | u16::from(is_set) << place;
        self.links[place] = link;
        self.present = with(self.present, link != MISSING);
        self.asleep = with(self.asleep, is_asleep);
    }

    /// Its own slot, or [`MISSING`] if that is free.
    pub(super) fn slot(&self) -> Slot {
        self.links[MIDDLE]
    }

    #[inline(always)]
    fn awake(&self) -> u16 {
        self.present & !self.asleep
    }

    pub(super) fn is_awake(&self) -> bool {
        self.awake() >> MIDDLE & 1 == 1
    }

    /// Whether it lies within the grid's rim, in empty space.
    #[inline(always)]
    pub(super) fn is_alone(&self) -> bool {
        self.present == 1 << MIDDLE && !self.is_border
    }

    #[inline(always)]
    pub(super) fn is_only_one_awake(&self) -> bool {
        self.awake() == 1 << MIDDLE
    }

    /// Whether it lies within the grid's rim, among eight chunks that are awake.
    #[inline(always)]
    pub(super) fn is_surrounded(&self) -> bool {
        self.awake() == 0b111_111_111 && !self.is_border
    }
}

pub(super) fn key_at(middle: Key, place: usize) -> Key {
    middle.moved(place as i64 % 3 - 1, place as i64 / 3 - 1)
}
