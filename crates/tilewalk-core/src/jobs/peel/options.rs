//! How to read a grid, and the rule that peels it.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Lattice, Topology};
use tilewalk_base::rule::{Rule, TwoStateRule};
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use crate::format::{self, GridOptions, Hints, grid_setters};
use crate::input::Input;
use crate::pattern::Pattern;

/// How to read and peel a grid for [`peel`](super::peel).
#[derive(Clone, Debug)]
pub struct PeelOptions {
    lattice: Option<Lattice>,
    pub(super) min_neighbors: u32,
    pub(super) rounds: u64,
    pub(super) clusters: bool,
    /// How the cells are read.
    pub grid: GridOptions,
    /// The threads and the memory to use.
    pub runtime: Runtime,
}

impl PeelOptions {
    /// A cell needs four neighbors to stay, and rounds go on until none is removed.
    pub fn new() -> Self {
        let runtime = Runtime::new();
        Self {
            lattice: None,
            min_neighbors: 4,
            rounds: u64::MAX,
            clusters: false,
            grid: GridOptions::default(),
            runtime,
        }
    }

    /// Which cells are neighbors. By default, as a pattern file's rule has it, or else Moore.
    #[must_use]
    pub fn lattice(self, lattice: Lattice) -> Self {
        Self { lattice: Some(lattice), ..self }
    }

    /// Stops after this many rounds.
    #[must_use]
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds, ..self }
    }

    /// Also counts the clusters of the cells that remain, on their lattice and across their edges.
    #[must_use]
    pub fn clusters(self, clusters: bool) -> Self {
        Self { clusters, ..self }
    }

    setters!(min_neighbors, runtime);
    grid_setters!();

    /// What the reader needs of these options.
    pub fn hints(&self) -> Hints<'_> {
        Hints { lattice: self.lattice, is_peel: true, ..self.grid.hints() }
    }

    /// Reads a grid and gives it the rule that peels it. A pattern file keeps its torus or walls.
    pub(super) fn read(&self, input: Input) -> Result<Pattern> {
        // An impossible k is refused before a long read, not after it.
        self.rule_for(None)?;
        let hints = self.hints();
        // It has no option for the folders of tables.
        let no_folders = |error: Error| {
            if error.option() == Some("rule_dir") { error.without_option() } else { error }
        };
        let mut parsed = format::read(input, hints, &self.runtime).map_err(no_folders)?;
        let rule = self.rule_for(parsed.rule.as_ref())?.into();
        parsed.fit_states(&rule, &self.runtime).map_err(|error| match error.location() {
            Some(place) => many_states().at(place.clone()),
            None => error,
        })?;
        self.adopt(parsed.under(rule, hints, &self.runtime)?)
    }

    /// Gives a pattern the rule that peels it. It keeps its torus or walls.
    pub(super) fn adopt(&self, pattern: Pattern) -> Result<Pattern> {
        pattern.check_fit(&self.runtime)?;
        if pattern.states.is_some() && !pattern.rule.is_history() {
            return Err(many_states());
        }
        let rule = self.rule_for(Some(&pattern.rule))?.into();
        Ok(Pattern { rule, states: None, generation: 0, is_peeled: true, ..pattern })
    }

    /// The rule that peels cells which came under the rule `source`.
    pub(super) fn rule_for(&self, source: Option<&Rule>) -> Result<TwoStateRule> {
        let lattice = self.lattice.or(source.map(Rule::lattice)).unwrap_or_default();
        let topology = source.map_or(Topology::NONE, |rule| rule.topology);
        Ok(TwoStateRule { topology, ..TwoStateRule::peeling(lattice, self.min_neighbors)? })
    }
}

fn many_states() -> Error {
    Error::input("a peel takes cells that are empty or occupied, but these have more states")
        .with_help("give it a grid, in which the occupied symbols can be named")
}

impl Default for PeelOptions {
    fn default() -> Self {
        Self::new()
    }
}
