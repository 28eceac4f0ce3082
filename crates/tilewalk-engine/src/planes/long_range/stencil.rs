//! A neighborhood as a few signed lookups in summed-area tables.
//!
//! Let `row(x, y)` be the live cells of row y up to column x. A count is then a sum over rows of
//! `row(right end) - row(just before the left end)`. Where those ends lie on a straight line, a
//! table of the running sums of `row` along that line gives all of them in two lookups.
//!
//! So a square takes four lookups and a diamond eight, whatever the range. Only a circle has more
//! straight pieces as it grows.

use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::{LargerThanLife, Shape};

/// One lookup, at an offset from the cell that is counted for.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub(super) table: usize,
    pub(super) offset: Cell,
    pub(super) is_added: bool,
}

#[derive(Clone)]
pub(super) struct Stencil {
    /// For each table, the step from one term of its sums to the next.
    pub(super) directions: Vec<Cell>,
    pub(super) taps: Vec<Tap>,
}

impl Stencil {
    pub(super) fn new(&LargerThanLife { range, shape, .. }: &LargerThanLife) -> Self {
        let mut stencil = Self { directions: Vec::new(), taps: Vec::new() };
        let (stride, last) = (shape.stride(), i64::from(range));
        // The edges of a checkerboard are straight in every second row.
        for first in (-last..).take(stride) {
            let rows = || (first..=last).step_by(stride).map(|y| (shape.span(range, y), y));
            let right = rows().map(|(span, y)| Cell::new(*span.end(), y));
            let left = rows().map(|(span, y)| Cell::new(span.start() - stride as i64, y));
            stencil.add_edge(&Vec::from_iter(right), true, shape);
            stencil.add_edge(&Vec::from_iter(left), false, shape);
        }
        stencil
    }

    fn add_edge(&mut self, mut ends: &[Cell], is_added: bool, shape: Shape) {
        let upright = Cell::new(0, shape.stride() as i64);
        while let [first, rest @ ..] = ends {
            let direction = match rest.first().map(|&second| second - *first) {
                Some(step) if step.x.abs() <= 1 && shape != Shape::Cross => step,
                _ => self.directions.first().copied().unwrap_or(upright),
            };
            let length =
                1 + ends.windows(2).take_while(|pair| pair[1] - pair[0] == direction).count();
            if !self.directions.contains(&direction) {
                self.directions.push(direction);
            }
            let table = self.directions.iter().take_while(|&&it| it != direction).count();
            self.taps.push(Tap { table, offset: ends[length - 1], is_added });
            self.taps.push(Tap { table, offset: *first - direction, is_added: !is_added });
            ends = &ends[length..];
        }
    }
}
