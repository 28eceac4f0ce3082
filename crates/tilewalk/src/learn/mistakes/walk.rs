//! Wrong ways to follow a path over flat hexagons.

use super::Part;
use super::catalog::{
    Attempt, BOTH, Budget, Entry, FIRST, NO_FINAL_NEWLINE, SECOND, Suspects, try_all,
};
use crate::error::Result;
use crate::geometry::{Direction, Hex};
use crate::input::is_line_end;
use crate::jobs::{Route, WalkOptions};
use crate::runtime::Runtime;

const CATALOG: &[Entry<Path>] = &[
    Entry {
        id: "last-step-dropped",
        description: "The last step still has the line break on it, matches no direction and is \
            dropped. Trim the input before you split it.",
        parts: BOTH,
        solvers: &[|path| Ok(path.part.of(path.without_last_step()?))],
    },
    Entry {
        id: "last-step-added",
        description: "The last step still has the line break on it, so it cancels nothing and \
            counts as one more step. Trim the input before you split it.",
        parts: BOTH,
        solvers: &[|path| {
            let [distance, furthest] = path.without_last_step()?;
            Ok(path.part.of([distance + 1, furthest.max(distance + 1)]))
        }],
    },
    Entry {
        id: "manhattan-distance",
        description: "The distance is taken as |q|+|r|, but one step can change both. \
            Use max(|q|,|r|,|q+r|).",
        parts: BOTH,
        solvers: &[
            |path| path.measured(manhattan::<0>),
            |path| path.measured(manhattan::<1>),
            |path| path.measured(manhattan::<2>),
        ],
    },
    Entry {
        id: "chebyshev-distance",
        description: "The distance is taken as max(|q|,|r|), but only one of the two diagonals \
            is a step. Use max(|q|,|r|,|q+r|).",
        parts: BOTH,
        solvers: &[
            |path| path.measured(chebyshev::<0>),
            |path| path.measured(chebyshev::<1>),
            |path| path.measured(chebyshev::<2>),
        ],
    },
    Entry {
        id: "sum-not-halved",
        description: "The three cube coordinates are added up, but each step changes two of \
            them. Halve the sum.",
        parts: BOTH,
        solvers: &[|path| path.measured(|at| 2 * at.distance())],
    },
    Entry {
        id: "offset-parity",
        description: "The offset rows have the wrong parity: the steps shift the odd columns and \
            the distance the even ones, or `% 2` misses negative columns. Use `& 1` and one \
            layout in both, or axial coordinates.",
        parts: BOTH,
        solvers: &[
            |path| path.in_offset_rows(|column| column & 1 == 1, |column| (column + 1) >> 1),
            |path| path.in_offset_rows(|column| column & 1 == 0, |column| column >> 1),
            |path| path.in_offset_rows(|column| column % 2 == 1, |column| column >> 1),
        ],
    },
    Entry {
        id: "directions-ignored",
        description: "The steps n and nw do nothing. The examples lack them, so handle all six \
            directions and fail on any other.",
        parts: BOTH,
        solvers: &[|path| {
            let advance = |at, step: Hex| if step.q + step.r < 0 { at } else { at + step };
            Ok(path.part.of(follow(path.route.steps(), advance, Hex::distance)?))
        }],
    },
    Entry {
        id: "furthest-by-other-metric",
        description: "The furthest point is chosen by a straight line or by |x|+|y|, and only \
            then measured in steps. Compare distances in steps.",
        parts: SECOND,
        solvers: &[
            |path| path.furthest_by(|Hex { q, r }| (q * q + q * r + r * r).unsigned_abs()),
            |path| path.furthest_by(|Hex { q, r }| (q * q + r * r).unsigned_abs()),
            |path| path.furthest_by(manhattan::<0>),
            |path| path.furthest_by(manhattan::<1>),
            |path| path.furthest_by(manhattan::<2>),
            // With diagonal steps of (1, 1) and of (1, ½).
            |path| path.furthest_by(|Hex { q, r }| (q.abs() + (2 * r + q).abs()).unsigned_abs()),
            |path| {
                path.furthest_by(|Hex { q, r }| (2 * q.abs() + (2 * r + q).abs()).unsigned_abs())
            },
        ],
    },
    Entry {
        id: "final-for-furthest",
        description: "This is the distance at the end. Measure after every step, and keep the \
            largest.",
        parts: SECOND,
        solvers: &[|path| Ok(path.route.result().distance)],
    },
    Entry {
        id: "furthest-for-final",
        description: "This is the furthest distance, which answers part 2. For part 1, measure \
            only at the end.",
        parts: FIRST,
        solvers: &[|path| Ok(path.route.result().furthest)],
    },
];

