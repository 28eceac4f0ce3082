//! The `walk` job: follow one path over hexagons.

mod route;
mod summary;

use std::collections::BTreeMap;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Hex, Orientation};
use tilewalk_base::runtime::Runtime;
use tilewalk_base::setters;

use crate::format::steps::{self, Grouping};
use crate::input::Input;
use summary::WalkSummary;

pub use route::Route;

/// How to read a path for [`walk`].
#[derive(Clone, Debug)]
pub struct WalkOptions {
    pub(crate) orientation: Orientation,
    /// The threads and the memory to use.
    pub runtime: Runtime,
}

impl WalkOptions {
    /// Flat hexagons.
    pub fn new() -> Self {
        Self { orientation: Orientation::Flat, runtime: Runtime::new() }
    }

    setters!(orientation, runtime);
}

impl Default for WalkOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The result of [`walk`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Walk {
    /// The number of steps in the path.
    pub steps: u64,
    /// The fewest steps from the start to the end.
    pub distance: u64,
    /// The greatest distance from the start at any point of the path.
    pub furthest: u64,
    /// Where the path ends.
    pub end: Hex,
    /// The shortest path to the same end: a count for each of at most two adjacent directions.
    pub shortest: BTreeMap<&'static str, u64>,
    /// What the reader skipped or assumed, a line each.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub notes: Vec<String>,
}

impl Walk {
    fn new(whole: &WalkSummary, orientation: Orientation, notes: Vec<String>) -> Result<Self> {
        if whole.steps == 0 {
            return Err(Error::empty("a path such as `ne,ne,sw`"));
        }
        let end = whole.end();
        // Collecting would bring a stable sort into the widgets' scripts.
        let mut shortest = BTreeMap::new();
        shortest.extend(end.legs().map(|(way, count)| (way.name(orientation), count)));
        Ok(Self {
            steps: whole.steps,
            distance: end.distance(),
            furthest: whole.furthest(),
            end,
            shortest,
            notes,
        })
    }
}

/// Follows a path, in one pass and constant memory.
///
/// ```
/// let walk = tilewalk::walk("ne,ne,s,s\n", &Default::default())?;
/// assert_eq!((walk.distance, walk.furthest), (2, 2));
/// assert_eq!(walk.shortest["se"], 2);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn walk<'a>(input: impl Into<Input<'a>>, options: &WalkOptions) -> Result<Walk> {
    let WalkOptions { orientation, ref runtime } = *options;
    let mut whole = WalkSummary::default();
    let remarks = steps::scan(input.into(), (orientation, Grouping::OnePath), runtime, |next| {
        whole.append(&next);
        Ok(())
    })?;
    Walk::new(&whole, orientation, remarks.notes)
}
