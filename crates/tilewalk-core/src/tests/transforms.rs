//! Turning, moving, cropping and pasting, against plain geometry and against evolving.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Axis, Bounds, Cell, Lattice};
use tilewalk_base::grid::{Edges, Layout};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_engine::Engine;

use crate::jobs::{EvolveOptions, PeelOptions, Peeling, evolve, generate, identify, peel};
use crate::pattern::Pattern;
use crate::universe::Universe;

type Cells = BTreeSet<Cell>;

fn universe(cells: &Cells, rule: Rule, engine: Engine) -> Result<Universe> {
    let pattern = Pattern::new(cells.iter().copied().collect(), rule);
    Universe::with_engine(pattern, None, engine, &Runtime::new())
}

fn cells(universe: &Universe) -> Cells {
    universe.to_pattern().unwrap().grid.cells().collect()
}

/// Up to 6,000 cells around a place near the origin or far from it.
fn cloud() -> impl Strategy<Value = Cells> {
    let place = || prop_oneof![-70..70_i64, -1_i64 << 40..1 << 40];
    let count = prop_oneof![0..40_usize, 5000..6000_usize];
    let near =
        count.prop_flat_map(|count| prop::collection::vec((-90..90_i64, -90..90_i64), count));
    (place(), place(), near)
        .prop_map(|(x, y, near)| near.iter().map(|it| Cell::new(x + it.0, y + it.1)).collect())
}

/// Changes the point at which a cell is drawn, and finds the cell there.
fn redrawn(cell: Cell, lattice: Lattice, change: impl Fn(f64, f64) -> (f64, f64)) -> Cell {
    let (lean, row) = if lattice == Lattice::Hex { (0.5, 0.75_f64.sqrt()) } else { (0.0, 1.0) };
    let (x, y) = change(cell.x as f64 - lean * cell.y as f64, row * cell.y as f64);
    Cell::new((x + lean * y / row).round() as i64, (y / row).round() as i64)
}

fn turn_and_mirror(universe: &mut Universe, turns: i64, axis: Option<Axis>) -> Result<()> {
    let angle = if universe.rule().lattice == Lattice::Hex { 60 } else { 90 };
    universe.rotate(turns * angle)?;
    axis.map_or(Ok(()), |axis| universe.reflect(axis))
}

fn axes() -> impl Strategy<Value = Option<Axis>> {
    prop::sample::select(vec![None, Some(Axis::X), Some(Axis::Y)])
}

fn engines() -> impl Strategy<Value = Engine> {
    prop::sample::select(vec![Engine::Chunks, Engine::HashLife])
}

