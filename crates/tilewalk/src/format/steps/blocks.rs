//! The scanner: 64 bytes of a path at a time become bit masks of its steps.
//!
//! Two adjacent bytes are enough to tell a step, so bit `i` of each mask speaks of the *pair* of
//! byte `i` and the byte before it. [`pairs`] looks all of a block's pairs up at once.
//!
//! ```text
//! first byte     n e , s , n w     a *lead* is n or s
//! second byte    e , s , n w ⏎     a *side* is e or w
//! flat steps     1 . . 1 . 1 .     every lead; a side must follow a lead
//! line breaks    . . . . . . 1
//! ```
//!
//! Pointy steps are the mirror image: every side is one, and a lead must be followed by a side.
//!
//! Every other direction is a *component*, and each direction between is the sum of the two
//! components beside it. So three masks hold all steps, and three counts of bits add them up.
//!
//! ```text
//!      c   a+c         a = ( 1,  0)
//!  b+c   ·   a         b = (-1,  1)      q = a - b,  r = b - c
//!      b   a+b         c = ( 0, -1)
//! ```

mod pairs;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;

use crate::geometry::{Direction, Hex, Orientation};
use pairs::{Flaws, Window};

pub(super) use pairs::{is_lead, is_side};

/// Pairs of bytes in a block.
pub(crate) const PAIRS: usize = 64;

/// The steps of one block, as masks over its pairs.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) components: [u64; 3],
    pub(crate) steps: u64,
    /// A step of the same pair comes before the break.
    pub(crate) breaks: u64,
}

impl Block {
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

/// A piece of text as blocks. It reads as if a space stood before it and spaces after it.
pub(crate) struct Blocks<'a, S> {
    pub(crate) simd: S,
    text: &'a [u8],
    orientation: Orientation,
    /// What [`Self::for_each`] found on its way.
    pub(super) lines: u64,
    pub(super) faulty: bool,
    pub(super) has_joined_steps: bool,
}

impl<'a, S: Simd> Blocks<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, text: &'a [u8], orientation: Orientation) -> Self {
        Self { simd, text, orientation, lines: 0, faulty: false, has_joined_steps: false }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.text.len() / PAIRS + 1
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Block {
        self.read(index).0
    }

    #[inline(always)]
    fn read(&self, index: usize) -> (Block, Flaws<S>) {
        let start = (index * PAIRS).wrapping_sub(1);
        let padded;
        let window = match self.text.get(start..).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => {
                padded = padded_window(self.text, index);
                &padded
            }
        };
        pairs::read(self.simd, window, self.orientation)
    }

    /// Visits all blocks in order. This is also the pass that checks the text and counts its lines.
    #[inline(always)]
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(&Block)) {
        let (mut lines, mut all_flaws) = (0, Flaws::none(self.simd));
        let last = self.len() - 1;
        let (head, tail) = (padded_window(self.text, 0), padded_window(self.text, last));
        let middle = self.text.get(PAIRS - 1..last * PAIRS).unwrap_or_default();
        for mut text in [&head[..], middle, if last > 0 { &tail } else { &[] }] {
            while let Some(window) = text.first_chunk() {
                let (block, flaws) = pairs::read(self.simd, window, self.orientation);
                lines += u64::from(block.breaks.count_ones());
                all_flaws = all_flaws.or(flaws);
                visit(&block);
                text = &text[PAIRS..];
            }
        }
        (self.lines, self.faulty) = (lines, all_flaws.faults() != 0);
        self.has_joined_steps = all_flaws.has_joined_steps();
    }

    /// The offset of the first byte that is neither a separator nor part of a step.
    #[inline(always)]
    pub(super) fn first_fault(&self) -> Option<usize> {
        for index in 0..self.len() {
            let faults = self.read(index).1.faults();
            if faults != 0 {
                let second = index * PAIRS + faults.trailing_zeros() as usize;
                let follows_lead = second > 0 && is_lead(self.text[second - 1]);
                let is_lone_lead = follows_lead && self.orientation == Orientation::Pointy;
                return Some(second - usize::from(is_lone_lead));
            }
        }
        None
    }
}

#[inline(never)]
fn padded_window(text: &[u8], index: usize) -> Window {
    let mut window = [b' '; PAIRS + 1];
    let (rest, room) = match index {
        0 => (text, &mut window[1..]),
        _ => (&text[index * PAIRS - 1..], &mut window[..]),
    };
    let length = rest.len().min(room.len());
    room[..length].copy_from_slice(&rest[..length]);
    window
}
