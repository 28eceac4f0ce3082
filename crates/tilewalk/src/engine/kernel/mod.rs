//! The kernel: one generation of one chunk, band by band, for any rule on any lattice.

pub(crate) mod change;
pub(crate) mod circuit;
mod count;

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use crate::grid::chunk::{Chunk, SIDE};
use change::Change;
use circuit::RuleCircuit;
use count::Band;

pub(crate) struct Kernel<S: Simd, L, const NEIGHBORS: usize> {
    simd: S,
    circuit: L,
    /// The cells gained so far, spread over the lanes, if they are being counted.
    growth: Option<S::u64s>,
}

/// What has changed so far in a chunk.
struct Changed<S: Simd> {
    rows: u64,
    columns: S::u64s,
}

impl<S: Simd, L: RuleCircuit<S>, const NEIGHBORS: usize> Kernel<S, L, NEIGHBORS> {
    #[inline(always)]
    pub(crate) fn new(simd: S, circuit: L, count_cells: bool) -> Self {
        Self { simd, circuit, growth: count_cells.then_some(S::u64s::splat(simd, 0)) }
    }

    /// The cells gained in all steps, or 0 if they were not counted.
    #[inline(always)]
    pub(crate) fn growth(&self) -> i64 {
        match self.growth {
            Some(lanes) => lanes.reduce_sum() as i64,
            None => 0,
        }
    }

    /// Brings `target` from the generation before the middle one of nine chunks to the one after
    /// it. Rows that have no bit in `stale` must be the same in both, and may be left alone.
    #[inline(always)]
    pub(crate) fn step(
        &mut self,
        [north, level, south]: [[&Chunk; 3]; 3],
        stale: u64,
        target: &mut Chunk,
    ) -> Change {
        let (simd, lanes) = (self.simd, S::u64s::LEN);
        let zero = S::u64s::splat(simd, 0);
        let bands = SIDE / lanes;
        let (first, last) =
            (stale.trailing_zeros() as usize / lanes, (stale | 1).ilog2() as usize / lanes);

        let mut upper =
            Band::read(simd, if first == 0 { north } else { level }, (first + bands - 1) % bands);
        let mut band = Band::read(simd, level, first % bands);
        let mut changed = Changed { rows: 0, columns: zero };
        for index in first..last {
            let lower = Band::read(simd, level, index + 1);
            self.step_band([&upper, &band, &lower], index * lanes, target, &mut changed);
            (upper, band) = (band, lower);
        }
        let lower =
            Band::read(simd, if last + 1 == bands { south } else { level }, (last + 1) % bands);
        self.step_band([&upper, &band, &lower], last * lanes, target, &mut changed);

        let west = (changed.columns << 63).simd_ne(zero).any_true();
        let east = (changed.columns >> 63).simd_ne(zero).any_true();
        Change::new(changed.rows, west, east)
    }

    #[inline(always)]
    fn step_band(
        &mut self,
        [upper, band, lower]: [&Band<S>; 3],
        top: usize,
        target: &mut Chunk,
        changed: &mut Changed<S>,
    ) {
        let rows = &mut target.rows[top..top + S::u64s::LEN];
        let old = S::u64s::from_slice(self.simd, rows);
        let new = self.circuit.next(band.cells, &band.count::<NEIGHBORS>(upper, lower));
        new.store_slice(rows);
        changed.rows |= new.simd_ne(old).to_bitmask() << top;
        changed.columns |= new ^ old;
        if let Some(growth) = &mut self.growth {
            *growth += new.count_ones() - old.count_ones();
        }
    }
}
