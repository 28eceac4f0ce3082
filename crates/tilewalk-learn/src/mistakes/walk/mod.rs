//! The known mistakes in following a path over flat hexagons.

mod path;
mod solver;

use std::sync::LazyLock;

use tilewalk_base::error::Result;
use tilewalk_base::runtime::random::Random;
use tilewalk_core::jobs::{Route, WalkOptions};

use super::Job;
use super::catalog::{BOTH, Entry, Puzzle, SECOND, pairs};
use super::options::ExplainOptions;
use super::solve::ends_with_newline;
use path::{AXIAL, CUBE, DOUBLED, Metric, SQUARE, Symmetry, Table, axial, cube_metrics, doubled};

pub(super) use path::Path;

/// The steps, in the order in which a compass has them.
const COMPASS: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];

impl Puzzle for Path {
    const JOB: Job = Job::Walk;

    fn read(text: &[u8], options: &ExplainOptions) -> Result<Self> {
        let route = Route::read(text, &WalkOptions::new().runtime(options.runtime.clone()))?;
        Ok(Self { route, ends_with_newline: ends_with_newline(text), part: options.part })
    }

    fn catalog() -> &'static [Entry<Self>] {
        static CATALOG: LazyLock<Vec<Entry<Path>>> = LazyLock::new(|| {
            in_reading()
                .into_iter()
                .chain(in_moving())
                .chain(in_measuring())
                .chain(in_parts())
                .chain(solver::slips().into_entries())
                .collect()
        });
        &CATALOG
    }

    /// All paths of up to three steps, and some that go out twice.
    fn probes() -> &'static [String] {
        static PROBES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let longer = |paths: &[String]| -> Vec<String> {
                pairs(paths, COMPASS).map(|(path, step)| format!("{path},{step}")).collect()
            };
            let ones = COMPASS.map(String::from).to_vec();
            let twos = longer(&ones);
            let threes = longer(&twos);
            // Out along an axis and back, then one step further between two axes.
            let outings = pairs([(4, 2, 3), (7, 4, 4)], 0..6).map(|((far, first, second), way)| {
                let legs = [(0, far), (3, far), (1, first), (2, second)];
                let steps = legs.map(|(turn, count)| vec![COMPASS[(way + turn) % 6]; count]);
                steps.concat().join(",")
            });
            let paths = [ones, twos, threes].concat().into_iter().chain(outings);
            paths.map(|path| path + "\n").chain(Path::measurements()).collect()
        });
        &PROBES
    }

    /// Two that drift in each direction.
    fn measurements() -> Vec<String> {
        let mut random = Random::new(11);
        let mut walk = |way: u64| {
            let mut step = |index: u64| {
                let choices = if index < 20 && index.is_multiple_of(2) { 2 } else { 6 };
                COMPASS[((way + random.below(choices)) % 6) as usize]
            };
            Vec::from_iter((0..24 + way).map(&mut step)).join(",") + "\n"
        };
        (0..12).map(&mut walk).collect()
    }
}

fn in_reading() -> [Entry<Path>; 2] {
    [
        Entry::new(
            "last-step-dropped",
            BOTH,
            "The last step still has the line break on it, matches no direction and is dropped. \
             Trim the input before you split it.",
        )
        .by(|path: &Path| Ok(path.part.of(path.without_last_step()?))),
        Entry::new(
            "last-step-added",
            BOTH,
            "The last step still has the line break on it, so it cancels nothing and counts as \
             one more step. Trim the input before you split it.",
        )
        .by(|path: &Path| {
            let [distance, furthest] = path.without_last_step()?;
            Ok(path.part.of([distance + 1, furthest.max(distance + 1)]))
        }),
    ]
}

