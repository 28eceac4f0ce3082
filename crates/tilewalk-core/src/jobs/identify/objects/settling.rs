//! Runs a pattern until all that it leaves can be named.

use std::sync::Arc;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_engine::{ChunkEngine, Stepper};

use super::catalog::{Catalog, Cycle};
use super::groups::{self, Course};
use super::growth;
use super::ships::{FreeShips, STRIDE};

/// The longest period of the population that is looked for, in strides.
const LONGEST_LAG: usize = 400;
/// The looks for which growth has to be regular.
const STEADY_GROWTH: usize = 200;
/// The longest period that is tried first. Nearly all soups leave no other.
const FIRST_PERIOD: u64 = 4;
/// The longest period of an object that is told from those around it.
pub(crate) const LONGEST_PERIOD: u64 = 4096;

/// When to give up. None of them depends on the machine.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) generations: u64,
    pub(crate) population: u128,
    /// The sum of the populations of all generations.
    pub(crate) cell_generations: u128,
}

/// What a pattern has left.
#[derive(Default)]
pub(crate) struct Ash {
    pub(crate) apgcodes: Vec<Arc<str>>,
    /// The period of each group that repeats, and of each that grows.
    pub(crate) periods: Vec<u64>,
    pub(crate) growth_periods: Vec<u64>,
    has_unnamed: bool,
    courses: Vec<Course>,
}

impl Ash {
    /// Whether all of it is named, and will go on as it is.
    pub(crate) fn is_final(&self) -> bool {
        !self.has_unnamed && !groups::will_any_meet(&self.courses)
    }

    fn add(&mut self, cycle: &Cycle, bounds: Bounds) {
        let velocity = [cycle.displacement.x, cycle.displacement.y]
            .map(|way| way as f64 / cycle.period as f64);
        self.courses.push(Course { bounds, velocity });
        self.periods.push(cycle.period);
        self.apgcodes.extend_from_slice(&cycle.apgcodes);
    }
}

/// Runs from an even generation. At a limit, one more name stands for all that has none.
pub(crate) fn settle(
    engine: &mut ChunkEngine,
    limits: Limits,
    catalog: &mut Catalog,
) -> Result<Ash> {
    let (mut trend, mut next_try, mut had_unnamed, mut total) = (Trend::default(), 0, false, 0);
    let mut ships = FreeShips::default();
    let end = engine.generation().saturating_add(limits.generations);
    while engine.generation() + STRIDE <= end && total <= limits.cell_generations {
        let population = ships.advance(engine, catalog)?;
        if population > limits.population {
            return Ok(Ash {
                apgcodes: vec![growth::EXPLOSIVE.into()],
                has_unnamed: true,
                ..Ash::default()
            });
        }
        total += population * u128::from(STRIDE);
        let Some((looks, grows)) = trend.add(population as i64) else {
            (next_try, had_unnamed) = (0, false);
            continue;
        };
        if looks >= next_try {
            ships.put_back(engine)?;
            // The longer it has looked settled, the longer are the periods that are worth a search.
            let longest = if grows || had_unnamed {
                (8 * looks as u64).min(LONGEST_PERIOD)
            } else {
                FIRST_PERIOD
            };
            let ash = separate(engine, longest, grows.then_some(limits.population), catalog)?;
            if ash.is_final() {
                return Ok(ash);
            }
            (next_try, had_unnamed) = (2 * looks, had_unnamed || ash.has_unnamed);
        }
    }
    ships.put_back(engine)?;
    let longest = (limits.cell_generations / 64 / engine.population().max(1))
        .min(LONGEST_PERIOD.min(limits.generations).into());
    let mut ash = separate(engine, longest as u64, None, catalog)?;
    ash.apgcodes.extend(ash.has_unnamed.then(|| growth::irregular(&trend.populations).into()));
    Ok(ash)
}

/// The objects of an even generation whose periods are not too long. With `most_cells`, those that
/// grow are named too.
pub(crate) fn separate(
    engine: &ChunkEngine,
    longest: u64,
    most_cells: Option<u128>,
    catalog: &mut Catalog,
) -> Result<Ash> {
    let (mut ash, mut others) = (Ash::default(), Vec::new());
    for mut group in groups::find(engine, longest)? {
        let first = group[0];
        match catalog.cycle(&mut group, longest)? {
            Some(cycle) => ash.add(&cycle, cycle.bounds_at(first, 0)),
            None => others.push(Vec::from_iter(group.into_iter().map(|cell| cell + first))),
        }
    }
    let linear = |cells: &[Cell]| match most_cells {
        Some(most_cells) => growth::linear(catalog.engine(cells)?, most_cells),
        None => Ok(None),
    };
    // If they grow regularly together, those that do not grow are a puffer's exhaust.
    if !others.is_empty() && linear(&others.concat())?.is_some() {
        for group in &others {
            let Some((period, apgcode)) = linear(group)? else { continue };
            ash.growth_periods.push(period);
            ash.apgcodes.push(apgcode.into());
        }
    }
    ash.has_unnamed = !others.is_empty() && ash.growth_periods.is_empty();
    Ok(ash)
}

/// Tells whether the population repeats, or rises by the same in each period.
#[derive(Default)]
struct Trend {
    populations: Vec<i64>,
    /// For each lag from 1, the last gain over it, and at how many looks in a row that was seen.
    gains: Vec<(i64, usize)>,
}

impl Trend {
    /// For how many looks it has been regular, and whether it grows.
    fn add(&mut self, population: i64) -> Option<(usize, bool)> {
        self.gains.resize(self.populations.len().min(LONGEST_LAG), (0, 0));
        let mut regular = None;
        for ((lag, (gain, looks)), earlier) in
            (1..).zip(&mut self.gains).zip(self.populations.iter().rev())
        {
            *looks =
                if std::mem::replace(gain, population - earlier) == *gain { *looks + 1 } else { 1 };
            let needed = if *gain == 0 { lag.max(2) } else { STEADY_GROWTH };
            if *looks >= needed && *gain >= 0 {
                regular = regular.max(Some((*looks, *gain > 0)));
            }
        }
        self.populations.push(population);
        regular
    }
}
