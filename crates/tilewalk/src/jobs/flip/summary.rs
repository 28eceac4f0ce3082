//! The lines of one segment of the input, each followed to its tile.

use fearless_simd::Simd;

use super::tiles::Flips;
use crate::format::steps::{Block, Blocks, Digest, PAIRS};
use crate::geometry::Hex;
use crate::input::is_line_end;

/// Line ends that are gathered before their tiles are flipped.
const ROUND: usize = 256;

/// Where part of a line leads; `None` if it has no step.
pub(super) type Part = Option<Hex>;

pub(super) struct FlipSummary {
    /// What comes before the first line break, if there is a break. It ends the line left open.
    pub(super) head: Option<Part>,
    /// The lines that lie wholly within the segment, and their number.
    pub(super) flips: Flips,
    pub(super) paths: u64,
    /// What follows the last line break.
    pub(super) tail: Part,
}

impl Digest for FlipSummary {
    /// All steps are added up as one long walk. A line leads to the difference between the
    /// positions at its end and at the end before.
    #[inline(always)]
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self {
        let is_letter = u8::is_ascii_alphabetic;
        let first_mark = blocks.text.iter().find(|&byte| is_letter(byte) || is_line_end(*byte));
        let head_has_steps = first_mark.is_some_and(is_letter);

        let mut ends = Ends { first: None, last: Hex::ORIGIN, flips: Flips::new(), paths: 0 };
        let mut gathered = [Hex::ORIGIN; ROUND + PAIRS + 1];
        let mut count = 0;
        let mut at = Hex::ORIGIN;
        // The first break counts even after no step, since its line may have begun earlier.
        let mut has_steps = true;
        blocks.for_each(
            #[inline(always)]
            |block| {
                let mut path_ends = path_ends(block, &mut has_steps);
                let slots = &mut gathered[count..][..=PAIRS];
                count += path_ends.count_ones() as usize;
                // Two at a time, spare or not: a branch for each would often be mispredicted.
                for pair in slots.as_chunks_mut::<2>().0 {
                    for slot in pair {
                        let before = path_ends.wrapping_sub(1);
                        *slot = at + block.displacement(path_ends ^ before);
                        path_ends &= before;
                    }
                    if path_ends == 0 {
                        break;
                    }
                }
                at += block.displacement(u64::MAX);
                if count >= ROUND {
                    ends.flip(&gathered[..count]);
                    count = 0;
                }
            },
        );
        ends.flip(&gathered[..count]);

        let Ends { first, last, flips, paths } = ends;
        let tail_has_steps = if first.is_some() { has_steps } else { head_has_steps };
        let head = first.map(|end| head_has_steps.then_some(end));
        Self { head, flips, paths, tail: tail_has_steps.then_some(at - last) }
    }
}

/// The breaks that end a line with a step in it. `has_steps` carries that from block to block.
///
/// Adding any step to the run of ones between two breaks carries a one into the later break.
#[inline(always)]
fn path_ends(block: &Block, has_steps: &mut bool) -> u64 {
    let runs = !block.breaks & ((1 << PAIRS) - 1);
    let carried = runs + (block.steps & runs) + u64::from(*has_steps);
    *has_steps = carried >> PAIRS == 1;
    (carried | block.steps) & block.breaks
}

struct Ends {
    first: Option<Hex>,
    last: Hex,
    flips: Flips,
    paths: u64,
}

impl Ends {
    #[inline(never)]
    fn flip(&mut self, mut positions: &[Hex]) {
        if self.first.is_none()
            && let Some(&first) = positions.split_off_first()
        {
            (self.first, self.last) = (Some(first), first);
        }
        let mut last = self.last;
        for &position in positions {
            self.flips.flip(position - last);
            last = position;
        }
        self.last = last;
        self.paths += positions.len() as u64;
    }
}
