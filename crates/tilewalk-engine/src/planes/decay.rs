//! Generations: a bit-sliced counter takes each cell that is born, dies or decays to its next state.

use tilewalk_base::grid::MOST_PLANES;
use tilewalk_base::grid::chunk::{Chunk, SIDE};

use crate::kernel::Interleaved;

/// Fills the first chunk of a tile with the cells in state 1.
pub(super) fn find_live(tile: &mut [Interleaved]) {
    let without = |cells: Chunk, plane: &Interleaved| cells.zip(&plane.0, |odd, high| odd & !high);
    tile[0].0 = tile[2..].iter().fold(tile[1].0.clone(), without);
}

/// The first chunk of `target` comes with the cells that their neighbors would have live.
#[inline(always)]
pub(super) fn step(
    now: &[Interleaved],
    states: u16,
    target: &mut [Interleaved],
    difference: &mut Chunk,
) {
    // With a known number of planes, the loop over words is one of vectors.
    match now.len() - 1 {
        1 => count::<1>(now, states, target, difference),
        2 => count::<2>(now, states, target, difference),
        3 => count::<3>(now, states, target, difference),
        4 => count::<4>(now, states, target, difference),
        5 => count::<5>(now, states, target, difference),
        6 => count::<6>(now, states, target, difference),
        7 => count::<7>(now, states, target, difference),
        _ => count::<MOST_PLANES>(now, states, target, difference),
    }
}

#[inline(always)]
fn count<const PLANES: usize>(
    now: &[Interleaved],
    states: u16,
    target: &mut [Interleaved],
    difference: &mut Chunk,
) {
    let (now, target) = (&now[..=PLANES], &mut target[..=PLANES]);
    for word in 0..SIDE {
        let (live, mut nonzero, mut is_last) = (now[0].0.rows[word], 0, u64::MAX);
        for bit in 0..PLANES {
            let (cells, in_last) = (now[1 + bit].0.rows[word], u64::from((states - 1) >> bit & 1));
            (nonzero, is_last) = (nonzero | cells, is_last & (cells ^ in_last.wrapping_sub(1)));
        }
        let decaying = nonzero & !live;
        let next_live = target[0].0.rows[word] & !decaying;
        let mut carry = decaying | live ^ next_live;
        let (emptied, mut changed) = (carry & is_last, 0);
        for bit in 0..PLANES {
            let cells = now[1 + bit].0.rows[word];
            let next = (cells ^ carry) & !emptied;
            changed |= next ^ std::mem::replace(&mut target[1 + bit].0.rows[word], next);
            carry &= cells;
        }
        (target[0].0.rows[word], difference.rows[word]) = (next_live, changed);
    }
}
