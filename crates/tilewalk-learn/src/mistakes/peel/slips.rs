//! The ways to set a parameter of the [`Solver`] wrong, each with its words.

use super::solver::{Axis, Sides, Solver, Tally, Weights};
use crate::mistakes::catalog::Rank::{Common, Fitted, Rare};
use crate::mistakes::catalog::{BOTH, FIRST, SECOND, pairs};
use crate::mistakes::model::{Model, Slips};
use crate::prose::list;

/// No input of the suite takes more rounds.
const MOST_ROUNDS: usize = 600;

const PLACES: [[&str; 3]; 3] = [
    ["above left", "above", "above right"],
    ["left", "itself", "right"],
    ["below left", "below", "below right"],
];

pub(super) fn all() -> Slips<Solver> {
    let mut slips = Slips::new();
    for add in [in_the_test, in_the_neighbors, at_the_edge, in_the_loops, in_the_rounds] {
        add(&mut slips);
    }
    slips
}

fn in_the_test(slips: &mut Slips<Solver>) {
    const RULE: &str = "A cell goes with 3 neighbors or fewer, and stays with 4.";
    slips.named("empty-cells-counted", FIRST).add(
        Common,
        "Empty cells with few neighbors are counted too. Count a cell only if it is occupied.",
        |it| it.round.removes_empty_cells = true,
    );
    slips.named("threshold-off-by-one", BOTH);
    for threshold in [5, 3] {
        let words = "The threshold is off by one. A cell goes with 3 neighbors and stays with 4.";
        slips.add(Common, words, move |it| it.round.goes_with = (1 << threshold) - 1);
    }
    slips.named("wrong-test", BOTH);
    for (fewest, most) in
        pairs(0..=8, 0..=8).filter(|&(a, b)| a <= b && !matches!((a, b), (0, 2..=4)))
    {
        let counts =
            if fewest == most { format!("exactly {most}") } else { format!("{fewest} to {most}") };
        let words = format!("Your program removes the cells with {counts} neighbors. {RULE}");
        slips.add(Fitted, words, move |it| it.round.goes_with = (2 << most) - (1 << fewest));
    }
    slips.named("empty-neighbors-counted", BOTH);
    for (goes_with, counts_outside) in pairs([0b1111, 0b1_1110_0000, 0b1_1111_0000], [false, true])
    {
        let is_right = (goes_with, counts_outside) == (0b1_1110_0000, true);
        let words =
            "Your program counts the empty neighbors, and not the occupied ones. Count each `@`.";
        if !is_right {
            slips.add(Fitted, words, move |Solver { round, .. }| {
                (round.counts_empty_neighbors, round.counts_outside) = (true, counts_outside);
                round.goes_with = goes_with;
            });
        }
    }
}

fn in_the_neighbors(slips: &mut Slips<Solver>) {
    let right = Solver::RIGHT.round.weights;
    let of = |weight: &dyn Fn(i64, i64) -> u8| -> Weights {
        std::array::from_fn(|y| std::array::from_fn(|x| weight(x as i64 - 2, y as i64 - 2)))
    };
    let words = "A cell is counted as its own neighbor, which gives the same numbers as a threshold \
        that is one too low. Skip the offset (0, 0).";
    slips.named("own-neighbor", BOTH).add(Common, words, |it| it.round.weights[2][2] = 1);
    let cross = of(&|x, y| u8::from(x.abs() + y.abs() == 1));
    slips
        .named("four-neighbors", BOTH)
        .add(Common, describe(cross), move |it| it.round.weights = cross);

    // Each of the eight is counted never, once or twice, and the cell itself never or once.
    let digits = (0..2 * 3_u32.pow(8)).map(|number| {
        of(&|x, y| match (3 * y + x + 4) as u32 {
            _ if x.abs().max(y.abs()) > 1 => 0,
            4 => (number / 3_u32.pow(8)) as u8,
            place => (number / 3_u32.pow(place - u32::from(place > 4)) % 3) as u8,
        })
    });
    let count = |weights: &Weights, weight| {
        weights.as_flattened().iter().filter(|&&it| it == weight).count()
    };
    let mut all: Vec<_> = digits.filter(|it| count(it, 2) <= 2 && *it != right).collect();
    let ranges = || pairs(-2..=0, 0..=2);
    for (((left, right), (top, bottom)), is_own) in pairs(pairs(ranges(), ranges()), [false, true])
    {
        let is_seen = |x, y| (left..=right).contains(&x) && (top..=bottom).contains(&y);
        let is_wide = [left, right, top, bottom].iter().any(|it: &i64| it.abs() == 2);
        all.extend(
            is_wide.then(|| of(&|x, y| u8::from(is_seen(x, y) && (is_own || (x, y) != (0, 0))))),
        );
    }
    let distance = |weights: &Weights| -> u8 {
        weights.as_flattened().iter().zip(right.as_flattened()).map(|(a, b)| a.abs_diff(*b)).sum()
    };
    // Counting the cell itself changes the threshold, which makes its twins the less likely.
    all.sort_by_key(|it| (distance(it), it[2][2]));
    let diagonals = of(&|x, y| u8::from(x.abs() == 1 && y.abs() == 1));
    slips.named("wrong-neighbors", BOTH);
    for weights in all {
        let is_common = weights == diagonals
            || distance(&weights) == 1 && count(&weights, 1) == 7 && count(&weights, 2) == 0;
        slips.add(if is_common { Common } else { Fitted }, describe(weights), move |it| {
            it.round.weights = weights;
        });
    }
    slips.named("row-and-column-exchanged", BOTH).add(
        Fitted,
        "Your program looks a neighbor up with its row and its column exchanged. Use one order for both.",
        |it| it.round.is_transposed = true,
    );
}

