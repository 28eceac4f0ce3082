//! One description of a job, which every front end fills in.

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use tilewalk::census::{self, CensusOptions, SoupSymmetry};
use tilewalk::check::CheckOptions;
use tilewalk::mistakes::{ExplainOptions, Part};
use tilewalk::percolation::{Densities, PercolateOptions, SiteLattice};
use tilewalk::{
    Cell, Error, EvolveOptions, FlipOptions, Floor, IdentifyOptions, Input, PatternFormat,
    PeelOptions, Peeling, Result, Route, Rule, Runtime, Universe, WalkOptions, generate,
};
use tilewalk_core::format::{self, GridOptions, Hints};
use tilewalk_core::jobs::PeelDetail;
use tilewalk_view::playback::{JobKind, Outcome, Playback, Player};

/// The options of any job, as the user gave them. What is left out has the library's default, and
/// a job passes over what is not its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "each is the flag of that name")]
pub struct Request {
    pub orientation: Option<String>,
    pub days: Option<u64>,

    pub occupied: Option<String>,
    pub symbols: Option<String>,
    pub format: Option<String>,
    pub header: Option<String>,
    pub index: Option<String>,
    pub layout: Option<String>,
    pub edges: Option<String>,
    pub lattice: Option<String>,
    #[serde(alias = "minNeighbors")]
    pub min_neighbors: Option<u64>,
    pub k: Option<u64>,
    pub rounds: Option<u64>,
    pub clusters: Option<bool>,
    pub rule: Option<String>,
    pub rule_dir: Vec<PathBuf>,
    pub engine: Option<String>,
    pub generations: Option<u64>,
    #[serde(alias = "maxGenerations")]
    pub max_generations: Option<u64>,

    pub part: Option<u64>,
    pub messy: Option<bool>,
    pub lenient: Option<bool>,
    pub shrink: Option<bool>,
    pub seed: Option<String>,
    pub symmetry: Option<String>,
    pub soups: Option<u64>,
    #[serde(alias = "firstSoup")]
    pub first_soup: Option<u64>,

    pub width: Option<u64>,
    pub theme: Option<String>,
    pub view: Option<String>,
    pub cell: Option<u64>,
    pub bare: Option<bool>,
    pub every: Option<u64>,
    pub fps: Option<f64>,
    pub r#loop: Option<bool>,

    pub threads: Option<u64>,
    #[serde(alias = "maxMemory")]
    pub max_memory: Option<u64>,
}

impl Request {
    /// Runs a job for its numbers alone, which keeps the least.
    pub fn run(&self, job: JobKind, input: Input, runtime: &Runtime) -> Result<Outcome> {
        Ok(match job {
            JobKind::Walk => Outcome::Walk(tilewalk::walk(input, &self.for_walk(runtime)?)?),
            JobKind::Flip => Outcome::Flip(tilewalk::flip(input, &self.for_flip(runtime)?)?),
            JobKind::Peel => Outcome::Peel(tilewalk::peel(input, &self.for_peel(runtime)?)?),
            JobKind::Evolve => {
                Outcome::Evolve(tilewalk::evolve(input, &self.for_evolve(runtime)?)?)
            }
        })
    }

    /// A job at its start, ready to be shown or saved. A peel keeps only what `detail` names.
    pub fn playback(
        &self,
        job: JobKind,
        detail: PeelDetail,
        input: Input,
        runtime: &Runtime,
    ) -> Result<Playback> {
        Ok(match job {
            JobKind::Walk => Playback::walk(self.route(input, runtime)?, runtime),
            JobKind::Flip => {
                let options = self.for_flip(runtime)?;
                Playback::flip(Floor::read(input, &options)?, options.days, options.orientation)
            }
            JobKind::Peel => Playback::peel(
                Peeling::read_keeping(detail, input, &self.for_peel(runtime)?)?,
                runtime,
            ),
            JobKind::Evolve => {
                let options = self.for_evolve(runtime)?;
                Playback::evolve(Universe::read(input, &options)?, options.generations)
            }
        })
    }

    /// A job as a widget shows it.
    pub fn player(&self, job: JobKind, text: String, runtime: &Runtime) -> Result<Player> {
        match job {
            JobKind::Walk => Player::walk(text, &self.for_walk(runtime)?),
            JobKind::Flip => Player::flip(text, &self.for_flip(runtime)?),
            JobKind::Peel => Player::peel(text, &self.for_peel(runtime)?),
            JobKind::Evolve if cfg!(tilewalk_puzzles) => {
                Err(Error::bad_option("not in this script"))
            }
            JobKind::Evolve => Player::evolve(text, &self.for_evolve(runtime)?),
        }
    }

