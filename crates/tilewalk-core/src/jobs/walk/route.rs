//! Paths with every step kept, for drawing and tracing them.

use fearless_simd::Simd;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Direction, Hex, Orientation};
use tilewalk_base::grid::chunk::set_bits;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::{Walk, WalkOptions, WalkSummary};
use crate::format::steps::{self, Blocks, Digest, Grouping, LineNumbers};
use crate::input::Input;
use crate::jobs::FlipOptions;

/// All the steps of a path, or of a file of paths, at a byte each.
///
/// ```
/// use tilewalk::{Hex, Route};
///
/// let route = Route::read("se,s\nn\n", &Default::default())?;
/// assert_eq!(route.positions().nth(2), Some(Hex::new(1, 1)));
/// assert_eq!(route.lines().map(<[_]>::len).collect::<Vec<_>>(), [2, 1]);
/// assert_eq!(route.result().distance, 1);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    steps: Steps,
    line_numbers: LineNumbers,
    orientation: Orientation,
    result: Walk,
    _memory: Reservation,
}

#[derive(Clone, Debug, Default)]
struct Steps {
    directions: Vec<Direction>,
    /// For each line break, the number of steps before it.
    breaks: Vec<usize>,
}

impl Route {
    /// Reads a path as [`walk`](crate::jobs::walk()) does, within the memory limit.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &WalkOptions) -> Result<Self> {
        Self::scan(input.into(), (options.orientation, Grouping::OnePath), &options.runtime)
    }

    /// Reads paths as [`flip`](crate::jobs::flip()) does, so that [`Self::lines`] are its paths.
    pub fn read_paths<'a>(input: impl Into<Input<'a>>, options: &FlipOptions) -> Result<Self> {
        Self::scan(input.into(), (options.orientation, Grouping::Paths), &options.runtime)
    }

    fn scan(input: Input, form: (Orientation, Grouping), runtime: &Runtime) -> Result<Self> {
        const WHAT: &str = "keeping every step";
        let (mut whole, mut steps) = (WalkSummary::default(), Steps::default());
        let mut memory = runtime.reservation();
        let remarks =
            steps::scan(input, form, runtime, |(summary, next): (WalkSummary, Steps)| {
                whole.append(&summary);
                memory.make_room(&mut steps.breaks, next.breaks.len(), WHAT)?;
                memory.make_room(&mut steps.directions, next.directions.len(), WHAT)?;
                steps.breaks.extend(next.breaks.iter().map(|at| at + steps.directions.len()));
                steps.directions.extend(next.directions);
                Ok(())
            })?;
        let (orientation, _) = form;
        let result = Walk::new(&whole, orientation, remarks.notes)?;
        Ok(Self { steps, line_numbers: remarks.lines, orientation, result, _memory: memory })
    }

    /// The line of the text, from 1, on which each of [`Self::lines`] stands.
    pub fn line_numbers(&self) -> impl Iterator<Item = u64> {
        let filled = self.all_lines().enumerate().filter(|(_, line)| !line.is_empty());
        filled.map(|(index, _)| self.line_numbers.get(index))
    }

    /// The steps of all lines, as one path.
    pub fn steps(&self) -> &[Direction] {
        &self.steps.directions
    }

    /// The origin, then the hexagon after each step.
    pub fn positions(&self) -> impl Iterator<Item = Hex> + '_ {
        let after_steps = self.steps().iter().scan(Hex::ORIGIN, |at, step| {
            *at += step.offset();
            Some(*at)
        });
        std::iter::once(Hex::ORIGIN).chain(after_steps)
    }

    /// The steps of each line that has any: the paths as [`flip`](crate::jobs::flip()) sees them.
    pub fn lines(&self) -> impl Iterator<Item = &[Direction]> {
        self.all_lines().filter(|line| !line.is_empty())
    }

    fn all_lines(&self) -> impl Iterator<Item = &[Direction]> {
        let Steps { directions, breaks } = &self.steps;
        let starts = std::iter::once(0).chain(breaks.iter().copied());
        let ends = breaks.iter().copied().chain([directions.len()]);
        starts.zip(ends).map(|(start, end)| &directions[start..end])
    }

    /// The orientation in which the steps were read.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// What [`walk`](crate::jobs::walk()) gives for this path.
    pub fn result(&self) -> &Walk {
        &self.result
    }
}

impl Digest for (WalkSummary, Steps) {
    #[inline(always)]
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self {
        let mut steps = Steps::default();
        for index in 0..blocks.len() {
            let block = blocks.get(index);
            steps.directions.extend(set_bits(block.steps).flat_map(|pair| block.direction(pair)));
            let later = |pair| block.after_break(block.steps, pair).count_ones() as usize;
            let count = steps.directions.len();
            steps.breaks.extend(set_bits(block.breaks).map(|pair| count - later(pair)));
        }
        (WalkSummary::of(blocks), steps)
    }
}
