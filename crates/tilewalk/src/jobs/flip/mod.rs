//! The `flip` job: each line's path flips a tile, and then the floor lives for some days.

mod summary;
mod tiles;

use std::path::Path;

use crate::engine::{Automaton, Universe};
use crate::error::{Error, Result};
use crate::format::steps::{self, Grouping};
use crate::geometry::Orientation;
use crate::grid::Pattern;
use crate::input::Input;
use crate::rule::Rule;
use crate::runtime::{Runtime, setters};
use summary::{FlipSummary, Part};
use tiles::{Flips, Tiles};

/// How to read and run a floor for [`flip`].
#[derive(Clone, Debug)]
pub struct FlipOptions {
    pub(crate) days: u64,
    pub(crate) orientation: Orientation,
    pub(crate) runtime: Runtime,
}

impl FlipOptions {
    /// Pointy hexagons and no days.
    pub fn new() -> Self {
        Self { days: 0, orientation: Orientation::Pointy, runtime: Runtime::new() }
    }

    /// How many days the floor lives after the flips, under the rule `B2/S12H`.
    #[must_use]
    pub fn days(self, days: u64) -> Self {
        Self { days, ..self }
    }

    setters!(orientation, runtime);
}

impl Default for FlipOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The result of [`flip`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Flip {
    /// The number of lines that hold a path.
    pub paths: u64,
    /// The number of distinct tiles that they name.
    pub tiles: u64,
    /// The number of days that have passed.
    pub days: u64,
    /// The number of black tiles after those days.
    pub black: u64,
    /// What the reader skipped or assumed, a line each.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub notes: Vec<String>,
}

/// Flips the tile at the end of each line's path, then runs the days.
///
/// ```
/// use tilewalk::{FlipOptions, flip};
///
/// let paths = "e\nse\nnwwswee\new\n";
/// assert_eq!(flip(paths, &FlipOptions::new())?.black, 2);
/// assert_eq!(flip(paths, &FlipOptions::new().days(1))?.black, 4);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn flip<'a>(input: impl Into<Input<'a>>, options: &FlipOptions) -> Result<Flip> {
    if options.days == 0 {
        // Counting needs no grid, which for scattered tiles would be much larger.
        return Ok(read_tiles(input.into(), options)?.1);
    }
    let (pattern, first_day) = read_floor(input.into(), options)?;
    let mut universe = Universe::new(pattern, &options.runtime)?;
    universe.advance_in("days", options.days)?;
    Ok(Flip { days: options.days, black: universe.small_population()?, ..first_day })
}

/// The number of black tiles after flipping those that a file's paths name.
///
/// ```no_run
/// assert_eq!(tilewalk::black_tiles("examples/tiles.txt")?, 10);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn black_tiles(path: impl AsRef<Path>) -> Result<u64> {
    Ok(flip(Input::open(path)?, &FlipOptions::new())?.black)
}

/// A floor of tiles that can be run day by day and looked at.
///
/// ```
/// use tilewalk::{Floor, Hex};
///
/// let mut floor = Floor::read("e\nse\n", &Default::default())?;
/// floor.automaton_mut().advance(1)?;
/// assert!(floor.automaton().pattern().grid.contains(Hex::ORIGIN.into()));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Floor {
    first_day: Flip,
    automaton: Automaton,
}

impl Floor {
    /// The floor after its flips, on day 0, whatever days the options name.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &FlipOptions) -> Result<Self> {
        let (pattern, first_day) = read_floor(input.into(), options)?;
        Ok(Self { first_day, automaton: Automaton::new(pattern, &options.runtime)? })
    }

    /// The black tiles as an automaton, whose generations are the days.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// The same, to run the days.
    pub fn automaton_mut(&mut self) -> &mut Automaton {
        &mut self.automaton
    }

    /// What [`flip`] gives for the days so far.
    pub fn result(&self) -> Flip {
        let (days, black) = (self.automaton.generation(), self.automaton.population());
        Flip { days, black, ..self.first_day.clone() }
    }
}

fn read_floor(input: Input, options: &FlipOptions) -> Result<(Pattern, Flip)> {
    let (tiles, first_day) = read_tiles(input, options)?;
    let grid = tiles.to_grid(&options.runtime)?;
    Ok((Pattern { notes: first_day.notes.clone(), ..Pattern::new(grid, Rule::FLOOR) }, first_day))
}

fn read_tiles(input: Input, options: &FlipOptions) -> Result<(Tiles, Flip)> {
    let runtime = &options.runtime;
    let (mut tiles, mut paths) = (Tiles::new(runtime), 0);
    let mut open_line: Part = None;
    let join = |first: Part, second: Part| first.into_iter().chain(second).reduce(|a, b| a + b);
    let remarks = steps::scan(
        input,
        (options.orientation, Grouping::Paths),
        runtime,
        |mut summary: FlipSummary| {
            if let Some(tile) = summary.head.and_then(|head| join(open_line.take(), head)) {
                summary.flips.flip(tile);
                paths += 1;
            }
            open_line = join(open_line, summary.tail);
            paths += summary.paths;
            tiles.apply(&summary.flips, runtime)
        },
    )?;
    if let Some(tile) = open_line {
        let mut last = Flips::new();
        last.flip(tile);
        tiles.apply(&last, runtime)?;
        paths += 1;
    }
    if paths == 0 {
        return Err(Error::empty("a path such as `nwswne` on each line"));
    }
    let result =
        Flip { paths, tiles: tiles.named(), days: 0, black: tiles.black(), notes: remarks.notes };
    Ok((tiles, result))
}
