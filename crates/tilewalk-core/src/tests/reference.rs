//! The jobs written as plainly as they can be, sharing no code with the engine.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tilewalk_base::geometry::{Cell, Lattice, Orientation, Topology};
use tilewalk_base::grid::Grid;
use tilewalk_base::rule::{Neighborhood, Rule, TwoStateRule};

pub(super) type Point = (i64, i64);
pub(super) type Points = BTreeSet<Point>;

pub(super) fn points(grid: &Grid) -> Points {
    grid.cells().map(|cell| (cell.x, cell.y)).collect()
}

pub(super) fn steps(orientation: Orientation) -> [(&'static str, Point); 6] {
    match orientation {
        Orientation::Pointy => [
            ("se", (0, 1)),
            ("sw", (-1, 1)),
            ("nw", (0, -1)),
            ("ne", (1, -1)),
            ("e", (1, 0)),
            ("w", (-1, 0)),
        ],
        Orientation::Flat => [
            ("se", (1, 0)),
            ("sw", (-1, 1)),
            ("nw", (-1, 0)),
            ("ne", (1, -1)),
            ("s", (0, 1)),
            ("n", (0, -1)),
        ],
    }
}

/// The steps of each line, or the line and column of the first fault.
pub(super) fn parse(text: &str, orientation: Orientation) -> Result<Vec<Vec<Point>>, (u64, u64)> {
    let text = text.to_ascii_lowercase().replace("\r\n", "\n").replace('\r', "\n");
    let mut paths = Vec::new();
    for (number, line) in (1..).zip(text.split('\n')) {
        let line = line.split('#').next().unwrap();
        let (mut rest, mut path) = (line, Vec::new());
        while !rest.is_empty() {
            if let Some((name, step)) =
                steps(orientation).iter().find(|(name, _)| rest.starts_with(name))
            {
                path.push(*step);
                rest = &rest[name.len()..];
            } else if let Some(after) =
                rest.strip_prefix([',', ';', ' ', '\t', '"', '\'', '[', ']', '\u{A0}', '”'])
            {
                rest = after;
            } else {
                return Err((number, 1 + (line.chars().count() - rest.chars().count()) as u64));
            }
        }
        paths.extend((!path.is_empty()).then_some(path));
    }
    Ok(paths)
}

pub(super) fn end(path: &[Point]) -> Point {
    path.iter().fold((0, 0), |(q, r), step| (q + step.0, r + step.1))
}

pub(super) fn distance((q, r): Point) -> u64 {
    (q.abs() + r.abs() + (q + r).abs()) as u64 / 2
}

pub(super) fn furthest(path: &[Point]) -> u64 {
    let (mut at, mut furthest) = ((0, 0), 0);
    for &step in path {
        at = end(&[at, step]);
        furthest = furthest.max(distance(at));
    }
    furthest
}

pub(super) fn neighbors(lattice: Lattice) -> Vec<Point> {
    let square = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
    let counts = |&(x, y): &Point| match lattice {
        Lattice::Moore => (x, y) != (0, 0),
        Lattice::VonNeumann => x.abs() + y.abs() == 1,
        Lattice::Hex => x != -y,
    };
    square.filter(counts).collect()
}

/// The cell of the grid that a point stands for, or `None` behind a wall.
/// `rules.rs` holds this function to what bgolly does.
pub(super) fn place(topology: Topology, (x, y): Point) -> Option<Point> {
    topology.place(Cell::new(x, y)).map(|cell| (cell.x, cell.y))
}

/// A pattern that is stepped by asking the rule, as it is written, about one cell after another.
pub(super) struct Plane {
    /// The cells that differ from the background.
    cells: FxHashSet<Point>,
    background: bool,
    rule: TwoStateRule,
}

impl Plane {
    pub(super) fn new(cells: Points, rule: &Rule) -> Self {
        let rule = rule.two_state().unwrap();
        let stays_full = |cells| rule.transition.next(cells, rule.lattice);
        let background = stays_full(Neighborhood::EMPTY) && stays_full(Neighborhood::FULL);
        Self { cells: cells.into_iter().collect(), background, rule }
    }

    pub(super) fn cells(&self) -> Points {
        self.cells.iter().copied().collect()
    }

    /// Returns whether the cell now differs from the background.
    pub(super) fn flip(&mut self, cell: Point) -> bool {
        !self.cells.remove(&cell) && self.cells.insert(cell)
    }

    pub(super) fn step(&mut self) {
        let TwoStateRule { lattice, transition, topology } = self.rule;
        let square = |(x, y): Point| (0..9).map(move |n| (x + n % 3 - 1, y + n / 3 - 1));
        let background = if self.background { Neighborhood::FULL } else { Neighborhood::EMPTY };
        self.background = transition.next(background, lattice);

        let mut near: FxHashSet<Point> = self.cells.iter().copied().flat_map(square).collect();
        let across = near.iter().filter_map(|&at| place(topology, at).filter(|&home| home != at));
        near.extend(across.flat_map(square).collect::<Vec<_>>());
        near.retain(|&cell| {
            let differs = |at| place(topology, at).is_some_and(|at| self.cells.contains(&at));
            let around = square(cell).fold(0, |bits, at| bits << 1 | u16::from(differs(at)));
            let next = transition.next(Neighborhood(around ^ background.0), lattice);
            next != self.background && place(topology, cell) == Some(cell)
        });
        self.cells = near;
    }
}

/// The cells that each round removes, given as columns and rows.
pub(super) fn peel(mut cells: Points, lattice: Lattice, k: usize) -> Vec<Points> {
    let mut rounds = Vec::new();
    loop {
        let around = |&(x, y): &Point| -> Vec<Point> {
            let left = x - 1 + y % 2;
            match lattice {
                Lattice::Hex => vec![
                    (x - 1, y),
                    (x + 1, y),
                    (left, y - 1),
                    (left + 1, y - 1),
                    (left, y + 1),
                    (left + 1, y + 1),
                ],
                _ => neighbors(lattice).iter().map(|(right, down)| (x + right, y + down)).collect(),
            }
        };
        let is_accessible =
            |cell: &&Point| around(cell).iter().filter(|n| cells.contains(n)).count() < k;
        let removed: Points = cells.iter().filter(is_accessible).copied().collect();
        if removed.is_empty() {
            return rounds;
        }
        cells.retain(|cell| !removed.contains(cell));
        rounds.push(removed);
    }
}
