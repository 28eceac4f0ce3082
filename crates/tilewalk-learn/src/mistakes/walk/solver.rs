//! The model of a solver that adds up offsets, and the ways to set one of its parameters wrong.

use tilewalk_base::geometry::{Direction, Orientation};

use super::path::{
    AXIAL, CUBE, DOUBLED, Metric, Path, Point, Symmetry, Table, axial, cube_metrics, doubled,
    positions,
};
use crate::mistakes::catalog::Rank::{Common, Fitted};
use crate::mistakes::catalog::{Attempt, BOTH, FIRST, SECOND, pairs};
use crate::mistakes::model::{Model, Slips};
use crate::prose::list;

#[derive(Clone, Copy)]
pub(super) struct Solver {
    table: Table,
    metric: Metric,
    /// The steps that are lost at the start and at the end.
    skipped: (usize, usize),
    /// How it gets its answer from the points of the walk, if not as the part asks.
    gauge: Option<Gauge>,
    offset: i64,
}

/// The points start with the origin.
type Gauge = fn(&[Point], Metric) -> i64;

impl Model for Solver {
    type Puzzle = Path;

    const RIGHT: Self =
        Self { table: AXIAL, metric: axial, skipped: (0, 0), gauge: None, offset: 0 };

    fn solve(self, path: &Path) -> Attempt {
        let steps = path.steps()?;
        let steps = steps
            .get(self.skipped.0..steps.len().saturating_sub(self.skipped.1))
            .unwrap_or_default();
        let points: Vec<_> = [[0; 3]].into_iter().chain(positions(steps, self.table)).collect();
        Ok(self.gauge.unwrap_or(path.part.of([last, largest]))(&points, self.metric))
    }

    fn offset(&mut self) -> &mut i64 {
        &mut self.offset
    }
}

fn last(points: &[Point], metric: Metric) -> i64 {
    points.last().copied().map_or(0, metric)
}

fn largest(points: &[Point], metric: Metric) -> i64 {
    points.iter().copied().map(metric).max().unwrap_or(0)
}

fn name(step: usize) -> String {
    format!("`{}`", Direction::ALL[step].name(Orientation::Flat))
}

pub(super) fn slips() -> Slips<Solver> {
    let mut slips = Slips::new();
    for add in [in_reading, in_the_table, in_the_distance, in_the_answer] {
        add(&mut slips);
    }
    slips
}

fn in_reading(slips: &mut Slips<Solver>) {
    slips.named("step-skipped", BOTH);
    for (skipped, which) in
        [((1, 0), "first step"), ((0, 1), "last step"), ((1, 1), "first and the last step")]
    {
        let words = format!(
            "Your program leaves out the {which}. Check where its loop starts and ends, and how it splits the line."
        );
        slips.add(Fitted, words, move |it| it.skipped = skipped);
    }
    slips.named("directions-ignored", BOTH);
    for steps in pairs(0..2, 0..6).map(|(next, step)| [step, (step + next) % 6]) {
        let names = list(steps[usize::from(steps[0] == steps[1])..].iter().map(|&step| name(step)));
        let words = format!(
            "Your program does not move for {names}. Handle all six directions and fail on any other."
        );
        slips.add(Common, words, move |it| {
            steps.into_iter().for_each(|step| it.table[step] = [0; 3]);
        });
    }
    // In the order of `AXIAL`, `s` is 1 and `n` is 4, with their diagonals on either side.
    slips.named("first-letter-matched", BOTH);
    for (verticals, is_added) in pairs([&[1, 4][..], &[1], &[4]], [false, true]) {
        let words = "Your program also takes a step such as `ne` for `n`, or `se` for `s`. Compare the whole step, and not its first letter.";
        slips.add(Fitted, words, move |it| {
            for (&vertical, side) in pairs(verticals, [1, 5]) {
                let diagonal = &mut it.table[(vertical + side) % 6];
                *diagonal = [0, 1, 2]
                    .map(|axis| AXIAL[vertical][axis] + i64::from(is_added) * diagonal[axis]);
            }
        });
    }
}

fn in_the_table(slips: &mut Slips<Solver>) {
    slips.named("steps-exchanged", BOTH);
    for (a, b) in pairs(0..6, 0..6).filter(|(a, b)| a > b) {
        let words = format!(
            "Your program moves {} the way that {} should, and the other way round. Exchange their offsets.",
            name(a),
            name(b)
        );
        slips.add(if a == b + 3 { Common } else { Fitted }, words, move |it| it.table.swap(a, b));
    }
    slips.named("wrong-step", BOTH);
    for (a, b) in pairs(0..6, 0..6).filter(|(a, b)| a != b) {
        let words = format!(
            "Your program moves {} the way that {} should. Give each step its own offset.",
            name(a),
            name(b)
        );
        slips.add(Fitted, words, move |it| it.table[a] = AXIAL[b]);
    }
    let columns_first: Metric = |[x, y, _]| x.abs().max((x.abs() + y.abs()) / 2);
    let systems = [(AXIAL, axial as Metric, 0), (DOUBLED, doubled, 0), (DOUBLED, columns_first, 0)];
    let systems = systems.into_iter().chain(cube_metrics().map(|metric| (CUBE, metric, 1)));
    for ((table, metric, depth), step) in pairs(systems, 0..6) {
        let (own, back) = (name(step), name((step + 3) % 6));
        for ((x, y), z) in pairs(pairs(-2..=2, -2..=2), -depth..=depth)
            .filter(|&((x, y), z)| [x, y, z] != table[step])
        {
            let mut table = table;
            table[step] = [x, y, z];
            let words = format!(
                "The offset of {own} is wrong: it does not undo {back}. Opposite steps must add up to zero in every coordinate."
            );
            slips.add(Fitted, words, move |it| (it.table, it.metric) = (table, metric));
            if step < 3 {
                table[step + 3] = [-x, -y, -z];
                let words = format!(
                    "The offsets of {own} and {back} are wrong. Each step must be the sum of the two beside it, as `n` is of `nw` and `ne`."
                );
                slips.add(Fitted, words, move |it| (it.table, it.metric) = (table, metric));
            }
        }
    }
}