    /// A walk with every step.
    pub fn route(&self, input: Input, runtime: &Runtime) -> Result<Route> {
        Route::read(input, &self.for_walk(runtime)?)
    }

    /// A floor after its days.
    pub fn floor(&self, input: Input, runtime: &Runtime) -> Result<Floor> {
        let options = self.for_flip(runtime)?;
        let mut floor = Floor::read(input, &options)?;
        floor.advance(options.days).map(|()| floor)
    }

    /// A peel with the round of every cell.
    pub fn peeling(&self, input: Input, runtime: &Runtime) -> Result<Peeling> {
        Peeling::read(input, &self.for_peel(runtime)?)
    }

    /// A pattern after its generations.
    pub fn universe(&self, input: Input, runtime: &Runtime) -> Result<Universe> {
        let options = self.for_evolve(runtime)?;
        let mut universe = Universe::read(input, &options)?;
        universe.advance(options.generations).map(|()| universe)
    }

    /// An array, whose columns may have names, as a compact file. That is to be read without the
    /// options `occupied`, `symbols`, `format`, `header` and `index`.
    pub fn pack_array(&self, array: Input, columns: &[String]) -> Result<Vec<u8>> {
        let runtime = self.runtime();
        let options = self.for_evolve(&runtime)?;
        let hints = options.hints().under(options.chosen_rule()?.as_ref());
        format::pack_array(array, Hints { columns, ..hints }, &runtime)
    }

    /// The threads and the memory that it asks for.
    pub fn runtime(&self) -> Runtime {
        Runtime::new()
            .with(self.threads.map(|count| narrow(count) as usize), Runtime::threads)
            .with(self.max_memory, Runtime::max_memory)
    }

    fn for_walk(&self, runtime: &Runtime) -> Result<WalkOptions> {
        let options = WalkOptions::new().runtime(runtime.clone());
        Ok(options.with(parse(&self.orientation)?, WalkOptions::orientation))
    }

    fn for_flip(&self, runtime: &Runtime) -> Result<FlipOptions> {
        Ok(FlipOptions::new()
            .runtime(runtime.clone())
            .with(self.days, FlipOptions::days)
            .with(parse(&self.orientation)?, FlipOptions::orientation))
    }

    fn for_grid(&self) -> Result<GridOptions> {
        let yes_or_no = |name: &str, value: &Option<String>| match value.as_deref() {
            None => Ok(None),
            Some(answer @ ("yes" | "no")) => Ok(Some(answer == "yes")),
            Some(_) => Err(Error::bad_option(format!("`{name}` must be yes or no"))),
        };
        Ok(GridOptions {
            occupied: self.occupied.clone(),
            symbols: self.symbols.clone(),
            format: parse(&self.format)?,
            header: yes_or_no("header", &self.header)?,
            index: yes_or_no("index", &self.index)?,
            layout: parse(&self.layout)?,
            edges: parse(&self.edges)?,
        })
    }

    fn for_peel(&self, runtime: &Runtime) -> Result<PeelOptions> {
        let mut options = PeelOptions::new().runtime(runtime.clone());
        options.grid = self.for_grid()?;
        Ok(options
            .with(parse(&self.lattice)?, PeelOptions::lattice)
            .with(self.min_neighbors()?, PeelOptions::min_neighbors)
            .with(self.rounds, PeelOptions::rounds)
            .with(self.clusters, PeelOptions::clusters))
    }

    /// The options of `evolve`.
    pub fn for_evolve(&self, runtime: &Runtime) -> Result<EvolveOptions> {
        let mut options = EvolveOptions::new().runtime(runtime.clone());
        options.grid = self.for_grid()?;
        Ok(self
            .rule_dir
            .iter()
            .fold(options, EvolveOptions::rule_dir)
            .with(self.generations, EvolveOptions::generations)
            .with(self.rule.clone(), EvolveOptions::rule_named)
            .with(parse(&self.engine)?, EvolveOptions::engine))
    }

    /// The options of `identify`.
    pub fn for_identify(&self, runtime: &Runtime) -> Result<IdentifyOptions> {
        let options = IdentifyOptions::new().reading(self.for_evolve(runtime)?);
        Ok(options.with(self.max_generations, IdentifyOptions::max_generations))
    }

