//! `identify` against a search that remembers every generation, and apgcodes both ways.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::Grid;
use tilewalk_engine::ChunkStepper;
use tilewalk_engine::Stepper;

use super::*;
use crate::format::apgcode;
use crate::pattern::Pattern;
use crate::tests::chunk_engine;

const LIMIT: u64 = 90;

fn find(text: &str) -> Identify {
    identify(text, &IdentifyOptions::new()).unwrap()
}

/// The cells as seen from the corner of their box, and that corner.
fn shape(grid: &Grid) -> (BTreeSet<Cell>, Cell) {
    let corner = grid.bounds().map_or(Cell::default(), |bounds| bounds.first());
    (grid.cells().map(|cell| cell + Cell::new(-corner.x, -corner.y)).collect(), corner)
}

/// The start, period and displacement of the first repeat.
fn first_repeat(pattern: Pattern) -> Option<(u64, u64, Displacement)> {
    let (rule, mut seen) = (pattern.rule.clone(), HashMap::new());
    let mut chunks = chunk_engine(pattern, &Runtime::new()).unwrap();
    for now in 0..=LIMIT {
        let (cells, corner) = shape(&chunks.to_grid(None).unwrap());
        if cells.is_empty() {
            return Some((now, 1, Displacement::default()));
        }
        let place = rule.topology.region().map(|_| corner);
        let key = (cells, place, rule.is_flashing() && now % 2 == 1);
        if let Some((then, Cell { x, y })) = seen.insert(key, (now, corner)) {
            return Some((then, now - then, Displacement { x: corner.x - x, y: corner.y - y }));
        }
        chunks.advance(1).unwrap();
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]

    #[test]
    fn the_first_repeat_is_found_and_its_code_names_it(
        rule in prop::sample::select(&[
            "B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "B2o/S2m34H", "B2/S13V", "B026/S1",
            "B3/S23:T6,7", "B2/S34H:P7,6",
        ][..]),
        cells in prop::collection::vec((-2_i64..3, -2_i64..3), 0..14),
    ) {
        let rule: Rule = rule.parse().unwrap();
        let pattern = Pattern::new(cells.into_iter().map(|(x, y)| Cell::new(x, y)).collect(), rule.clone());
        let universe = Universe::new(pattern.clone(), &Runtime::new()).unwrap();
        let found = universe.identify(LIMIT).unwrap();
        let cycle = found.start.zip(found.period).zip(found.displacement);
        prop_assert_eq!(cycle.map(|((start, period), moved)| (start, period, moved)), first_repeat(pattern));

        if let Some(code) = found.apgcode.as_deref().filter(|_| rule.topology.region().is_none()) {
            let again = identify(code, &IdentifyOptions::new().rule(rule)).unwrap();
            prop_assert_eq!((again.start, again.speed()), (Some(0), found.speed()));
            prop_assert_eq!(again.apgcode, found.apgcode);
        }
    }

    #[test]
    fn a_code_gives_back_its_cells(cells in prop::collection::vec((0_i64..190, 0_i64..22), 1..30)) {
        let cells: Vec<_> = cells.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        let code = format!("xs0_{}\n", apgcode::encode(&cells).unwrap());
        let back = Pattern::read(&*code, &EvolveOptions::new()).unwrap().grid;
        prop_assert_eq!(shape(&back), (shape(&cells.into_iter().collect()).0, Cell::default()));
    }
}

#[test]
fn gaps_are_spelled_as_catagolue_spells_them() {
    let gaps = [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")];
    for (gap, spelled) in gaps {
        let code = apgcode::encode(&[Cell::new(0, 0), Cell::new(gap + 1, 0)]);
        assert_eq!(code, Some(format!("1{spelled}1")));
    }
}

#[test]
fn a_pattern_too_large_for_a_code_is_named_oversized() {
    assert_eq!(find("2o$2o300$300b2o$300b2o!").apgcode.as_deref(), Some("ov_s8"));
    assert_eq!(find("3o300$300b3o!").apgcode.as_deref(), Some("ov_p2"));
}

#[test]
fn a_bad_code_is_refused_at_its_fault() {
    for (text, place) in [
        ("xq4_15#3", (1, 7)),
        ("xq4_", (1, 5)),
        ("xp2_7y", (1, 7)),
        ("xp15_4r4z", (1, 10)),
        ("xs6_69", (1, 3)),
        ("ov_s8", (1, 1)),
        ("xs4_33\nxp2_7", (2, 1)),
    ] {
        let error = identify(text, &IdentifyOptions::new()).unwrap_err();
        assert_eq!(error.location().map(|at| (at.line, at.column)), Some(place), "{text}: {error}");
    }
}

#[test]
fn speeds_are_in_lowest_terms_and_by_the_lattice() {
    for (rule, x, y, period, speed) in [
        ("B3/S23", -2, 0, 4, "c/2 orthogonal"),
        ("B3/S23", 0, 2, 5, "2c/5 orthogonal"),
        ("B3/S23", 1, -1, 4, "c/4 diagonal"),
        ("B3/S23", -2, 4, 12, "(2,1)c/6 oblique"),
        ("B2/S", 1, 0, 1, "c orthogonal"),
        ("B2/S34H", -2, -2, 10, "c/5 orthogonal"),
        ("B2/S34H", 1, -1, 7, "2c/7 diagonal"),
        ("B2/S34H", 1, 2, 48, "c/24 diagonal"),
        ("B2/S34H", 3, 1, 8, "3c/8 oblique"),
    ] {
        let (displacement, period) = (Some(Displacement { x, y }), Some(period));
        let ship =
            Identify { displacement, period, ..Identify::unknown(rule.parse().unwrap(), vec![]) };
        assert_eq!(ship.speed().as_deref(), Some(speed));
    }
}

#[test]
fn results_read_as_phrases() {
    assert_eq!(find("xq4_153").to_string(), "a spaceship of period 4, moving at c/4 diagonal");
    assert_eq!(find("2o$o!").to_string(), "a still life, after 1 generation");
    assert_eq!(find("6bo$2o$bo3b3o!").to_string(), "empty, after 130 generations");
    let on_torus = find("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!");
    assert_eq!(on_torus.to_string(), "an oscillator of period 32");
}

#[test]
fn a_lopsided_rule_keeps_the_pattern_upright() {
    // Each cell takes the state of the one to its west.
    let options = IdentifyOptions::new().rule("MAPAP8A/w".parse().unwrap());
    let found = identify("3o!", &options).unwrap();
    assert_eq!(found.displacement, Some(Displacement { x: 1, y: 0 }));
    assert_eq!(found.apgcode.as_deref(), Some("xq1_111"));
}

#[test]
fn escaping_gliders_end_the_search_long_before_the_limit() {
    let options = IdentifyOptions::new().max_generations(1_000_000_000_000);
    assert_eq!(identify("b2o$2o$bo!", &options).unwrap().kind, PatternKind::Settled);
}

#[test]
fn a_late_cycle_is_not_ruled_out() {
    // A glider flies for some 8000 generations, and an eater takes it.
    let found = find("bo$2bo$3o1998$2000b2o$2000bobo$2002bo$2002b2o!");
    assert_eq!((found.kind, found.apgcode.as_deref()), (PatternKind::StillLife, Some("xs7_178c")));
    assert!(found.start > Some(7900));
}
