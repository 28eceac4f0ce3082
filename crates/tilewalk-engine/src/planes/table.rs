//! Rule tables: each cell beside a change takes a walk through the decision tree.

use std::sync::Arc;

use tilewalk_base::geometry::Lattice;
use tilewalk_base::grid::chunk::{Chunk, SIDE, set_bits};
use tilewalk_base::rule::RuleTable;

use super::kernel::TileStep;
use crate::kernel::{Interleaved, WholeChunk, dilation};

/// A row of states between its two neighbors, and some to spare.
const WIDTH: usize = 2 * SIDE;
/// Rows are unpacked into a ring of so many, since each step needs three.
const ROWS: usize = 4;

/// The cells that take as long as a chunk of Life does.
const CELLS_PER_VISIT: u64 = 8;

#[derive(Clone)]
pub(super) struct Table {
    table: Arc<RuleTable>,
    /// How far on from the north-west neighbor each cell lies that the tree asks for.
    steps: Vec<usize>,
    dilation: WholeChunk,
}

impl Table {
    pub(super) fn new(table: &Arc<RuleTable>) -> Self {
        let offsets = table.tree.offsets().iter();
        let steps = offsets.map(|it| (it.y + 1) as usize * WIDTH + (it.x + 1) as usize).collect();
        Self {
            table: Arc::clone(table),
            steps,
            dilation: WholeChunk::new(dilation(Lattice::Moore), Lattice::Moore),
        }
    }

    pub(super) fn step(
        &self,
        step: TileStep,
        target: &mut [Interleaved],
        difference: &mut Chunk,
    ) -> u64 {
        let mut stale = Interleaved::EMPTY;
        self.dilation.step(step.level, &step.tiles.around(step.slot, 0), &mut stale);
        if let Some(border) = step.tiles.border(step.slot) {
            stale = border.without_ghosts(&stale);
        }
        // The rows are numbered from the one above the tile.
        let (mut ring, mut unpacked, mut cells) = ([0; ROWS * WIDTH], 0, 0);
        for y in 0..SIDE {
            let word = step.tiles.order.word(y);
            let stale = stale.0.rows[word];
            difference.rows[word] = 0;
            if stale == 0 {
                continue;
            }
            for row in unpacked.max(y)..y + 3 {
                unpack(step, row, &mut ring[row % ROWS * WIDTH..][..WIDTH]);
            }
            let next = self.next_states(&ring, y * WIDTH, stale);
            for (bit, plane) in target[1..].iter_mut().enumerate() {
                let flips = (plane.0.rows[word] ^ pack(&next, bit)) & stale;
                plane.0.rows[word] ^= flips;
                difference.rows[word] |= flips;
            }
            (unpacked, cells) = (y + 3, cells + 4 + u64::from(stale.count_ones()));
        }
        target[0].0.clone_from(difference);
        4 + cells / CELLS_PER_VISIT
    }

    /// The next states of the stale cells of a row, whose upper neighbors start at `start`.
    fn next_states(&self, ring: &[u8; ROWS * WIDTH], start: usize, stale: u64) -> [u8; SIDE] {
        let (tree, mut next) = (&self.table.tree, [0; SIDE]);
        let state = |x: usize, step: usize| ring[(start + x + step) % ring.len()];
        match self.steps.first_chunk::<9>() {
            // With a known length, the walks of several cells overlap.
            Some(steps) => {
                set_bits(stale).for_each(|x| next[x] = tree.walk(steps.map(|it| state(x, it))));
            }
            None => set_bits(stale)
                .for_each(|x| next[x] = tree.walk(self.steps.iter().map(|&it| state(x, it)))),
        }
        next
    }
}

/// Fills `states` with a row and the cell on each side. Row 0 is the one above the tile.
fn unpack(TileStep { tiles, slot, .. }: TileStep, row: usize, states: &mut [u8]) {
    let (band, word) = (row.div_ceil(SIDE), tiles.order.word((row + SIDE - 1) % SIDE));
    let [west, middle, east] =
        [0, 1, 2].map(|column| tiles.now(tiles.links[slot as usize][3 * band + column]));
    let (mut first, mut bytes, mut last) = (0, [0_u64; 8], 0);
    for plane in (1..tiles.depth).rev() {
        first = first << 1 | (west[plane].0.rows[word] >> 63) as u8;
        last = last << 1 | (east[plane].0.rows[word] & 1) as u8;
        for (eight, bits) in bytes.iter_mut().zip(middle[plane].0.rows[word].to_le_bytes()) {
            *eight = *eight << 1 | SPREAD[usize::from(bits)];
        }
    }
    states[1..=SIDE].copy_from_slice(bytes.map(u64::to_le_bytes).as_flattened());
    (states[0], states[SIDE + 1]) = (first, last);
}

/// The bits of each byte, in a byte each.
const SPREAD: [u64; 256] = {
    let (mut spread, mut bits) = ([0; 256], 1);
    while bits < 256 {
        spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    spread
};

/// One bit of each state.
fn pack(states: &[u8; SIDE], bit: usize) -> u64 {
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let gather =
        |eight: u64| (eight >> bit & SPREAD[255]).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    states
        .as_chunks()
        .0
        .iter()
        .rfold(0, |word, &eight| word << 8 | gather(u64::from_le_bytes(eight)))
}
