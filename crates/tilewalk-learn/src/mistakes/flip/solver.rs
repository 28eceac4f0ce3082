//! The model of a solver that keeps a set of tiles, and the ways to set one of its parameters wrong.

use rustc_hash::FxHashMap;
use tilewalk_base::geometry::{Cell, Direction, Lattice, Orientation};
use tilewalk_base::grid::Grid;
use tilewalk_base::rule::{Transition, TwoStateRule};

use super::paths::Paths;
use crate::mistakes::catalog::Rank::{Common, Fitted};
use crate::mistakes::catalog::{Attempt, BOTH, Budget, FIRST, SECOND, TOO_LARGE, pairs};
use crate::mistakes::model::{Model, Slips};
use crate::mistakes::solve::{DAYS, days};
use crate::prose::list;

/// The x and y of a [`Cell`], and how far a typo in cube coordinates has left their plane.
type Point = [i64; 3];

/// The offsets in the order of [`Direction::ALL`]: e, se, sw, w, nw, ne.
const STEPS: [Point; 6] = [[1, 0, 0], [1, 1, 0], [0, 1, 0], [-1, 0, 0], [-1, -1, 0], [0, -1, 0]];

/// What is counted of a tile that is named so often.
type Tally = fn(u64) -> u64;

#[derive(Clone, Copy)]
pub(super) struct Solver {
    table: [Point; 6],
    /// The lines that are lost at the start and at the end, and the steps of each line.
    skipped_lines: (usize, usize),
    skipped_steps: (usize, usize),
    returns_to_start: bool,
    flips_on_the_way: bool,
    /// What it keeps of where a path ends, to tell one tile from another.
    key: fn(Point, &[Direction]) -> Point,
    /// Whether a tile is black that is named so often.
    is_black: fn(u64) -> bool,
    /// What it counts, if not the black ones after the days.
    tally: Option<Tally>,
    neighbors: [Point; 6],
    /// A bit for each count at which a tile turns black, and at which it stays so.
    birth: u8,
    survival: u8,
    days: Option<u64>,
    offset: i64,
}

impl Model for Solver {
    type Puzzle = Paths;

    const RIGHT: Self = Self {
        table: STEPS,
        skipped_lines: (0, 0),
        skipped_steps: (0, 0),
        returns_to_start: true,
        flips_on_the_way: false,
        key: |tile, _| tile,
        is_black: |times| times % 2 == 1,
        tally: None,
        neighbors: STEPS,
        birth: 0b100,
        survival: 0b110,
        days: None,
        offset: 0,
    };

    fn solve(self, paths: &Paths) -> Attempt {
        let named = self.named(paths)?;
        let black = named.iter().filter(|&(_, &times)| (self.is_black)(times));
        match (self.tally, self.days.unwrap_or(days(paths.part))) {
            (Some(tally), _) => Ok(named.values().map(|&times| tally(times)).sum::<u64>() as i64),
            (None, 0) => Ok(black.count() as i64),
            (None, days) => {
                let mut floor = Grid::within(&paths.runtime);
                for (&[x, y, z], _) in black {
                    // Tiles off the plane touch none on it, as those that are far away do not.
                    floor.try_set(Cell::new(x + (z << 20), y), true).map_err(|_| TOO_LARGE)?;
                }
                paths.under(self.rule(), days, floor)
            }
        }
    }

    fn offset(&mut self) -> &mut i64 {
        &mut self.offset
    }
}

impl Solver {
    /// How often each tile is named.
    fn named(self, paths: &Paths) -> Attempt<FxHashMap<Point, u64>> {
        let (steps, count) = (paths.route.result().steps, paths.route.lines().count());
        Budget::new().spend(steps)?;
        let entries = if self.flips_on_the_way { steps } else { count as u64 };
        paths.runtime.check_memory(96 * entries, "the tiles").map_err(|_| TOO_LARGE)?;
        let (mut named, mut at) = (FxHashMap::default(), [0; 3]);
        let lines = paths.route.lines().take(count.saturating_sub(self.skipped_lines.1));
        for line in lines.skip(self.skipped_lines.0) {
            let (first, end) =
                (self.skipped_steps.0, line.len().saturating_sub(self.skipped_steps.1));
            at = if self.returns_to_start { [0; 3] } else { at };
            for (index, step) in line.iter().enumerate().take(end).skip(first) {
                let offset = self.table[Direction::ALL.partition_point(|other| other < step)];
                at = [0, 1, 2].map(|axis| at[axis] + offset[axis]);
                if self.flips_on_the_way && index + 1 < end {
                    *named.entry(at).or_default() += 1;
                }
            }
            *named.entry((self.key)(at, line)).or_default() += 1;
        }
        Ok(named)
    }

    fn rule(self) -> TwoStateRule {
        let right = Self::RIGHT;
        if (self.neighbors, self.birth, self.survival) == (STEPS, right.birth, right.survival) {
            return TwoStateRule::FLOOR;
        }
        let transition = Transition::from_fn(Lattice::Moore, |cells| {
            let is_black = cells.has(Cell::default());
            let around =
                self.neighbors.iter().filter(|&&[x, y, z]| z == 0 && cells.has(Cell::new(x, y)));

            (if is_black { self.survival } else { self.birth }) >> around.count() & 1 == 1
        });
        TwoStateRule { lattice: Lattice::Moore, transition, ..TwoStateRule::FLOOR }
    }
}

