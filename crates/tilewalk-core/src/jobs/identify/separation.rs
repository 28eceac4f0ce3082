//! The objects of a pattern, and the kinds of pattern that only they show.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Topology};
use tilewalk_base::rule::TwoStateRule;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use super::objects::{Catalog, LONGEST_PERIOD, Limits, separate, settle};
use super::result::{Identify, ObjectCount, PatternKind, gcd};
use crate::universe::Universe;

/// A pattern that grows to so many times its size, and to so many cells, is taken to explode.
const MOST_GROWTH: (u128, u128) = (16, 1 << 20);
/// A small pattern gets the work of so many cells in each generation that is allowed.
const MEAN_POPULATION: u128 = 1 << 15;

/// The population at which a pattern that started with this one is taken to explode.
pub(super) fn most_cells(population: u128) -> u128 {
    population.saturating_mul(MOST_GROWTH.0).max(MOST_GROWTH.1)
}

/// Completes what was found of the whole pattern.
pub(super) fn add_objects(
    universe: &Universe,
    rule: TwoStateRule,
    whole: Identify,
    limit: u64,
) -> Result<Identify> {
    let runtime = universe.runtime();
    let on_plane = TwoStateRule { topology: Topology::NONE, ..rule };
    let mut catalog = Catalog::new(on_plane, runtime);
    let beginning = || {
        ChunkEngine::new(universe.stepper().to_grid(None)?, rule, universe.generation(), runtime)
    };
    let at_even = |start: u64| -> Result<_> {
        let mut engine = beginning()?;
        engine
            .advance(start)
            .and_then(|()| engine.advance(engine.generation() % 2))
            .map(|()| engine)
    };
    if let (Some(start), Some(period), Some(apgcode)) = (whole.start, whole.period, &whole.apgcode)
    {
        let engine = at_even(start)?;
        let is_plain = period <= LONGEST_PERIOD && stays_clear_of_edges(engine.clone(), period)?;
        let ash = is_plain.then(|| separate(&engine, period, None, &mut catalog)).transpose()?;
        let apgcodes = ash
            .filter(|ash| ash.is_final())
            .map_or(vec![apgcode.as_str().into()], |ash| ash.apgcodes);
        return Ok(Identify { objects: Some(tally(apgcodes)), ..whole });
    } else if rule.is_bounded() {
        return Ok(whole);
    }
    let population = most_cells(universe.population());
    let mut engine = at_even(0)?;
    let cell_generations = universe.population().max(MEAN_POPULATION).saturating_mul(limit.into());
    let ash = settle(
        &mut engine,
        Limits { generations: limit, population, cell_generations },
        &mut catalog,
    )?;
    if !ash.is_final() {
        return Ok(whole);
    }
    let (period, growth) = (common_multiple(&ash.periods), common_multiple(&ash.growth_periods));
    let whole = Identify { objects: Some(tally(ash.apgcodes)), ..whole };
    if !ash.growth_periods.is_empty() {
        let mut codes = whole.objects.iter().flatten().filter(|it| it.apgcode.starts_with("yl"));
        let apgcode =
            codes.next().filter(|_| ash.growth_periods.len() == 1).map(|it| it.apgcode.clone());
        return Ok(Identify { kind: PatternKind::LinearGrowth, period: growth, apgcode, ..whole });
    }
    let span = engine.generation() - universe.generation();
    let onset =
        period.filter(|&it| it <= limit).map(|it| onset(beginning()?, it, span)).transpose()?;
    let (start, population) = onset.unzip();
    Ok(Identify { kind: PatternKind::Settled, start, population, ..whole })
}

fn stays_clear_of_edges(mut engine: ChunkEngine, period: u64) -> Result<bool> {
    let Some(region) = engine.rule().topology.region() else { return Ok(true) };
    for _ in 0..period {
        let corners =
            engine.bounds().map(|it| [it.first() - Cell::new(1, 1), it.last() + Cell::new(1, 1)]);
        if !corners.iter().flatten().all(|&cell| region.contains(cell)) {
            return Ok(false);
        }
        engine.advance(1)?;
    }
    Ok(true)
}

/// The generations until the population has this period for good, which it has after `span`, and
/// the population then.
fn onset(mut early: ChunkEngine, period: u64, span: u64) -> Result<(u64, u64)> {
    let (mut late, mut onset) = (early.clone(), (0, early.population() as u64));
    late.advance(period)?;
    for done in 1..=span {
        let differs = early.population() != late.population();
        early.advance(1)?;
        late.advance(1)?;
        onset = if differs { (done, early.population() as u64) } else { onset };
    }
    Ok(onset)
}

fn common_multiple(periods: &[u64]) -> Option<u64> {
    periods.iter().try_fold(1, |all, &period| period.checked_mul(all / gcd(all, period)))
}

/// The commonest first.
fn tally(apgcodes: Vec<Arc<str>>) -> Vec<ObjectCount> {
    let mut counts = BTreeMap::<_, u64>::new();
    apgcodes.into_iter().for_each(|apgcode| *counts.entry(apgcode).or_default() += 1);
    let mut objects = Vec::from_iter(
        counts.into_iter().map(|(code, count)| ObjectCount { apgcode: code.to_string(), count }),
    );
    objects.sort_unstable_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
    objects
}
