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

pub(crate) mod block;
mod pairs;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;
use tilewalk_base::geometry::Orientation;

use block::{Block, PAIRS, Style};
use pairs::{Flaws, Window};

pub(super) use pairs::{is_lead, is_side};

/// A piece of text as blocks. It reads as if a space stood before it and spaces after it.
pub(crate) struct Blocks<'a, S> {
    pub(crate) simd: S,
    text: &'a [u8],
    style: Style,
    /// The blocks that [`Self::visit_while`] has passed.
    visited: usize,
    /// What was found in the blocks that were visited.
    pub(super) lines: u64,
    pub(super) faulty: bool,
    pub(super) has_joined_steps: bool,
}

impl<'a, S: Simd> Blocks<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, text: &'a [u8], style: Style) -> Self {
        Self { simd, text, style, visited: 0, lines: 0, faulty: false, has_joined_steps: false }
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
        let padded;
        let window = match self.text_from(index).first_chunk() {
            Some(window) => window,
            None => {
                padded = padded_window(self.text, index);
                &padded
            }
        };
        pairs::read(self.simd, window, self.style)
    }

    /// The text from the window of a block on. That of the first block starts before the text.
    #[inline(always)]
    fn text_from(&self, index: usize) -> &'a [u8] {
        self.text.get((index * PAIRS).wrapping_sub(1)..).unwrap_or_default()
    }

    /// Visits all blocks in order. This is also the pass that checks the text and counts its lines.
    ///
    /// [`Self::visit_while`] could do it, but the block that it holds ahead takes registers which a
    /// `visit` with much vector work needs.
    #[inline(always)]
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(&Block)) {
        let (mut lines, mut all_flaws) = (0, Flaws::none(self.simd));
        let last = self.len() - 1;
        let (head, tail) = (padded_window(self.text, 0), padded_window(self.text, last));
        for mut text in [&head[..], self.text_from(1), if last > 0 { &tail } else { &[] }] {
            while let Some(window) = text.first_chunk() {
                let (block, flaws) = pairs::read(self.simd, window, self.style);
                lines += u64::from(block.breaks.count_ones());
                all_flaws = all_flaws.or(flaws);
                visit(&block);
                text = &text[PAIRS..];
            }
        }
        self.note(lines, all_flaws);
    }

    /// The same for a `visit` with much scalar work, which overlaps with the vector work on the next
    /// block. It pauses when `visit` gives `false`, and returns whether any blocks are left.
    ///
    /// A call in `visit` would put the vectors out of their registers, so calls go in the pauses.
    #[inline(always)]
    pub(crate) fn visit_while(&mut self, mut visit: impl FnMut(&Block) -> bool) -> bool {
        let mut goes_on = true;
        while goes_on && self.visited < self.len() {
            let (mut due, mut all_flaws) = self.read(self.visited);
            let (mut text, mut lines) = (self.text_from(self.visited + 1), 0);
            let length = text.len();
            while goes_on && let Some(window) = text.first_chunk() {
                let (ahead, flaws) = pairs::read(self.simd, window, self.style);
                all_flaws = all_flaws.or(flaws);
                lines += u64::from(due.breaks.count_ones());
                goes_on = visit(&due);
                (due, text) = (ahead, &text[PAIRS..]);
            }
            self.visited += (length - text.len()) / PAIRS;
            if goes_on {
                lines += u64::from(due.breaks.count_ones());
                goes_on = visit(&due);
                self.visited += 1;
            }
            self.note(lines, all_flaws);
        }
        self.visited < self.len()
    }

    #[inline(always)]
    fn note(&mut self, lines: u64, flaws: Flaws<S>) {
        self.lines += lines;
        self.faulty |= flaws.faults() != 0;
        self.has_joined_steps |= flaws.has_joined_steps();
    }

    /// The offset of the first byte that is neither a separator nor part of a step.
    #[inline(always)]
    pub(super) fn first_fault(&self) -> Option<usize> {
        for index in 0..self.len() {
            let faults = self.read(index).1.faults();
            if faults != 0 {
                let second = index * PAIRS + faults.trailing_zeros() as usize;
                let follows_lead = second > 0 && is_lead(self.text[second - 1]);
                let is_lone_lead = follows_lead && self.style.orientation == Orientation::Pointy;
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
