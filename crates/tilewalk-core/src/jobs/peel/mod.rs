//! The `peel` job: remove the cells with too few neighbors, round by round.
//!
//! That is a rule without births (`B/S45678` for the warehouse), run until nothing changes.

mod clusters;
mod options;
mod rounds;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::{Rule, TwoStateRule};
use tilewalk_base::runtime::{Reservation, Runtime};

use crate::input::Input;
use crate::pattern::Pattern;
use clusters::Clusters;
use rounds::Rounds;

pub use options::PeelOptions;
pub use tilewalk_engine::PeelDetail;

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
    /// The number of clusters among the cells left, if [that was asked for](PeelOptions::clusters).
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub clusters: Option<u64>,
    /// The number of cells in the largest of them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub largest_cluster: Option<u64>,
    /// What the reader skipped or assumed, a line each.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub notes: Vec<String>,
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
    Ok(Peeling::read_keeping(PeelDetail::Counts, input.into(), options)?.result)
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
    /// The round in which each cell was removed.
    pub rounds: Rounds,
    result: Peel,
    min_neighbors: u32,
    /// Of the rounds and the result.
    _memory: Reservation,
}

impl Peeling {
    /// Reads and peels a grid as [`peel`] does.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &PeelOptions) -> Result<Self> {
        Self::read_keeping(PeelDetail::Rounds, input.into(), options)
    }

    /// The same in less memory. What `detail` leaves out is empty, as the start is without the rounds.
    #[doc(hidden)]
    pub fn read_keeping(detail: PeelDetail, input: Input, options: &PeelOptions) -> Result<Self> {
        Self::run(options.read(input)?, detail, options)
    }

    /// Peels the cells of a pattern, on its grid. Its lattice holds unless the options name one.
    pub fn new(pattern: Pattern, options: &PeelOptions) -> Result<Self> {
        Self::run(options.adopt(pattern)?, PeelDetail::Rounds, options)
    }

    fn run(mut start: Pattern, detail: PeelDetail, options: &PeelOptions) -> Result<Self> {
        let PeelOptions { runtime, min_neighbors, .. } = options;
        let detail = if options.clusters { detail.max(PeelDetail::Core) } else { detail };
        // The first round is run for its count even if none is wanted, and then the start is the core.
        let cells = match (detail, options.rounds) {
            (PeelDetail::Rounds, _) | (PeelDetail::Core, 0) => start.grid.try_clone(runtime)?,
            _ => std::mem::take(&mut start.grid),
        };
        let rule = options.rule_for(Some(&start.rule))?;
        let (log, grid) =
            tilewalk_engine::peel(cells, rule, options.rounds.max(1), detail, runtime)?;
        let mut result = Peel::new(log.occupied, log.removals, options.rounds, start.notes.clone());
        let (core, rounds) = match options.rounds {
            0 => (start.try_clone(runtime)?, Rounds::default()),
            _ => {
                (Pattern { generation: result.rounds, ..start.with_grid(grid) }, Rounds(log.planes))
            }
        };
        if options.clusters && !cfg!(tilewalk_compact) {
            let tally = |(count, largest): (u64, u64), size| (count + 1, largest.max(size));
            let (count, largest) = Clusters::of(&core, runtime)?.sizes().fold((0, 0), tally);
            (result.clusters, result.largest_cluster) = (Some(count), Some(largest));
        }
        Ok(Self { start, core, rounds, result, min_neighbors: *min_neighbors, _memory: log.memory })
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

    /// The round that removed each cell, or 0, row by row in the shape of the input.
    ///
    /// # Panics
    ///
    /// If `rounds` does not have one entry for each cell of that shape, or there were 2^32 rounds.
    pub fn read_rounds(&self, rounds: &mut [u32]) {
        assert!(u32::try_from(self.result.rounds).is_ok(), "the rounds pass 32 bits");
        self.rounds.read(self.start.array_layout(), rounds);
    }

    /// The cluster of each cell that remains, or 0, in the shape of [`Self::read_rounds`]. Clusters
    /// are numbered from 1 in reading order, and go on across joined edges.
    pub fn read_clusters(&self, labels: &mut [u32], runtime: &Runtime) -> Result<()> {
        Clusters::of(&self.core, runtime)?.read(self.start.array_layout(), labels)
    }

    /// The largest k whose core holds each cell, or -1 where there is none, in the same shape.
    pub fn read_core_numbers(&self, numbers: &mut [i8], runtime: &Runtime) -> Result<()> {
        let Rule { lattice, topology, .. } = self.start.rule;
        let mut core = self.start.grid.try_clone(runtime)?;
        numbers.fill(-1);
        for k in 0..=lattice.neighbors().len() as u32 {
            let rule = TwoStateRule { topology, ..TwoStateRule::peeling(lattice, k)? };
            core = tilewalk_engine::peel(core, rule, u64::MAX, PeelDetail::Core, runtime)?.1;
            let cells = self.start.array_of(&core, runtime)?.cells;
            numbers.iter_mut().zip(cells).for_each(|(number, is_in)| *number += i8::from(is_in));
        }
        Ok(())
    }

    /// The occupied neighbors that a cell needs to stay.
    pub fn min_neighbors(&self) -> u32 {
        self.min_neighbors
    }

    /// What [`peel`] gives for this grid.
    pub fn result(&self) -> &Peel {
        &self.result
    }
}

/// The cells that remain.
impl From<&Peeling> for Input<'_> {
    fn from(peeling: &Peeling) -> Self {
        peeling.core().into()
    }
}

impl Peel {
    /// The result of the first `limit` of these rounds. The first is wanted whatever the limit.
    fn new(occupied: u64, mut removals: Vec<u64>, limit: u64, notes: Vec<String>) -> Self {
        let accessible = removals.first().copied().unwrap_or(0);
        removals.truncate(usize::try_from(limit).unwrap_or(usize::MAX));
        let (removed, rounds) = (removals.iter().sum(), removals.len() as u64);
        let remaining = occupied - removed;
        Self {
            occupied,
            accessible,
            removed,
            remaining,
            rounds,
            removals,
            clusters: None,
            largest_cluster: None,
            notes,
        }
    }
}
