//! Wrong ways to flip the tiles of a floor and to run its days.

use super::Part;
use super::catalog::{
    Attempt, BOTH, Budget, Entry, FIRST, NO_FINAL_NEWLINE, SECOND, Suspects, TOO_LARGE, try_all,
};
use crate::engine::Automaton;
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Direction, Hex, Orientation};
use crate::grid::{Grid, Pattern};
use crate::input::{Lines, is_line_end};
use crate::jobs::{Route, WalkOptions};
use crate::rule::Rule;
use crate::runtime::Runtime;

const DAYS: u64 = 100;

/// What a look at a tile and its neighbors costs against the [`Budget`].
const TILE_COST: u64 = 4;

const CATALOG: &[Entry<Paths>] = &[
    Entry {
        id: "never-flipped-back",
        description: "A tile that is named twice stays black. Flip it back to white.",
        parts: BOTH,
        solvers: &[|paths| paths.after(days(paths.part), paths.named()?)],
    },
    Entry {
        id: "blank-line",
        description: "A blank line, or the empty text after the last line break, is taken for a \
            path and flips the reference tile. Skip empty lines.",
        parts: BOTH,
        solvers: &[
            |paths| paths.with_empty_paths(paths.blank_lines),
            |paths| match paths.ends_with_newline {
                true => paths.with_empty_paths(paths.blank_lines + 1),
                false => Err(NO_FINAL_NEWLINE),
            },
        ],
    },
    Entry {
        id: "square-grid",
        description: "`ne` is read as `n` and then `e` on a square grid, where `ne` and `se` \
            together go twice as far as `e`. Let `e` and `w` move by two.",
        parts: BOTH,
        solvers: &[|paths| {
            let black = paths.flipped(on_squares)?;
            paths.by_hand(black, on_squares, &|black| around(black, on_squares), Update::AtOnce)
        }],
    },
    Entry {
        id: "one-day-too-many",
        description: "This is day 101. The floor after the flips is day 0, so run 100 more.",
        parts: SECOND,
        solvers: &[|paths| paths.after(DAYS + 1, paths.flipped(on_hexagons)?)],
    },
    Entry {
        id: "one-day-too-few",
        description: "This is day 99. The floor after the flips is day 0, so run 100 more.",
        parts: SECOND,
        solvers: &[|paths| paths.after(DAYS - 1, paths.flipped(on_hexagons)?)],
    },
    Entry {
        id: "updated-in-place",
        description: "Tiles change while their neighbors are still being counted. Read from \
            today's floor and write to a new one.",
        parts: SECOND,
        solvers: &[
            |paths| paths.in_place(on_hexagons, |black| around(black, on_hexagons)),
            |paths| paths.in_place(transposed, |black| around(black, on_hexagons)),
            |paths| paths.in_place(on_hexagons, boxed),
            |paths| paths.in_place(transposed, boxed),
        ],
    },
    Entry {
        id: "unknown-tiles-skipped",
        description: "Only the tiles already stored are looked at, but any white tile can turn \
            black. Look at all neighbors of the black tiles too.",
        parts: SECOND,
        solvers: &[
            |paths| {
                let named = paths.named()?;
                paths.looking_at(&|_| Ok(named.clone()))
            },
            |paths| paths.looking_at(&|black| Ok(black.clone())),
        ],
    },
    Entry {
        id: "no-days",
        description: "This is day 0, which answers part 1. Run 100 days before you count.",
        parts: SECOND,
        solvers: &[|paths| paths.after(0, paths.flipped(on_hexagons)?)],
    },
    Entry {
        id: "days-in-first-part",
        description: "This is day 100, which answers part 2. For part 1, count after the flips.",
        parts: FIRST,
        solvers: &[|paths| paths.after(DAYS, paths.flipped(on_hexagons)?)],
    },
];

struct Paths {
    route: Route,
    blank_lines: u64,
    ends_with_newline: bool,
    part: Part,
    runtime: Runtime,
}

/// Where a solver takes a step to lead.
type Layout = fn(Direction) -> Cell;

/// The tiles that a solver looks at on a day, given the black ones.
type Sight<'a> = &'a dyn Fn(&Grid) -> Attempt<Grid>;

#[derive(Clone, Copy, PartialEq)]
enum Update {
    AtOnce,
    InPlace,
}

pub(super) fn days(part: Part) -> u64 {
    part.of([0, DAYS])
}

pub(super) fn suspects(
    text: &[u8],
    part: Part,
    answer: i64,
    runtime: &Runtime,
) -> Result<Suspects> {
    let options = WalkOptions::new().orientation(Orientation::Pointy).runtime(runtime.clone());
    let (mut lines, mut blank_lines) = (Lines::new(text.into(), runtime)?, 0);
    while let Some(line) = lines.next()? {
        blank_lines += u64::from(line.text.trim_ascii().is_empty());
    }
    let paths = Paths {
        route: Route::read(text, &options)?,
        blank_lines,
        ends_with_newline: text.last().copied().is_some_and(is_line_end),
        part,
        runtime: runtime.clone(),
    };
    Ok(try_all(CATALOG, &paths, part, answer))
}

