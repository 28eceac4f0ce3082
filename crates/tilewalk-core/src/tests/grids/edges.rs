//! Layouts and edges, against a grid that knows only its rows and where they are drawn.

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::{Edges, Grid, Layout};
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use crate::format::PatternFormat;
use crate::input::Input;
use crate::jobs::{EvolveOptions, PeelOptions, Peeling, evolve, peel};
use crate::pattern::Pattern;
use crate::universe::Universe;

/// How many half cells to the right a row is drawn.
fn offset(layout: Layout, y: i64) -> i64 {
    match layout {
        Layout::OddR => y & 1,
        Layout::EvenR => -(y & 1),
        Layout::Axial => y,
        Layout::Skewed => -y,
        _ => unimplemented!("{layout}"),
    }
}

/// One generation of B2/S12H, in which neighbors are the cells whose centers are drawn nearest.
fn step(cells: &[bool], width: i64, layout: Layout, edges: Edges) -> Vec<bool> {
    let height = cells.len() as i64 / width;
    let get = |x: i64, y: i64| {
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        (is_inside || edges == Edges::Wrap)
            && cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
    };
    let next = |index: i64| {
        let (x, y) = (index % width, index / width);
        let around = [(-2, 0), (2, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let center = 2 * x + offset(layout, y);
        let count = around
            .iter()
            .filter(|(right, down)| get((center + right - offset(layout, y + down)) >> 1, y + down))
            .count();
        count == 2 || count == 1 && get(x, y)
    };
    (0..width * height).map(next).collect()
}

fn hex() -> EvolveOptions {
    EvolveOptions::new().rule("B2/S12H".parse().unwrap())
}

fn written(pattern: &Pattern, format: PatternFormat) -> String {
    let mut text = Vec::new();
    pattern.write(format, &mut text, &Runtime::new()).unwrap();
    String::from_utf8(text).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn rows_of_hexagons_run_as_they_are_drawn(
        (layout, edges) in (select(&Layout::ALL[..4]), select(&[Edges::Walls, Edges::Wrap][..]))
            .prop_filter("staggered rows have no walls", |(layout, edges)| !layout.is_staggered() || *edges == Edges::Wrap),
        width in prop_oneof![2..9_usize, 62..70_usize],
        height in prop_oneof![2..6_usize, 33..36_usize].prop_map(|half| 2 * half),
        seed: u64,
    ) {
        let (mut random, runtime) = (Random::new(seed), Runtime::new());
        let mut cells: Vec<_> = (0..width * height).map(|_| random.chance(0.4)).collect();
        let start = Pattern::read(Input::bool_rows(&cells, width), &hex().layout(layout).edges(edges))?;
        let drawn = Pattern::read(&written(&start, PatternFormat::Text), &hex().edges(edges))?;
        prop_assert_eq!((&drawn.grid, drawn.rule), (&start.grid, start.rule.clone()));
        let mut universe = Universe::new(start, &runtime)?;
        for _ in 0..3 {
            universe.advance(1)?;
            cells = step(&cells, width as i64, layout, edges);
            prop_assert_eq!(&universe.to_pattern()?.to_array(&runtime)?.cells, &cells);
        }
    }

    #[test]
    fn rows_in_bulk_are_the_cells_one_by_one(
        rows in prop::collection::vec((-130..130_i64, -2..2_i64, prop::collection::vec(any::<bool>(), 0..200)), 1..6),
    ) {
        let (mut bulk, mut single) = (Grid::new(), Grid::new());
        for (x, y, cells) in rows {
            bulk.set_row(Cell::new(x, y), &cells);
            (x..).zip(&cells).for_each(|(x, &cell)| single.set(Cell::new(x, y), cell));
            let mut row = [true; 150];
            bulk.read_row(Cell::new(x - 9, y), &mut row);
            prop_assert!((x - 9..).zip(row).all(|(x, cell)| cell == single.contains(Cell::new(x, y))));
        }
        prop_assert_eq!(bulk, single);
    }
}

/// The places around one in a layout whose rows are not plain, from where their centers are drawn.
fn neighbors(layout: Layout, x: i64, y: i64) -> Vec<(i64, i64)> {
    let down = if layout == Layout::OddQ { x & 1 } else { !x & 1 };
    let steps = match layout.is_doubled() {
        true => [(-2, 0), (2, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)],
        false => [(0, -1), (0, 1), (-1, down - 1), (-1, down), (1, down - 1), (1, down)],
    };
    steps.iter().map(|(right, down)| (x + right, y + down)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn columns_and_doubled_rows_peel_as_they_are_drawn(
        layout in select(&Layout::ALL[4..]),
        edges in select(&[Edges::Open, Edges::Wrap][..]),
        (width, height) in (prop_oneof![2..6_i64, 32..35_i64], 2..6_i64),
        seed: u64,
    ) {
        let (width, height, mut random) = (2 * width, 2 * height, Random::new(seed));
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let is_cell = |(x, y): (i64, i64)| !layout.is_doubled() || (x + y) % 2 == i64::from(layout != Layout::Doubled);
        let cells: Vec<_> = places().map(|place| is_cell(place) && random.chance(0.8)).collect();
        let get = |(x, y): (i64, i64)| {
            (edges == Edges::Wrap || (0..width).contains(&x) && (0..height).contains(&y))
                && cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
        };
        let stays = |(x, y)| neighbors(layout, x, y).into_iter().filter(|&it| get(it)).count() >= 4;
        let rounds: Vec<_> = places().map(|place| u32::from(get(place) && !stays(place))).collect();

        let chosen = if layout.is_doubled() { Layout::Doubled } else { layout };
        let options = PeelOptions::new().lattice(Lattice::Hex).layout(chosen).edges(edges).rounds(1);
        let peeling = Peeling::read(Input::bool_rows(&cells, width as usize), &options)?;
        let mut map = vec![9; cells.len()];
        peeling.read_rounds(&mut map);
        prop_assert_eq!(map, rounds);
        prop_assert_eq!(peeling.start().to_array(&Runtime::new())?.cells, cells);
    }
}

#[test]
fn drawn_hexagons_lie_where_they_are_drawn() {
    let options = PeelOptions::new().lattice(Lattice::Hex).min_neighbors(3);
    let core = |text: &str| peel(text, &options).unwrap().remaining;
    for text in [
        " @ @\n@ @ @\n @ @",
        "  @   @\n@   @   @\n  @   @",
        ". @ @\n @ @ @\n  @ @ .",
        "  @ @ .\n @ @ @\n. @ @",
        "  . . .\n . @ @ .\n. @ @ @ .\n . @ @ .\n  . . .",
        " @ @     @\n@ @ @\n @ @   @",
        ".@@\n @@@\n  @@.",
    ] {
        assert_eq!(core(text), 7, "{text}");
    }
    assert_eq!(core(" @ @\n@   @\n @ @"), 0);
    let cut = peel(". @ @ .\n @ @ @ .\n. @", &options).unwrap_err();
    assert!(cut.message().contains("2 wide: expected 4"), "{cut}");
}

#[test]
fn edges_take_their_size_from_the_input() {
    let rule =
        |text: &str, options: EvolveOptions| evolve(text, &options).unwrap().rule.to_string();
    let wrap = || EvolveOptions::new().edges(Edges::Wrap);
    assert_eq!(rule("...\n.@.", EvolveOptions::new().edges(Edges::Walls)), "B3/S23:P3,2");
    assert_eq!(rule("x = 9, y = 7\n3o!", wrap()), "B3/S23:T9,7");
    assert_eq!(rule("#Life 1.06\n5 5\n9 7", wrap()), "B3/S23:T5,3");
    let rows = "@@@@@\n@@@@@\n@@@@@\n@@@@@";
    assert_eq!(rule(rows, hex().edges(Edges::Wrap)), "B2/S12H:T5-2,4");
    assert_eq!(rule(rows, hex().rule("B2/S12H:T5-2,4".parse().unwrap())), "B2/S12H:T5-2,4");
}

#[test]
fn options_that_cannot_hold_are_refused_with_the_one_to_change() {
    let (rows, torus) = ("@@@\n@@@\n@@@\n@@@", || hex().rule("B2/S12H:T3,4".parse().unwrap()));
    for (options, kind, words, option) in [
        (torus().edges(Edges::Wrap), ErrorKind::Option, ":T3,4", "edges"),
        (torus(), ErrorKind::Input, "leaves out", "edges"),
        (hex().edges(Edges::Walls), ErrorKind::Input, "cannot have walls", "layout"),
        (EvolveOptions::new().layout(Layout::Axial), ErrorKind::Option, "for hexagons", "rule"),
    ] {
        let error = evolve(rows, &options).unwrap_err();
        assert_eq!((error.kind(), error.option()), (kind, Some(option)), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}
