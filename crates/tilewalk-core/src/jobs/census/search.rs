//! A census that is under way.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;
use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;

use super::options::CensusOptions;
use super::result::{Census, Entry, SAMPLES};
use crate::jobs::identify::objects::{Catalog, EXPLOSIVE, Limits, settle};

/// The longest lived soups of Life take two thirds of these generations, and a tenth of the rest.
const LIMITS: Limits =
    Limits { generations: 80_000, population: 100_000, cell_generations: 1_500_000_000 };
/// A rule explodes if most of so many soups do.
const FIRST_SOUPS: u64 = 9;
/// The soups between a thread's reports of progress.
const REPORT_INTERVAL: u64 = 16;

/// A census that is run some soups at a time, so that it can be kept in between.
pub struct Search {
    options: CensusOptions,
    done: Census,
    /// One for each thread.
    catalogs: Vec<Catalog>,
}

impl Search {
    /// Fails if the rule explodes, unless only a few soups are asked for.
    pub fn new(options: &CensusOptions) -> Result<Self> {
        let CensusOptions { ref rule, symmetry, first_soup, soups, ref seed, ref runtime } =
            *options;
        symmetry.check(rule)?;
        let two_state = rule.without_history().ok_or_else(|| {
            let message =
                format!("a census names objects by their apgcodes, which {rule} does not have");
            Error::bad_option(message)
                .with_option("choose two states and nearest neighbors", "rule")
        })?;
        if soups == 0 || first_soup.checked_add(soups).is_none() {
            let error =
                Error::bad_option("a census needs a soup, and their numbers must stay below 2^64");
            return Err(error.with_option("choose another number", "soups"));
        }
        let done = Census {
            rule: two_state.into(),
            symmetry,
            seed: seed.clone(),
            first_soup,
            soups: 0,
            objects: 0,
            census: Vec::new(),
        };
        let one_thread = runtime.clone().threads(1);
        let mut catalogs = Vec::from_iter(
            (0..runtime.threads.count()).map(|_| Catalog::new(two_state, &one_thread)),
        );
        let mut verdicts = [0; 2];
        // The same soups decide for every range, so that all parts of a census agree.
        while soups > FIRST_SOUPS && verdicts[0].max(verdicts[1]) <= FIRST_SOUPS / 2 {
            let objects = run_soup(verdicts[0] + verdicts[1], options, &mut catalogs[0])?;
            verdicts[usize::from(objects.iter().any(|code| &**code == EXPLOSIVE))] += 1;
        }
        if verdicts[1] > verdicts[0] {
            let (exploded, tried) = (verdicts[1], verdicts[0] + verdicts[1]);
            let message =
                format!("{rule} explodes: {exploded} of its first {tried} soups grew without end");
            return Err(Error::limit(message)
                .with_help("a census needs a rule under which most soups settle"));
        }
        Ok(Self { options: options.clone(), done, catalogs })
    }

    /// Goes on from an earlier search of the same soups. Refuses any other.
    pub fn resume(&mut self, earlier: Census) -> Result<()> {
        earlier.check()?;
        if !earlier.is_like(&self.done) || earlier.first_soup != self.done.first_soup {
            let message = format!(
                "it is of another study: {}, from soup {} on",
                earlier.subject(),
                earlier.first_soup
            );
            return Err(Error::input(message).with_option("name another file", "study"));
        } else if earlier.soups > self.options.soups {
            let error = Error::input(format!("it has {} soups already", earlier.soups));
            return Err(error.with_option("ask for as many or more", "soups"));
        }
        self.done = earlier;
        Ok(())
    }

    /// The soups that are still to be run.
    pub fn left(&self) -> u64 {
        self.options.soups - self.done.soups
    }

    /// Runs up to so many more soups. If that fails, none of them is counted.
    pub fn advance(&mut self, soups: u64) -> Result<()> {
        let (options, end) = (&self.options, self.done.soups + soups.min(self.left()));
        let next = AtomicU64::new(self.done.soups);
        let work = |catalog: &mut Catalog| {
            let tally = run_soups(&next, end, options, catalog);
            // An error stops the other threads too.
            tally.inspect_err(|_| next.store(end, Ordering::Relaxed))
        };
        let tallies = options.runtime.threads.map(self.catalogs.iter_mut().collect(), work);
        let tallies = tallies.into_iter().collect::<Result<Vec<_>>>()?;
        self.done.add(tallies.into_iter().flatten());
        self.done.soups = end;
        Ok(())
    }

    /// The census of the soups so far.
    pub fn result(&self) -> &Census {
        &self.done
    }
}

/// Takes soups, counted from the first of the census, until there are none before `end`.
fn run_soups(
    next: &AtomicU64,
    end: u64,
    options: &CensusOptions,
    catalog: &mut Catalog,
) -> Result<Vec<Entry>> {
    let mut tally = FxHashMap::<Arc<str>, Entry>::default();
    let take =
        || next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |at| (at < end).then(|| at + 1));
    while let Ok(at) = take() {
        if at.is_multiple_of(REPORT_INTERVAL) {
            options.runtime.report("soups", at, Some(options.soups))?;
        }
        let number = options.first_soup + at;
        for apgcode in run_soup(number, options, catalog)? {
            let Entry { count, samples, .. } = tally.entry(apgcode).or_default();
            *count += 1;
            samples.extend(
                (samples.len() < SAMPLES && samples.last() != Some(&number)).then_some(number),
            );
        }
    }
    Ok(tally
        .into_iter()
        .map(|(code, entry)| Entry { apgcode: code.to_string(), ..entry })
        .collect())
}

fn run_soup(number: u64, options: &CensusOptions, catalog: &mut Catalog) -> Result<Vec<Arc<str>>> {
    let cells = options.symmetry.cells(&format!("{}{number}", options.seed), options.rule.lattice);
    // In the middle of a chunk, a soup takes longest to reach the next.
    let cells = Vec::from_iter(cells.into_iter().map(|cell| cell + Cell::new(24, 24)));
    Ok(settle(&mut catalog.engine(&cells)?, LIMITS, catalog)?.apgcodes)
}
