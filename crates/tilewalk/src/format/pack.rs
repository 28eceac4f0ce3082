//! The fast way into a grid: rows with a byte for each cell become bits, 64 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x64};

use crate::grid::chunk::run;

/// Packs the first `columns` of `cells` into `words`, and tells whether they are all `occupied` or
/// `empty`. What follows them is looked at but ignored, which saves copying the end of the row.
#[inline(always)]
pub(super) fn pack<S: Simd, T: Copy + Into<u8>>(
    simd: S,
    cells: &[T],
    columns: usize,
    [occupied, empty]: [u8; 2],
    words: &mut [u64],
) -> bool {
    let mut strangers = 0;
    for (start, word) in (0..columns).step_by(64).zip(words) {
        let window: [u8; 64] = match cells[start..].first_chunk::<64>() {
            Some(window) => std::array::from_fn(|x| window[x].into()),
            None => padded(&cells[start..]),
        };
        let bytes = u8x64::load_array(simd, window);
        let own = run(0..(columns - start).min(64));
        *word = bytes.simd_eq(occupied).to_bitmask() & own;
        strangers |= own & !(*word | bytes.simd_eq(empty).to_bitmask());
    }
    strangers == 0
}

#[inline(never)]
fn padded<T: Copy + Into<u8>>(cells: &[T]) -> [u8; 64] {
    std::array::from_fn(|x| cells.get(x).map_or(0, |&cell| cell.into()))
}
