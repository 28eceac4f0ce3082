//! Measures the suite: each number and comparison of three plain solvers is changed in turn, and
//! every change that makes a solver wrong must be caught, even by what a slow solver gets.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use rustc_hash::{FxHashMap, FxHashSet};
use tilewalk_base::runtime::random::Random;
use tilewalk_core::jobs::generate;

use super::case::Case;
use super::judge::right_answers;
use super::suite::Suite;
use crate::mistakes::Job;

/// Hands a solver its numbers and comparisons, one of which is changed.
struct Mutant {
    site: usize,
    change: usize,
    /// The sites that were asked for so far.
    sites: usize,
    /// Whether the change has made a difference, as that of 0 to -0 does not.
    is_changed: bool,
}

const CHANGES: usize = 4;

/// The orderings for which a comparison holds.
type Comparison = &'static [Ordering];

impl Mutant {
    fn change(&mut self) -> Option<usize> {
        self.sites += 1;
        self.is_changed |= self.sites == self.site;
        (self.sites == self.site).then_some(self.change)
    }

    fn number(&mut self, number: i64) -> i64 {
        let Some(change) = self.change() else { return number };
        let changed = [number + 1, number - 1, -number, number / 8][change];
        self.is_changed = changed != number;
        changed
    }

    fn comparison(&mut self, own: Comparison) -> impl Fn(i64, i64) -> bool + use<> {
        let all: [Comparison; 5] =
            [&[Less], &[Less, Equal], &[Equal], &[Greater, Equal], &[Greater]];
        let others: Vec<_> = all.into_iter().filter(|&other| other != own).collect();
        let holds_for = self.change().map_or(own, |change| others[change]);
        move |a, b| holds_for.contains(&a.cmp(&b))
    }

    /// `abs`, or else the number with its sign.
    fn abs(&mut self) -> fn(i64) -> i64 {
        [i64::abs, |it| it, |it: i64| -it][self.change().map_or(0, |change| 1 + change % 2)]
    }

    fn table<const N: usize>(&mut self, offsets: [[i64; 2]; N]) -> [[i64; 2]; N] {
        offsets.map(|offset| offset.map(|number| self.number(number)))
    }

    /// The items from one index up to some before the end.
    fn range<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        let [first, lost] = [0, 0].map(|number| self.number(number).max(0) as usize);
        items.get(first..items.len().saturating_sub(lost)).unwrap_or_default()
    }
}

