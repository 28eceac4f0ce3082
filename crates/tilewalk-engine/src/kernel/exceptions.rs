//! The circuit for the isotropic rules that go by counts, but for a few letters.
//!
//! A tree of multiplexers runs the nearest counting rule, and the cells whose neighbors show one of
//! those letters are then flipped. Each letter has a small circuit, made when compiling.

use std::hint::black_box;

use fearless_simd::Simd;
use fearless_simd::prelude::*;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::chunk::set_bits;
use tilewalk_base::rule::{CountSets, Neighborhood, TruthTable};

use super::circuit::{Circuit, MuxTree, Size};
use super::count::Count;
use super::row::Row;

/// The occupied neighbors of a cell: a bit for each, clockwise from the north.
type Ring = u8;

const OFFSETS: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A ring under the four turns, and its mirror image under them.
const fn images(ring: Ring) -> [Ring; 8] {
    let (mirrored, mut images, mut turn) = (ring.reverse_bits().rotate_left(1), [0; 8], 0);
    while turn < 4 {
        images[turn] = ring.rotate_left(2 * turn as u32);
        images[turn + 4] = mirrored.rotate_left(2 * turn as u32);
        turn += 1;
    }
    images
}

/// The images of one ring for each letter of each count.
const LETTERS: [[Ring; 8]; 51] = {
    let (mut letters, mut is_listed) = ([[0; 8]; 51], [false; 256]);
    let (mut ring, mut letter) = (0, 0);
    while ring < 256 {
        if !is_listed[ring] {
            letters[letter] = images(ring as Ring);
            let mut image = 0;
            while image < 8 {
                is_listed[letters[letter][image] as usize] = true;
                image += 1;
            }
            letter += 1;
        }
        ring += 1;
    }
    letters
};

/// The instructions that a letter takes beside those for its images.
const OVERHEAD: u32 = 12;
/// The instructions for all letters from which a table lookup is faster.
const BUDGET: u32 = 90;

/// About the instructions that it takes to find a letter.
fn cost(letter: usize) -> u32 {
    let [ring, ..] = LETTERS[letter];
    let symmetries = LETTERS[letter].iter().filter(|&&image| image == ring).count() as u32;
    OVERHEAD + 8 / symmetries * ring.count_ones().min(ring.count_zeros())
}

/// A rule of the Moore lattice, as a counting rule and the letters at which it differs from that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exceptions {
    counts: CountSets,
    /// For empty and for occupied cells, a bit for each of [`LETTERS`].
    letters: [u64; 2],
}

impl Exceptions {
    /// `None` if the rule is not isotropic, or has too many.
    pub(super) fn of(rule: &TruthTable) -> Option<Self> {
        let (mut counts, mut letters) = ([0; 2], [0; 2]);
        for state in 0..2 {
            let next = |ring: Ring| {
                let around = (0..8).filter(|bit| ring >> bit & 1 == 1).map(|bit| OFFSETS[bit]);
                let cells = around.chain((state == 1).then_some((0, 0)));
                rule.next(Neighborhood::of(cells.map(|(x, y)| Cell::new(x, y))))
            };
            // By count and by next state: the cost of the letters, and their bits.
            let mut sides = [[(0, 0_u64); 2]; 9];
            for (letter, images) in LETTERS.iter().enumerate() {
                let is_live = next(images[0]);
                if images.iter().any(|&image| next(image) != is_live) {
                    return None;
                }
                let side = &mut sides[images[0].count_ones() as usize][usize::from(is_live)];
                *side = (side.0 + cost(letter), side.1 | 1 << letter);
            }
            for (count, [empty, live]) in sides.into_iter().enumerate() {
                counts[state] |= u16::from(live > empty) << count;
                letters[state] |= live.min(empty).1;
            }
        }
        let total: u32 = set_bits(letters[0] | letters[1]).map(cost).sum();
        let counts = CountSets { birth: counts[0], survival: counts[1] };
        (total <= BUDGET).then_some(Self { counts, letters })
    }
}

pub(super) struct Corrected<S: Simd> {
    tree: MuxTree<S, 8, true>,
    /// Whether the counting rule keeps any cell with four neighbors or more.
    needs_whole_tree: bool,
    letters: u64,
    /// For each letter: whether it flips an empty cell, and the difference for an occupied one.
    flips: [[u64; 2]; LETTERS.len()],
}

