//! A grid as a learner keeps it, and the wrong solvers whose order of work matters.

use std::collections::VecDeque;

use tilewalk_base::geometry::Cell;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::Peeling;

use super::solver::{Round, Sides, Solver};
use crate::mistakes::Part;
use crate::mistakes::catalog::{Attempt, Budget, TOO_LARGE, pairs};
use crate::mistakes::model::Model;

const RIGHT: Round = Solver::RIGHT.round;
const MIN_NEIGHBORS: usize = 4;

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
    /// One round, in which each cell goes as soon as it is seen to.
    pub(super) fn removing_during(&self, scan: Scan) -> Attempt {
        let (mut array, mut total) = (self.array()?, 0);
        let (mut cells, neighbors) = (Vec::from_iter(array.cells()), RIGHT.neighbors());
        scan.sort(&mut cells);
        for cell in cells {
            if RIGHT.removes(cell, &neighbors, &array) {
                array.remove(cell);
                total += 1;
            }
        }
        Ok(total)
    }

    pub(super) fn queueing_twice(&self, Queue { scan, is_stack, repeat }: Queue) -> Attempt {
        let (mut array, mut budget, mut total) = (self.array()?, Budget::new(), 0);
        let mut offsets = RIGHT.neighbors();
        let mut counts: Vec<_> =
            array.cells().map(|cell| RIGHT.count(cell, &offsets, &array)).collect();
        let mut queue: VecDeque<_> =
            array.cells().filter(|&it| RIGHT.removes(it, &offsets, &array)).collect();
        scan.sort(&mut offsets);
        while let Some(cell) = if is_stack { queue.pop_back() } else { queue.pop_front() } {
            // The list can grow exponentially, so this bounds its memory too.
            budget.spend(32)?;
            total += 1;
            let is_repeat = array.find(cell).is_none();
            array.remove(cell);
            if is_repeat && repeat == Repeat::Nothing {
                continue;
            }
            for neighbor in offsets.iter().map(|&offset| cell + offset) {
                let Some(index) = array.find(neighbor) else { continue };
                if !is_repeat || repeat == Repeat::Decrement {
                    counts[index] = counts[index].saturating_sub(1);
                }
                if counts[index] < MIN_NEIGHBORS {
                    queue.push_back(neighbor);
                }
            }
        }
        Ok(total)
    }

    pub(super) fn array(&self) -> Attempt<Array> {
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

/// The cells, row by row.
pub(super) struct Array {
    occupied: Vec<bool>,
    pub(super) columns: i64,
    pub(super) rows: i64,
}

impl Array {
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        pairs(0..self.rows, 0..self.columns).map(|(y, x)| Cell::new(x, y))
    }

    pub(super) fn area(&self) -> u64 {
        self.occupied.len() as u64
    }

    /// What lies at a cell's index, which is in another row if its column is out of range.
    pub(super) fn get(&self, cell: Cell) -> Option<bool> {
        self.occupied.get(usize::try_from(cell.y * self.columns + cell.x).ok()?).copied()
    }

    /// The index of a cell, if it is occupied.
    fn find(&self, cell: Cell) -> Option<usize> {
        let is_there = (0..self.columns).contains(&cell.x) && self.get(cell) == Some(true);
        is_there.then(|| (cell.y * self.columns + cell.x) as usize)
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.occupied[(cell.y * self.columns + cell.x) as usize] = false;
    }

    pub(super) fn is_on(&self, [top, bottom, left, right]: Sides, Cell { x, y }: Cell) -> bool {
        top && y == 0
            || bottom && y == self.rows - 1
            || left && x == 0
            || right && x == self.columns - 1
    }

    pub(super) fn without(mut self, sides: Sides) -> Self {
        let lost: Vec<_> = self.cells().filter(|&cell| self.is_on(sides, cell)).collect();
        lost.into_iter().for_each(|cell| self.remove(cell));
        self
    }
}
