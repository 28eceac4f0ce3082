//! What each pair of bytes in a path means, found by byte shuffles that serve as tables.
//!
//! The letters and the common separators all differ in their low four bits, so those bits index
//! tables of 16 entries. Each byte of a pair is sorted into one of four classes, and the two
//! classes together index the table of meanings:
//!
//! ```text
//!                       second byte
//! pointy          other    e      w     ⏎
//!        other      .      e      w   break
//! first    n      fault    ne     nw  fault
//! byte     s      fault    se     sw  fault
//!          CR     break    e*     w*  break      * after a break
//! ```
//!
//! A CR is thus a break only at the next byte, which makes one break of a CRLF.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i8x64, mask8x64, u8x16, u8x64};
use tilewalk_base::geometry::Orientation;

use super::block::{Block, PAIRS, Style};

/// The bytes of a block, after the byte before them.
pub(super) type Window = [u8; PAIRS + 1];
type Table = [u8; 16];

/// The bytes that are read at vector speed, besides capitals and the apostrophe.
const ALPHABET: &[u8] = b"nsew\n\r\t ,;\"";
const LOW_BITS: u8 = 0x0F;

// The bits of a meaning. Only faults set a high bit, here and in a column.
const A: u8 = 0x01;
const B: u8 = 0x02;
const C: u8 = 0x04;
const BREAK: u8 = 0x08;
const FAULT: u8 = 0x10;

#[rustfmt::skip]
const POINTY: Table = [
    0,     A,         B | C,         BREAK,
    FAULT, A | C,     C,             FAULT,
    FAULT, A | B,     B,             FAULT,
    BREAK, A | BREAK, B | C | BREAK, BREAK,
];

#[rustfmt::skip]
const FLAT: Table = [
    0,     FAULT, FAULT, BREAK,
    C,     A | C, B | C, C | BREAK,
    A | B, A,     B,     A | B | BREAK,
    BREAK, FAULT, FAULT, BREAK,
];

/// The bit that letters have and separators lack.
const LETTER: u8 = 0x40;

/// Two letters here belong to two steps. Elsewhere they are one step, or a fault.
const JOINS: Table = [LETTER, LETTER, LETTER, 0, LETTER, 0, 0, 0, LETTER, 0, 0, 0, 0, 0, 0, 0];

/// Where the row of a first byte starts.
const ROWS: Table = {
    let mut rows = [0; 16];
    (rows[slot(b'n')], rows[slot(b's')], rows[slot(b'\r')]) = (4, 8, 12);
    rows
};

/// `(byte | FOLDS[slot]) ^ KEYS[slot]` is the column of a second byte. One that is not in the
/// alphabet keeps a high bit instead, so the same two steps also check it.
const FOLDS: Table = second_byte_tables().0;
const KEYS: Table = second_byte_tables().1;

const fn second_byte_tables() -> (Table, Table) {
    let (mut folds, mut keys) = ([!LOW_BITS; 16], [0; 16]);
    let mut rest = ALPHABET;
    while let [byte, others @ ..] = rest {
        let column = match byte {
            b'e' => 1,
            b'w' => 2,
            b'\n' => 3,
            _ => 0,
        };
        folds[slot(*byte)] = *byte ^ byte.to_ascii_uppercase();
        keys[slot(*byte)] = *byte ^ column;
        rest = others;
    }
    (folds, keys)
}

const fn slot(byte: u8) -> usize {
    (byte & LOW_BITS) as usize
}

#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    window: &Window,
    Style { orientation, is_parted }: Style,
) -> (Block, Flaws<S>) {
    let firsts = u8x64::from_slice(simd, &window[..PAIRS]);
    let mut seconds = u8x64::from_slice(simd, &window[1..]);
    if is_parted {
        // The apostrophe would share a slot with `w`.
        seconds = seconds.simd_eq(b'\'').select(u8x64::splat(simd, b' '), seconds);
    }

    let slots = seconds & LOW_BITS;
    let columns = (seconds | look_up(&FOLDS, slots)) ^ look_up(&KEYS, slots);
    let indexes = look_up(&ROWS, firsts & LOW_BITS) | columns;
    let meanings = match orientation {
        Orientation::Flat => look_up(&FLAT, indexes),
        Orientation::Pointy => look_up(&POINTY, indexes),
    };

    let [a, b, c] = [
        has(meanings, A).to_bitmask(),
        has(meanings, B).to_bitmask(),
        has(meanings, C).to_bitmask(),
    ];
    let breaks = has(meanings, BREAK).to_bitmask();
    let joins = match is_parted {
        true => firsts & seconds & look_up(&JOINS, indexes),
        false => u8x64::splat(simd, 0),
    };
    (
        Block { components: [a, b, c], steps: a | b | c, breaks, orientation },
        Flaws { faults: columns | meanings, joins },
    )
}

/// What is amiss in a block. It stays in vectors, where that of many blocks is cheap to gather.
#[derive(Clone, Copy)]
pub(super) struct Flaws<S: Simd> {
    faults: u8x64<S>,
    joins: u8x64<S>,
}

impl<S: Simd> Flaws<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        Self { faults: u8x64::splat(simd, 0), joins: u8x64::splat(simd, 0) }
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self { faults: self.faults | other.faults, joins: self.joins | other.joins }
    }

    /// The pairs that are no part of a plain path.
    #[inline(always)]
    pub(super) fn faults(self) -> u64 {
        self.faults.simd_gt(LOW_BITS).to_bitmask()
    }

    /// Whether a step follows another with no separator between them.
    #[inline(always)]
    pub(super) fn has_joined_steps(self) -> bool {
        self.joins.simd_gt(0).any_true()
    }
}

/// The entries at these indexes. An index beyond the table gives any value.
#[inline(always)]
fn look_up<S: Simd>(table: &Table, indexes: u8x64<S>) -> u8x64<S> {
    let simd = indexes.simd;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_sse4_2().is_none() {
        return look_up_by_comparing(table, indexes);
    }
    u8x64::block_splat(u8x16::load_array_ref(simd, table)).swizzle_dyn_within_blocks(indexes)
}

/// The same for SSE2, which has no shuffle of bytes. It is written out, so that a table's zeros cost
/// nothing, and not `inline(always)`, which would have every level compile it, for minutes.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline]
fn look_up_by_comparing<S: Simd>(table: &Table, indexes: u8x64<S>) -> u8x64<S> {
    let splat = |byte| u8x64::splat(indexes.simd, byte);
    macro_rules! entries_at {
        ($($index:literal)*) => {
            $(indexes.simd_eq($index).select(splat(table[$index]), splat(0)))|*
        };
    }
    entries_at!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
}

/// Tests a bit by moving it into the sign, which is what processors gather into masks.
#[inline(always)]
fn has<S: Simd>(meanings: u8x64<S>, bit: u8) -> mask8x64<S> {
    (meanings << bit.leading_zeros()).bitcast::<i8x64<S>>().simd_lt(0)
}

pub(crate) fn is_lead(byte: u8) -> bool {
    matches!(byte, b'n' | b's' | b'N' | b'S')
}

pub(crate) fn is_side(byte: u8) -> bool {
    matches!(byte, b'e' | b'w' | b'E' | b'W')
}
