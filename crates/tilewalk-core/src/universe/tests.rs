//! The engines against each other, and a universe's promises under each.

use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use tilewalk_base::error::ErrorKind;
use tilewalk_base::grid::tree::Folded;
use tilewalk_base::runtime::random::Random;
use tilewalk_base::runtime::simd_levels;
use tilewalk_engine::ChunkStepper;
use tilewalk_engine::Stepper;

use super::*;
use crate::jobs::EvolveOptions;
use crate::tests::chunk_engine;
use crate::tests::trees::clouds;

const ENGINES: [Engine; 3] = [Engine::Chunks, Engine::HashLife, Engine::Auto];
const GLIDER: &str = "bo$2bo$3o!";
const ACORN: &str = "bo$3bo$2o2b3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";

/// One for each circuit and lattice, and both kinds of `B0`.
const RULES: [&str; 16] = [
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B1357/S1357",
    "B/S45678",
    "B/S23456H",
    "B2/S12H",
    "B245/S3H",
    "B13/S012V",
    "B3/S2-i34q",
    "B2o/S2m34H",
    "MAPkR9Zxw",
    "B0123478/S01234678",
    "B026/S1",
    "B01/S2H",
    "B02a3/S1e",
];

fn read(text: &str, engine: Engine, runtime: &Runtime) -> Universe {
    Universe::read(text, &EvolveOptions::new().engine(engine).runtime(runtime.clone())).unwrap()
}

fn start(grid: &Grid, rule: &str, engine: Engine, runtime: &Runtime) -> Universe {
    let pattern = Pattern::new(grid.clone(), rule.parse().unwrap());
    Universe::with_engine(pattern, None, engine, runtime).unwrap()
}

fn soup(seed: u64, side: i64) -> Grid {
    let mut random = Random::new(seed);
    let square = (0..side * side).map(|at| Cell::new(at % side - side / 2, at / side - side / 2));
    square.filter(|_| random.chance(0.4)).collect()
}

fn grid(universe: &Universe) -> Grid {
    universe.to_pattern().unwrap().grid
}

/// What the chunk engine makes of a universe's cells, with no skipping and no choosing.
fn stepped(universe: &Universe, generations: u64) -> Grid {
    let mut chunks = chunk_engine(universe.to_pattern().unwrap(), &Runtime::new()).unwrap();
    chunks.advance(generations).unwrap();
    chunks.to_grid(None).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(160))]

    #[test]
    fn the_engines_agree_through_leaps_and_edits(
        rule in prop::sample::select(&RULES[..]),
        seed: u64,
        far_cells in clouds(),
        level in prop::sample::select(simd_levels().map(|(_, level)| level).collect::<Vec<_>>()),
        moves in prop::collection::vec((0_u64..70, -30_i64..30, -30_i64..30), 1..5),
    ) {
        let mut runtime = Runtime::new();
        runtime.level = level;
        let cells = soup(seed, 24).cells().chain(far_cells).collect();
        let mut universes = ENGINES.map(|engine| start(&cells, rule, engine, &runtime));
        for (generations, x, y) in moves {
            let expected = stepped(&universes[0], generations);
            for universe in &mut universes {
                universe.advance(generations).unwrap();
                prop_assert_eq!(&grid(universe), &expected, "{:?}", universe);
                prop_assert_eq!(universe.population(), expected.population().into());
                prop_assert_eq!(universe.bounds(), expected.bounds());
                universe.set(Cell::new(x, y), seed % 3 > 0).unwrap();
            }
        }
    }

    #[test]
    fn a_macrocell_gives_back_the_cells_and_the_generation(cells in clouds(), generation: u64) {
        let rule = "B2o/S2m34H".parse::<Rule>().unwrap();
        let pattern = Pattern { generation, ..Pattern::new(cells.into_iter().collect(), rule.clone()) };
        for engine in ENGINES {
            let universe = Universe::with_engine(pattern.clone(), None, engine, &Runtime::new());
            let mut text = Vec::new();
            universe.unwrap().write(PatternFormat::Macrocell, &mut text).unwrap();
            let back = read(str::from_utf8(&text).unwrap(), engine, &Runtime::new());
            prop_assert_eq!((back.rule(), back.generation()), (rule.clone(), generation));
            prop_assert_eq!(&grid(&back), &pattern.grid);
        }
    }
}

