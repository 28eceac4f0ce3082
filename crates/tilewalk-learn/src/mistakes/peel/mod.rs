//! The known mistakes in peeling a grid.

mod slips;
mod solver;
mod warehouse;

use std::sync::LazyLock;

use tilewalk_base::error::Result;
use tilewalk_base::runtime::random::Random;
use tilewalk_core::jobs::Peeling;

use super::Job;
use super::catalog::{Entry, FIRST, Puzzle, SECOND, pairs};
use super::options::ExplainOptions;
use super::solve::peel_options;
use warehouse::{Queue, Scan};

pub(super) use warehouse::Warehouse;

impl Puzzle for Warehouse {
    const JOB: Job = Job::Peel;

    fn read(text: &[u8], ExplainOptions { part, runtime }: &ExplainOptions) -> Result<Self> {
        let peeling = Peeling::read(text, &peel_options(runtime.clone()))?;
        Ok(Self { peeling, part: *part, runtime: runtime.clone() })
    }

    fn catalog() -> &'static [Entry<Self>] {
        static CATALOG: LazyLock<Vec<Entry<Warehouse>>> = LazyLock::new(|| {
            slips::all().into_entries().into_iter().chain(in_the_order()).collect()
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
            let grids = grids.map(|grid| grid.replace(' ', "\n") + "\n").into_iter();
            let long = [7, 10, 13, 16, 19, 22, 28, 34, 40, 46, 49].map(winding_band);
            grids.chain(Warehouse::measurements()).chain(long).collect()
        });
        &PROBES
    }

    fn measurements() -> Vec<String> {
        let mut random = Random::new(4);
        let mut row = |side, density| {
            String::from_iter((0..side).map(|_| if random.chance(density) { '@' } else { '.' }))
        };
        let grids = pairs([5, 6, 7, 9], [0.6, 0.75, 0.9]);
        grids
            .map(|(side, density)| (0..side).map(|_| row(side, density) + "\n").collect())
            .collect()
    }
}

/// A square that takes about a third as many rounds as it has cells. A band two cells thick winds
/// through it, from a block that stays to a loose end.
pub(crate) fn winding_band(side: usize) -> String {
    let is_occupied = |x: usize, y: usize| match y.checked_sub(2).map(|y| (y / 3, y % 3)) {
        None => x < 4,
        Some((_, 0 | 1)) => true,
        Some((band, _)) => y + 2 < side && if band % 2 == 0 { x + 2 >= side } else { x < 2 },
    };
    let row = |y| (0..side).map(move |x| if is_occupied(x, y) { '@' } else { '.' }).chain(['\n']);
    (0..side).flat_map(row).collect()
}

fn in_the_order() -> [Entry<Warehouse>; 2] {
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
    ]
}
