//! The known mistakes in peeling a grid.

mod warehouse;

use std::sync::LazyLock;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Lattice;
use tilewalk_core::jobs::Peeling;

use super::catalog::{BOTH, Entry, FIRST, Puzzle, SECOND, pairs};
use super::options::ExplainOptions;
use super::solve::peel_options;
use super::{Job, Part};
use warehouse::{Axis, Queue, RIGHT, Scan, Solver};

pub(super) use warehouse::Warehouse;

impl Puzzle for Warehouse {
    const JOB: Job = Job::Peel;

    fn read(text: &[u8], ExplainOptions { part, runtime }: &ExplainOptions) -> Result<Self> {
        let peeling = Peeling::read(text, &peel_options(runtime.clone()))?;
        Ok(Self { peeling, part: *part, runtime: runtime.clone() })
    }

    fn catalog() -> &'static [Entry<Self>] {
        static CATALOG: LazyLock<Vec<Entry<Warehouse>>> = LazyLock::new(|| {
            in_counting().into_iter().chain(at_the_edge()).chain(in_rounds()).collect()
        });
        &CATALOG
    }

    /// They are square, since many solvers take that for granted.
    fn probes() -> &'static [String] {
        static PROBES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let grids = [
                "@@ @.",
                "@@ @@",
                ".@. @@@ .@.",
                "@.@ .@. @.@",
                "@@@ @@@ @@@",
                "@@@ @.@ @@@",
                "@@. @@@ .@@",
                "@@@ @@@ ...",
                "@@@@ @@@@ @@@@ @@@@",
                "@@@@ @@@@ .... @@@@",
                "@@.@ @@.@ @@.@ @@.@",
                "@@@@ @@@@ @@@@ ....",
                "@@@. @@@. @@@. @@@.",
                "@@@@@ @@@@@ @@@@@ @@@@@ @@@@@",
            ];
            grids.map(|grid| grid.replace(' ', "\n") + "\n").into()
        });
        &PROBES
    }
}

fn in_counting() -> [Entry<Warehouse>; 4] {
    [
        Entry::new(
            "empty-cells-counted",
            FIRST,
            "Empty cells with few neighbors are counted too. Count a cell only if it is occupied.",
        )
        .by(|grid: &Warehouse| grid.solve(Solver { counts_empty_cells: true, ..RIGHT })),
        Entry::new(
            "threshold-off-by-one",
            BOTH,
            "The threshold is off by one. A cell goes with 3 neighbors and stays with 4.",
        )
        .by_each([5, 3], |grid: &Warehouse, min_neighbors| {
            grid.solve(Solver { min_neighbors, ..RIGHT })
        }),
        Entry::new(
            "own-neighbor",
            BOTH,
            "A cell is counted as its own neighbor, which gives the same numbers as a threshold \
             that is one too low. Skip the offset (0, 0).",
        )
        .by(|grid: &Warehouse| grid.solve(Solver { counts_itself: true, ..RIGHT })),
        Entry::new(
            "four-neighbors",
            BOTH,
            "Only four neighbors are counted. Count the diagonal ones too.",
        )
        .by(|grid: &Warehouse| grid.solve(Solver { lattice: Lattice::VonNeumann, ..RIGHT })),
    ]
}

fn at_the_edge() -> [Entry<Warehouse>; 3] {
    let with_axes =
        |grid: &Warehouse, (columns, rows)| grid.solve(Solver { columns, rows, ..RIGHT });
    // On both axes, or on one of them.
    let on_any = |axis| [(axis, axis), (axis, Axis::Right), (Axis::Right, axis)];
    let cuts = [Axis::WithoutFirst, Axis::WithoutLast, Axis::WithoutEither];
    [
        Entry::new(
            "negative-index-wraps",
            BOTH,
            "The index -1 wraps around to the far edge, as it does in Python. Check that the row \
             and the column are at least 0.",
        )
        .by_each(on_any(Axis::WrapsBelowZero), with_axes),
        Entry::new(
            "bounds-off-by-one",
            BOTH,
            "The bounds test is off by one, as in `0 < r` or `r < rows - 1`, so neighbors in an \
             outermost row or column are not seen. Test `0 <= r < rows`, and likewise for columns.",
        )
        .by_each(cuts.map(on_any).concat(), with_axes)
        .rarely_by_each(pairs(cuts, cuts).filter(|(a, b)| a != b), with_axes),
        Entry::new(
            "rows-run-together",
            BOTH,
            "The grid is one long list, so the end of a row touches the start of the next. Check \
             the column as well as the index.",
        )
        .by_each([(Axis::Unchecked, Axis::Unchecked)], with_axes),
    ]
}

fn in_rounds() -> [Entry<Warehouse>; 5] {
    [
        Entry::new(
            "removed-during-scan",
            // In part 2 the order of the removals makes no difference.
            FIRST,
            "Cells are removed during the scan, so later ones have fewer neighbors. Count on the \
             unchanged grid.",
        )
        .by_each(Scan::all().take(2), Warehouse::removing_during)
        .rarely_by_each(Scan::all().skip(2), Warehouse::removing_during),
        Entry::new(
            "queued-twice",
            SECOND,
            "A cell is queued by several of its neighbors, and counted each time. Mark a cell \
             when you queue it, or skip it if it is gone already.",
        )
        .by_each(Queue::all(), Warehouse::queueing_twice),
        Entry::new(
            "remaining-for-removed",
            BOTH,
            "These are the cells that stay. Count those that go.",
        )
        .by(|grid: &Warehouse| Ok(grid.peeling.result().occupied as i64 - grid.answer(grid.part))),
        Entry::new(
            "one-round-only",
            SECOND,
            "Only the first round removes anything. Either the rounds are not repeated until one \
             removes nothing, or the mark of a removed cell, such as `x`, still counts as a \
             neighbor: count `@`, and not whatever is no `.`.",
        )
        .by(|grid: &Warehouse| Ok(grid.answer(Part::One))),
        Entry::new(
            "all-rounds",
            FIRST,
            "These are all rounds, which answers part 2. For part 1, stop after one.",
        )
        .by(|grid: &Warehouse| Ok(grid.answer(Part::Two))),
    ]
}
