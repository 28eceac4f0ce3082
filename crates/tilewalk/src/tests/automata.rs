//! The automaton: every lattice, rule and topology, and what it lets sleep.

use proptest::prelude::*;
use proptest::sample::select;

use super::reference::{self, Point, Points};
use super::{cases, runtimes};
use crate::geometry::Topology;
use crate::rule::{CountSets, Transition};
use crate::runtime::random::Random;
use crate::{Automaton, Cell, ErrorKind, EvolveOptions, Lattice, Pattern, Rule, Runtime, evolve};

pub(super) fn lattices() -> impl Strategy<Value = Lattice> {
    select(&[Lattice::Moore, Lattice::Hex, Lattice::VonNeumann][..])
}

/// Rules without `B0`. Half are near Life, where most of a soup soon sleeps.
fn rules() -> impl Strategy<Value = Rule> {
    let size = || prop_oneof![0..4_u64, 62..67_u64, 126..131_u64, 5..200_u64];
    let topology = (size(), size(), any::<bool>()).prop_map(|(width, height, wraps)| {
        if wraps { Topology::torus(width, height) } else { Topology::walled(width, height) }
    });
    let table =
        prop_oneof![any::<(u16, u16)>(), (0..8_u16, 0..16_u16).prop_map(|(b, s)| (b << 3, s << 1))];
    (lattices(), table, prop_oneof![Just(Topology::NONE), topology]).prop_map(
        |(lattice, (birth, survival), topology)| {
            let counts = (2 << lattice.neighbors().len()) - 1;
            let table = CountSets { birth: birth & counts & !1, survival: survival & counts };
            Rule { lattice, transition: Transition::Counts(table), topology }
        },
    )
}

/// Patches of soup on the corners and edges of chunks.
fn soups() -> impl Strategy<Value = Points> {
    let corner = || (-2..2_i64, -20..4_i64).prop_map(|(chunk, offset)| 64 * chunk + offset);
    let patch = (corner(), corner(), 1..24_i64, 1..24_i64, any::<u64>(), 0.1..0.9);
    prop::collection::vec(patch, 0..5).prop_map(|patches| {
        let mut cells = Points::new();
        for (left, top, width, height, seed, density) in patches {
            let mut random = Random::new(seed);
            let all = (0..width * height).map(|n| (left + n % width, top + n / width));
            cells.extend(all.filter(|_| random.chance(density)));
        }
        cells
    })
}

fn counts(rule: Rule) -> CountSets {
    let Transition::Counts(counts) = rule.transition else { panic!() };
    counts
}

fn home(topology: Topology, (x, y): Point) -> Option<Point> {
    let (width, height, wraps) = (topology.width, topology.height, topology.wraps());
    let along = |at: i64, size: i64| match size {
        0 => Some(at),
        _ => Some((at + size / 2).rem_euclid(size) - size / 2).filter(|&home| wraps || home == at),
    };
    Some((along(x, width as i64)?, along(y, height as i64)?))
}

fn start(cells: &Points, rule: Rule, runtime: &Runtime) -> Automaton {
    let grid = cells.iter().map(|&(x, y)| Cell::new(x, y)).collect();
    Automaton::new(Pattern::new(grid, rule), runtime).unwrap()
}

