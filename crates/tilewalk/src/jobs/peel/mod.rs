//! The `peel` job: remove the cells with too few neighbors, round by round.
//!
//! That is a rule without births (`B/S45678` for the warehouse), run until nothing changes.

mod rounds;

use crate::engine::Automaton;
use crate::error::Result;
use crate::format::{self, Hints};
use crate::geometry::{Cell, Lattice, Topology};
use crate::grid::Pattern;
use crate::input::Input;
use crate::rule::Rule;
use crate::runtime::{Runtime, setters};

use rounds::Rounds;

/// How to read and peel a grid for [`peel`].
#[derive(Clone, Debug)]
pub struct PeelOptions {
    lattice: Option<Lattice>,
    min_neighbors: u32,
    rounds: u64,
    occupied: Option<String>,
    runtime: Runtime,
}

impl PeelOptions {
    /// A cell needs four neighbors to stay, and rounds go on until none is removed.
    pub fn new() -> Self {
        let runtime = Runtime::new();
        Self { lattice: None, min_neighbors: 4, rounds: u64::MAX, occupied: None, runtime }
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

    setters!(min_neighbors, occupied, runtime);

    /// Reads a grid and gives it the rule that peels it. A pattern file keeps its torus or walls.
    fn read(&self, input: Input) -> Result<Pattern> {
        // An impossible k is refused before a long read, not after it.
        Rule::peeling(self.lattice.unwrap_or_default(), self.min_neighbors)?;
        let hints = Hints { occupied: self.occupied.as_deref(), ignore_rule: false };
        let parsed = format::read(input, hints, &self.runtime)?;
        let lattice = self.lattice.or(parsed.rule.map(Rule::lattice)).unwrap_or_default();
        let topology = parsed.rule.map_or(Topology::NONE, |rule| rule.topology);
        let rule = Rule { topology, ..Rule::peeling(lattice, self.min_neighbors)? };
        Ok(Pattern { generation: 0, ..parsed.under(rule, &self.runtime)? })
    }
}

impl Default for PeelOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The result of [`peel`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Peel {
    /// The number of occupied cells at the start.
    pub occupied: u64,
    /// How many of them have too few neighbors at the start: those that round 1 removes.
    pub accessible: u64,
    /// The number of cells removed in all rounds.
    pub removed: u64,
    /// The number of cells left.
    pub remaining: u64,
    /// The number of rounds that removed something.
    pub rounds: u64,
    /// The number of cells removed in each of those rounds.
    pub removals: Vec<u64>,
}

/// Removes, all at once, the cells with too few occupied neighbors, and repeats until none is left
/// to remove. The input is a character grid or a pattern file.
///
/// ```
/// let result = tilewalk::peel("@@@\n@@@\n@@@\n", &Default::default())?;
/// assert_eq!((result.accessible, result.remaining), (4, 0));
/// assert_eq!(result.removals, [4, 4, 1]);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn peel<'a>(input: impl Into<Input<'a>>, options: &PeelOptions) -> Result<Peel> {
    let mut automaton = Automaton::new(options.read(input.into())?, &options.runtime)?;
    run(&mut automaton, options.rounds, None)
}

/// A finished peel that remembers the round in which each cell was removed.
///
/// ```
/// use tilewalk::{Cell, Peeling};
///
/// let peeling = Peeling::read("@@@\n@@@\n@@@\n", &Default::default())?;
/// assert_eq!(peeling.round_of(Cell::new(0, 0)), Some(1));
/// assert_eq!(peeling.round_of(Cell::new(1, 1)), Some(3));
/// assert_eq!(peeling.core().grid.population(), 0);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Peeling {
    start: Pattern,
    core: Pattern,
    pub(crate) rounds: Rounds,
    result: Peel,
}

impl Peeling {
    /// Reads and peels a grid as [`peel`] does.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &PeelOptions) -> Result<Self> {
        let start = options.read(input.into())?;
        let mut automaton = Automaton::new(start.clone(), &options.runtime)?;
        let mut rounds = Rounds::default();
        let result = run(&mut automaton, options.rounds, Some(&mut rounds))?;
        let core = Pattern { generation: result.rounds, ..automaton.pattern() };
        Ok(Self { start, core, rounds, result })
    }

    /// The grid as it was read, under the rule that peels it.
    pub fn start(&self) -> &Pattern {
        &self.start
    }

    /// The cells that remain.
    pub fn core(&self) -> &Pattern {
        &self.core
    }

    /// The round, from 1, that removed a cell; `None` if it remains or was never occupied.
    pub fn round_of(&self, cell: Cell) -> Option<u64> {
        self.rounds.of(cell)
    }

    /// What [`peel`] gives for this grid.
    pub fn result(&self) -> &Peel {
        &self.result
    }
}

fn run(automaton: &mut Automaton, limit: u64, mut map: Option<&mut Rounds>) -> Result<Peel> {
    let occupied = automaton.population();
    if limit == 0 {
        let first = run(&mut automaton.clone(), 1, None)?;
        return Ok(Peel {
            removed: 0,
            remaining: occupied,
            rounds: 0,
            removals: Vec::new(),
            ..first
        });
    }
    let mut removals = Vec::new();
    automaton.on_threads(|automaton| -> Result<()> {
        for round in 1..=limit {
            let before = automaton.population();
            automaton.advance_in("rounds", 1)?;
            if automaton.population() == before {
                break;
            }
            removals.push(before - automaton.population());
            if let Some(map) = &mut map {
                map.record(round, automaton.deaths(), automaton.runtime())?;
            }
        }
        Ok(())
    })?;
    Ok(Peel {
        occupied,
        accessible: removals.first().copied().unwrap_or(0),
        removed: occupied - automaton.population(),
        remaining: automaton.population(),
        rounds: removals.len() as u64,
        removals,
    })
}
