//! The summed-area tables around one block of tiles, and the counts that follow from them.
//!
//! Sums wrap around, which spoils no count that fits their type.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x16, u8x64, u16x8, u32x8};
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell, Topology};
use tilewalk_base::grid::chunk::{Key, SIDE, run};
use tilewalk_base::rule::LargerThanLife;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::stencil::{Stencil, Tap};
use crate::kernel::{Interleaved, RowOrder};
use crate::planes::tiles::{MISSING, Tiles};

/// How far beyond the range a tap may lie.
const OVERHANG: i64 = 3;
/// The cells whose running sums are looked up together.
const GROUP: usize = 8;
/// The lanes of the longest [`Count::Group`].
const PADDED_GROUP: usize = 16;

/// An unsigned number that holds a count.
pub(super) trait Count: Copy + Default + Ord + From<u8> + TryFrom<u32> {
    /// The shortest vector that holds a group.
    type Group<S: Simd>: SimdBase<S, Element = Self>;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! counts {
    ($($number:ty: $group:ident),*) => {$(
        impl Count for $number {
            type Group<S: Simd> = $group<S>;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

counts!(u8: u8x16, u16: u16x8, u32: u32x8);

pub(super) struct Block<'a, T> {
    stencil: &'a Stencil,
    rule: &'a LargerThanLife,
    /// The least and the number of further counts, for birth and for survival.
    ranges: [Vec<(T, T)>; 2],
    /// The running sums of each group of cells, and what they add to those of the next group.
    groups: Vec<[[T; PADDED_GROUP]; 2]>,
    /// The block and its margin, in whole groups.
    window: Bounds,
    /// The live cells of the window, in whole words for each row.
    live: Vec<u64>,
    /// One table after the other.
    sums: Vec<T>,
    memory: Reservation,
    runtime: &'a Runtime,
}

impl<'a, T: Count> Block<'a, T> {
    pub(super) fn new(
        rule: &'a LargerThanLife,
        stencil: &'a Stencil,
        runtime: &'a Runtime,
    ) -> Self {
        let stride = rule.shape.stride();
        let group = |cells: usize| {
            let mut sums = [0; PADDED_GROUP];
            for x in 0..GROUP {
                sums[x] = (cells >> x & 1) as u8 + x.checked_sub(stride).map_or(0, |it| sums[it]);
            }
            let carried = std::array::from_fn(|x| sums[GROUP - stride + x % stride]);
            [sums, carried].map(|sums| sums.map(T::from))
        };
        let ranges = |counts: &[RangeInclusive<u32>], middle: u32| {
            let narrow = |count: u32| T::try_from(count).unwrap_or_default();
            counts
                .iter()
                .map(|it| (narrow(it.start() + middle), narrow(it.end() - it.start())))
                .collect()
        };
        Self {
            stencil,
            rule,
            ranges: [
                ranges(&rule.birth, 0),
                ranges(&rule.survival, rule.shape.has_middle().into()),
            ],
            groups: (0..1 << GROUP).map(group).collect(),
            window: Key::default().area(),
            live: Vec::new(),
            sums: Vec::new(),
            memory: runtime.reservation(),
            runtime,
        }
    }

    /// Fills the tables for an area of whole tiles.
    pub(super) fn add_up(&mut self, area: Bounds, tiles: &Tiles, topology: Topology) -> Result<()> {
        let window = area.grown(i64::from(self.rule.range) + OVERHANG);
        self.window = Bounds { width: window.width.next_multiple_of(GROUP as u64), ..window };
        let cells =
            (self.window.width * self.window.height) as usize * self.stencil.directions.len();
        if let Some(more @ 1..) = cells.checked_sub(self.sums.len()) {
            self.memory.make_room(&mut self.sums, more, "the counts of neighbors")?;
            self.sums.resize(cells, T::default());
        }
        let inside = topology.region().map_or(Some(area), |region| region.intersection(area));
        self.live.clear();
        self.live.resize(self.words() * self.window.height as usize, 0);
        for (part, offset) in
            inside.iter().flat_map(|it| topology.parts(it.grown(self.rule.range.into())))
        {
            self.copy_live_cells(part, offset, tiles);
        }
        dispatch!(self.runtime.level, simd => self.fill_tables(simd));
        Ok(())
    }

    /// The words of a row of `live`, with one to spare.
    fn words(&self) -> usize {
        (self.window.width as usize).div_ceil(SIDE) + 1
    }

    /// Copies a part of the grid to where an offset puts it in the window.
    fn copy_live_cells(&mut self, part: Bounds, offset: Cell, tiles: &Tiles) {
        let words = self.words();
        for key in Key::covering(part) {
            let slot = tiles.find(key);
            let Some(piece) = key.area().intersection(part).filter(|_| slot != MISSING) else {
                continue;
            };
            let (from, to) =
                (piece.first() - key.corner(), piece.first() + offset - self.window.first());
            let (rows, mask) = (&tiles.now(slot)[0].0.rows, run(0..piece.width as usize));
            let (first, shift) =
                (to.y as usize * words + to.x as usize / SIDE, to.x as usize % SIDE);
            for y in 0..piece.height as usize {
                let cells =
                    u128::from(rows[tiles.order.word(from.y as usize + y)] >> from.x & mask)
                        << shift;
                self.live[first + y * words] |= cells as u64;
                self.live[first + y * words + 1] |= (cells >> SIDE) as u64;
            }
        }
    }

    #[inline(always)]
    fn fill_tables<S: Simd>(&mut self, simd: S) {
        let (width, height, words) =
            (self.window.width as usize, self.window.height as usize, self.words());
        let mut row = vec![T::default(); words * SIDE];
        let lanes = T::Group::<S>::LEN;
        let Some(groups) = self.groups.first_chunk::<256>() else { return };
        for (y, live) in self.live.chunks(words).enumerate() {
            let mut carried = T::Group::splat(simd, T::default());
            for (index, word) in live[..words - 1].iter().enumerate() {
                let sums = &mut row[index * SIDE..][..SIDE + GROUP];
                for (group, cells) in word.to_le_bytes().into_iter().enumerate() {
                    // The next group overwrites the lanes that are to spare.
                    let [own, more] = &groups[usize::from(cells)];
                    (carried + T::Group::from_slice(simd, &own[..lanes]))
                        .store_slice(&mut sums[group * GROUP..][..lanes]);
                    carried += T::Group::from_slice(simd, &more[..lanes]);
                }
            }
            for (table, direction) in
                self.sums.chunks_mut(width * height).zip(&self.stencil.directions)
            {
                let (above, own) = table[..(y + 1) * width].split_at_mut(y * width);
                // A line may start with any sum, since only differences along it are used.
                let Some(earlier) =
                    (y as i64 - direction.y).try_into().ok().map(|y: usize| &above[y * width..])
                else {
                    continue;
                };
                let earlier = &earlier[(1 - direction.x) as usize..];
                for ((sum, &earlier), &more) in
                    own[1..width - 1].iter_mut().zip(earlier).zip(&row[1..])
                {
                    *sum = earlier.plus(more);
                }
            }
        }
    }

    /// The cells of a tile in the block that are born, or are `live` and survive.
    pub(super) fn verdict(&self, key: Key, live: &Interleaved, order: RowOrder) -> Interleaved {
        let (width, height) = (self.window.width as i64, self.window.height as i64);
        let corner = key.corner() - self.window.first();
        let start = |Tap { table, offset, .. }: &Tap| {
            ((*table as i64 * height + corner.y + offset.y) * width + corner.x + offset.x) as usize
        };
        // Taps come in pairs of opposite sign.
        let pairs = self.stencil.taps.as_chunks().0.iter();
        let pairs =
            Vec::from_iter(pairs.map(|[a, b]| if a.is_added { [a, b] } else { [b, a] }.map(start)));
        let mut verdict = Interleaved::EMPTY;
        dispatch!(self.runtime.level, simd => {
            for y in 0..SIDE {
                let (mut counts, sums) = ([T::default(); SIDE], &self.sums[y * width as usize..]);
                for &[added, taken] in &pairs {
                    let (added, taken) = (&sums[added..][..SIDE], &sums[taken..][..SIDE]);
                    for x in 0..SIDE {
                        counts[x] = counts[x].plus(added[x].minus(taken[x]));
                    }
                }
                let word = order.word(y);
                let (born, stays) = (within(simd, &counts, &self.ranges[0]), within(simd, &counts, &self.ranges[1]));
                verdict.0.rows[word] = born & !live.0.rows[word] | stays & live.0.rows[word];
            }
        });
        verdict
    }
}

/// A bit for each count that lies in one of the ranges.
#[inline(always)]
fn within<S: Simd, T: Count>(simd: S, counts: &[T; SIDE], ranges: &[(T, T)]) -> u64 {
    let mut cells = 0;
    for &(least, more) in ranges {
        let mut flags = [0; SIDE];
        for x in 0..SIDE {
            flags[x] = u8::from(counts[x].minus(least) <= more).wrapping_neg();
        }
        cells |= u8x64::load_array(simd, flags).simd_eq(u8::MAX).to_bitmask();
    }
    cells
}