struct Path {
    route: Route,
    ends_with_newline: bool,
    part: Part,
}

pub(super) fn suspects(
    text: &[u8],
    part: Part,
    answer: i64,
    runtime: &Runtime,
) -> Result<Suspects> {
    let route = Route::read(text, &WalkOptions::new().runtime(runtime.clone()))?;
    let path =
        Path { route, ends_with_newline: text.last().copied().is_some_and(is_line_end), part };
    Ok(try_all(CATALOG, &path, part, answer))
}

impl Path {
    fn measured(&self, metric: fn(Hex) -> u64) -> Attempt {
        Ok(self.part.of(follow(self.route.steps(), |at, step| at + step, metric)?))
    }

    fn without_last_step(&self) -> Attempt<[u64; 2]> {
        let last = self.route.steps().split_last().filter(|_| self.ends_with_newline);
        follow(last.ok_or(NO_FINAL_NEWLINE)?.1, |at, step| at + step, Hex::distance)
    }

    /// Walks with `r` as the row in column `q`. The steps take the columns that are `lowered` to
    /// sit half a tile down, and the distance takes `skew` from the row to get axial coordinates.
    fn in_offset_rows(&self, lowered: fn(i64) -> bool, skew: fn(i64) -> i64) -> Attempt {
        let advance = |at: Hex, step: Hex| {
            let goes_down = 2 * step.r + step.q > 0;
            let diagonal = i64::from(goes_down) + i64::from(lowered(at.q)) - 1;
            at + Hex::new(step.q, if step.q == 0 { step.r } else { diagonal })
        };
        let metric = |at: Hex| Hex::new(at.q, at.r - skew(at.q)).distance();
        Ok(self.part.of(follow(self.route.steps(), advance, metric)?))
    }

    fn furthest_by(&self, metric: fn(Hex) -> u64) -> Attempt {
        Budget::new().spend(self.route.result().steps)?;
        let further = |best, at| if metric(at) > metric(best) { at } else { best };
        Ok(self.route.positions().fold(Hex::ORIGIN, further).distance())
    }
}

/// The last and the largest value of `metric` along a path.
fn follow(
    steps: &[Direction],
    advance: impl Fn(Hex, Hex) -> Hex,
    metric: impl Fn(Hex) -> u64,
) -> Attempt<[u64; 2]> {
    Budget::new().spend(steps.len() as u64)?;
    let (mut at, mut furthest) = (Hex::ORIGIN, 0);
    for step in steps {
        at = advance(at, step.offset());
        furthest = furthest.max(metric(at));
    }
    Ok([metric(at), furthest])
}

/// Axial coordinates are any two of the three cube coordinates, and people differ in their choice.
fn axes(Hex { q, r }: Hex, choice: usize) -> [u64; 2] {
    let cube = [q, r, q + r];
    [cube[choice].unsigned_abs(), cube[(choice + 1) % 3].unsigned_abs()]
}

fn manhattan<const AXES: usize>(at: Hex) -> u64 {
    axes(at, AXES).into_iter().sum()
}

fn chebyshev<const AXES: usize>(at: Hex) -> u64 {
    axes(at, AXES).into_iter().fold(0, u64::max)
}
