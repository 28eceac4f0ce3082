//! The scanner: 64 bytes of a path at a time become bit masks of its steps.
//!
//! Two adjacent bytes are enough to tell a step, so bit `i` of each mask speaks of the *pair* of
//! bytes `i` and `i + 1`. The 64 bytes of a window hold 63 pairs, and windows overlap by a byte,
//! so a block needs nothing from the one before it.
//!
//! ```text
//! first byte     n e , s , n w     a *lead* is n or s
//! second byte    e , s , n w ⏎     a *side* is e or w
//! flat steps     1 . . 1 . 1 .     every lead; a side must follow a lead
//! line breaks    . . . . . . 1
//! ```
//!
//! Pointy steps are the mirror image: every side is one, and a lead must be followed by a side.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16, u8x64};

use crate::geometry::{Direction, Hex, Orientation};

/// Pairs of bytes in a block.
pub(crate) const PAIRS: usize = 63;
const ALL_PAIRS: u64 = (1 << PAIRS) - 1;

/// The separators that are read at vector speed, each at the index of its low four bits.
/// The filler `n` sits at indexes that no `n` has, and is no fault anyway.
const SEPARATORS: [u8; 16] = *b" n\"nnnn'n\t\n;,\rnn";

/// The steps of one block, as masks over its pairs.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) q_up: u64,
    pub(crate) q_down: u64,
    pub(crate) r_up: u64,
    pub(crate) r_down: u64,
    pub(crate) steps: u64,
    /// A step of the same pair comes before the break.
    pub(crate) breaks: u64,
    /// Pairs that are no part of a plain path.
    faults: u64,
}

impl Block {
    #[inline(always)]
    fn read<S: Simd>(simd: S, window: &[u8; 64], flat: u64) -> Self {
        let bytes = u8x64::load_array_ref(simd, window);
        let lowercase = bytes | 0x20;
        let north = lowercase.simd_eq(b'n').to_bitmask();
        let south = lowercase.simd_eq(b's').to_bitmask();
        let east = lowercase.simd_eq(b'e').to_bitmask() >> 1;
        let west = lowercase.simd_eq(b'w').to_bitmask() >> 1;
        let feeds = bytes.simd_eq(b'\n').to_bitmask();
        let returns = bytes.simd_eq(b'\r').to_bitmask();
        let table = u8x64::block_splat(u8x16::load_array(simd, SEPARATORS));
        let separators = table.swizzle_dyn_within_blocks(bytes & 0x0F).simd_eq(bytes).to_bitmask();

        let (lead, side) = (north | south, east | west);
        let known = (lead | separators) >> 1 | side;
        let steps = (lead & flat | side & !flat) & ALL_PAIRS;
        Self {
            // Both letters count, but for the two steps that run along one axis only.
            q_up: east & !(south & !flat),
            q_down: west & !(north & !flat),
            r_up: south & !(east & flat) & ALL_PAIRS,
            r_down: north & !(west & flat) & ALL_PAIRS,
            steps,
            breaks: returns >> 1 | feeds >> 1 & !returns,
            faults: !known | (lead | side) & !steps,
        }
    }

    /// Where the steps at `pairs` lead.
    #[inline(always)]
    pub(crate) fn displacement(&self, pairs: u64) -> Hex {
        let count = |mask: u64| i64::from((mask & pairs).count_ones());
        Hex::new(count(self.q_up) - count(self.q_down), count(self.r_up) - count(self.r_down))
    }

    /// The direction of the step at a pair, if there is one.
    pub(crate) fn direction(&self, pair: usize) -> Option<Direction> {
        let offset = self.displacement(1 << pair);
        Direction::ALL.into_iter().find(|direction| direction.offset() == offset)
    }
}

/// A piece of text as blocks. It reads as if a space stood before it and spaces after it.
pub(crate) struct Blocks<'a, S> {
    pub(crate) simd: S,
    pub(crate) text: &'a [u8],
    /// All ones for flat hexagons, so that the orientation costs no branch.
    flat: u64,
    /// What [`Self::for_each`] found on its way.
    pub(super) lines: u64,
    pub(super) faulty: bool,
}

impl<'a, S: Simd> Blocks<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, text: &'a [u8], orientation: Orientation) -> Self {
        let flat = if orientation == Orientation::Flat { u64::MAX } else { 0 };
        Self { simd, text, flat, lines: 0, faulty: false }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.text.len() / PAIRS + 1
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Block {
        let start = (index * PAIRS).wrapping_sub(1);
        let padded;
        let window = match self.text.get(start..).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => {
                padded = padded_window(self.text, index);
                &padded
            }
        };
        Block::read(self.simd, window, self.flat)
    }

    /// Visits all blocks in order. This is also the pass that checks the text and counts its lines.
    #[inline(always)]
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(&Block)) {
        let (mut lines, mut faults) = (0, 0);
        let last = self.len() - 1;
        let (head, tail) = (padded_window(self.text, 0), padded_window(self.text, last));
        let middle = self.text.get(PAIRS - 1..last * PAIRS).unwrap_or_default();
        for mut text in [&head[..], middle, if last > 0 { &tail } else { &[] }] {
            while let Some(window) = text.first_chunk() {
                let block = Block::read(self.simd, window, self.flat);
                lines += u64::from(block.breaks.count_ones());
                faults |= block.faults;
                visit(&block);
                text = &text[PAIRS..];
            }
        }
        (self.lines, self.faulty) = (lines, faults & ALL_PAIRS != 0);
    }

    /// The offset of the first byte that is neither a separator nor part of a step.
    #[inline(always)]
    pub(super) fn first_fault(&self) -> Option<usize> {
        for index in 0..self.len() {
            let faults = self.get(index).faults & ALL_PAIRS;
            if faults != 0 {
                let second = index * PAIRS + faults.trailing_zeros() as usize;
                let lone_lead = self.flat == 0 && second > 0 && is_lead(self.text[second - 1]);
                return Some(second - usize::from(lone_lead));
            }
        }
        None
    }
}

#[inline(never)]
fn padded_window(text: &[u8], index: usize) -> [u8; 64] {
    let mut window = [b' '; 64];
    let (rest, room) = match index {
        0 => (text, &mut window[1..]),
        _ => (&text[index * PAIRS - 1..], &mut window[..]),
    };
    let length = rest.len().min(room.len());
    room[..length].copy_from_slice(&rest[..length]);
    window
}

pub(super) fn is_lead(byte: u8) -> bool {
    matches!(byte, b'n' | b's' | b'N' | b'S')
}

pub(super) fn is_side(byte: u8) -> bool {
    matches!(byte, b'e' | b'w' | b'E' | b'W')
}