fn in_moving() -> [Entry<Path>; 4] {
    let king_metrics: [Metric; 2] =
        [|[x, y, _]| x.abs().max(y.abs()), |[x, y, _]| x.abs() + y.abs()];
    [
        Entry::new(
            "axis-ignored",
            BOTH,
            "One axis is ignored: two opposite steps, such as se and nw, do not move, or the \
             distance looks at one coordinate only. Give each of the six steps its own offset, and \
             use all coordinates.",
        )
        .by_each(0..3, |path: &Path, way| path.ignoring([way, way + 3]))
        .rarely_by_each(Symmetry::axes(), |path, turn| {
            path.measured(turn.of(AXIAL), |[q, ..]| q.abs())
        }),
        Entry::new(
            "king-moves",
            BOTH,
            "The steps are a king's moves on a square grid, with n as (0,1) and ne as (1,1). But \
             ne and then nw is one step north, not two. Let n and s move by two rows, or use \
             axial coordinates.",
        )
        .by_each(pairs(Symmetry::axes(), king_metrics), |path: &Path, (turn, metric)| {
            path.measured(turn.of(SQUARE), metric)
        }),
        Entry::new(
            "wrong-sign",
            BOTH,
            "One sign is wrong in the table of steps. Opposite steps, such as ne and sw, must add \
             up to zero in every coordinate.",
        )
        .by_each(with_a_wrong_sign(), |path: &Path, (table, metric)| path.measured(table, metric)),
        Entry::new(
            "offset-parity",
            BOTH,
            "The offset rows have the wrong parity: the steps shift the odd columns and the \
             distance the even ones, or `% 2` misses negative columns. Use `& 1` and one layout \
             in both, or axial coordinates.",
        )
        .by_each(Symmetry::mirrors(), |path: &Path, mirror| {
            path.in_offset_rows(mirror, |column| column & 1 == 1, |column| (column + 1) >> 1)
        })
        .by_each(Symmetry::mirrors(), |path, mirror| {
            path.in_offset_rows(mirror, |column| column % 2 == 1, |column| column >> 1)
        }),
    ]
}

/// Each table of steps with one number negated, and the distance that goes with the table.
fn with_a_wrong_sign() -> impl Iterator<Item = (Table, Metric)> {
    let systems = Symmetry::axes().map(|turn| (turn.of(AXIAL), axial as Metric));
    let systems = systems.chain(cube_metrics().map(|metric| (CUBE, metric)));
    let systems = systems.chain([(DOUBLED, doubled as Metric)]);
    pairs(systems, 0..18).filter_map(|((mut table, metric), index)| {
        let number = &mut table[index / 3][index % 3];
        *number = -*number;
        (*number != 0).then_some((table, metric))
    })
}

