//! The base case for two states: four leaves are stepped as 32 x 32 cells in registers, by the kernel's circuits.
//!
//! Rows are dealt out to four groups in turn, so the group before holds the rows above and the
//! group after the rows below. Only the two outer groups need their lanes moved.
//!
//! ```text
//!            lane 0   1   2   3   4   5   6   7
//! group 0     row 0   4   8  12  16  20  24  28
//! group 1         1   5   9  13  17  21  25  29
//! group 2         2   6  10  14  18  22  26  30
//! group 3         3   7  11  15  19  23  27  31
//! ```
//!
//! Wrong cells creep in from the edges, one in a generation, and never reach the middle leaf.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, u32x8, u64x4};
use tilewalk_base::grid::tree::{FoldedRef, Leaf, Tree};
use tilewalk_base::rule::Rule;

use super::leaves::LeafStepper;
use crate::kernel::{Circuit, CircuitTask, Program, Row};

#[derive(Clone)]
pub(crate) struct BitLeaves {
    /// For even and for odd generations.
    programs: [Program; 2],
    is_flashing: bool,
}

/// The groups of rows.
#[repr(align(32))]
struct Window([[u32; 8]; 4]);

impl LeafStepper for BitLeaves {
    type Leaf = Leaf;

    fn new(rule: &Rule) -> Self {
        let rule = rule.two_state().expect("only such a rule has bits for cells");
        Self { programs: Program::for_rule(rule), is_flashing: rule.is_flashing() }
    }

    fn folded(tree: &Tree) -> FoldedRef<'_> {
        FoldedRef::Bits(tree)
    }

    #[inline]
    fn step(
        &self,
        [nw, ne, sw, se]: &[Leaf; 4],
        generations: u32,
        is_odd: bool,
        level: Level,
    ) -> Leaf {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let level = level.as_avx2().map_or(level, Level::Avx2);
        let mut window = Window([[0; 8]; 4]);
        for (group, rows) in window.0.iter_mut().enumerate() {
            let across = |west: &Leaf, east: &Leaf, lane: usize| {
                u32::from(west.rows[group][lane]) | u32::from(east.rows[group][lane]) << 16
            };
            for lane in 0..4 {
                (rows[lane], rows[lane + 4]) = (across(nw, ne, lane), across(sw, se, lane));
            }
        }
        let Self { programs, is_flashing } = self;
        if *is_flashing {
            for generation in (usize::from(is_odd)..).take(generations as usize) {
                programs[generation % 2].run(level, Steps { window: &mut window, generations: 1 });
            }
        } else {
            programs[0].run(level, Steps { window: &mut window, generations });
        }
        let mut middle = Leaf { rows: [[0; 4]; 4] };
        for (rows, wide) in middle.rows.iter_mut().zip(&window.0) {
            for lane in 0..4 {
                rows[lane] = (wide[lane + 2] >> 8) as u16;
            }
        }
        middle
    }
}

struct Steps<'a> {
    window: &'a mut Window,
    generations: u32,
}

impl CircuitTask for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit<S>>(self, simd: S, circuit: &C) {
        // Known when compiling, so wider vectors cost no code.
        if const { S::u64s::LEN > 4 } {
            unreachable!("wider vectors would lie across two groups");
        }
        let mut groups = [u32x8::splat(simd, 0); 4];
        for (group, rows) in groups.iter_mut().zip(&self.window.0) {
            *group = u32x8::from_slice(simd, rows);
        }
        for _ in 0..self.generations {
            let [first, second, third, last] = groups;
            let around =
                [last.slide::<7>(last), first, second, third, last, first.slide::<1>(first)];
            // The circuits take words of 64 bits. A shift from one row into the other of a word
            // only spoils the edges, which are wrong already.
            let (mut old, mut new) = ([0; 24], [0; 16]);
            for (words, group) in old.chunks_exact_mut(4).zip(around) {
                group.bitcast::<u64x4<S>>().store_slice(words);
            }
            for at in (0..new.len()).step_by(S::u64s::LEN) {
                let rows = [
                    &row(simd, &old[at..]),
                    &row(simd, &old[at + 4..]),
                    &row(simd, &old[at + 8..]),
                ];
                circuit.next(rows).store_slice(&mut new[at..][..S::u64s::LEN]);
            }
            for (group, words) in groups.iter_mut().zip(new.chunks_exact(4)) {
                *group = u64x4::from_slice(simd, words).bitcast();
            }
        }
        for (group, rows) in groups.into_iter().zip(&mut self.window.0) {
            group.store_slice(rows);
        }
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, words: &[u64]) -> Row<S> {
    let cells = S::u64s::from_slice(simd, &words[..S::u64s::LEN]);
    Row::new(cells << 1, cells, cells >> 1)
}
