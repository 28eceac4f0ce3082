//! The `flip` job: each line's path flips a tile, and then the floor lives for some days.

mod summary;
mod tiles;

use std::path::Path;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Orientation;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use crate::format::steps::{self, Grouping};
use crate::input::Input;
use crate::pattern::Pattern;
use crate::universe::Universe;
use summary::{FlipSummary, Part};
use tiles::{Flips, Tiles};

/// How to read and run a floor for [`flip`].
#[derive(Clone, Debug)]
pub struct FlipOptions {
    /// How many days the floor lives after the flips.
    pub days: u64,
    /// Which way the hexagons point.
    pub orientation: Orientation,
    /// The threads and the memory to use.
    pub runtime: Runtime,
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    let mut floor = Floor::read(input, options)?;
    floor.advance(options.days)?;
    Ok(floor.result())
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
/// floor.advance(1)?;
/// assert!(floor.universe().get(Hex::ORIGIN.into()));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Floor {
    result: Flip,
    universe: Universe,
}

impl Floor {
    /// The floor after its flips, on day 0, whatever days the options name.
    pub fn read<'a>(input: impl Into<Input<'a>>, options: &FlipOptions) -> Result<Self> {
        let (tiles, result) = read_tiles(input.into(), options)?;
        let pattern = Pattern::new(tiles.into_grid(&options.runtime)?, Rule::FLOOR);
        let pattern = Pattern { notes: result.notes.clone(), ..pattern };
        Ok(Self { result, universe: Universe::new(pattern, &options.runtime)? })
    }

    /// Lets the floor live for some more days. If that fails, it is at some day on the way.
    pub fn advance(&mut self, days: u64) -> Result<()> {
        let outcome = self.universe.advance_in("days", days);
        self.result = self.result.on_day_of(&self.universe)?;
        outcome
    }

    /// The black tiles, whose generations are the days.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The same, to keep.
    pub fn into_universe(self) -> Universe {
        self.universe
    }

    /// What [`flip`] gives for the days so far.
    pub fn result(&self) -> Flip {
        self.result.clone()
    }
}

impl From<&Floor> for Input<'_> {
    fn from(floor: &Floor) -> Self {
        floor.universe().into()
    }
}

impl Flip {
    /// The result of the same paths, once their floor has become `floor`.
    pub fn on_day_of(&self, floor: &Universe) -> Result<Self> {
        let black = u64::try_from(floor.population())
            .map_err(|_| Error::limit("the floor has 2^64 black tiles or more"))?;
        Ok(Self { days: floor.generation(), black, ..self.clone() })
    }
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