/// Which neighbors are counted, in words and in a picture.
fn describe(weights: Weights) -> String {
    let places = |weight| {
        let found = pairs(0..3, 0..3)
            .filter(move |&(y, x)| (x, y) != (1, 1) && weights[y + 1][x + 1] == weight);
        Vec::from_iter(found.map(|(y, x)| PLACES[y][x]))
    };
    let those = |places: Vec<_>| {
        format!("{} {}", if places.len() == 1 { "the one" } else { "those" }, list(places))
    };
    let is_wide = pairs(0..5, 0..5).any(|(y, x)| (y % 4 == 0 || x % 4 == 0) && weights[y][x] > 0);
    let (missed, doubled) = (places(0), places(2));
    let lead = format!("Your program counts {} of the 8 neighbors", 8 - missed.len());
    let faults = [
        (!missed.is_empty()).then(|| format!("misses {}", those(missed))),
        (!doubled.is_empty()).then(|| format!("counts {} twice", those(doubled))),
        (weights[2][2] > 0).then(|| "counts the cell itself".into()),
        is_wide.then(|| "counts cells that are two away".into()),
    ];
    let shown = if is_wide { 0..5 } else { 1..4 };
    let row = |y: usize| {
        let marks = shown.clone().map(|x| match weights[y][x] {
            0 if (x, y) == (2, 2) => "@",
            weight => [".", "1", "2"][usize::from(weight)],
        });
        Vec::from_iter(marks).join(" ")
    };
    let picture = Vec::from_iter(shown.clone().map(row)).join("\n");
    let faults = Vec::from_iter(faults.into_iter().flatten()).join(", and it ");
    format!(
        "{lead}: it {faults}. This is how often it counts each: `{picture}` Count each of the eight once."
    )
}

fn at_the_edge(slips: &mut Slips<Solver>) {
    // On both axes, or on one of them.
    let on_any = |axis| vec![(axis, axis), (axis, Axis::Right), (Axis::Right, axis)];
    let cuts = [Axis::WithoutFirst, Axis::WithoutLast, Axis::WithoutEither];
    let bounds = "The bounds test is off by one, as in `0 < r` or `r < rows - 1`, so neighbors in an \
        outermost row or column are not seen. Test `0 <= r < rows`, and likewise for columns.";
    for (id, rank, axes, words) in [
        (
            "negative-index-wraps",
            Common,
            on_any(Axis::WrapsBelowZero),
            "The index -1 wraps around to the far edge, as it does in Python. Check that the row \
             and the column are at least 0.",
        ),
        ("bounds-off-by-one", Common, cuts.map(on_any).concat(), bounds),
        ("bounds-off-by-one", Rare, pairs(cuts, cuts).filter(|(a, b)| a != b).collect(), bounds),
        (
            "rows-run-together",
            Common,
            vec![(Axis::Unchecked, Axis::Unchecked)],
            "The grid is one long list, so the end of a row touches the start of the next. Check \
             the column as well as the index.",
        ),
        (
            "edges-joined",
            Fitted,
            on_any(Axis::Wraps),
            "Your program takes a neighbor beyond the edge from the opposite edge. There is none.",
        ),
        (
            "index-clamped",
            Fitted,
            on_any(Axis::Clamped),
            "Your program moves an index that is out of range back to the edge, and so counts cells \
             there twice. Skip such a neighbor.",
        ),
    ] {
        slips.named(id, BOTH);
        for axes in axes {
            slips.add(rank, words, move |it| (it.round.columns, it.round.rows) = axes);
        }
    }
    slips.named("outside-occupied", BOTH).add(
        Common,
        "Your program counts the places beyond the edge as occupied. They are empty.",
        |it| it.round.counts_outside = true,
    );
}