fn in_the_distance(slips: &mut Slips<Solver>) {
    fn straight([q, r, _]: Point) -> f64 {
        ((q * q + q * r + r * r) as f64).sqrt()
    }
    fn sorted([q, r, _]: Point) -> [i64; 3] {
        let mut sizes = [q, r, q + r].map(i64::abs);
        sizes.sort_unstable();
        sizes
    }
    let metrics: [(&str, Metric); 7] = [
        ("along a straight line", |at| straight(at) as i64),
        ("along a straight line", |at| straight(at).round() as i64),
        ("along a straight line", |at| straight(at).ceil() as i64),
        ("as the smallest of the three cube coordinates", |at| sorted(at)[0]),
        ("as the middle one of the three cube coordinates", |at| sorted(at)[1]),
        ("as half of the largest cube coordinate", |at| axial(at) / 2),
        ("as a third of the sum of the cube coordinates", |at| 2 * axial(at) / 3),
    ];
    slips.named("wrong-distance", BOTH);
    for (words, metric) in metrics {
        let words = format!(
            "Your program takes the distance {words}. It is the largest of |q|, |r| and |q+r|."
        );
        slips.add(Fitted, words, move |it| it.metric = metric);
    }
}

fn in_the_answer(slips: &mut Slips<Solver>) {
    slips.named("final-for-furthest", SECOND).add(
        Common,
        "This is the distance at the end. Measure after every step, and keep the largest.",
        |it| it.gauge = Some(last),
    );
    slips.named("furthest-for-final", FIRST).add(
        Common,
        "This is the furthest distance, which answers part 2. For part 1, measure only at the end.",
        |it| it.gauge = Some(largest),
    );
    slips.named("only-opposites-cancelled", BOTH).add(
        Fitted,
        "Your program only cancels opposite steps. Two steps such as `ne` and `s` also make one, `se`.",
        |it| {
            it.table = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 0, 0], [0, -1, 0], [0, 0, -1]];
            it.metric = |at| at.iter().map(|count| count.abs()).sum();
        },
    );
    fn distances(points: &[Point], metric: Metric) -> Vec<i64> {
        points.iter().copied().map(metric).collect()
    }
    let gauges: [(&str, Gauge); 7] = [
        ("gives the distance at which the walk first turns back", |points, metric| {
            let all = distances(points, metric);
            all.windows(2).find(|it| it[1] < it[0]).map_or(all[all.len() - 1], |it| it[0])
        }),
        (
            "compares each distance with the one before it, and not with the largest",
            |points, metric| {
                distances(points, metric).windows(2).rfind(|it| it[1] > it[0]).map_or(0, |it| it[1])
            },
        ),
        (
            "compares each distance with the one before it, and not with the largest",
            |points, metric| largest(&points[points.len().saturating_sub(2)..], metric),
        ),
        ("gives the number of the step at which the walk is furthest", |points, metric| {
            let furthest = largest(points, metric);
            points.iter().position(|&at| metric(at) == furthest).unwrap_or(0) as i64
        }),
        ("adds the distances up", |points, metric| distances(points, metric).iter().sum()),
        ("keeps the smallest distance", |points, metric| {
            distances(points, metric).into_iter().min().unwrap_or(0)
        }),
        ("starts where part 1 ended, and not at the origin", |points, metric| {
            let end = points[points.len() - 1];
            let moved = points[1..].iter().map(|at| [0, 1, 2].map(|axis| at[axis] + end[axis]));
            moved.map(metric).max().unwrap_or(0)
        }),
    ];
    slips.named("wrong-furthest", SECOND);
    for (words, gauge) in gauges {
        let words = format!(
            "Your program {words}. Measure from the origin after every step, and keep the largest."
        );
        slips.add(Fitted, words, move |it| it.gauge = Some(gauge));
    }
    let gauges: [Gauge; 3] = [
        |points, metric| metric(extremes(points, i64::max)),
        |points, metric| metric(extremes(points, |kept, next| kept.max(next.abs()))),
        |points, metric| {
            metric(extremes(points, |kept, next| if next.abs() > kept.abs() { next } else { kept }))
        },
    ];
    let systems = Symmetry::all()
        .flat_map(|turn| [(turn.of(AXIAL), axial as Metric), (turn.of(DOUBLED), doubled)]);
    for ((table, metric), gauge) in
        pairs(systems.chain(cube_metrics().map(|metric| (CUBE, metric))), gauges)
    {
        let words = "Your program keeps the extreme of each coordinate by itself, and measures a point that the walk never reached. Keep the largest distance.";
        slips.add(Fitted, words, move |it| {
            (it.table, it.metric, it.gauge) = (table, metric, Some(gauge));
        });
    }
}

fn extremes(points: &[Point], keep: fn(i64, i64) -> i64) -> Point {
    [0, 1, 2].map(|axis| points.iter().map(|at| at[axis]).fold(0, keep))
}
