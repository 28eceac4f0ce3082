//! The engines for many states and long range, against plain versions.

mod files;
mod plain;
mod rules;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tilewalk_base::geometry::{Axis, Bounds, Cell};
use tilewalk_base::runtime::Runtime;
use tilewalk_engine::Engine;

use super::runtimes;
use crate::format::PatternFormat;
use crate::jobs::EvolveOptions;
use crate::universe::Universe;
use plain::{PlainRule, States, pick};

const PLANES_AND_TORI: [&str; 7] =
    ["", "", ":P30,21", ":T30,21", ":T70,20", ":T24+7,23", ":T21,66-9"];
const OTHER_GRIDS: [&str; 6] = [":T0,20", ":K22*,21", ":K20,22*+1", ":C22,20", ":S21", ""];

fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

fn states_of(universe: &Universe) -> States {
    let states = universe.stepper().to_states(None).unwrap();
    states
        .planes()
        .iter()
        .flat_map(|plane| plane.cells())
        .map(|cell| (cell, states.get(cell)))
        .collect()
}

/// Cells around the origin, where four chunks meet.
fn soup(random: &mut TestRng, states: u16) -> States {
    let cells = (-9..9).flat_map(|y| (-9..9).map(move |x| Cell::new(x, y)));
    let state =
        |cell| (cell, [0, 1, random.random_range(0..states) as u8][random.random_range(0..3)]);
    cells.map(state).filter(|&(_, state)| state != 0).collect()
}

