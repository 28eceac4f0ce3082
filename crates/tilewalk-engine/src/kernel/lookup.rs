//! The circuit for rules that do not go by counts: table lookup with byte shuffles (`pshufb`).
//!
//! A shuffle looks 32 cells up at once in a table of 16 bytes. The nine cells of a neighborhood
//! share the work of finding one of the rule's 512 bits:
//!
//! ```text
//!    moore       hex
//!   T  B  T     b  B  .      T  choose one of four tables
//!   B  B  B     B  B  B      B  choose a byte of that table
//!   b  b  b     .  b  b      b  choose a bit of that byte
//! ```
//!
//! Each byte of a row holds eight cells, which are looked up in eight turns. So every rule costs
//! the same, however tangled it is.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16};
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::rule::{Neighborhood, TruthTable};

use super::circuit::{Circuit, Size};
use super::count::select;
use super::row::Row;

/// A rule's truth table, in the order in which [`Lookup`] reads it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tables([[u8; 16]; 4]);

impl Tables {
    pub(super) fn new(rule: &TruthTable, lattice: Lattice) -> Self {
        let corner = if lattice == Lattice::Moore { (-1, 1) } else { (-1, -1) };
        // From the lowest bit of the number of an entry: its bit, its byte and its table.
        let cells = [corner, (0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (0, -1), (-1, -1), (1, -1)];
        let mut tables = [[0; 16]; 4];
        for entry in 0..512 {
            let occupied = (0..).zip(cells).filter(|(bit, _)| entry >> bit & 1 == 1);
            let next = rule.next(Neighborhood::of(occupied.map(|(_, (x, y))| Cell::new(x, y))));
            tables[entry / 128][entry / 8 % 16] |= u8::from(next) << (entry % 8);
        }
        Self(tables)
    }
}

/// Unless `IS_MOORE`, it reads the cells of the hex lattice, which include von Neumann's.
pub(super) struct Lookup<S: Simd, const IS_MOORE: bool> {
    tables: [S::u8s; 4],
    /// Entry n has only bit n set.
    powers_of_two: S::u8s,
}

impl<S: Simd, const IS_MOORE: bool> Lookup<S, IS_MOORE> {
    #[inline(always)]
    pub(super) fn new(simd: S, Tables(tables): &Tables) -> Self {
        let powers = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        let [a, b, c, d] = tables;
        Self {
            tables: [load(simd, a), load(simd, b), load(simd, c), load(simd, d)],
            powers_of_two: load(simd, &powers),
        }
    }

    /// The next state of the cells at bits `PLACE` and `PLACE + 4` of each byte.
    #[inline(always)]
    fn pair<const PLACE: u32>(&self, [above, level, below]: [&Row<S>; 3]) -> S::u8s {
        let simd = level.cells.token();
        let (lowest, highest) = (nibbles(simd, 0b0001), nibbles(simd, 0b1000));
        let byte = select::<S>(highest, above.cells << (3 - PLACE), window(level, PLACE));
        let bit = match IS_MOORE {
            true => window(below, PLACE),
            false => select::<S>(lowest, window(above, PLACE), window(below, PLACE)),
        };
        self.look_up(byte, bit, above, PLACE) | self.look_up(byte >> 4, bit >> 4, above, PLACE + 4)
    }

    /// The next state of the cell at bit `place`. The low nibbles of `byte` and `bit` address it.
    #[inline(always)]
    fn look_up(&self, byte: S::u64s, bit: S::u64s, above: &Row<S>, place: u32) -> S::u8s {
        let [a, b, c, d] = self.tables;
        let index = byte.to_bytes() & 0x0F;
        let mut found = a.swizzle_dyn_within_blocks(index);
        if IS_MOORE {
            let (west, east) = (bit_mask::<S>(above.west, place), bit_mask::<S>(above.east, place));
            let with_east =
                west.select(d.swizzle_dyn_within_blocks(index), c.swizzle_dyn_within_blocks(index));
            found = east.select(with_east, west.select(b.swizzle_dyn_within_blocks(index), found));
        }
        let wanted = self.powers_of_two.swizzle_dyn_within_blocks(bit.to_bytes() & 0x0F);
        (found & wanted).simd_eq(wanted).to_vector().to_bytes() & 1 << place
    }
}

impl<S: Simd, const IS_MOORE: bool> Circuit<S> for Lookup<S, IS_MOORE> {
    const SIZE: Size = Size::Large;

    #[inline(always)]
    fn next(&self, rows: [&Row<S>; 3]) -> S::u64s {
        let low = self.pair::<0>(rows) | self.pair::<1>(rows);
        S::u64s::from_bytes(low | self.pair::<2>(rows) | self.pair::<3>(rows))
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, table: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, table))
}

#[inline(always)]
fn nibbles<S: Simd>(simd: S, nibble: u64) -> S::u64s {
    S::u64s::splat(simd, nibble * 0x1111_1111_1111_1111)
}

/// Each nibble starts with the west neighbor of its cell at `place`, that cell, and the east one.
#[inline(always)]
fn window<S: Simd>(row: &Row<S>, place: u32) -> S::u64s {
    match place {
        0 => row.west,
        1 => row.cells,
        2 => row.east,
        _ => row.east >> 1,
    }
}

/// Whether each byte has the bit at `place` set.
#[inline(always)]
fn bit_mask<S: Simd>(cells: S::u64s, place: u32) -> S::mask8s {
    S::i8s::from_bytes((cells << (7 - place)).to_bytes()).simd_lt(0)
}