impl Paths {
    fn flipped(&self, layout: Layout) -> Attempt<Grid> {
        self.painted(layout, |was_black| !was_black)
    }

    fn named(&self) -> Attempt<Grid> {
        self.painted(on_hexagons, |_| true)
    }

    fn painted(&self, layout: Layout, paint: fn(bool) -> bool) -> Attempt<Grid> {
        Budget::new().spend(self.route.result().steps)?;
        let mut black = Grid::new();
        for line in self.route.lines() {
            let tile = line.iter().fold(Cell::default(), |at, &step| at + layout(step));
            black.set(tile, paint(black.contains(tile)));
            black.check_size(&self.runtime).map_err(|_| TOO_LARGE)?;
        }
        Ok(black)
    }

    fn with_empty_paths(&self, count: u64) -> Attempt {
        let (mut black, reference) = (self.flipped(on_hexagons)?, Cell::default());
        black.set(reference, black.contains(reference) != (count % 2 == 1));
        self.after(days(self.part), black)
    }

    /// The black tiles after days that are run correctly.
    fn after(&self, days: u64, black: Grid) -> Attempt {
        let floor = Automaton::new(Pattern::new(black, Rule::FLOOR), &self.runtime);
        let run =
            |mut floor: Automaton| floor.advance_in("days", days).map(|()| floor.population());
        floor.and_then(run).map_err(|_| TOO_LARGE)
    }

    fn in_place(&self, layout: Layout, sight: fn(&Grid) -> Attempt<Grid>) -> Attempt {
        self.by_hand(self.flipped(layout)?, on_hexagons, &sight, Update::InPlace)
    }

    fn looking_at(&self, sight: Sight) -> Attempt {
        self.by_hand(self.flipped(on_hexagons)?, on_hexagons, sight, Update::AtOnce)
    }

    /// The black tiles after days that are run one tile at a time, in reading order.
    fn by_hand(&self, mut black: Grid, layout: Layout, sight: Sight, update: Update) -> Attempt {
        let (mut budget, neighbors) = (Budget::new(), Direction::ALL.map(layout));
        for _ in 0..days(self.part) {
            let seen = sight(&black)?;
            seen.check_size(&self.runtime).map_err(|_| TOO_LARGE)?;
            budget.spend(TILE_COST * seen.population() + 16 * black.chunks().len() as u64)?;
            let copy = (update == Update::AtOnce).then(|| black.clone());
            for (start, length) in seen.runs() {
                for tile in (0..length as i64).map(|x| start + Cell::new(x, 0)) {
                    let today = copy.as_ref().unwrap_or(&black);
                    let count = neighbors.iter().filter(|&&way| today.contains(tile + way)).count();
                    black.set(tile, count == 2 || count == 1 && today.contains(tile));
                }
            }
        }
        Ok(black.population())
    }
}

fn on_hexagons(step: Direction) -> Cell {
    step.offset().into()
}

/// The mirror image that turns a scan by rows into one by columns.
fn transposed(step: Direction) -> Cell {
    let Hex { q, r } = step.offset();
    Hex::new(r, q).into()
}

fn on_squares(step: Direction) -> Cell {
    let Hex { q, r } = step.offset();
    Cell::new((2 * q + r).signum(), r)
}

/// The black tiles and their neighbors.
fn around(black: &Grid, layout: Layout) -> Attempt<Grid> {
    Budget::new().spend(TILE_COST * black.population())?;
    let mut seen = black.clone();
    for tile in black.cells() {
        Direction::ALL.iter().for_each(|&step| seen.set(tile + layout(step), true));
    }
    Ok(seen)
}

/// The ranges of `q` and `r` that hold the black tiles, widened by one.
fn boxed(black: &Grid) -> Attempt<Grid> {
    let axial = black.cells().map(Hex::from).map(|Hex { q, r }| Cell::new(q, r));
    let mut seen = Grid::new();
    if let Some(bounds) = axial.map(|at| Bounds::spanning(at, at)).reduce(Bounds::union) {
        // Refused ahead if even a few such days would pass the budget.
        Budget::new().spend((bounds.width + 2).saturating_mul(16 * (bounds.height + 2)))?;
        for r in bounds.y - 1..=bounds.last().y + 1 {
            (bounds.x - 1..=bounds.last().x + 1)
                .for_each(|q| seen.set(Hex::new(q, r).into(), true));
        }
    }
    Ok(seen)
}