fn start(rule: &PlainRule, grid: &str, cells: &States, options: &EvolveOptions) -> Universe {
    let text = format!("x = 0, y = 0, rule = {}{grid}\n!\n{}", rule.name, rule.table);
    let mut universe =
        Universe::read(&text, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    cells.iter().for_each(|(&cell, &state)| universe.set_state(cell, state).unwrap());
    universe
}

/// Runs a soup on each engine and with some of the runtimes, with an edit on the way.
fn compare(rule: &PlainRule, grid: &str, spells: &[u64], random: &mut TestRng) {
    let (mut cells, all) = (soup(random, rule.states), Vec::from_iter(runtimes(64)));
    let may_leap = grid.is_empty() && !rule.name.contains(',');
    let engines =
        [Engine::Chunks, Engine::Chunks, if may_leap { Engine::HashLife } else { Engine::Auto }];
    let mut universes = engines.map(|engine| {
        start(rule, grid, &cells, &EvolveOptions::new().engine(engine).runtime(pick(random, &all)))
    });
    let (parsed, name) = (universes[0].rule(), format!("{}{grid}\n{}", rule.name, rule.table));
    for &generations in spells {
        (0..generations).for_each(|_| cells = rule.step(&cells, parsed.topology));
        let occupied =
            Vec::from_iter(cells.iter().filter(|(_, state)| parsed.is_occupied(**state)));
        let bounds =
            occupied.iter().map(|(cell, _)| Bounds::spanning(**cell, **cell)).reduce(Bounds::union);
        let count = |state| cells.values().filter(|&&it| u16::from(it) == state).count() as u128;
        let edit = Cell::new(random.random_range(-9..9), random.random_range(-9..9));
        let new_state = random.random_range(0..parsed.states()) as u8;
        for universe in &mut universes {
            universe.advance(generations).unwrap();
            assert_eq!(states_of(universe), cells, "{universe:?} {name}");
            assert_eq!(
                (universe.population(), universe.bounds()),
                (occupied.len() as u128, bounds),
                "{name}"
            );
            assert_eq!(
                universe.stepper().state_counts(),
                Vec::from_iter((1..parsed.states()).map(count))
            );
            assert_eq!(universe.state(edit), cells.get(&edit).copied().unwrap_or(0));
            universe.set_state(edit, new_state).unwrap();
        }
        cells.insert(edit, new_state);
        cells.retain(|_, state| *state != 0);
    }
}

fn compare_on_every_grid(family: fn(&mut TestRng) -> PlainRule) {
    let grids = [&PLANES_AND_TORI[..], &OTHER_GRIDS].concat();
    for (seed, grid) in (0..52).zip(grids.iter().cycle()) {
        let random = &mut seeded(seed);
        compare(&family(random), grid, &[1, 2, 7, 3], random);
    }
}

#[test]
fn generations_match_the_plain_version() {
    compare_on_every_grid(PlainRule::generations);
}

#[test]
fn history_matches_the_plain_version() {
    compare_on_every_grid(PlainRule::history);
}

#[test]
fn marks_and_walls_hold_where_a_soup_settles_and_is_edited() {
    for (seed, grid) in (0..26).zip([&PLANES_AND_TORI[..], &OTHER_GRIDS].concat().iter().cycle()) {
        let random = &mut seeded(seed);
        let life = PlainRule::history_of(0, [vec![3], vec![2, 3]], pick(random, &[3, 6, 7, 7]));
        compare(&life, grid, &[40, 9, 1, 2, 9, 1, 5, 4], random);
    }
}

#[test]
fn tables_match_the_plain_version() {
    compare_on_every_grid(PlainRule::table);
}

#[test]
fn larger_than_life_matches_the_plain_version() {
    for (seed, grid) in (0..84).zip(PLANES_AND_TORI.iter().cycle()) {
        let random = &mut seeded(seed);
        let range = pick(random, &[1, 2, 3, 4, 7, 8]);
        compare(&PlainRule::larger_than_life(random, range), grid, &[1, 2, 1], random);
    }
}

#[test]
fn one_cell_gives_birth_to_its_neighborhood_at_any_range() {
    for (seed, range) in (0..18).zip([63, 130, 260].iter().cycle()) {
        let plain = PlainRule::larger_than_life(&mut seeded(seed), *range);
        let rule = format!("R{range},C2,S,B1,{}", &plain.name[plain.name.len() - 2..]);
        let mut universe = Universe::read("o!", &EvolveOptions::new().rule_named(&rule)).unwrap();
        universe.advance(1).unwrap();
        assert!(
            universe.to_pattern().unwrap().grid == plain.neighbors.into_iter().collect(),
            "{rule}"
        );
    }
}

#[test]
fn counts_beyond_16_bits_are_exact() {
    // Only the middle of a full square has all its neighbors.
    let square = "301o$".repeat(301) + "!";
    let mut universe =
        Universe::read(&square, &EvolveOptions::new().rule_named("R150,C2,S90600,B")).unwrap();
    universe.advance(1).unwrap();
    assert_eq!(states_of(&universe), [(Cell::new(150, 150), 1)].into());
}

#[test]
fn ships_leave_their_tiles_and_the_engines_agree_far_on() {
    for (rule, cells) in [
        ("/2/3", "AB$AB6$9.2A$9.2B!"),
        ("LifeHistory", "bo$2bo$3o20$9.E2CD.F!"),
        ("345/2/4", "ABC$ABC!"),
    ] {
        let [on_chunks, leaping, chosen] =
            [Engine::Chunks, Engine::HashLife, Engine::Auto].map(|engine| {
                let options = EvolveOptions::new().engine(engine);
                let mut universe =
                    Universe::read(&format!("x = 0, y = 0, rule = {rule}\n{cells}"), &options)
                        .unwrap();
                universe.advance(20_001).unwrap();
                (universe.result(), states_of(&universe))
            });
        assert!(
            on_chunks.0.population > 0 && on_chunks == leaping && on_chunks == chosen,
            "{rule}"
        );
    }
}

#[test]
fn a_history_rule_with_b0_keeps_the_live_cells_of_its_base_rule() {
    for (engine, generations) in
        [(Engine::Chunks, 11), (Engine::HashLife, 11), (Engine::HashLife, 12)]
    {
        let [base, history] = ["B017/S1", "B017/S1History"].map(|rule| {
            let mut universe =
                Universe::read("b2o$2o$bo!", &EvolveOptions::new().rule_named(rule).engine(engine))
                    .unwrap();
            universe.advance(generations).unwrap();
            universe.to_pattern().unwrap().grid
        });
        assert!(base.population() > 0 && base == history);
    }
}

#[test]
fn a_bounded_grid_skips_its_cycles() {
    let ring = "x = 7, y = 1, rule = WireWorld:T7,3\nBA5C!";
    let [near, far] = [1_000_000_000_000 % 7, 1_000_000_000_000].map(|generations| {
        let mut universe = Universe::read(ring, &EvolveOptions::new()).unwrap();
        universe.advance(generations).map(|()| states_of(&universe)).unwrap()
    });
    assert_eq!(near, far);
}

#[test]
fn empty_space_comes_alive_only_on_a_bounded_grid() {
    let run = |rule| {
        crate::jobs::evolve(
            "x = 0, y = 0\n!",
            &EvolveOptions::new().rule_named(rule).generations(2),
        )
    };
    assert_eq!(run("/0/4:T70,3").unwrap().states, Some(vec![0, 210, 0]));
    assert_eq!(run("R2,C2,S24,B0:P10,10").unwrap().population, 36);
    assert!(run("/0/4:T70,0").unwrap_err().message().contains("endless"));
}

#[test]
fn states_are_saved_and_moved_whole() {
    let families = [PlainRule::generations, PlainRule::history, PlainRule::table];
    for (seed, family) in (0..18).zip(families.iter().cycle()) {
        let random = &mut seeded(seed);
        let (rule, engine) = (family(random), pick(random, &[Engine::Chunks, Engine::HashLife]));
        let cells = soup(random, rule.states);
        let mut universe = start(&rule, "", &cells, &EvolveOptions::new().engine(engine));
        let mut files = vec![universe.to_input().unwrap()];
        for format in [PatternFormat::Rle, PatternFormat::Macrocell, PatternFormat::Text] {
            files.push(Vec::new());
            universe.write(format, files.last_mut().unwrap()).unwrap();
        }
        for file in files {
            let text = String::from_utf8(file).unwrap();
            let back = Universe::read(&text, &EvolveOptions::new())
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!((back.rule(), states_of(&back)), (universe.rule(), cells.clone()), "{text}");
        }

        let pasted = universe.to_input().unwrap();
        universe.translate(3, -70).unwrap();
        universe.crop(Bounds { x: 0, y: -75, width: 9, height: 99 }).unwrap();
        universe.paste(&pasted, Cell::new(-5, -66)).unwrap();
        let moved = |by: Cell| cells.iter().map(move |(&cell, &state)| (cell + by, state));
        let kept =
            moved(Cell::new(3, -70)).filter(|(cell, _)| (0..9).contains(&cell.x) && cell.y >= -75);
        let expected = States::from_iter(kept.chain(moved(Cell::new(-5, -66))));
        assert_eq!(states_of(&universe), expected);
        if universe.reflect(Axis::Y).is_ok() {
            universe.reflect(Axis::Y).unwrap();
            assert_eq!(states_of(&universe), expected);
        }
    }
}

#[test]
fn large_pastes_cover_what_is_there() {
    let block = |letter| {
        format!("x = 0, y = 0, rule = WireWorld\n{}!", format!("100{letter}$").repeat(100))
    };
    for engine in [Engine::Chunks, Engine::HashLife] {
        let mut universe =
            Universe::read(&block('A'), &EvolveOptions::new().engine(engine)).unwrap();
        universe.paste(&block('B'), Cell::new(50, 0)).unwrap();
        assert_eq!(universe.states(), Some(vec![5_000, 10_000, 0]));
        assert!(universe.paste("x = 1, y = 1, rule = /2/9\nD!", Cell::default()).is_err());
    }
}

#[test]
fn running_out_of_memory_leaves_the_cells_whole() {
    let soup = "x = 0, y = 0, rule = 1/1/4\n2A$A!";
    let options = EvolveOptions::new().engine(Engine::Chunks);
    let mut tight =
        Universe::read(soup, &options.clone().runtime(Runtime::new().max_memory(100_000))).unwrap();
    assert!(tight.advance(5_000).unwrap_err().is_out_of_memory());
    tight.set_runtime(&Runtime::new());
    tight.advance(9).unwrap();
    let mut free = Universe::read(soup, &options).unwrap();
    free.advance(tight.generation()).unwrap();
    assert_eq!(states_of(&tight), states_of(&free));
}