fn in_measuring() -> [Entry<Path>; 6] {
    let row_metrics: [Metric; 4] = [
        |[x, y, _]| x.abs() + y.abs() / 2,
        |[x, y, _]| (2 * x.abs() + y.abs()) / 4,
        |[x, y, _]| x.abs() + y.abs(),
        |[x, y, _]| x.abs().max(y.abs() / 2),
    ];
    let signed: [(Table, Metric); 6] = [
        (AXIAL, |[q, r, _]| q.max(r).max(-q - r)),
        (AXIAL, |[q, r, _]| q.max(r).max(q + r)),
        (AXIAL, |[q, r, _]| q.abs().max(r.abs()).max(q + r)),
        (AXIAL, |[q, r, _]| (q.abs() + r.abs() + q + r) / 2),
        (AXIAL, |[q, r, _]| q + r),
        (DOUBLED, |[x, y, _]| x + ((y - x) / 2).max(0)),
    ];
    [
        Entry::new(
            "manhattan-distance",
            BOTH,
            "The distance is taken as |q|+|r|, but one step can change both: use \
             max(|q|,|r|,|q+r|). Or, which gives the same numbers, on doubled rows it is taken as \
             max(|x|,|y|), though one step can cross two of those rows.",
        )
        .by_each(Symmetry::axes(), |path: &Path, turn| {
            path.measured(turn.of(AXIAL), |[q, r, _]| q.abs() + r.abs())
        }),
        Entry::new(
            "chebyshev-distance",
            BOTH,
            "On doubled rows the distance is taken as (|x|+|y|)/2, or with half steps as |x|+|y|, \
             but every column crossed costs a whole step: on doubled rows, use \
             max(|x|,(|x|+|y|)/2). Or, which gives the same numbers, in axial coordinates it is \
             taken as max(|q|,|r|), which leaves out one axis: use max(|q|,|r|,|q+r|).",
        )
        .by_each(Symmetry::axes(), |path: &Path, turn| {
            path.measured(turn.of(DOUBLED), |[x, y, _]| (x.abs() + y.abs()) / 2)
        }),
        Entry::new(
            "square-distance",
            BOTH,
            "The rows are doubled or halved, but the distance is a square grid's, such as \
             |x|+|y| or half of that. Each column crossed costs a step and brings \
             half a row for free; count the columns, and then the rows that are left.",
        )
        .by_each(row_metrics, |path: &Path, metric| path.measured(DOUBLED, metric))
        .rarely_by_each(pairs(Symmetry::axes().skip(1), row_metrics), |path, (turn, metric)| {
            path.measured(turn.of(DOUBLED), metric)
        }),
        Entry::new(
            "sum-not-halved",
            BOTH,
            "The three cube coordinates are added up, but each step changes two of them. Halve \
             the sum.",
        )
        .by(|path: &Path| path.measured(AXIAL, |at| 2 * axial(at))),
        Entry::new(
            "missing-abs",
            BOTH,
            "A coordinate goes into the distance with its sign, so the result is right in some \
             directions only. Take the absolute value of each.",
        )
        .by_each(pairs(signed, Symmetry::all()), |path: &Path, ((table, metric), symmetry)| {
            path.measured(symmetry.of(table), metric)
        }),
        Entry::new(
            "wrong-diagonal",
            BOTH,
            "The distance has |q-r| where your steps need |q+r|, or the other way round. Each of \
             the six steps must have the distance 1.",
        )
        .by_each(Symmetry::axes(), |path: &Path, turn| {
            path.measured(turn.of(AXIAL), |[q, r, _]| axial([q, -r, 0]))
        }),
    ]
}

fn in_parts() -> [Entry<Path>; 2] {
    let rankings: [(Table, Metric); 5] = [
        (AXIAL, |[q, r, _]| q * q + q * r + r * r),
        (AXIAL, |[q, r, _]| q * q + r * r),
        (AXIAL, |[q, r, _]| q.abs() + r.abs()),
        // With diagonal steps of (1, 1) and of (1, ½).
        (DOUBLED, |[x, y, _]| x.abs() + y.abs()),
        (DOUBLED, |[x, y, _]| 2 * x.abs() + y.abs()),
    ];
    [
        Entry::new(
            "furthest-by-other-metric",
            SECOND,
            "The furthest point is chosen by a straight line or by |x|+|y|, and only then \
             measured in steps. Compare distances in steps.",
        )
        .by_each(pairs(rankings, Symmetry::axes()), |path: &Path, ((table, rank), turn)| {
            path.furthest_by(turn.of(table), rank)
        }),
        Entry::new(
            "steps-sorted",
            SECOND,
            "The steps are sorted, or counted by direction, before the furthest distance is \
             taken. That suits part 1, but part 2 needs them in their own order.",
        )
        .by(|path: &Path| path.sorted_by_name(["n", "ne", "nw", "s", "se", "sw"]))
        .by(|path| path.sorted_by_name(["sw", "se", "s", "nw", "ne", "n"]))
        .by(Path::sorted_by_first_use)
        .rarely_by_each(Symmetry::all(), |path, symmetry| {
            path.sorted_by_name(symmetry.of(COMPASS))
        }),
    ]
}