fn in_the_loops(slips: &mut Slips<Solver>) {
    let all = || {
        let mut masks = Vec::from_iter(1..16_u8);
        masks.sort_by_key(|mask| mask.count_ones());
        masks.into_iter().map(|mask| [0, 1, 2, 3].map(|side| mask >> side & 1 == 1))
    };
    let names = |sides: Sides| {
        let names = ["the first row", "the last row", "the first column", "the last column"];
        list(names.into_iter().zip(sides).filter_map(|(name, is_chosen)| is_chosen.then_some(name)))
    };
    slips.named("border-skipped", BOTH);
    for sides in all() {
        let rank = if matches!(sides, [false, true, false, true] | [true, true, true, true]) {
            Common
        } else {
            Fitted
        };
        let words = format!(
            "Your program never looks at {} for cells to remove. Check where its loops start and end.",
            names(sides)
        );
        slips.add(rank, words, move |it| it.round.unvisited = sides);
    }
    slips.named("border-lost", BOTH);
    for sides in all() {
        let words = format!(
            "Your program works on a grid without {}. Check how it reads the input, and its width and height.",
            names(sides)
        );
        slips.add(Fitted, words, move |it| it.round.unread = sides);
    }
}

fn in_the_rounds(slips: &mut Slips<Solver>) {
    slips.named("remaining-for-removed", BOTH);
    let words = "These are the cells that stay. Count those that go.";
    slips.add(Common, words, |it| {
        it.tally = Some(|counts, occupied| occupied.saturating_sub(counts.iter().sum()));
    });
    slips.add(Common, words, |it| {
        it.tally = Some(|counts, occupied| occupied.saturating_sub(counts.iter().take(1).sum()));
    });
    slips.named("one-round-only", SECOND).add(
        Common,
        "Only the first round removes anything. Either the rounds are not repeated until one \
         removes nothing, or the mark of a removed cell, such as `x`, still counts as a \
         neighbor: count `@`, and not whatever is no `.`.",
        |it| it.most_rounds = 1,
    );
    slips.named("all-rounds", FIRST).add(
        Common,
        "These are all rounds, which answers part 2. For part 1, stop after one.",
        |it| it.tally = Some(|counts, _| counts.iter().sum()),
    );
    slips.named("stops-early", SECOND);
    for rounds in 2..=MOST_ROUNDS {
        let words = format!(
            "Your program stops after {rounds} rounds. Go on until a round removes nothing."
        );
        slips.add(if matches!(rounds, 10 | 100) { Common } else { Fitted }, words, move |it| {
            it.most_rounds = rounds;
        });
    }
    slips.add(
        Fitted,
        "Your program stops after a round that removes only one cell. Go on until a round removes nothing.",
        |it| it.fewest_to_go_on = 2,
    );
    fn running(counts: &[u64]) -> impl Iterator<Item = u64> {
        counts.iter().scan(0, |total, count| {
            *total += count;
            Some(*total)
        })
    }
    let tallies: [(_, &str, Tally); 12] = [
        (Common, "gives the last round's count and not the total", |counts, _| {
            counts.last().copied().unwrap_or(0)
        }),
        (Common, "leaves the first round out of the total", |counts, _| {
            counts.iter().skip(1).sum()
        }),
        (Common, "counts the first round twice", |counts, _| {
            counts.iter().chain(counts.first()).sum()
        }),
        (Fitted, "gives the count of the round that removes nothing, and not the total", |_, _| 0),
        (Fitted, "leaves the last round out of the total", |counts, _| {
            counts.iter().rev().skip(1).sum()
        }),
        (Fitted, "counts the last round twice", |counts, _| {
            counts.iter().chain(counts.last()).sum()
        }),
        (Fitted, "counts the rounds and not the cells", |counts, _| counts.len() as u64),
        (Fitted, "counts the rounds and not the cells", |counts, _| counts.len() as u64 + 1),
        (Fitted, "gives the largest round's count and not the total", |counts, _| {
            counts.iter().copied().max().unwrap_or(0)
        }),
        (Fitted, "counts the cells of earlier rounds again in each round", |counts, _| {
            running(counts).sum()
        }),
        (Fitted, "counts the cells of earlier rounds again in each round", |counts, _| {
            running(counts).chain(running(counts).last()).sum()
        }),
        (Fitted, "counts all occupied cells, whether or not they go", |_, occupied| occupied),
    ];
    slips.named("wrong-total", SECOND);
    for (rank, words, tally) in tallies {
        let words =
            format!("Your program {words}. Add up the cells that each round removes, once.");
        slips.add(rank, words, move |it| it.tally = Some(tally));
    }
}
