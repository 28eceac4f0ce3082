//! Wrong ways to peel a grid.

use super::Part;
use super::catalog::{Attempt, BOTH, Budget, Entry, FIRST, SECOND, Suspects, TOO_LARGE, try_all};
use crate::error::Result;
use crate::geometry::{Cell, Lattice};
use crate::jobs::{PeelOptions, Peeling};
use crate::runtime::Runtime;

const CATALOG: &[Entry<Warehouse>] = &[
    Entry {
        id: "empty-cells-counted",
        description: "Empty cells with few neighbors are counted too. Count a cell only if it is \
            occupied.",
        parts: FIRST,
        solvers: &[|grid| grid.solve(Solver { counts_empty_cells: true, ..RIGHT })],
    },
    Entry {
        id: "threshold-off-by-one",
        description: "The threshold is off by one. A cell goes with 3 neighbors and stays with 4.",
        parts: BOTH,
        solvers: &[
            |grid| grid.solve(Solver { min_neighbors: 5, ..RIGHT }),
            |grid| grid.solve(Solver { min_neighbors: 3, ..RIGHT }),
        ],
    },
    Entry {
        id: "own-neighbor",
        description: "A cell is counted as its own neighbor. Skip the offset (0, 0).",
        parts: BOTH,
        solvers: &[|grid| grid.solve(Solver { counts_itself: true, ..RIGHT })],
    },
    Entry {
        id: "four-neighbors",
        description: "Only four neighbors are counted. Count the diagonal ones too.",
        parts: BOTH,
        solvers: &[|grid| grid.solve(Solver { lattice: Lattice::VonNeumann, ..RIGHT })],
    },
    Entry {
        id: "removed-during-scan",
        description: "Cells are removed during the scan, so later ones have fewer neighbors. \
            Count on the unchanged grid.",
        // In part 2 the order of the removals makes no difference.
        parts: FIRST,
        solvers: &[|grid| grid.solve(Solver { removes_during_scan: true, ..RIGHT })],
    },
    Entry {
        id: "negative-index-wraps",
        description: "The index -1 wraps around to the far edge, as it does in Python. Check \
            that the row and the column are at least 0.",
        parts: BOTH,
        solvers: &[|grid| grid.solve(Solver { wraps_below_zero: true, ..RIGHT })],
    },
    Entry {
        id: "remaining-for-removed",
        description: "These are the cells that stay. Count those that go.",
        parts: BOTH,
        solvers: &[|grid| Ok(grid.peeling.result().occupied - grid.answer(grid.part))],
    },
    Entry {
        id: "one-round-only",
        description: "This is the first round, which answers part 1. Repeat until a round \
            removes nothing.",
        parts: SECOND,
        solvers: &[|grid| Ok(grid.answer(Part::One))],
    },
    Entry {
        id: "all-rounds",
        description: "These are all rounds, which answers part 2. For part 1, stop after one.",
        parts: FIRST,
        solvers: &[|grid| Ok(grid.answer(Part::Two))],
    },
];

/// A plain solver, with a switch for each way to go wrong.
#[derive(Clone, Copy)]
struct Solver {
    lattice: Lattice,
    min_neighbors: usize,
    counts_empty_cells: bool,
    counts_itself: bool,
    removes_during_scan: bool,
    wraps_below_zero: bool,
}

const RIGHT: Solver = Solver {
    lattice: Lattice::Moore,
    min_neighbors: 4,
    counts_empty_cells: false,
    counts_itself: false,
    removes_during_scan: false,
    wraps_below_zero: false,
};

struct Warehouse {
    peeling: Peeling,
    part: Part,
    runtime: Runtime,
}

pub(super) fn options(runtime: Runtime) -> PeelOptions {
    PeelOptions::new().lattice(RIGHT.lattice).runtime(runtime)
}

pub(super) fn suspects(
    text: &[u8],
    part: Part,
    answer: i64,
    runtime: &Runtime,
) -> Result<Suspects> {
    let options = options(runtime.clone());
    let grid =
        Warehouse { peeling: Peeling::read(text, &options)?, part, runtime: runtime.clone() };
    Ok(try_all(CATALOG, &grid, part, answer))
}

impl Warehouse {
    fn answer(&self, part: Part) -> u64 {
        let peel = self.peeling.result();
        part.of([peel.accessible, peel.removed])
    }

    fn solve(&self, solver: Solver) -> Attempt {
        let start = self.peeling.start();
        let layout = start.layout.ok_or("the input is not a grid of characters")?;
        let (area, mut budget) = (layout.columns.saturating_mul(layout.rows), Budget::new());
        budget.spend(area)?;
        self.runtime.check_memory(2 * area, "the grid").map_err(|_| TOO_LARGE)?;
        let (columns, rows) = (layout.columns as i64, layout.rows as i64);
        let mut cells = Vec::with_capacity(area as usize);
        (0..rows).for_each(|row| cells.extend(start.grid.row(layout.cell(0, row), layout.columns)));
        let mut total = 0;
        loop {
            let removed = solver.round(&mut cells, columns, rows);
            total += removed;
            if removed == 0 || self.part == Part::One {
                return Ok(total);
            }
            budget.spend(area)?;
        }
    }
}

impl Solver {
    /// Scans the cells once, and returns how many it removed.
    fn round(self, cells: &mut [bool], columns: i64, rows: i64) -> u64 {
        let on_axis = |at: i64, size: i64| match at {
            -1 if self.wraps_below_zero => Some(size - 1),
            _ => (0..size).contains(&at).then_some(at),
        };
        let index =
            |Cell { x, y }| Some((on_axis(y, rows)? * columns + on_axis(x, columns)?) as usize);
        let (before, mut removed) = (cells.to_vec(), 0);
        for (at, &is_occupied) in before.iter().enumerate() {
            if !is_occupied && !self.counts_empty_cells {
                continue;
            }
            let cell = Cell::new(at as i64 % columns, at as i64 / columns);
            let seen = if self.removes_during_scan { &*cells } else { &before };
            let neighbors = self.lattice.neighbors().iter().filter_map(|&way| index(cell + way));
            let count = neighbors.filter(|&at| seen[at]).count() + usize::from(self.counts_itself);
            if count < self.min_neighbors {
                cells[at] = false;
                removed += 1;
            }
        }
        removed
    }
}