/// What the circuits of letters read.
struct Inputs<S: Simd> {
    ring: [S::u64s; 8],
    count: Count<S>,
}

impl<S: Simd> Corrected<S> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        &Exceptions { counts, letters: [empty, live] }: &Exceptions,
    ) -> Self {
        let mut flips = [[0; 2]; LETTERS.len()];
        for letter in set_bits(empty | live) {
            flips[letter] =
                [empty, empty ^ live].map(|letters| (letters >> letter & 1).wrapping_neg());
        }
        let needs_whole_tree = counts.birth | counts.survival >= 1 << 4;
        Self { tree: MuxTree::new(simd, counts), needs_whole_tree, letters: empty | live, flips }
    }
}

impl<S: Simd> Circuit<S> for Corrected<S> {
    const SIZE: Size = Size::Large;

    #[inline(always)]
    fn next(&self, rows @ [above, level, below]: [&Row<S>; 3]) -> S::u64s {
        let count = Count::of::<8>(rows);
        let mut next = self.tree.answer(level.cells, &count, self.needs_whole_tree);
        let ring = [
            above.cells,
            above.east,
            level.east,
            below.east,
            below.cells,
            below.west,
            level.west,
            above.west,
        ];
        let inputs = Inputs { ring, count };
        for letter in set_bits(self.letters) {
            // The compiler would otherwise compute every letter before the loop.
            let inputs = black_box(&inputs);
            macro_rules! find {
                ($($letter:literal)*) => {
                    match letter {
                        $($letter => inputs.showing::<$letter>(),)*
                        _ => unreachable!("none and all of the neighbors are counts of their own"),
                    }
                };
            }
            let found = find!(
                1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
                26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49
            );
            let [if_empty, difference] = self.flips[letter];
            next ^= found & (level.cells & difference ^ if_empty);
        }
        next
    }
}

/// Repeats a statement for each of eight constants. The compiler would leave a loop as it is.
macro_rules! for_eight {
    ($name:ident, $body:expr) => {
        for_eight!($name, $body, 0 1 2 3 4 5 6 7)
    };
    ($name:ident, $body:expr, $($value:literal)*) => {
        $({
            const $name: usize = $value;
            $body;
        })*
    };
}

/// Whether an image of a letter is none of those before it.
const fn is_new(letter: usize, image: usize) -> bool {
    let mut earlier = 0;
    while LETTERS[letter][earlier] != LETTERS[letter][image] {
        earlier += 1;
    }
    earlier == image
}

/// Given the count, it is enough to look at the occupied neighbors, or at the empty ones if those are fewer.
const fn is_telling(ring: Ring, bit: usize) -> bool {
    (ring >> bit & 1 == 1) == (ring.count_ones() <= 4)
}

impl<S: Simd> Inputs<S> {
    /// The cells whose neighbors show a letter.
    #[inline(always)]
    fn showing<const LETTER: usize>(&self) -> S::u64s {
        let Count { ones, twos, four_or_more, eight } = self.count;
        let count = const { LETTERS[LETTER][0].count_ones() };
        let mut found = S::u64s::splat(ones.token(), 0);
        for_eight!(
            IMAGE,
            if const { is_new(LETTER, IMAGE) } {
                found |= self.matching::<LETTER, IMAGE>();
            }
        );
        found &= if count & 1 == 0 { !ones } else { ones };
        found &= if count & 2 == 0 { !twos } else { twos };
        found &= if count & 4 == 0 { !four_or_more } else { four_or_more };
        if count == 4 { found & !eight } else { found }
    }

    #[inline(always)]
    fn matching<const LETTER: usize, const IMAGE: usize>(&self) -> S::u64s {
        let mut shows = S::u64s::splat(self.count.ones.token(), u64::MAX);
        for_eight!(
            BIT,
            if const { is_telling(LETTERS[LETTER][IMAGE], BIT) } {
                let is_occupied = const { LETTERS[LETTER][IMAGE] >> BIT & 1 == 1 };
                shows &= if is_occupied { self.ring[BIT] } else { !self.ring[BIT] };
            }
        );
        shows
    }
}