const AXIAL: [[i64; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

fn walk(case: &Case, mutant: &mut Mutant) -> [i64; 2] {
    let (table, abs) = (mutant.table(AXIAL), [(); 3].map(|()| mutant.abs()));
    let [mut q, mut r, mut furthest] = [0, 0, 0].map(|number| mutant.number(number));
    let (is_further, measures_first) = (mutant.comparison(&[Greater]), mutant.number(0) > 0);
    let distance = |q, r| abs[0](q).max(abs[1](r)).max(abs[2](q + r));
    for step in mutant.range(&case.rows[0]) {
        let [across, down] =
            table[["se", "s", "sw", "nw", "n", "ne"].iter().position(|it| it == step).unwrap()];
        let before = distance(q, r);
        (q, r) = (q + across, r + down);
        let measured = if measures_first { before } else { distance(q, r) };
        furthest = if is_further(measured, furthest) { measured } else { furthest };
    }
    [distance(q, r), furthest]
}

fn flip(case: &Case, mutant: &mut Mutant) -> [i64; 2] {
    let (table, neighbors) = (mutant.table(AXIAL), mutant.table(AXIAL));
    let [days, margin, none, most, birth] = [100, 1, 0, 2, 2].map(|number| mutant.number(number));
    let [is_lone, is_crowded, is_born, is_near] =
        [&[Equal][..], &[Greater], &[Equal], &[Less, Equal]].map(|own| mutant.comparison(own));
    let (abs, mut black) = ([(); 3].map(|()| mutant.abs()), FxHashSet::default());
    let steps = [0, 0].map(|number| mutant.number(number).max(0) as usize);
    for line in mutant.range(&case.rows) {
        let line = line.iter().take(line.len().saturating_sub(steps[1])).skip(steps[0]);
        let offsets = line.map(|step| {
            table[["e", "se", "sw", "w", "nw", "ne"].iter().position(|it| it == step).unwrap()]
        });
        let tile = offsets.fold([0, 0], |[q, r], [across, down]| [q + across, r + down]);
        if !black.remove(&tile) {
            black.insert(tile);
        }
    }
    let flipped = black.len() as i64;
    for _ in 0..days {
        let reach = black.iter().map(|&[q, r]| abs[0](q).max(abs[1](r)).max(abs[2](q + r))).max();
        let mut counts: FxHashMap<_, i64> = black.iter().map(|&tile| (tile, 0)).collect();
        for ([q, r], [across, down]) in black.iter().flat_map(|tile| neighbors.map(|it| (tile, it)))
        {
            *counts.entry([q + across, r + down]).or_default() += 1;
        }
        counts.retain(|tile @ &[q, r], &mut count| match black.contains(tile) {
            _ if !is_near(q.abs().max(r.abs()).max((q + r).abs()), reach.unwrap_or(0) + margin) => {
                false
            }
            true => !is_lone(count, none) && !is_crowded(count, most),
            false => is_born(count, birth),
        });
        black = counts.into_keys().collect();
    }
    [flipped, black.len() as i64]
}

fn peel(case: &Case, mutant: &mut Mutant) -> [i64; 2] {
    let mut grid: Vec<Vec<_>> =
        case.rows.iter().map(|row| row.iter().map(|&it| it == "@").collect()).collect();
    let (width, height) = (grid[0].len() as i64, grid.len() as i64);
    let around =
        mutant.table([[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]]);
    let [visited, seen] =
        [(); 2].map(|()| [0, 0, width, height].map(|number| mutant.number(number)));
    let [threshold, rounds, none, mut total] = [4, 2000, 0, 0].map(|number| mutant.number(number));
    let [left, top, right, bottom, goes, is_done] =
        [&[Greater, Equal][..], &[Greater, Equal], &[Less], &[Less], &[Less], &[Equal]]
            .map(|own| mutant.comparison(own));
    let mut first = None;
    for _ in 0..rounds {
        // As in Python, a negative index counts from the end.
        let get = |x: i64, y: i64| {
            x < width
                && y < height
                && grid[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
        };
        let is_seen =
            |x, y| left(x, seen[0]) && top(y, seen[1]) && right(x, seen[2]) && bottom(y, seen[3]);
        let count = |x, y| {
            around.iter().filter(|[a, b]| is_seen(x + a, y + b) && get(x + a, y + b)).count()
        };
        let cells =
            (visited[1]..visited[3]).flat_map(|y| (visited[0]..visited[2]).map(move |x| (x, y)));
        let going: Vec<_> =
            cells.filter(|&(x, y)| get(x, y) && goes(count(x, y) as i64, threshold)).collect();
        first.get_or_insert(going.len() as i64);
        total += going.len() as i64;
        if going.is_empty() || is_done(going.len() as i64, none) {
            break;
        }
        going.into_iter().for_each(|(x, y)| {
            grid[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] = false;
        });
    }
    [first.unwrap_or(0), total]
}

/// Checks that each mutant which the core of some seed's suite misses is right on all else too:
/// on the rest of the suite, and on inputs that it has no part in. Gives the wrong mutants.
fn count_caught(
    job: Job,
    solve: fn(&Case, &mut Mutant) -> [i64; 2],
    kind: &str,
    sizes: u64,
) -> usize {
    let answered = |case: &Case| (case.clone(), right_answers(case).unwrap().map(|it| it as i64));
    let mut suites: Vec<_> = (0..3).map(|seed| Suite::new(job, seed).unwrap()).collect();
    let mut random = Random::new(99);
    let generated = (0..20).map(|seed| {
        let mut text = Vec::new();
        generate::by_name(kind, Some(1 + random.below(sizes)), None, seed, &mut text).unwrap();
        Case::new(job, str::from_utf8(&text).unwrap())
    });
    let others: Vec<_> =
        generated.chain(suites[0].cases().cloned()).map(|it| answered(&it)).collect();
    suites.iter_mut().for_each(|suite| suite.core.sort_by_key(|case| case.text().len()));
    let cores: Vec<Vec<_>> =
        suites.iter().map(|it| it.core.iter().map(answered).collect()).collect();

    let mut unchanged = Mutant { site: 0, change: 0, sites: 0, is_changed: false };
    assert_eq!(solve(&cores[0][3].0, &mut unchanged), cores[0][3].1);
    let mut caught = 0;
    for (site, change) in
        (1..=unchanged.sites).flat_map(|site| (0..CHANGES).map(move |it| (site, it)))
    {
        let mut probe = Mutant { site, change, sites: 0, is_changed: false };
        solve(&Case::smallest(job), &mut probe);
        if !probe.is_changed {
            continue;
        }
        let fails = |(case, right): &(Case, _)| {
            solve(case, &mut Mutant { site, change, sites: 0, is_changed: false }) != *right
        };
        let seeds = cores.iter().filter(|core| core.iter().any(fails)).count();
        let is_right = seeds == 0 && !others.iter().any(fails);
        assert!(is_right || seeds == cores.len(), "change {change} at site {site}: {seeds} seeds");
        caught += usize::from(!is_right);
    }
    caught
}

#[test]
fn every_wrong_mutant_of_a_walk_is_caught() {
    assert_eq!(count_caught(Job::Walk, walk, "walk", 500), 62);
}

#[test]
fn every_wrong_mutant_of_a_floor_is_caught() {
    assert_eq!(count_caught(Job::Flip, flip, "flip", 300), 128);
}

#[test]
fn every_wrong_mutant_of_a_peel_is_caught() {
    assert_eq!(count_caught(Job::Peel, peel, "grid", 40), 105);
}
