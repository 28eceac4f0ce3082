//! Flips the tiles and runs the days as a learner does, with a choice at each place to go wrong.

use tilewalk_base::geometry::{Bounds, Cell, Direction, Hex};
use tilewalk_base::grid::{CHUNK_COST, Grid};
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::Route;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use crate::mistakes::Part;
use crate::mistakes::catalog::{Attempt, Budget, TOO_LARGE};
use crate::mistakes::solve::{DAYS, days};

/// What a look at a tile and its neighbors costs against the [`Budget`].
const TILE_COST: u64 = 4;

pub(in crate::mistakes) struct Paths {
    pub(super) route: Route,
    pub(super) blank_lines: u64,
    pub(super) ends_with_newline: bool,
    pub(super) part: Part,
    pub(super) runtime: Runtime,
}

/// Where a solver takes a step to lead.
pub(super) type Offsets = fn(Direction) -> Cell;

/// Where a solver keeps a tile in its array.
pub(super) type Indices = fn(Hex) -> [i64; 2];

/// The tiles that a solver looks at on a day, given the black ones.
type Candidates<'a> = &'a dyn Fn(&Grid) -> Attempt<Grid>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Update {
    AtOnce,
    InPlace,
}

impl Paths {
    pub(super) fn flipped(&self, offsets: Offsets) -> Attempt<Grid> {
        self.painted(offsets, |was_black| !was_black)
    }

    pub(super) fn named(&self) -> Attempt<Grid> {
        self.painted(on_hexagons, |_| true)
    }

    fn painted(&self, offsets: Offsets, paint: fn(bool) -> bool) -> Attempt<Grid> {
        Budget::new().spend(self.route.result().steps)?;
        let mut black = Grid::within(&self.runtime);
        for line in self.route.lines() {
            let tile = line.iter().fold(Cell::default(), |at, &step| at + offsets(step));
            black.try_set(tile, paint(black.contains(tile))).map_err(|_| TOO_LARGE)?;
        }
        Ok(black)
    }

    pub(super) fn with_empty_paths(&self, count: u64) -> Attempt {
        let (mut black, reference) = (self.flipped(on_hexagons)?, Cell::default());
        black.set(reference, black.contains(reference) != (count % 2 == 1));
        self.under(TwoStateRule::FLOOR, days(self.part), black)
    }

    pub(super) fn under(&self, rule: TwoStateRule, days: u64, black: Grid) -> Attempt {
        Ok(self.run(days, black, rule)?.population() as i64)
    }

    /// The floor is an array whose indices run from `-size.0` to `size.1`.
    pub(super) fn in_array(&self, indices: Indices, size: (i64, i64)) -> Attempt {
        self.within(self.flipped(on_hexagons)?, indices, [(-size.0, size.1); 2])
    }

    /// The floor reaches `margin` beyond the black tiles of day 0.
    pub(super) fn in_first_bounds(&self, indices: Indices, margin: i64) -> Attempt {
        let black = self.flipped(on_hexagons)?;
        let range = |axis: usize| {
            let all = || black.cells().map(|tile| indices(tile.into())[axis]);
            (all().min().unwrap_or(0) - margin, all().max().unwrap_or(0) + margin)
        };
        let ranges = [range(0), range(1)];
        self.within(black, indices, ranges)
    }

    /// Tiles whose indices are outside the ranges stay white.
    fn within(&self, mut black: Grid, indices: Indices, ranges: [(i64, i64); 2]) -> Attempt {
        let is_outside = |&tile: &Cell| {
            let mut axes = indices(tile.into()).into_iter().zip(ranges);
            axes.any(|(index, (first, last))| index < first || index > last)
        };
        let mut budget = Budget::new();
        for day in 0..=DAYS {
            budget.spend(TILE_COST * black.population())?;
            if day > 0 {
                black = self
                    .run(1, black, TwoStateRule::FLOOR)?
                    .to_grid(None)
                    .map_err(|_| TOO_LARGE)?;
            }
            let outside: Vec<_> = black.cells().filter(is_outside).collect();
            outside.into_iter().for_each(|tile| black.set(tile, false));
        }
        Ok(black.population() as i64)
    }

    fn run(&self, days: u64, black: Grid, rule: TwoStateRule) -> Attempt<ChunkEngine> {
        let floor = ChunkEngine::new(black, rule, 0, &self.runtime);
        floor.and_then(|mut floor| floor.advance(days).map(|()| floor)).map_err(|_| TOO_LARGE)
    }

    pub(super) fn in_place(
        &self,
        offsets: Offsets,
        candidates: fn(&Grid) -> Attempt<Grid>,
    ) -> Attempt {
        self.by_hand(self.flipped(offsets)?, on_hexagons, &candidates, Update::InPlace)
    }

    pub(super) fn looking_at(&self, candidates: Candidates) -> Attempt {
        self.by_hand(self.flipped(on_hexagons)?, on_hexagons, candidates, Update::AtOnce)
    }

    /// The black tiles after days that are run one tile at a time, in reading order.
    pub(super) fn by_hand(
        &self,
        mut black: Grid,
        offsets: Offsets,
        candidates: Candidates,
        update: Update,
    ) -> Attempt {
        let (mut budget, neighbors) = (Budget::new(), Direction::ALL.map(offsets));
        for _ in 0..days(self.part) {
            let seen = candidates(&black)?;
            // Room for this, for a copy of the floor, and for the next day's candidates around it.
            let bytes = 4 * CHUNK_COST * seen.chunks().len() as u64;
            self.runtime.check_memory(bytes, "the floor").map_err(|_| TOO_LARGE)?;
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
        Ok(black.population() as i64)
    }
}

pub(super) fn on_hexagons(step: Direction) -> Cell {
    step.offset().into()
}

/// The mirror image that turns a scan by rows into one by columns.
pub(super) fn transposed(step: Direction) -> Cell {
    let Hex { q, r } = step.offset();
    Hex::new(r, q).into()
}

pub(super) fn on_squares(step: Direction) -> Cell {
    let Hex { q, r } = step.offset();
    Cell::new((2 * q + r).signum(), r)
}

/// The black tiles and their neighbors.
pub(super) fn around(black: &Grid, offsets: Offsets) -> Attempt<Grid> {
    Budget::new().spend(TILE_COST * black.population())?;
    let mut seen = black.clone();
    for tile in black.cells() {
        Direction::ALL.iter().for_each(|&step| seen.set(tile + offsets(step), true));
    }
    Ok(seen)
}

/// The ranges of `q` and `r` that hold the black tiles, widened by one.
pub(super) fn boxed(black: &Grid) -> Attempt<Grid> {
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