fn name(step: usize) -> String {
    format!("`{}`", Direction::ALL[step].name(Orientation::Pointy))
}

pub(super) fn slips() -> Slips<Solver> {
    let mut slips = Slips::new();
    for add in [in_reading, in_the_table, in_flipping, in_the_rule, in_the_days] {
        add(&mut slips);
    }
    slips
}

fn in_reading(slips: &mut Slips<Solver>) {
    slips.named("position-kept", BOTH).add(
        Common,
        "Each line starts where the last one ended. Go back to the reference tile before each line.",
        |it| it.returns_to_start = false,
    );
    let ends = [((1, 0), "first"), ((0, 1), "last")];
    slips.named("line-skipped", BOTH);
    for (skipped, which) in ends {
        let words =
            format!("Your program leaves out the {which} line. Check how it splits the input.");
        slips.add(Fitted, words, move |it| it.skipped_lines = skipped);
    }
    slips.named("step-skipped", BOTH);
    for (skipped, which) in ends {
        let words = format!(
            "Your program leaves out the {which} step of each line. Check where its loop starts and ends."
        );
        slips.add(Fitted, words, move |it| it.skipped_steps = skipped);
    }
    slips.named("second-letter-read-again", BOTH);
    for (diagonals, replaces) in
        pairs([&[1, 2, 4, 5][..], &[1, 2], &[4, 5], &[1], &[2], &[4], &[5]], [false, true])
    {
        let names = list(diagonals.iter().map(|&step| name(step)));
        let fault = if replaces {
            "only by the second letter"
        } else {
            "and then by the second letter again"
        };
        let words =
            format!("For {names}, your program moves {fault}. Read both letters as one step.");
        slips.add(Fitted, words, move |it| {
            for &step in diagonals {
                let side = STEPS[if matches!(step, 1 | 5) { 0 } else { 3 }];
                it.table[step] =
                    [0, 1, 2].map(|axis| side[axis] + i64::from(!replaces) * STEPS[step][axis]);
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
        slips.add(Fitted, words, move |it| it.table.swap(a, b));
    }
    slips.named("wrong-step", BOTH);
    for (a, b) in pairs(0..6, 0..6).filter(|(a, b)| a != b) {
        let words = format!(
            "Your program moves {} the way that {} should. Give each step its own offset.",
            name(a),
            name(b)
        );
        slips.add(Fitted, words, move |it| it.table[a] = STEPS[b]);
    }
    // In doubled columns a typo may end between two tiles, which a floor twice as wide can hold.
    let doubled = STEPS.map(|[x, y, _]| [2 * x - y, y, 0]);
    for (table, step) in pairs([STEPS, doubled], 0..6) {
        let (own, back) = (name(step), name((step + 3) % 6));
        let offsets = pairs(-2..=2, -2..=2).map(|(x, y)| [x, y, 0]).chain([[0, 0, 1]]);
        for offset in offsets.filter(|&offset| offset != table[step]) {
            let mut table = table;
            table[step] = offset;
            let words = match offset {
                [0, 0, 0] => format!(
                    "Your program does not move for {own}. Handle all six directions and fail on any other."
                ),
                _ => format!(
                    "The offset of {own} is wrong: it does not undo {back}. Opposite steps must add up to zero in every coordinate."
                ),
            };
            slips.add(Fitted, words, move |it| it.table = table);
            if step < 3 {
                table[step + 3] = offset.map(|it| -it);
                let words = format!(
                    "The offsets of {own} and {back} are wrong. Each step must be the sum of the two beside it, as `e` is of `ne` and `se`."
                );
                slips.add(Fitted, words, move |it| it.table = table);
            }
        }
    }
    slips.named("rows-without-parity", BOTH).add(
        Fitted,
        "Your program uses offset rows, but moves alike in even and in odd ones, so `ne` does not undo `sw`. Use axial coordinates, or doubled columns.",
        |it| it.table = [[1, 0, 0], [1, 1, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0], [1, -1, 0]],
    );
}

fn in_flipping(slips: &mut Slips<Solver>) {
    slips.named("never-flipped-back", BOTH).add(
        Common,
        "A tile that is named twice stays black. Flip it back to white.",
        |it| it.is_black = |_| true,
    );
    slips.named("wrong-flips", BOTH);
    slips.add(Common, "A tile that is named three times stays white. Each time flips it.", |it| {
        it.is_black = |times| times == 1;
    });
    slips.add(Fitted, "A tile is black if it is named an even number of times. It starts white, so the number is odd.", |it| it.is_black = |times| times % 2 == 0);
    slips.add(
        Fitted,
        "Your program flips every tile on the way. Flip only the one at the end of the line.",
        |it| it.flips_on_the_way = true,
    );
    slips.named("tiles-told-by-path", FIRST).add(
        Fitted,
        "Your program takes two paths for the same tile only if they are spelled alike. Compare where they end.",
        |it| it.key = |_, path| [path.iter().fold(1, |hash: i64, step| hash.wrapping_mul(7).wrapping_add(Direction::ALL.partition_point(|it| it < step) as i64)), 0, 0],
    );
    slips.named("wrong-count", FIRST);
    let tallies: [(&str, Tally); 3] = [
        ("the lines", |times| times),
        ("each flip to black, and none back to white", |times| times.div_ceil(2)),
        ("the flips back to white", |times| times / 2),
    ];
    for (words, tally) in tallies {
        slips.add(
            Fitted,
            format!("Your program counts {words}. Count the tiles that are black at the end."),
            move |it| it.tally = Some(tally),
        );
    }
}

fn in_the_rule(slips: &mut Slips<Solver>) {
    let (birth, survival) = (Solver::RIGHT.birth, Solver::RIGHT.survival);
    slips.named("lone-tile-stays", SECOND).add(
        Common,
        "A black tile with no black neighbor stays black. Either it is never visited, since \
         only the neighbors of black tiles are, or the rule lacks that case. Turn it white.",
        |it| it.survival |= 1,
    );
    slips.named("birth-on-two-or-more", SECOND).add(
        Common,
        "A white tile turns black with two or more black neighbors. It needs exactly two.",
        |it| it.birth = 0b111_1100,
    );
    slips.named("survival-off-by-one", SECOND);
    for survival in [0b10, 0b100, 0b1110] {
        let words = "A black tile stays with the wrong numbers of black neighbors. It stays with 1 or 2, \
            and turns white with 0 or with 3 and more.";
        slips.add(Common, words, move |it| it.survival = survival);
    }
    let counts = |set: u8| {
        if set == 0 {
            "no number of".into()
        } else {
            list((0..7).filter(|count| set >> count & 1 == 1)).replace(" and ", " or ")
        }
    };
    let stays = (0..128).map(|stays| (birth, stays));
    let turns = (0..128).step_by(2).map(|turns| (turns, survival));
    slips.named("own-neighbor", SECOND).add(
        Fitted,
        "A black tile stays with 0 or 1 black neighbors, and not with 1 or 2. That happens if it is \
         counted as its own neighbor: skip the offset (0, 0).",
        |it| it.survival >>= 1,
    );
    slips.named("wrong-rule", SECOND);
    for rule in stays
        .chain(turns)
        .chain([(survival, birth), (0b1000, 0b1100)])
        .filter(|&it| it != (birth, survival))
    {
        let words = format!(
            "In your program a white tile turns black with {} black neighbors, and a black one stays with {}. \
             It should turn with 2, and stay with 1 or 2.",
            counts(rule.0),
            counts(rule.1).replace("no number of", "none")
        );
        slips.add(Fitted, words, move |it| (it.birth, it.survival) = rule);
    }
    slips.named("wrong-neighbors", SECOND);
    for missed in 1..63_u8 {
        let names = list((0..6).filter(|step| missed >> step & 1 == 1).map(name));
        let words = format!(
            "Your program counts {} of the 6 neighbors: it misses {names}. Count each of the six once.",
            6 - missed.count_ones()
        );
        slips.add(Fitted, words, move |it| {
            (0..6)
                .filter(|step| missed >> step & 1 == 1)
                .for_each(|step| it.neighbors[step][2] = 1);
        });
    }
    for (step, (x, y)) in
        pairs(0..6, pairs(-1..=1, -1..=1)).filter(|&(step, (x, y))| STEPS[step] != [x, y, 0])
    {
        let words = format!(
            "Your program looks for the neighbor to the {} in another place. Use the same six offsets as for the steps.",
            name(step)
        );
        slips.add(Fitted, words, move |it| it.neighbors[step] = [x, y, 0]);
    }
    // It lies across any of the three axes, depending on which two are the coordinates.
    for turn in 0..3 {
        let words = "Your program counts neighbors along the wrong diagonal. Use the same six offsets as for the steps.";
        slips.add(Fitted, words, move |it| {
            it.table.rotate_left(turn);
            (it.neighbors[1], it.neighbors[4]) = ([1, -1, 0], [-1, 1, 0]);
        });
    }
}

fn in_the_days(slips: &mut Slips<Solver>) {
    let mut add = |id, parts, rank, day: u64, words: &str| {
        slips
            .named(id, parts)
            .add(rank, format!("This is day {day}{words}"), move |it| it.days = Some(day));
    };
    let hundred_more = ". The floor after the flips is day 0, so run 100 more.";
    add("one-day-too-many", SECOND, Common, DAYS + 1, hundred_more);
    add("one-day-too-few", SECOND, Common, DAYS - 1, hundred_more);
    add("no-days", SECOND, Common, 0, ", which answers part 1. Run 100 days before you count.");
    add(
        "days-in-first-part",
        FIRST,
        Common,
        DAYS,
        ", which answers part 2. For part 1, count after the flips.",
    );
    for day in (1..DAYS - 1).chain([DAYS + 2, 2 * DAYS]) {
        add("wrong-day", SECOND, Fitted, day, hundred_more);
    }
}
