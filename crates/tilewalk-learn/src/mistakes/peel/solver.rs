//! The model of a solver that scans the whole grid in every round.

use tilewalk_base::geometry::Cell;

use super::warehouse::{Array, Warehouse};
use crate::mistakes::catalog::{Attempt, Budget, pairs};
use crate::mistakes::model::Model;

#[derive(Clone, Copy)]
pub(super) struct Solver {
    pub(super) round: Round,
    pub(super) most_rounds: usize,
    /// It stops after a round that removes fewer.
    pub(super) fewest_to_go_on: u64,
    /// What it makes of the counts of its rounds, if not what the part asks.
    pub(super) tally: Option<Tally>,
    pub(super) offset: i64,
}

/// An answer from the counts of the rounds, and the number of occupied cells at the start.
pub(super) type Tally = fn(&[u64], u64) -> u64;

/// How often each cell up to two away is counted, row by row.
pub(super) type Weights = [[u8; 5]; 5];

/// Which cells one round removes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Round {
    pub(super) weights: Weights,
    /// A bit for each count at which a cell goes.
    pub(super) goes_with: u64,
    pub(super) counts_empty_neighbors: bool,
    pub(super) counts_outside: bool,
    pub(super) removes_empty_cells: bool,
    /// Whether it looks a neighbor up with its row and column exchanged.
    pub(super) is_transposed: bool,
    pub(super) columns: Axis,
    pub(super) rows: Axis,
    /// The sides that its loops leave out.
    pub(super) unvisited: Sides,
    /// The sides that are lost when the input is read.
    pub(super) unread: Sides,
}

/// The first and the last row, and the first and the last column.
pub(super) type Sides = [bool; 4];

/// How a solver tests a neighbor's row or column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Right,
    WrapsBelowZero,
    Wraps,
    Clamped,
    WithoutFirst,
    WithoutLast,
    WithoutEither,
    Unchecked,
}

impl Axis {
    fn index(self, at: i64, size: i64) -> Option<i64> {
        let seen = match self {
            Self::Unchecked => return Some(at),
            Self::Wraps => return Some(at.rem_euclid(size)),
            Self::Clamped => return Some(at.clamp(0, size - 1)),
            Self::WrapsBelowZero if at < 0 => return Some(at.rem_euclid(size)),
            Self::Right | Self::WrapsBelowZero => 0..size,
            Self::WithoutFirst => 1..size,
            Self::WithoutLast => 0..size - 1,
            Self::WithoutEither => 1..size - 1,
        };
        seen.contains(&at).then_some(at)
    }
}

impl Model for Solver {
    type Puzzle = Warehouse;

    const RIGHT: Self = Self {
        round: Round {
            weights: [[0; 5], [0, 1, 1, 1, 0], [0, 1, 0, 1, 0], [0, 1, 1, 1, 0], [0; 5]],
            goes_with: 0b1111,
            counts_empty_neighbors: false,
            counts_outside: false,
            removes_empty_cells: false,
            is_transposed: false,
            columns: Axis::Right,
            rows: Axis::Right,
            unvisited: [false; 4],
            unread: [false; 4],
        },
        most_rounds: usize::MAX,
        fewest_to_go_on: 1,
        tally: None,
        offset: 0,
    };

    fn solve(self, grid: &Warehouse) -> Attempt {
        let right = grid.peeling.result();
        let is_one_round = self.tally.is_none() && grid.part.of([true, false]);
        let most_rounds = if is_one_round { 1 } else { self.most_rounds };
        let own;
        let counts = if self.round == Self::RIGHT.round {
            &right.removals[..right.removals.len().min(most_rounds)]
        } else {
            own = self.round.repeat(grid.array()?, most_rounds)?;
            &own[..]
        };
        let last = counts.iter().position(|&count| count < self.fewest_to_go_on);
        let counts = last.map_or(counts, |last| &counts[..=last]);
        Ok(self.tally.map_or_else(|| counts.iter().sum(), |tally| tally(counts, right.occupied))
            as i64)
    }

    fn offset(&mut self) -> &mut i64 {
        &mut self.offset
    }
}

impl Round {
    /// The count of each round that removes something.
    fn repeat(self, array: Array, most_rounds: usize) -> Attempt<Vec<u64>> {
        let (mut array, mut budget, mut counts) =
            (array.without(self.unread), Budget::new(), Vec::new());
        let neighbors = self.neighbors();
        // Empty cells would be removed without end.
        while counts.len() < if self.removes_empty_cells { 1 } else { most_rounds } {
            budget.spend(array.area())?;
            let visited = array.cells().filter(|&cell| !array.is_on(self.unvisited, cell));
            let going: Vec<_> =
                visited.filter(|&cell| self.removes(cell, &neighbors, &array)).collect();
            if going.is_empty() {
                break;
            }
            counts.push(going.len() as u64);
            going.into_iter().for_each(|cell| array.remove(cell));
        }
        Ok(counts)
    }

    /// The offsets that it counts, each as often as it does.
    pub(super) fn neighbors(self) -> Vec<Cell> {
        let repeated = |(y, x): (usize, usize)| {
            std::iter::repeat_n(Cell::new(x as i64 - 2, y as i64 - 2), self.weights[y][x].into())
        };
        pairs(0..5, 0..5).flat_map(repeated).collect()
    }

    pub(super) fn removes(self, cell: Cell, neighbors: &[Cell], array: &Array) -> bool {
        (self.removes_empty_cells || array.get(cell) == Some(true))
            && self.goes_with >> self.count(cell, neighbors, array) & 1 == 1
    }

    pub(super) fn count(self, cell: Cell, neighbors: &[Cell], array: &Array) -> usize {
        let is_counted = |&&offset: &&Cell| {
            let Cell { x, y } = cell + offset;
            let (x, y) = if self.is_transposed { (y, x) } else { (x, y) };
            let place = self.columns.index(x, array.columns).zip(self.rows.index(y, array.rows));
            let found = place.and_then(|(x, y)| array.get(Cell::new(x, y)));
            found.map_or(self.counts_outside, |is_occupied| {
                is_occupied != self.counts_empty_neighbors
            })
        };
        neighbors.iter().filter(is_counted).count()
    }
}