fn lives(CountSets { birth, survival }: CountSets) -> impl Fn(bool, usize) -> bool {
    move |is_occupied, count| (if is_occupied { survival } else { birth }) >> count & 1 == 1
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn generations_match_the_reference(
        rule in rules(),
        soup in soups(),
        strides in prop::collection::vec(prop_oneof![9 => 0..6_u64, 1 => 64..68_u64], 1..5),
    ) {
        let wrapped = Topology::torus(rule.topology.width, rule.topology.height);
        let mut cells: Points = soup.into_iter().filter_map(|cell| home(wrapped, cell)).collect();
        let mut automata: Vec<_> = runtimes(64).map(|runtime| start(&cells, rule, &runtime)).collect();
        let offsets = reference::neighbors(rule.lattice);
        for stride in strides {
            // The reference is slow on rules that fill the plane.
            let mut done = 0;
            while done < stride && cells.len() < 5000 {
                cells = reference::step(&cells, &offsets, lives(counts(rule)), |at| home(rule.topology, at));
                done += 1;
            }
            for automaton in &mut automata {
                automaton.advance(done).unwrap();
                prop_assert_eq!(automaton.population(), cells.len() as u64);
                prop_assert_eq!(&reference::points(&automaton.pattern().grid), &cells);
            }
        }
    }

    /// On a torus the background is finite, so the reference can run a `B0` rule as it is written.
    #[test]
    fn b0_rules_store_what_differs_from_the_background(rule in rules(), soup in soups()) {
        let topology = Topology::torus(11, 8);
        let rule = Rule { topology, transition: Transition::Counts(CountSets { birth: counts(rule).birth | 1, ..counts(rule) }), ..rule };
        let all: Points = (0..88).map(|n| (n % 11 - 5, n / 11 - 4)).collect();
        let stored: Points = soup.into_iter().take(30).filter_map(|cell| home(topology, cell)).collect();
        let mut automaton = start(&stored, rule, &Runtime::new());
        let offsets = reference::neighbors(rule.lattice);
        let lives = lives(counts(rule));
        let flipped = |cells: &Points, flip: bool| if flip { &all - cells } else { cells.clone() };
        let mut background = lives(true, offsets.len());
        let mut cells = flipped(&stored, background);
        for _ in 0..5 {
            let count = |&(x, y): &Point| {
                let around = offsets.iter().filter_map(|&(right, down)| home(topology, (x + right, y + down)));
                around.filter(|at| cells.contains(at)).count()
            };
            cells = all.iter().filter(|at| lives(cells.contains(at), count(at))).copied().collect();
            background = lives(background, if background { offsets.len() } else { 0 });
            automaton.advance(1).unwrap();
            prop_assert_eq!(reference::points(&automaton.pattern().grid), flipped(&cells, background));
        }
    }
}

#[test]
fn long_lives_with_sleeping_chunks_match_the_reference() {
    let acorn = Points::from([(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)]);
    for rule in ["B3/S23", "B3/S23:T150,129", "B3/S23:P128,140", "B3/S23:T0,70"] {
        let rule: Rule = rule.parse().unwrap();
        let offsets = reference::neighbors(rule.lattice);
        let next = |cells, _| {
            reference::step(&cells, &offsets, lives(counts(rule)), |at| home(rule.topology, at))
        };
        let want = (0..1201).fold(acorn.clone(), next);
        for runtime in runtimes(64) {
            let mut automaton = start(&acorn, rule, &runtime);
            automaton.advance(1201).unwrap();
            assert_eq!(reference::points(&automaton.pattern().grid), want, "{rule}");
        }
    }
}

#[test]
fn the_hex_spaceship_flies_with_period_10() {
    let read = |generations| {
        let options = EvolveOptions::new().rule("B245/S3H".parse().unwrap());
        let pattern = Pattern::read("obo$4bo$2bo$bo2bobo$3bo$5bo!", &options).unwrap();
        let mut automaton = Automaton::new(pattern, &Runtime::new()).unwrap();
        automaton.advance(generations).unwrap();
        automaton.pattern().grid
    };
    let (first, later) = (read(0), read(10));
    let corner = later.bounds().unwrap().first();
    assert_ne!(corner, Cell::default());
    assert_eq!(first.moved(corner), later);
}

#[test]
fn a_glider_gives_back_the_chunks_that_it_leaves() {
    let options =
        EvolveOptions::new().generations(40_000).runtime(Runtime::new().max_memory(32 << 10));
    let bounds = evolve("bo$2bo$3o!", &options).unwrap().bounds.unwrap();
    assert_eq!((bounds.x, bounds.y), (10_000, 10_000));
}

#[test]
fn settled_patterns_reach_any_generation() {
    let run =
        |text: &str, generations| evolve(text, &EvolveOptions::new().generations(generations));
    assert_eq!(run("3o!", u64::MAX).unwrap().bounds.unwrap().height, 3);
    assert_eq!(run("3o!", u64::MAX - 1).unwrap().bounds.unwrap().height, 1);
    assert_eq!(run("x=1,y=1,rule=B0/S\no!", u64::MAX).unwrap().generation, u64::MAX);
    assert_eq!(run("#CXRLE Gen=1\n3o!", u64::MAX).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn growth_past_the_limit_is_refused_and_stays_refused() {
    let runtime = Runtime::new().max_memory(1 << 20);
    let mut automaton = start(&Points::from([(0, 0)]), "B1/S012345678".parse().unwrap(), &runtime);
    assert_eq!(automaton.advance(1 << 40).unwrap_err().option(), Some("max_memory"));
    let reached = (automaton.generation(), automaton.population());
    assert_eq!(automaton.pattern().grid.population(), reached.1);
    assert_eq!(automaton.advance(1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!((automaton.generation(), automaton.population()), reached);
}
