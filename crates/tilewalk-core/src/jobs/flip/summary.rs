//! The lines of one segment of the input, each followed to its tile.

mod step_sum;

use fearless_simd::Simd;
use tilewalk_base::geometry::Hex;

use super::tiles::Flips;
use crate::format::steps::{Block, Blocks, Digest, PAIRS};

pub(super) use step_sum::StepSum;

/// Line ends that are gathered before their tiles are flipped.
const BATCH: usize = 256;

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
    /// All steps are added up as one long walk. A line's steps are the difference between the sums
    /// at its end and at the end before.
    #[inline(always)]
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self {
        assert!((blocks.len() * PAIRS) as u64 <= StepSum::MAX_COUNT, "a segment is too long");
        let mut sum = StepSum::default();
        let mut lines = Lines { head: None, start: sum, flips: Flips::new(), paths: 0 };
        let (mut ends, mut has_more) = ([sum; BATCH + PAIRS], true);
        while has_more {
            let mut count = 0;
            has_more = blocks.visit_while(
                #[inline(always)]
                |block| {
                    sum = sum + StepSum::of(block.components);
                    count += line_ends(block, sum, &mut ends[count % BATCH..]);
                    count < BATCH
                },
            );
            lines.flip(&ends[..count]);
        }

        let Lines { head, start, flips, paths } = lines;
        Self { head, flips, paths, tail: (sum - start).displacement() }
    }
}

/// Writes the sum at each line end of a block, given the sum `after` the block, and counts them.
#[inline(always)]
fn line_ends(block: &Block, after: StepSum, ends: &mut [StepSum]) -> usize {
    let (mut breaks, count) = (block.breaks, block.breaks.count_ones() as usize);
    let mut next_end = || {
        let pair = breaks.trailing_zeros() as usize % PAIRS;
        breaks &= breaks.wrapping_sub(1);
        after - StepSum::of(block.components.map(|steps| block.after_break(steps, pair)))
    };
    // Two, spare or not: a branch for each would often be mispredicted.
    (ends[0], ends[1]) = (next_end(), next_end());
    if count > 2 {
        ends[2..count].fill_with(next_end);
    }
    count
}

/// The lines that have ended so far.
struct Lines {
    head: Option<Part>,
    /// The sum at the start of the line that is still open.
    start: StepSum,
    flips: Flips,
    paths: u64,
}

impl Lines {
    #[inline(never)]
    fn flip(&mut self, mut ends: &[StepSum]) {
        if self.head.is_none()
            && let Some(&end) = ends.split_off_first()
        {
            (self.head, self.start) = (Some(end.displacement()), end);
        }
        let mut start = self.start;
        let lines = ends.iter().map(|&end| end - std::mem::replace(&mut start, end));
        self.paths += self.flips.flip_lines(lines);
        self.start = start;
    }
}
