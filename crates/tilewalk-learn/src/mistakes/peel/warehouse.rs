//! Peels a grid as a learner does, with a switch for each way to go wrong.

use std::collections::VecDeque;

use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::Peeling;

use crate::mistakes::Part;
use crate::mistakes::catalog::{Attempt, Budget, TOO_LARGE, pairs};

/// A solver that scans the whole grid in every round.
#[derive(Clone, Copy)]
pub(super) struct Solver {
    pub(super) lattice: Lattice,
    pub(super) min_neighbors: usize,
    pub(super) counts_empty_cells: bool,
    pub(super) counts_itself: bool,
    pub(super) columns: Axis,
    pub(super) rows: Axis,
}

pub(super) const RIGHT: Solver = Solver {
    lattice: Lattice::Moore,
    min_neighbors: 4,
    counts_empty_cells: false,
    counts_itself: false,
    columns: Axis::Right,
    rows: Axis::Right,
};

/// How a solver tests a neighbor's row or column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Right,
    WrapsBelowZero,
    WithoutFirst,
    WithoutLast,
    WithoutEither,
    Unchecked,
}

impl Axis {
    fn index(self, at: i64, size: i64) -> Option<i64> {
        let seen = match self {
            Self::Unchecked => return Some(at),
            Self::WrapsBelowZero if at == -1 => return Some(size - 1),
            Self::Right | Self::WrapsBelowZero => 0..size,
            Self::WithoutFirst => 1..size,
            Self::WithoutLast => 0..size - 1,
            Self::WithoutEither => 1..size - 1,
        };
        seen.contains(&at).then_some(at)
    }
}

/// One of the eight orders in which two loops can visit a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    by_columns: bool,
    /// 1 or -1 on each axis.
    direction: (i64, i64),
}

impl Scan {
    /// The two that go forward come first.
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        let directions = [(1, 1), (-1, -1), (1, -1), (-1, 1)];
        (0..8)
            .map(move |index| Self { by_columns: index % 2 == 1, direction: directions[index / 2] })
    }

    fn sort(self, cells: &mut [Cell]) {
        cells.sort_by_key(|cell| {
            let (x, y) = (cell.x * self.direction.0, cell.y * self.direction.1);
            if self.by_columns { (x, y) } else { (y, x) }
        });
    }
}

/// A solver that keeps a list of the cells to remove, and never asks whether one is on it.
#[derive(Clone, Copy)]
pub(super) struct Queue {
    /// The order of a cell's neighbors.
    scan: Scan,
    is_stack: bool,
    repeat: Repeat,
}

/// What a cell does when its turn comes again, besides being counted.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Nothing,
    /// It has its neighbors counted afresh.
    Recount,
    /// It lowers its neighbors' stored counts once more.
    Decrement,
}

impl Queue {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let repeats = [Repeat::Nothing, Repeat::Recount, Repeat::Decrement];
        pairs(pairs(repeats, [false, true]), Scan::all().take(2))
            .map(|((repeat, is_stack), scan)| Self { scan, is_stack, repeat })
    }
}

pub(in crate::mistakes) struct Warehouse {
    pub(super) peeling: Peeling,
    pub(super) part: Part,
    pub(super) runtime: Runtime,
}

impl Warehouse {
    pub(super) fn answer(&self, part: Part) -> i64 {
        let peel = self.peeling.result();
        part.of([peel.accessible, peel.removed]) as i64
    }

    pub(super) fn solve(&self, solver: Solver) -> Attempt {
        let (mut array, mut budget, mut total) = (self.array()?, Budget::new(), 0);
        loop {
            budget.spend(array.occupied.len() as u64)?;
            let going: Vec<_> =
                array.cells().filter(|&cell| solver.removes(cell, &array)).collect();
            total += going.len() as i64;
            if going.is_empty() || self.part == Part::One {
                return Ok(total);
            }
            going.into_iter().for_each(|cell| array.remove(cell));
        }
    }

    /// One round, in which each cell goes as soon as it is seen to.
    pub(super) fn removing_during(&self, scan: Scan) -> Attempt {
        let (mut array, mut total) = (self.array()?, 0);
        let mut cells: Vec<_> = array.cells().collect();
        scan.sort(&mut cells);
        for cell in cells {
            if RIGHT.removes(cell, &array) {
                array.remove(cell);
                total += 1;
            }
        }
        Ok(total)
    }

    pub(super) fn queueing_twice(&self, Queue { scan, is_stack, repeat }: Queue) -> Attempt {
        let (mut array, mut budget, mut total) = (self.array()?, Budget::new(), 0);
        let mut counts: Vec<_> = array.cells().map(|cell| RIGHT.count(cell, &array)).collect();
        let mut queue: VecDeque<_> =
            array.cells().filter(|&it| RIGHT.removes(it, &array)).collect();
        let mut offsets = RIGHT.lattice.neighbors().to_vec();
        scan.sort(&mut offsets);
        while let Some(cell) = if is_stack { queue.pop_back() } else { queue.pop_front() } {
            // The list can grow exponentially, so this bounds its memory too.
            budget.spend(32)?;
            total += 1;
            let is_repeat = array.find(cell, RIGHT).is_none();
            array.remove(cell);
            if is_repeat && repeat == Repeat::Nothing {
                continue;
            }
            for neighbor in offsets.iter().map(|&offset| cell + offset) {
                let Some(index) = array.find(neighbor, RIGHT) else { continue };
                if !is_repeat || repeat == Repeat::Decrement {
                    counts[index] = counts[index].saturating_sub(1);
                }
                if counts[index] < RIGHT.min_neighbors {
                    queue.push_back(neighbor);
                }
            }
        }
        Ok(total)
    }

    fn array(&self) -> Attempt<Array> {
        let start = self.peeling.start();
        let layout = start.layout.ok_or("the input is not a grid of characters")?;
        let area = layout.columns.saturating_mul(layout.rows);
        Budget::new().spend(area)?;
        let bytes = area * (1 + 2 * size_of::<Cell>() as u64);
        self.runtime.check_memory(bytes, "the grid").map_err(|_| TOO_LARGE)?;
        let (columns, rows) = (layout.columns as i64, layout.rows as i64);
        let occupied =
            (0..rows).flat_map(|row| start.grid.row(layout.cell(0, row), layout.columns));
        Ok(Array { occupied: occupied.collect(), columns, rows })
    }
}

impl Solver {
    fn removes(self, cell: Cell, array: &Array) -> bool {
        (self.counts_empty_cells || array.occupied[array.index(cell)])
            && self.count(cell, array) < self.min_neighbors
    }

    fn count(self, cell: Cell, array: &Array) -> usize {
        let neighbors = self.lattice.neighbors().iter();
        neighbors.filter_map(|&offset| array.find(cell + offset, self)).count()
            + usize::from(self.counts_itself)
    }
}

/// The cells, row by row.
struct Array {
    occupied: Vec<bool>,
    columns: i64,
    rows: i64,
}

impl Array {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        pairs(0..self.rows, 0..self.columns).map(|(y, x)| Cell::new(x, y))
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y * self.columns + cell.x) as usize
    }

    /// The index at which the solver looks for a cell, if it finds an occupied one there.
    fn find(&self, cell: Cell, solver: Solver) -> Option<usize> {
        let x = solver.columns.index(cell.x, self.columns)?;
        let y = solver.rows.index(cell.y, self.rows)?;
        let index = usize::try_from(y * self.columns + x).ok()?;
        self.occupied.get(index)?.then_some(index)
    }

    fn remove(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.occupied[index] = false;
    }
}
