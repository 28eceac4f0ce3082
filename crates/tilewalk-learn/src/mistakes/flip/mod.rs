//! The known mistakes in flipping the tiles of a floor and in running its days.

mod paths;
mod solver;

use std::sync::LazyLock;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Direction, Hex, Orientation};
use tilewalk_base::runtime::random::Random;
use tilewalk_core::input::Lines;
use tilewalk_core::jobs::{Route, WalkOptions};

use super::Job;
use super::catalog::{BOTH, Entry, NO_FINAL_NEWLINE, Puzzle, SECOND, pairs};
use super::options::ExplainOptions;
use super::solve::ends_with_newline;
use paths::{Indices, Offsets, Update, around, boxed, on_hexagons, on_squares, transposed};

pub(super) use paths::Paths;

impl Puzzle for Paths {
    const JOB: Job = Job::Flip;

    fn read(text: &[u8], ExplainOptions { part, runtime }: &ExplainOptions) -> Result<Self> {
        let options = WalkOptions::new().orientation(Orientation::Pointy).runtime(runtime.clone());
        let (mut lines, mut blank_lines) = (Lines::new(text.into(), runtime)?, 0);
        while let Some(line) = lines.next()? {
            blank_lines += u64::from(line.text.trim_ascii().is_empty());
        }
        Ok(Self {
            route: Route::read(text, &options)?,
            blank_lines,
            ends_with_newline: ends_with_newline(text),
            part: *part,
            runtime: runtime.clone(),
        })
    }

    fn catalog() -> &'static [Entry<Self>] {
        static CATALOG: LazyLock<Vec<Entry<Paths>>> = LazyLock::new(|| {
            in_flipping()
                .into_iter()
                .chain(in_a_day())
                .chain(solver::slips().into_entries())
                .collect()
        });
        &CATALOG
    }

    fn probes() -> &'static [String] {
        static PROBES: LazyLock<Vec<String>> = LazyLock::new(|| {
            // A space parts two lines, and `_` is a blank one.
            let floors = [
                "e",
                "e e",
                "e e w",
                "e ne",
                "e w",
                "nese e",
                "e _ w",
                "ew e se",
                "e ne nw",
                "e ne w",
                "e ee w",
                "e ne sw",
                "e e ne w",
                "e se sw w nw",
                "nwse nesw ne se",
            ];
            let far = ["e", "se", "sw", "w", "nw", "ne"]
                .map(|step| ["e", "ne", "w"].map(|last| step.repeat(20) + last).join(" "));
            let floors = floors.map(String::from).into_iter().chain(far);
            let floors = floors.map(|floor| floor.replace(' ', "\n").replace('_', "") + "\n");
            floors.chain(Paths::measurements()).collect()
        });
        &PROBES
    }

    /// Short paths often end on the same tile, so that the count shows where each step leads.
    fn measurements() -> Vec<String> {
        let mut random = Random::new(24);
        let mut path = |longest| {
            let steps = 0..=random.below(longest);
            let names =
                steps.map(|_| Direction::ALL[random.below(6) as usize].name(Orientation::Pointy));
            String::from_iter(names) + "\n"
        };
        let floors = pairs([10, 12, 16, 24], [2, 3, 4]);
        floors.map(|(paths, longest)| (0..paths).map(|_| path(longest)).collect()).collect()
    }
}

fn in_flipping() -> [Entry<Paths>; 2] {
    [
        Entry::new(
            "blank-line",
            BOTH,
            "A blank line, or the empty text after the last line break, is taken for a path and \
             flips the reference tile: skip empty lines. Or that tile is black from the start.",
        )
        .by(|paths: &Paths| paths.with_empty_paths(paths.blank_lines))
        .by(|paths| match paths.ends_with_newline {
            true => paths.with_empty_paths(paths.blank_lines + 1),
            false => Err(NO_FINAL_NEWLINE),
        })
        .rarely_by_each([1], Paths::with_empty_paths),
        Entry::new(
            "square-grid",
            BOTH,
            "`ne` is read as `n` and then `e` on a square grid, where `ne` and `se` together go \
             twice as far as `e`. Let `e` and `w` move by two.",
        )
        .by(|paths: &Paths| {
            let black = paths.flipped(on_squares)?;
            paths.by_hand(black, on_squares, &|black| around(black, on_squares), Update::AtOnce)
        }),
    ]
}

fn in_a_day() -> [Entry<Paths>; 3] {
    let scans: [Offsets; 2] = [on_hexagons, transposed];
    [
        Entry::new(
            "updated-in-place",
            SECOND,
            "Tiles change while their neighbors are still being counted. Read from today's floor \
             and write to a new one.",
        )
        .by_each(scans, |paths: &Paths, scan| {
            paths.in_place(scan, |black| around(black, on_hexagons))
        })
        .by_each(scans, |paths, scan| paths.in_place(scan, boxed)),
        Entry::new(
            "unknown-tiles-skipped",
            SECOND,
            "Only the tiles already stored are looked at, but any white tile can turn black. Look \
             at all neighbors of the black tiles too.",
        )
        .by(|paths: &Paths| {
            let named = paths.named()?;
            paths.looking_at(&|_| Ok(named.clone()))
        })
        .by(|paths| paths.looking_at(&|black| Ok(black.clone()))),
        floor_too_small(),
    ]
}

fn floor_too_small() -> Entry<Paths> {
    // The three choices of axial coordinates, doubled columns, and offset rows.
    let arrays: [Indices; 9] = [
        |Hex { q, r }| [q, r],
        |Hex { q, r }| [q + r, r],
        |Hex { q, r }| [q, q + r],
        |Hex { q, r }| [2 * q + r, r],
        |Hex { q, r }| [q + (r >> 1), r],
        // With north at the end, which matters if the middle is not in the middle.
        |Hex { q, r }| [q, -r],
        |Hex { q, r }| [q + r, -r],
        |Hex { q, r }| [2 * q + r, -r],
        |Hex { q, r }| [q + ((r + 1) >> 1), r],
    ];
    let halves = [10, 15, 16, 20, 25, 30, 32, 35, 40, 45, 50, 60, 64];
    // The side is odd or even, and its outermost tiles are updated or left white.
    let sizes = halves.map(|n| [(n, n), (n, n - 1), (n - 1, n - 1), (n - 1, n - 2)]).concat();
    let is_centered = |&(index, (before, after)): &(usize, _)| index < 5 || before != after;
    let all_arrays = pairs(0..arrays.len(), sizes).filter(is_centered);
    Entry::new(
        "floor-too-small",
        SECOND,
        "The floor is too small, so the pattern stops at its edge. It can grow by a tile a day: \
         leave 100 tiles of room on every side, or keep a set of the black tiles.",
    )
    .by_each(pairs([20, 25, 30, 40, 50], [arrays[0], arrays[1]]), |paths: &Paths, (n, array)| {
        paths.in_array(array, (n, n))
    })
    .by_each(pairs([0, 1], arrays[..4].to_vec()), |paths, (margin, array)| {
        paths.in_first_bounds(array, margin)
    })
    .rarely_by_each(
        all_arrays.map(|(index, size)| (arrays[index], size)),
        |paths, (array, size)| paths.in_array(array, size),
    )
    .rarely_by_each(pairs([2, 5, 10, 20], arrays[..5].to_vec()), |paths, (margin, array)| {
        paths.in_first_bounds(array, margin)
    })
}