#[test]
fn the_engines_agree_when_memory_forces_collections() {
    for (seed, rule) in (0..).zip(RULES) {
        let (cells, generations) = (soup(seed, 90), 131 + 7 * seed);
        let run = |bytes: u64| {
            let mut universe =
                start(&cells, rule, Engine::HashLife, &Runtime::new().max_memory(bytes));
            universe.advance(generations).unwrap();
            universe.set_runtime(&Runtime::new());
            universe
        };
        let expected = stepped(&start(&cells, rule, Engine::Chunks, &Runtime::new()), generations);
        let cost = |universe: &Universe| match universe.tree() {
            Some(Folded::Bits(tree)) => tree.nodes.cost(),
            _ => panic!("it is not folded"),
        };
        let roomy = run(1 << 30);
        let (all, live) = (cost(&roomy), cost(&roomy.clone()));
        for bytes in
            [(all / 3).max(12 * live), (all / 40).max(12 * live)].map(|bytes| bytes.max(60_000))
        {
            let cramped = run(bytes);
            assert_eq!(grid(&cramped), expected, "{rule} in {bytes} bytes");
            assert!(cost(&cramped) <= bytes, "{rule} in {bytes} bytes");
        }
        assert!(rule != "B3/S23" || all > 24 * live, "the limits are too wide to force anything");
    }
}

#[test]
fn a_long_leap_gets_through_in_a_fraction_of_the_memory_that_it_would_like() {
    let mut acorn = read(ACORN, Engine::HashLife, &Runtime::new().max_memory(300_000));
    acorn.advance(1_000_000_000).unwrap();
    assert_eq!(acorn.population(), 633);
}

#[test]
fn a_pattern_that_outgrows_the_memory_is_refused_and_stays_whole() {
    for engine in ENGINES {
        let first = start(&soup(1, 30), "B2/S12H", engine, &Runtime::new().max_memory(150_000));
        let mut universe = first.clone();
        assert_eq!(universe.advance(1 << 30).unwrap_err().option(), Some("max_memory"), "{engine}");
        universe.set_runtime(&Runtime::new());
        assert!(universe.generation() > 50, "{engine}");
        assert_eq!(grid(&universe), stepped(&first, universe.generation()), "{engine}");
    }
}

#[test]
fn auto_leaps_over_what_is_regular_and_steps_through_what_is_not() {
    let runtime = Runtime::new();
    for (text, population) in [(GUN, 166_666_713), (ACORN, 633), (GLIDER, 5)] {
        let mut universe = read(text, Engine::Auto, &runtime);
        universe.advance(1_000_000_000).unwrap();
        assert_eq!(universe.population(), population);
    }
    // Even if chaos comes folded.
    let mut text = Vec::new();
    let chaos = start(&soup(2, 200), "B2/S12H", Engine::Chunks, &runtime);
    chaos.write(PatternFormat::Macrocell, &mut text).unwrap();
    let mut universe = read(str::from_utf8(&text).unwrap(), Engine::Auto, &runtime);
    assert!(universe.tree().is_some());
    universe.advance(600).unwrap();
    assert!(universe.tree().is_none());
    assert_eq!(grid(&universe), stepped(&chaos, 600));
}

#[test]
fn auto_starts_a_large_and_regular_grid_folded_unless_it_sleeps() {
    for (object, is_folded) in [(GLIDER, true), ("3o!", false)] {
        let object = grid(&read(object, Engine::Chunks, &Runtime::new()));
        let corners = (0..1200).map(|at| Cell::new(at % 40 * 64, at / 40 * 64));
        let cells = corners.flat_map(|corner| object.cells().map(move |cell| corner + cell));
        let mut universe = start(&cells.collect(), "B3/S23", Engine::Auto, &Runtime::new());
        assert_eq!(universe.tree().is_some(), is_folded);
        let expected = stepped(&universe, 3);
        universe.advance(3).unwrap();
        assert_eq!(grid(&universe), expected);
    }
}

#[test]
fn auto_unfolds_scattered_still_lifes() {
    let mut random = Random::new(1);
    let mut place = |square: i64| 80 * square + random.below(70) as i64;
    let corners = (0..3000).map(|at| Cell::new(place(at % 64), place(at / 64)));
    let blocks =
        corners.flat_map(|corner| (0..4).map(move |at| corner + Cell::new(at % 2, at / 2)));
    let (blocks, mut text) = (blocks.collect(), Vec::new());
    let unfolded = start(&blocks, "B3/S23", Engine::Chunks, &Runtime::new());
    unfolded.write(PatternFormat::Macrocell, &mut text).unwrap();
    let mut universe = read(str::from_utf8(&text).unwrap(), Engine::Auto, &Runtime::new());
    universe.advance(1_000_000).unwrap();
    assert!(universe.tree().is_none());
    assert_eq!(grid(&universe), blocks);
}

