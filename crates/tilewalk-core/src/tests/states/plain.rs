//! Random rules of each family, as text and as a plain function that shares no code with the readers.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use tilewalk_base::geometry::{Cell, Topology};

pub(super) type States = BTreeMap<Cell, u8>;

/// The states of a cell and then of its neighbors give its next one.
type Next = Box<dyn Fn(u8, &[u8]) -> u8>;

pub(super) struct PlainRule {
    pub(super) name: String,
    /// The text of its table, if it has one.
    pub(super) table: String,
    pub(super) states: u16,
    pub(super) neighbors: Vec<Cell>,
    next: Next,
}

/// The suffix of a rule, the name in a table, and the neighbors in order.
type Ring = (&'static str, &'static str, &'static [(i64, i64)]);

const RINGS: [Ring; 4] = [
    ("", "Moore", &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    ("H", "hexagonal", &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ("V", "vonNeumann", &[(0, -1), (1, 0), (0, 1), (-1, 0)]),
    ("", "oneDimensional", &[(-1, 0), (1, 0)]),
];

pub(super) fn pick<T: Clone>(random: &mut TestRng, all: &[T]) -> T {
    all[random.random_range(0..all.len())].clone()
}

fn cells(ring: &[(i64, i64)]) -> Vec<Cell> {
    ring.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

fn count(around: &[u8], test: fn(u8) -> bool) -> usize {
    around.iter().filter(|&&state| test(state)).count()
}

/// Counts for birth and for survival, and their digits.
fn counts(random: &mut TestRng, most: usize) -> ([Vec<usize>; 2], [String; 2]) {
    let sets =
        [1, 0].map(|least| Vec::from_iter((least..=most).filter(|_| random.random_bool(0.4))));
    (sets.clone(), sets.map(|set| digits(&set)))
}

fn digits(counts: &[usize]) -> String {
    counts.iter().map(usize::to_string).collect()
}

fn decay(state: u8, is_live: bool, states: u16) -> u8 {
    match state {
        0 | 1 if is_live => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

impl PlainRule {
    pub(super) fn generations(random: &mut TestRng) -> Self {
        let ((suffix, _, ring), states) =
            (pick(random, &RINGS[..3]), pick(random, &[3, 4, 5, 9, 25, 64, 129, 256]));
        let (sets, [birth, survival]) = counts(random, ring.len());
        // With letters, 2 is born only of two neighbors that lie next to each other in the ring.
        let has_letters = suffix != "V" && !sets[0].contains(&2) && random.random();
        let letters = if !has_letters {
            ""
        } else if suffix == "H" {
            "2o"
        } else {
            "2a"
        };
        let next = move |state: u8, around: &[u8]| {
            let live = count(around, |it| it == 1);
            let is_pair =
                (0..ring.len()).any(|at| (around[at], around[(at + 1) % ring.len()]) == (1, 1));
            let is_born = has_letters && state == 0 && live == 2 && is_pair;
            decay(state, is_born || sets[usize::from(state == 1)].contains(&live), states)
        };
        let name = format!("{survival}/{birth}{letters}/{states}{suffix}");
        Self { name, table: String::new(), states, neighbors: cells(ring), next: Box::new(next) }
    }

    pub(super) fn history(random: &mut TestRng) -> Self {
        let ring = random.random_range(0..3);
        let (sets, _) = counts(random, RINGS[ring].2.len());
        Self::history_of(ring, sets, pick(random, &[2, 3, 6, 7]))
    }

    /// By the index of its ring, its counts for birth and survival, and the states of its soups.
    pub(super) fn history_of(ring: usize, sets: [Vec<usize>; 2], states: u16) -> Self {
        let ((suffix, _, ring), [birth, survival]) =
            (RINGS[ring], sets.each_ref().map(|set| digits(set)));
        let next = move |state: u8, around: &[u8]| {
            let is_killed = state % 2 == 1 && around.contains(&6);
            let is_live = sets[usize::from(state % 2)].contains(&count(around, |it| it % 2 == 1));
            match (state, is_live && !is_killed) {
                (0..=2, true) => 1,
                (1, false) => 2,
                (4, true) => 3,
                (3 | 5, false) => 4,
                _ => state,
            }
        };
        let name = format!("B{birth}/S{survival}{suffix}History");
        Self { name, table: String::new(), states, neighbors: cells(ring), next: Box::new(next) }
    }

    pub(super) fn larger_than_life(random: &mut TestRng, range: i64) -> Self {
        let (shape, states) =
            (pick(random, &['M', 'N', 'C', 'H', '+', 'B']), pick(random, &[2, 2, 3, 17]));
        let is_neighbor = |&Cell { x, y }: &Cell| match shape {
            _ if (x, y) == (0, 0) => false,
            'N' => x.abs() + y.abs() <= range,
            'C' => x * x + y * y <= range * range + range,
            'H' => (x - y).abs() <= range,
            '+' => x == 0 || y == 0,
            'B' => (x + y) % 2 != 0,
            _ => true,
        };
        let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| Cell::new(x, y)));
        let neighbors = Vec::from_iter(square.filter(is_neighbor));
        let third = neighbors.len().min(150) / 3;
        let sets = [1, 0].map(|least| {
            [(); 2].map(|()| {
                let first = random.random_range(least..=third);
                first..=first + random.random_range(0..=third)
            })
        });
        let [birth, survival] =
            sets.clone().map(|set| set.map(|it| format!("{}-{}", it.start(), it.end())).join(","));
        let next = move |state: u8, around: &[u8]| {
            let live = count(around, |it| it == 1);
            decay(state, sets[usize::from(state == 1)].iter().any(|it| it.contains(&live)), states)
        };
        let name = format!("R{range},C{states},S{survival},B{birth},N{shape}");
        Self { name, table: String::new(), states, neighbors, next: Box::new(next) }
    }

    pub(super) fn table(random: &mut TestRng) -> Self {
        let ((_, neighborhood, ring), states) =
            (pick(random, &RINGS), pick(random, &[2, 3, 4, 5, 20]));
        let size = ring.len();
        let turns = |step: usize| {
            (0..size)
                .step_by(step)
                .map(|by| Vec::from_iter((0..size).map(|at| (at + by) % size)))
                .collect()
        };
        let mirrored = |all: Vec<Vec<usize>>| {
            let images = all.iter().map(|it| it.iter().map(|at| (size - at) % size).collect());
            images.chain(all.clone()).collect()
        };
        let (symmetries, images): (_, Vec<Vec<usize>>) = match (random.random_range(0..4), size) {
            (0, _) => ("none", turns(size)),
            (1, ..=4) => ("permute", permutations(size)),
            (1, _) => (if size == 6 { "rotate6" } else { "rotate8" }, turns(1)),
            (_, 2) => ("reflect", turns(1)),
            (2, 6) => ("rotate3", turns(2)),
            (2, _) => ("reflect_horizontal", mirrored(turns(size))),
            (_, 6) => ("rotate6reflect", mirrored(turns(1))),
            _ => ("rotate4reflect", mirrored(turns(size / 4))),
        };
        let mut table = format!(
            "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighborhood}\nsymmetries:{symmetries}\n"
        );
        // `v0` is bound wherever it comes twice. Each other place has a variable of its own.
        let mut variables = vec![Vec::from_iter((1..states as u8).rev().take(3))];
        let mut rows = Vec::new();
        for _ in 0..random.random_range(1..12) {
            let mut row = Vec::new();
            for _ in 0..=size {
                let share = pick(random, &[0.5, 1.0, 1.0]);
                variables.push(
                    (0..states as u8).filter(|&it| it == 0 || random.random_bool(share)).collect(),
                );
                row.push(if random.random_bool(0.15) { 0 } else { variables.len() - 1 });
            }
            // No cell is born in empty space.
            row[random.random_range(0..=size)] = 0;
            rows.push((row, random.random_bool(0.6).then(|| random.random_range(0..states) as u8)));
        }
        for (index, set) in variables.iter().enumerate() {
            table += &format!(
                "var v{index}={{{}}}\n",
                Vec::from_iter(set.iter().map(u8::to_string)).join(",")
            );
        }
        for (row, result) in &rows {
            table.extend(row.iter().map(|index| format!("v{index},")));
            table += &result.map_or("v0\n".into(), |state| format!("{state}\n"));
        }
        let next = move |state: u8, around: &[u8]| {
            let cases =
                rows.iter().flat_map(|row| variables[0].iter().map(move |&bound| (row, bound)));
            let mut matching = cases.filter(|((row, _), bound)| {
                let fits = |index: usize, state: u8| {
                    if index == 0 { state == *bound } else { variables[index].contains(&state) }
                };
                fits(row[0], state)
                    && images
                        .iter()
                        .any(|image| (0..size).all(|at| fits(row[1 + image[at]], around[at])))
            });
            matching.next().map_or(state, |((_, result), bound)| result.unwrap_or(bound))
        };
        Self { name: "Random".into(), table, states, neighbors: cells(ring), next: Box::new(next) }
    }

    pub(super) fn step(&self, cells: &States, topology: Topology) -> States {
        let on_grid = |cell: Cell| topology.place(cell);
        let near =
            |cell: Cell| self.neighbors.iter().map(move |&offset| cell - offset).chain([cell]);
        let places: BTreeSet<Cell> =
            match topology.region().filter(|_| topology.width.min(topology.height) > 0) {
                Some(all) => (all.y..=all.last().y)
                    .flat_map(|y| (all.x..=all.last().x).map(move |x| Cell::new(x, y)))
                    .collect(),
                None => cells.keys().copied().flat_map(near).filter_map(on_grid).collect(),
            };
        let quick = rustc_hash::FxHashMap::from_iter(cells.clone());
        let state = |cell: Cell| on_grid(cell).and_then(|it| quick.get(&it)).copied().unwrap_or(0);
        let next = |cell: Cell| {
            let around = Vec::from_iter(self.neighbors.iter().map(|&offset| state(cell + offset)));
            (cell, (self.next)(state(cell), &around))
        };
        places.into_iter().map(next).filter(|&(_, state)| state != 0).collect()
    }
}

fn permutations(size: usize) -> Vec<Vec<usize>> {
    let Some(last) = size.checked_sub(1) else { return vec![Vec::new()] };
    let with_last = |shorter: Vec<usize>| {
        (0..size).map(move |at| [&shorter[..at], &[last], &shorter[at..]].concat())
    };
    permutations(last).into_iter().flat_map(with_last).collect()
}
