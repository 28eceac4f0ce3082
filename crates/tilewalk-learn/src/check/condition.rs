//! The ways in which a valid input can be unlike the one that a solver was written for.

use std::collections::BTreeSet;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Hex, Orientation};
use tilewalk_core::jobs::{Route, WalkOptions};

use super::case::{Case, Cut};
use crate::mistakes::Job;

/// A trait of an input, without which a solver may be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Condition {
    /// The last line ends with a line break.
    FinalNewline,
    /// The grid has more rows than columns, or fewer.
    NotSquare,
    /// No black tile is left after the days, or no cell after the rounds.
    AllCellsGone,
    /// A walk has fewer than 12 steps or lacks a direction, a floor has fewer than 10 paths, or
    /// a grid is less than 5 cells across.
    TinyInput,
    /// There are more than 1,000 steps, 200 paths or 60 rows, or a path ends over 15 tiles away.
    LargeInput,
}

impl Condition {
    /// Those that no input of the puzzle has.
    pub(super) const UNLIKE_THE_PUZZLE: [Self; 3] =
        [Self::NotSquare, Self::AllCellsGone, Self::TinyInput];

    /// Those of a case, apart from its line ends. `second` is its right answer to part 2.
    pub(super) fn all_of(case: &Case, second: u64) -> Result<Vec<Self>> {
        let (rows, columns) = (case.count(Cut::Rows), case.count(Cut::Columns));
        let (is_tiny, is_large, is_gone) = match case.job {
            Job::Walk => {
                let directions = BTreeSet::from_iter(&case.rows[0]).len();
                (columns < 12 || directions < 6, columns > 1000, false)
            }
            Job::Flip => (rows < 10, rows > 200 || reach(case)? > 15, second == 0),
            Job::Peel => {
                let occupied = case.text().matches('@').count() as u64;
                (rows.min(columns) < 5, rows > 60, second == occupied)
            }
        };
        let conditions = [
            (Self::NotSquare, case.job == Job::Peel && rows != columns),
            (Self::AllCellsGone, is_gone),
            (Self::TinyInput, is_tiny),
            (Self::LargeInput, is_large),
        ];
        Ok(conditions.into_iter().filter_map(|(it, holds)| holds.then_some(it)).collect())
    }
}

/// The distance of the furthest tile that a floor's paths name.
fn reach(case: &Case) -> Result<u64> {
    let options = WalkOptions::new().orientation(Orientation::Pointy);
    let route = Route::read(&case.text(), &options)?;
    let ends = route
        .lines()
        .map(|line| line.iter().fold(Hex::ORIGIN, |at, step| at + step.offset()).distance());
    Ok(ends.max().unwrap_or(0))
}
