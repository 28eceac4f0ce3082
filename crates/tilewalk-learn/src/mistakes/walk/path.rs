//! Follows a path as a learner does: with a table of steps, and a formula for the distance.

use tilewalk_base::geometry::{Direction, Orientation};
use tilewalk_core::jobs::Route;

use crate::mistakes::Part;
use crate::mistakes::catalog::{Attempt, Budget, NO_FINAL_NEWLINE};

/// Two or three coordinates. An unused one is 0.
pub(super) type Point = [i64; 3];

/// The offset of each step, in the order of [`Direction::ALL`]: se, s, sw, nw, n, ne.
pub(super) type Table = [Point; 6];

pub(super) type Metric = fn(Point) -> i64;

pub(super) const AXIAL: Table =
    [[1, 0, 0], [0, 1, 0], [-1, 1, 0], [-1, 0, 0], [0, -1, 0], [1, -1, 0]];
pub(super) const CUBE: Table =
    [[1, 0, -1], [0, 1, -1], [-1, 1, 0], [-1, 0, 1], [0, -1, 1], [1, -1, 0]];
/// Columns and half rows.
pub(super) const DOUBLED: Table =
    [[1, 1, 0], [0, 2, 0], [-1, 1, 0], [-1, -1, 0], [0, -2, 0], [1, -1, 0]];
/// The moves of a king, which no hexagons have.
pub(super) const SQUARE: Table =
    [[1, 1, 0], [0, 1, 0], [-1, 1, 0], [-1, -1, 0], [0, -1, 0], [1, -1, 0]];

/// What a step costs against the [`Budget`]. It is high since a path is followed in many ways.
const STEP_COST: u64 = 8;

/// The right distance for [`AXIAL`].
pub(super) fn axial([q, r, _]: Point) -> i64 {
    q.abs().max(r.abs()).max((q + r).abs())
}

/// The two right distances for [`CUBE`], which differ once a step leaves its plane.
pub(super) fn cube_metrics() -> [Metric; 2] {
    [|[q, r, s]| q.abs().max(r.abs()).max(s.abs()), |[q, r, s]| (q.abs() + r.abs() + s.abs()) / 2]
}

/// The right distance for [`DOUBLED`].
pub(super) fn doubled([x, y, _]: Point) -> i64 {
    x.abs() + ((y.abs() - x.abs()) / 2).max(0)
}

/// One of the hexagon's twelve symmetries. People differ in where their axes point.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    turns: usize,
    is_mirrored: bool,
}

impl Symmetry {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..12).map(|index| Self { turns: index % 6, is_mirrored: index >= 6 })
    }

    /// The three that matter to a formula that is blind to signs.
    pub(super) fn axes() -> impl Iterator<Item = Self> + Clone {
        Self::all().take(3)
    }

    /// The four that keep the columns upright.
    pub(super) fn mirrors() -> impl Iterator<Item = Self> {
        Self::all().filter(|symmetry| symmetry.of(AXIAL)[1][0] == 0)
    }

    /// Moves things that stand in a circle.
    pub(super) fn of<T: Copy>(self, circle: [T; 6]) -> [T; 6] {
        std::array::from_fn(|at| {
            circle[(self.turns + if self.is_mirrored { 6 - at } else { at }) % 6]
        })
    }
}

pub(in crate::mistakes) struct Path {
    pub(super) route: Route,
    pub(super) ends_with_newline: bool,
    pub(super) part: Part,
}

impl Path {
    pub(super) fn measured(&self, table: Table, metric: Metric) -> Attempt {
        Ok(self.part.of(last_and_largest(positions(self.steps()?, table).map(metric))))
    }

    /// Two directions, counted around the circle, do not move.
    pub(super) fn ignoring(&self, directions: [usize; 2]) -> Attempt {
        let mut table = AXIAL;
        directions.into_iter().for_each(|index| table[index % 6] = [0; 3]);
        self.measured(table, axial)
    }

    pub(super) fn without_last_step(&self) -> Attempt<[i64; 2]> {
        let last = self.steps()?.split_last().filter(|_| self.ends_with_newline);
        Ok(last_and_largest(positions(last.ok_or(NO_FINAL_NEWLINE)?.1, AXIAL).map(axial)))
    }

    /// Walks in columns and rows. The steps take the columns that are `lowered` to sit half a tile
    /// down, and the distance takes `skew` from the row to get axial coordinates.
    pub(super) fn in_offset_rows(
        &self,
        mirror: Symmetry,
        lowered: fn(i64) -> bool,
        skew: fn(i64) -> i64,
    ) -> Attempt {
        let (table, mut column, mut row) = (mirror.of(DOUBLED), 0, 0);
        let distances = self.steps()?.iter().map(|&step| {
            let [across, down, _] = table[index(step)];
            row += (down + i64::from(lowered(column))).div_euclid(2);
            column += across;
            axial([column, row - skew(column), 0])
        });
        Ok(self.part.of(last_and_largest(distances)))
    }

    /// The right distance of the first point that has the highest rank.
    pub(super) fn furthest_by(&self, table: Table, rank: Metric) -> Attempt {
        let steps = self.steps()?;
        let points = positions(steps, table).map(rank).zip(positions(steps, AXIAL).map(axial));
        Ok(points.fold((0, 0), |best, next| if next.0 > best.0 { next } else { best }).1)
    }

    pub(super) fn sorted_by_name(&self, names: [&str; 6]) -> Attempt {
        self.sorted_by(|step| names.iter().position(|&it| it == step.name(Orientation::Flat)))
    }

    /// The order of a dictionary of counts.
    pub(super) fn sorted_by_first_use(&self) -> Attempt {
        self.sorted_by(|step| self.route.steps().iter().position(|&it| it == step))
    }

    fn sorted_by(&self, place: impl Fn(Direction) -> Option<usize>) -> Attempt {
        let (places, mut steps) = (Direction::ALL.map(place), self.steps()?.to_vec());
        steps.sort_by_key(|&step| places[index(step)]);
        Ok(self.part.of(last_and_largest(positions(&steps, AXIAL).map(axial))))
    }

    pub(super) fn steps(&self) -> Attempt<&[Direction]> {
        Budget::new().spend(STEP_COST * self.route.result().steps)?;
        Ok(self.route.steps())
    }
}

fn index(step: Direction) -> usize {
    Direction::ALL.partition_point(|&other| other < step)
}

pub(super) fn positions(steps: &[Direction], table: Table) -> impl Iterator<Item = Point> {
    steps.iter().scan([0; 3], move |at, &step| {
        let offset = table[index(step)];
        *at = std::array::from_fn(|axis| at[axis] + offset[axis]);
        Some(*at)
    })
}

/// The answers to both parts, given the distance after each step.
fn last_and_largest(distances: impl Iterator<Item = i64>) -> [i64; 2] {
    distances.fold([0, 0], |[_, largest], distance| [distance, largest.max(distance)])
}
