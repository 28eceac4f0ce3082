//! The chunk engine: every lattice, rule and grid, and what it lets sleep.

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Cell, Lattice, Topology};
use tilewalk_base::rule::{Neighborhood, Rule};
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;
use tilewalk_engine::ChunkStepper;
use tilewalk_engine::{ChunkEngine, Stepper};

use super::reference::{self, Point, Points};
use super::rules::{rules, topologies};
use super::runtimes;
use crate::jobs::{EvolveOptions, evolve};
use crate::pattern::Pattern;
use crate::tests::chunk_engine;

pub(super) fn lattices() -> impl Strategy<Value = Lattice> {
    select(&[Lattice::Moore, Lattice::Hex, Lattice::VonNeumann][..])
}

/// Patches of soup on the corners and edges of chunks, and where their lanes meet.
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

/// The cells, wrapped into the rule's grid.
fn fitted(cells: impl IntoIterator<Item = Point>, rule: Rule) -> Points {
    let torus = Topology::torus(rule.topology.width, rule.topology.height);
    cells.into_iter().filter_map(|cell| reference::place(torus, cell)).collect()
}

fn start(cells: &Points, rule: Rule, runtime: &Runtime) -> ChunkEngine {
    let grid = cells.iter().map(|&(x, y)| Cell::new(x, y)).collect();
    chunk_engine(Pattern::new(grid, rule), runtime).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(240))]

    #[test]
    fn generations_match_the_reference(
        rule in rules(topologies()),
        soup in soups(),
        turns in prop::collection::vec(
            (prop_oneof![14 => 0..6_u64, 1 => 64..68_u64], prop::option::of((-70..70_i64, -70..70_i64))),
            1..5,
        ),
    ) {
        let mut plain = reference::Plane::new(fitted(soup, rule.clone()), &rule);
        let mut engines: Vec<_> = runtimes(64).map(|runtime| start(&plain.cells(), rule.clone(), &runtime)).collect();
        for (generations, edit) in turns {
            for (x, y) in fitted(edit, rule.clone()) {
                let occupied = plain.flip((x, y));
                for chunks in &mut engines {
                    chunks.set_state(Cell::new(x, y), occupied.into())?;
                }
            }
            (0..generations).for_each(|_| plain.step());
            let cells = plain.cells();
            let grid = cells.iter().map(|&(x, y)| Cell::new(x, y)).collect();
            for chunks in &mut engines {
                chunks.advance(generations)?;
                prop_assert_eq!(chunks.population(), cells.len() as u128);
                prop_assert!(chunks.to_grid(None).unwrap() == grid, "{:?}", chunks.runtime());
            }
        }
    }
}

/// Each neighborhood once, at each bit of a byte, so no entry of a lookup table goes untried.
#[test]
fn every_neighborhood_has_the_outcome_that_its_rule_names() {
    let offsets = || (0..9).map(|n| Cell::new(n % 3 - 1, n / 3 - 1));
    let middle = |cells: Neighborhood, copy: i64| (3 * copy, 3 * i64::from(cells.0));
    let mut sampler = Points::new();
    for (cells, copy) in Neighborhood::all().flat_map(|cells| (0..8).map(move |n| (cells, n))) {
        let (x, y) = middle(cells, copy);
        sampler.extend(offsets().filter(|&at| cells.has(at)).map(|at| (x + at.x, y + at.y)));
    }
    let rules =
        ["B3/S23", "B2/S12H", "B/S45678", "B2ek34twz5y/S123-a4iz", "B2o/S2m34H", "MAPWjplww"];
    // Each letter has a circuit of its own, for the rules that have few.
    let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
    let with_one_letter = (1..).zip(letters).flat_map(|(count, letters)| {
        letters.chars().map(move |letter| format!("B{count}{letter}/S{count}-{letter}"))
    });
    for rule in rules.map(String::from).into_iter().chain(with_one_letter) {
        let rule: Rule = rule.parse().unwrap();
        let mut plain = reference::Plane::new(sampler.clone(), &rule);
        plain.step();
        for runtime in runtimes(64) {
            let mut chunks = start(&sampler, rule.clone(), &runtime);
            chunks.advance(1).unwrap();
            assert!(reference::points(&chunks.to_grid(None).unwrap()) == plain.cells(), "{rule}");
        }
    }
}