fn soup(size: u64, seed: u64) -> Vec<u8> {
    let mut text = Vec::new();
    generate::grid(size, 0.6, seed, &mut text).unwrap();
    text
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn cells_go_where_geometry_takes_them(
        start in cloud(), is_hex: bool, engine in engines(), turns in -7..7_i64, axis in axes(),
        (dx, dy) in (-99..99_i64, -1_i64 << 45..1 << 45),
    ) {
        let (rule, angle) = if is_hex { (Rule::FLOOR, 60.0_f64) } else { (Rule::LIFE, 90.0) };
        let mut changed = universe(&start, rule.clone(), engine)?;
        turn_and_mirror(&mut changed, turns, axis)?;
        changed.translate(dx, dy)?;
        let (sin, cos) = (turns as f64 * angle).to_radians().sin_cos();
        let sign = |own| if axis == Some(own) { -1.0 } else { 1.0 };
        let change = |x, y| (sign(Axis::X) * (x * cos - y * sin), sign(Axis::Y) * (x * sin + y * cos));
        let expected = start.iter().map(|&cell| redrawn(cell, rule.lattice, change) + Cell::new(dx, dy));
        prop_assert_eq!(cells(&changed), Cells::from_iter(expected));
    }

    #[test]
    fn a_crop_and_a_paste_are_an_intersection_and_a_union(
        (start, added) in (cloud(), cloud()), (one, other) in (engines(), engines()),
        (x, y, width, height) in (-30..90_i64, -30..90_i64, 0..150_u64, 0..150_u64), is_onto: bool,
    ) {
        let [first, second] = [&start, &added].map(|it| it.first().copied().unwrap_or_default());
        let kept = Bounds { x: first.x + x, y: first.y + y - 60, width, height };
        let at = if is_onto { first - second } else { Cell::new(x, y) };
        let mut changed = universe(&start, Rule::LIFE, one)?;
        changed.crop(kept)?;
        let mut more = universe(&added, Rule::LIFE, other)?;
        more.translate(at.x, at.y)?;
        changed.merge(&more)?;
        let expected = start.into_iter().filter(|&cell| kept.contains(cell));
        prop_assert_eq!(cells(&changed), Cells::from_iter(expected.chain(added.into_iter().map(|cell| cell + at))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(600))]

    #[test]
    fn a_change_that_is_allowed_commutes_with_evolving(
        rule in prop::sample::select(vec!["B3/S23", "B2-a/S12", "B2o/S2m34H", "B13/S012V", "B013/S2", "MAPFAMgVwhXAP4AP4B+gH4A6Q"]),
        grid in prop::sample::select(vec![
            "", ":T8,8", ":T9,8", ":T8+3,9", ":T8,9-2", ":T8+4,8", ":T0,8", ":P8,8", ":P9,9", ":P8,11", ":P0,8",
            ":K8*,8", ":K9,8*", ":K8*+1,8", ":C8,8", ":C9,8", ":S8", ":S9",
        ]),
        turns in 0..6_i64, axis in axes(), seed: u64,
    ) {
        let rule: Rule = format!("{rule}{grid}").parse()?;
        let start = cells(&Universe::read(&soup(8, seed), &EvolveOptions::new())?);
        let start = start.into_iter().map(|cell| cell - Cell::new(4, 4)).collect();
        let [mut early, mut late] = [universe(&start, rule.clone(), Engine::Auto)?, universe(&start, rule.clone(), Engine::Auto)?];
        if turn_and_mirror(&mut early, turns, axis).is_err() {
            prop_assert!(rule.is_bounded() || !rule.is_isotropic());
            return Ok(());
        }
        early.advance(7)?;
        late.advance(7)?;
        turn_and_mirror(&mut late, turns, axis)?;
        prop_assert_eq!(cells(&early), cells(&late));
    }

    #[test]
    fn a_job_reads_a_universe_as_it_is(
        layout in prop::sample::select(vec![None, Some(Layout::OddR), Some(Layout::Axial), Some(Layout::OddQ)]),
        edges in prop::sample::select(vec![Edges::Open, Edges::Wrap]),
        generations in 0..3_u64, engine in engines(), seed: u64,
    ) {
        let engine = if edges == Edges::Open { engine } else { Engine::Auto };
        let options = EvolveOptions::new().edges(edges).engine(engine);
        let options = layout.map_or(options.clone(), |layout| options.layout(layout).rule(Rule::FLOOR));
        let mut own = Universe::read(&soup(6, seed), &options)?;
        own.advance(generations)?;
        let read = Universe::read(&own, &EvolveOptions::new())?;
        prop_assert_eq!((read.rule(), read.generation(), cells(&read)), (own.rule(), generations, cells(&own)));
        prop_assert_eq!(read.to_array(None)?.cells, own.to_array(None)?.cells);
        let options = PeelOptions::new().min_neighbors(3);
        let peeling = Peeling::new(own.to_pattern()?, &options)?;
        prop_assert_eq!(&peel(&own, &options)?.removals, &peeling.result().removals);
        let again = peel(&peeling, &options)?;
        prop_assert_eq!((again.occupied, again.removed), (peeling.result().remaining, 0));
    }
}

#[test]
fn walls_turn_onto_themselves_and_a_torus_wraps() -> Result<()> {
    let read = |edges| Universe::read("@@..\n....\n....\n....", &EvolveOptions::new().edges(edges));
    let occupied = |universe: &Universe| -> Result<Vec<_>> {
        Ok((0..)
            .zip(universe.to_array(None)?.cells)
            .filter_map(|(at, is)| is.then_some(at))
            .collect())
    };
    let [mut walled, mut torus] =
        [read(Edges::Walls)?, read(Edges::Wrap)?].map(Universe::counted_from_first_row);
    walled.rotate(90)?;
    assert!(walled.translate(1, 0).is_err() && walled.paste("5o!", Cell::default()).is_err());
    assert_eq!(occupied(&walled)?, [3, 7]);
    torus.reflect(Axis::X)?;
    torus.translate(0, -1)?;
    assert_eq!(occupied(&torus)?, [14, 15]);
    Ok(())
}

#[test]
fn flat_hexagons_are_mirrored_as_they_are_drawn() -> Result<()> {
    for edges in [Edges::Open, Edges::Wrap] {
        let options = EvolveOptions::new().rule(Rule::FLOOR).layout(Layout::OddQ).edges(edges);
        let mut column =
            Universe::read("@...\n@...\n....\n....", &options)?.counted_from_first_row();
        let before = cells(&column);
        column.reflect(Axis::X)?;
        // A torus is mirrored about its middle, which takes the column to the other side.
        let first = |cells: &BTreeSet<Cell>| *cells.first().unwrap();
        let Cell { x, y } = first(&before) - first(&cells(&column));
        assert_eq!((x, y) == (0, 0), edges == Edges::Open);
        column.translate(x, y)?;
        assert_eq!(cells(&column), before);
        column.reflect(Axis::Y)?;
        assert_ne!(cells(&column), before);
    }
    Ok(())
}

#[test]
fn a_folded_pattern_is_never_unfolded() -> Result<()> {
    let options = EvolveOptions::new()
        .rule("B123456/S0123456H".parse()?)
        .runtime(Runtime::new().max_memory(64 << 20));
    let mut hexagon = Universe::read("o!", &options)?;
    hexagon.advance((1 << 30) - 1)?;
    let (population, bounds) = (hexagon.population(), hexagon.bounds());
    hexagon.rotate(60)?;
    hexagon.reflect(Axis::Y)?;
    hexagon.paste(&hexagon.clone(), Cell::default())?;
    assert_eq!((hexagon.population(), hexagon.bounds()), (population, bounds));
    hexagon.paste(&hexagon.clone(), Cell::new(1 << 40, 12345))?;
    assert_eq!(evolve(&hexagon, &options)?.population, 2 * population);
    hexagon.crop(bounds.unwrap())?;
    assert!(hexagon.translate(Cell::LIMIT, 0).is_err() && hexagon.translate(i64::MIN, 0).is_err());
    assert_eq!(hexagon.population(), population);
    Ok(())
}

#[test]
fn a_turned_glider_is_a_glider() -> Result<()> {
    let mut glider = Universe::read("bo$2bo$3o!", &Default::default())?;
    glider.rotate(180)?;
    let found = identify(&glider, &Default::default())?;
    assert_eq!(found.displacement.map(|it| (it.x, it.y)), Some((-1, -1)));
    assert!(glider.rotate(60).is_err());
    Ok(())
}