#[test]
fn hashlife_names_a_limit_under_which_it_keeps_forgetting() {
    let (warning, runtime) =
        (Arc::new(Mutex::new(String::new())), Runtime::new().max_memory(1 << 20));
    let (heard, stopper) = (Arc::clone(&warning), runtime.clone());
    let runtime = runtime.on_warning(move |warning| {
        *heard.lock().unwrap() = warning;
        stopper.cancel();
    });
    let mut universe = read("x = 1, y = 1, rule = B1/S012345678\no!", Engine::HashLife, &runtime);
    universe.advance(100).unwrap();
    assert_eq!(universe.advance(1_000_000_000).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(warning.lock().unwrap().contains("memory limit of 1 MiB"));
}

#[test]
fn auto_folds_what_is_too_large_for_chunks() {
    let mut gun = read(GUN, Engine::Auto, &Runtime::new().max_memory(200_000));
    (0..3000).for_each(|_| gun.advance(10).unwrap());
    assert_eq!(gun.population(), 36 + 5 * 1000);
}

#[test]
fn the_last_generation_and_the_largest_coordinate_are_limits() {
    for engine in ENGINES {
        let mut blinker = read("3o!", engine, &Runtime::new());
        blinker.advance(u64::MAX).unwrap();
        assert!(blinker.get(Cell::new(1, -1)), "{engine}");
        assert_eq!(blinker.advance(1).unwrap_err().kind(), ErrorKind::Limit);

        let mut glider =
            read(&format!("#CXRLE Pos={},0\n{GLIDER}", Cell::LIMIT - 10), engine, &Runtime::new());
        glider.advance(28).unwrap();
        assert!(glider.advance(4).unwrap_err().message().contains("coordinate"), "{engine}");
    }
    let mut glider = read(GLIDER, Engine::Auto, &Runtime::new());
    assert!(glider.advance(u64::MAX).unwrap_err().message().contains("coordinate"));
    assert_eq!(glider.population(), 5);
}

/// A square of 2^48 cells a side, with a block in each 8 x 8.
fn field_of_blocks() -> String {
    let levels = (4..=48).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n**$**$\n{}", levels.collect::<String>())
}

#[test]
fn a_huge_pattern_is_counted_stepped_edited_and_saved_while_folded() {
    let mut field = read(&field_of_blocks(), Engine::Auto, &Runtime::new());
    field.set(Cell::new(4, 5), true).unwrap();
    assert_eq!(field.result().population, (1 << 92) + 1);
    field.advance(1_000_001).unwrap();
    assert_eq!(field.population(), 1 << 92);
    assert_eq!(
        field.cells_in(Bounds { x: 0, y: 1, width: 80, height: 80 }).unwrap().population(),
        400
    );

    let mut text = Vec::new();
    let refusal = field.write(PatternFormat::Rle, &mut text).unwrap_err();
    assert!(refusal.help().unwrap().contains(".mc") && text.is_empty(), "{refusal}");
    field.write(PatternFormat::Macrocell, &mut text).unwrap();
    assert_eq!(
        read(str::from_utf8(&text).unwrap(), Engine::Auto, field.runtime()).result(),
        field.result()
    );
}

#[test]
fn macrocells_with_small_leaves_hold_the_states_of_their_rule() {
    let cells = |text: &str| Universe::read(text, &EvolveOptions::new()).map(|read| grid(&read));
    let nodes = "1 0 0 0 1\n2 0 0 1 0\n1 0 0 1 1\n1 1 0 1 0\n2 3 4 0 0\n3 0 2 0 5\n";
    let marked = nodes.replace("1 1 0 1 0", "1 3 2 5 4");
    let glider = cells(GLIDER).unwrap();
    assert_eq!(cells(&format!("[M2]\n#R Life\n{nodes}")).unwrap(), glider);
    assert_eq!(
        cells(&format!("[M2]\n{nodes}4 6 0 0 0\n5 0 0 0 7")).unwrap(),
        glider.moved(Cell::new(4, 4), &Runtime::new()).unwrap()
    );
    assert_eq!(cells(&format!("[M2]\n#R LifeHistory\n{marked}")).unwrap(), glider);
    for text in [format!("[M2]\n#R Life\n{marked}"), "[M2]\n#R LifeHistory\n1 7 0 0 0".into()] {
        assert!(cells(&text).unwrap_err().message().contains("state"), "{text}");
    }
}

#[test]
fn any_rectangle_may_be_asked_for() {
    let everything = Bounds { x: i64::MIN, y: i64::MIN, width: u64::MAX, height: u64::MAX };
    for engine in ENGINES {
        let glider = read(GLIDER, engine, &Runtime::new());
        let count = |bounds| glider.cells_in(bounds).unwrap().population();
        assert_eq!(count(everything), 5);
        assert_eq!(count(Bounds { x: 2, y: 0, ..everything }), 2);
        assert_eq!(count(Bounds { x: 0, y: 2, width: 0, height: 9 }), 0);
    }
}

#[test]
fn setting_a_cell_wakes_a_settled_pattern() {
    for engine in ENGINES {
        let mut universe = read("2o$2o!", engine, &Runtime::new());
        (0..5).for_each(|_| universe.advance(1).unwrap());
        assert!(universe.is_settled(), "{engine}");
        universe.set(Cell::new(2, 2), true).unwrap();
        assert!(!universe.is_settled(), "{engine}");
        let expected = stepped(&universe, 9);
        assert_ne!(grid(&universe), expected, "{engine}");
        universe.advance(9).unwrap();
        assert_eq!(grid(&universe), expected, "{engine}");
    }
}

#[test]
fn cells_set_on_a_torus_meet_across_its_edges() {
    let mut torus = start(&Grid::new(), "B3/S23:T10,10", Engine::Auto, &Runtime::new());
    torus.advance(100).unwrap();
    [3, 4, -5].into_iter().for_each(|x| torus.set(Cell::new(x, -5), true).unwrap());
    assert_eq!(torus.set(Cell::new(5, 0), true).unwrap_err().kind(), ErrorKind::Input);
    torus.advance(1).unwrap();
    assert_eq!(grid(&torus), [4, -5, -4].into_iter().map(|y| Cell::new(4, y)).collect());
}

#[test]
fn a_cycle_on_a_bounded_grid_is_skipped() {
    // The glider is back after 4 x 60 generations, or 4 x 30 x 7 on the second torus.
    for (rule, period) in [("B3/S23:T20,30", 240), ("B3/S23:T70,30", 840)] {
        let first = start(
            &grid(&read(GLIDER, Engine::Auto, &Runtime::new())),
            rule,
            Engine::Auto,
            &Runtime::new(),
        );
        for generations in [10_007, 1_000_000_000_000_000_003, u64::MAX] {
            let mut torus = first.clone();
            torus.advance(generations).unwrap();
            assert_eq!(torus.generation(), generations);
            assert_eq!(grid(&torus), stepped(&first, generations % period), "{rule}");
        }
    }
    for (seed, rule) in
        (0..).zip(["B3/S23:P12,12", "B026/S1:T12,14", "B2/S34H:T12,12", "B2/S:K12*,12"])
    {
        let mut universe = start(&soup(seed, 10), rule, Engine::Auto, &Runtime::new());
        let expected = stepped(&universe, 20_001);
        universe.advance(20_001).unwrap();
        assert_eq!(grid(&universe), expected, "{rule}");
    }
}

#[test]
fn a_change_of_rule_keeps_the_cells_or_changes_nothing() {
    for engine in ENGINES {
        let mut universe = read(ACORN, engine, &Runtime::new());
        universe.advance(101).unwrap();
        let before = universe.result();
        assert!(universe.set_rule("B3/S23:T8,8".parse().unwrap()).is_err(), "{engine}");
        assert_eq!(universe.result(), before, "{engine}");

        universe.set_rule("B2/S12H".parse().unwrap()).unwrap();
        let expected = stepped(
            &start(
                &stepped(&read(ACORN, engine, &Runtime::new()), 101),
                "B2/S12H",
                engine,
                &Runtime::new(),
            ),
            20,
        );
        universe.advance(20).unwrap();
        assert_eq!((universe.generation(), grid(&universe)), (121, expected), "{engine}");
    }
}

#[test]
fn hashlife_says_why_it_cannot_run_a_bounded_grid() {
    let options = EvolveOptions::new().engine(Engine::HashLife).rule("B3/S23:T9".parse().unwrap());
    let error = Universe::read(GLIDER, &options).unwrap_err();
    assert_eq!((error.kind(), error.option()), (ErrorKind::Option, Some("engine")));
}

#[test]
fn a_cancelled_run_has_reported_its_progress_and_can_go_on() {
    let runs = ENGINES.map(|engine| ("B2/S12H", engine));
    for (rule, engine) in runs.into_iter().chain([("B2/S12H:T300,300", Engine::Auto)]) {
        let (plain, reports) = (Runtime::new(), Arc::new(Mutex::new(Vec::new())));
        let (canceller, log) = (plain.clone(), Arc::clone(&reports));
        let watched = plain.on_progress(move |progress| {
            log.lock().unwrap().push(progress.total);
            if progress.done > 300 {
                canceller.cancel();
            }
        });
        let first = start(&soup(3, 60), rule, engine, &watched);
        let mut universe = first.clone();
        assert_eq!(universe.advance(1 << 40).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(reports.lock().unwrap().last(), Some(&Some(1 << 40)));

        universe.set_runtime(&Runtime::new());
        universe.advance(3).unwrap();
        assert_eq!(grid(&universe), stepped(&first, universe.generation()), "{rule} on {engine}");
    }
}