#[test]
fn long_lives_with_sleeping_chunks_match_the_reference() {
    let acorn = Points::from([(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)]);
    let grids = ["", ":T150,129", ":P128,140", ":T0,70", ":K130*+1,66", ":C70,128", ":S129"];
    for rule in grids.map(|grid| format!("B3/S23{grid}")).into_iter().chain(["B3/S234c".into()]) {
        let rule: Rule = rule.parse().unwrap();
        let mut plain = reference::Plane::new(acorn.clone(), &rule);
        (0..1201).for_each(|_| plain.step());
        for runtime in runtimes(64) {
            let mut chunks = start(&acorn, rule.clone(), &runtime);
            chunks.advance(1201).unwrap();
            assert_eq!(reference::points(&chunks.to_grid(None).unwrap()), plain.cells(), "{rule}");
        }
    }
}

fn dense_soup(side: i64) -> Points {
    let mut random = Random::new(5);
    (0..side * side)
        .map(|n| (n % side - 70, n / side - 70))
        .filter(|_| random.chance(0.4))
        .collect()
}

/// Wide enough that its middle chunks go untracked, and long enough for exact steps between.
#[test]
fn a_dense_soup_matches_the_reference() {
    let isotropic = ["B3/S2-i34q", "B2-a/S12:T200,200", "B3-jknr4ity5ijk6i8/S23-a4city6c7c"];
    for rule in
        ["B3/S23", "B2/S12H", "B36/S23:T200,200", "B0123478/S34678"].into_iter().chain(isotropic)
    {
        let (soup, rule): (_, Rule) = (dense_soup(140), rule.parse().unwrap());
        let mut plain = reference::Plane::new(soup.clone(), &rule);
        (0..70).for_each(|_| plain.step());
        let cells = plain.cells();
        for runtime in runtimes(64) {
            let mut chunks = start(&soup, rule.clone(), &runtime);
            chunks.advance(70).unwrap();
            assert_eq!(chunks.population(), cells.len() as u128, "{rule}");
            assert!(reference::points(&chunks.to_grid(None).unwrap()) == cells, "{rule}");
        }
    }
}

#[test]
fn a_long_run_knows_as_soon_as_single_steps_that_a_soup_has_settled() {
    let (soup, rule) = (dense_soup(140), "B7/S2345678".parse::<Rule>().unwrap());
    for runtime in runtimes(64) {
        let mut stepped = start(&soup, rule.clone(), &runtime);
        while !stepped.is_settled() {
            stepped.advance(1).unwrap();
        }
        for (generations, is_settled) in
            [(stepped.generation() - 1, false), (stepped.generation(), true)]
        {
            let mut chunks = start(&soup, rule.clone(), &runtime);
            chunks.advance(generations).unwrap();
            assert_eq!(chunks.is_settled(), is_settled, "after {generations}");
        }
    }
}

#[test]
fn a_glider_that_passes_the_largest_coordinate_is_refused() {
    let near_the_limit = |pattern: &str, generations| {
        let text = format!("#CXRLE Pos={},0\n{pattern}", Cell::LIMIT - 3);
        let mut chunks = chunk_engine(Pattern::read(&text, &Default::default())?, &Runtime::new())?;
        chunks.advance(generations)
    };
    assert_eq!(near_the_limit("bo$2bo$3o!", 40).unwrap_err().kind(), ErrorKind::Limit);
    assert!(near_the_limit("3o!", 41).is_ok(), "a blinker may touch it");
}

#[test]
fn the_hex_spaceship_flies_with_period_10() {
    let read = |generations| {
        let options = EvolveOptions::new().rule("B245/S3H".parse().unwrap());
        let pattern = Pattern::read("obo$4bo$2bo$bo2bobo$3bo$5bo!", &options).unwrap();
        let mut chunks = chunk_engine(pattern, &Runtime::new()).unwrap();
        chunks.advance(generations).unwrap();
        chunks.to_grid(None).unwrap()
    };
    let (first, later) = (read(0), read(10));
    let corner = later.bounds().unwrap().first();
    assert_ne!(corner, Cell::default());
    assert_eq!(first.moved(corner, &Runtime::new()).unwrap(), later);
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
    let mut chunks = start(&Points::from([(0, 0)]), "B1/S012345678".parse().unwrap(), &runtime);
    assert_eq!(chunks.advance(1 << 40).unwrap_err().option(), Some("max_memory"));
    let reached = (chunks.generation(), chunks.population());
    // A copy of its cells would pass the limit too.
    let mut unlimited = chunks.clone();
    unlimited.set_runtime(&Runtime::new());
    assert_eq!(u128::from(unlimited.to_grid(None).unwrap().population()), reached.1);
    assert_eq!(chunks.advance(1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!((chunks.generation(), chunks.population()), reached);
}