    /// The options of `census`.
    pub fn for_census(&self, runtime: &Runtime) -> Result<CensusOptions> {
        Ok(CensusOptions::new()
            .runtime(runtime.clone())
            .with(self.for_evolve(runtime)?.chosen_rule()?, CensusOptions::rule)
            .with(parse(&self.symmetry)?, CensusOptions::symmetry)
            .with(self.seed.clone(), CensusOptions::seed)
            .with(self.first_soup, CensusOptions::first_soup)
            .with(self.soups, CensusOptions::soups))
    }

    /// Writes a random input of a kind. A soup names its rule, unless that is Life.
    pub fn generate(
        &self,
        kind: &str,
        size: Option<u64>,
        density: Option<f64>,
        out: impl Write,
        runtime: &Runtime,
    ) -> Result<()> {
        let seed = self.seed.as_deref().unwrap_or_default();
        let fault = match kind {
            "soup" if size.is_some() || density.is_some() => "a soup has no size or density",
            "soup" => {
                let symmetry = parse(&self.symmetry)?.unwrap_or(SoupSymmetry::C1);
                let rule = self.for_evolve(runtime)?.chosen_rule()?;
                let soup = census::soup(seed, symmetry, rule.unwrap_or(Rule::LIFE))?;
                // At the origin, a soup of Life is rows alone.
                let back = soup.grid.bounds().map_or(Cell::default(), |it| Cell::new(-it.x, -it.y));
                let soup = soup.with_grid(soup.grid.moved(back, runtime)?);
                return soup.write(PatternFormat::Text, out, runtime);
            }
            _ if self.symmetry.is_some() || self.rule.is_some() => {
                "only a soup has a symmetry and a rule"
            }
            _ => return generate::by_name(kind, size, density, generate::seed(seed), out),
        };
        Err(Error::bad_option(fault))
    }

    /// The options of `explain`.
    pub fn for_explain(&self, runtime: &Runtime) -> Result<ExplainOptions> {
        Ok(ExplainOptions::new().runtime(runtime.clone()).with(self.part()?, ExplainOptions::part))
    }

    /// The options of `check`.
    pub fn for_check(&self, runtime: &Runtime) -> Result<CheckOptions> {
        Ok(CheckOptions::new()
            .runtime(runtime.clone())
            .with(self.part()?, CheckOptions::part)
            .with(self.messy, CheckOptions::messy)
            .with(self.lenient, CheckOptions::lenient)
            .with(self.shrink, CheckOptions::shrink)
            .with(self.seed(), CheckOptions::seed))
    }

    /// The options of `percolate`, whose trials have one number or one for each size.
    pub fn for_percolate(
        &self,
        sizes: &[u64],
        trials: &[u64],
        first_trials: &[u64],
        p: Option<Densities>,
        runtime: &Runtime,
    ) -> Result<PercolateOptions> {
        Ok(PercolateOptions::new(sizes.iter().copied().map(narrow), 0)
            .trials_by_size(trials.iter().copied())
            .first_trial_by_size(first_trials.iter().copied())
            .runtime(runtime.clone())
            .with(parse::<SiteLattice>(&self.lattice)?, PercolateOptions::lattice)
            .with(self.min_neighbors()?, PercolateOptions::min_neighbors)
            .with(self.clusters, PercolateOptions::clusters)
            .with(p, PercolateOptions::p)
            .with(self.seed(), PercolateOptions::seed))
    }

    fn min_neighbors(&self) -> Result<Option<u32>> {
        if self.k.and(self.min_neighbors).is_some() {
            return Err(Error::bad_option(
                "`k` is short for the least number of neighbors, so give only one",
            ));
        }
        Ok(self.k.or(self.min_neighbors).map(narrow))
    }

    fn part(&self) -> Result<Option<Part>> {
        self.part.map(|part| narrow(part).try_into()).transpose()
    }

    fn seed(&self) -> Option<u64> {
        self.seed.as_deref().map(generate::seed)
    }
}

pub(crate) trait With: Sized {
    /// Calls the setter if the option was given.
    fn with<T>(self, value: Option<T>, set: fn(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, set)
    }
}

impl<Options> With for Options {}

pub(crate) fn parse<T: FromStr<Err = Error>>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(str::parse).transpose()
}

/// A count that is too large stays too large, for the library to refuse.
pub(crate) fn narrow(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
