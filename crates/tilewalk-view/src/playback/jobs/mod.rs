//! What each of the four jobs offers to a [`Playback`](super::Playback).

mod evolve;
mod flip;
mod generations;
mod peel;
mod walk;

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_core::format::{GridOptions, PatternFormat};

use super::{Inspection, Outcome, Plot};
use crate::render::{Extent, Scene, Theme};

/// A job at one of its positions. Where a method takes a `length`, that is the last position.
pub(super) trait Playable: Send + Sync {
    /// A copy, if it fits the memory limit.
    fn copy(&self) -> Result<Box<dyn Playable>>;

    fn position(&self) -> u64;

    fn advance(&mut self, steps: u64) -> Result<()>;

    fn count(&self) -> u128;

    fn outcome(&self) -> Result<Outcome>;

    // What files are made from.

    fn scene(&self) -> Result<Scene>;

    /// The picture that stands for the finished job.
    fn last_scene(&self) -> Result<Scene> {
        self.scene()
    }

    /// A remark goes after the count.
    fn caption(&self, remark: &str) -> String;

    /// The cells, if the positions from here on are their generations.
    #[cfg(feature = "images")]
    fn universe(&self) -> Option<&tilewalk_core::universe::Universe> {
        None
    }

    /// The cell of a scene that its user calls (0, 0).
    #[cfg(feature = "images")]
    fn origin(&self) -> Cell {
        self.universe().map(|universe| universe.origin()).unwrap_or_default()
    }

    #[cfg(feature = "images")]
    fn runtime(&self) -> &tilewalk_base::runtime::Runtime;

    /// Runs to the end, and gives the chart of the table with its notes.
    #[cfg(feature = "images")]
    fn chart(&mut self, length: u64) -> Result<(crate::render::Chart, Vec<String>)>;

    /// Runs to the end with a row for each position, and gives its notes.
    #[cfg(not(tilewalk_compact))]
    fn write_table(&mut self, length: u64, out: &mut dyn Write) -> Result<Vec<String>>;

    /// Writes the present cells, and gives its notes.
    fn write_cells(&self, _format: PatternFormat, _out: &mut dyn Write) -> Result<Vec<String>> {
        Err(Error::bad_option("a walk has no cells to save"))
    }

    // What only a player needs.

    /// Runs from the start to the end.
    fn plot(&mut self, length: u64) -> Result<Plot>;

    /// The line under a widget's picture.
    fn status(&self, length: u64) -> String;

    /// What should stay in sight at every position. It is asked at the start.
    fn steady_extent(&self) -> Result<Option<Extent>> {
        Ok(None)
    }

    fn dark_theme(&self) -> Theme {
        Theme::DARK
    }

    /// The first position at which a walk is furthest from its start.
    fn furthest_position(&self) -> Option<u64> {
        None
    }

    /// The line of the input, from 1, that this position shows.
    fn input_line(&self) -> Option<u64> {
        None
    }

    /// A cell and its neighbors, without words.
    fn neighborhood(&self, _cell: Cell) -> Option<Inspection> {
        None
    }

    fn inspect(&self, _cell: Cell) -> Option<Inspection> {
        None
    }

    /// The state in which [`Self::edit`] would find the cell.
    fn state(&self, _cell: Cell) -> u8 {
        0
    }

    /// The input with some cells in a state.
    fn edit(&self, source: &Source, _cells: &[Cell], _state: u8) -> Result<String> {
        Ok(source.text.clone())
    }

    /// An input that starts at this position.
    fn restart(&self, source: &Source) -> Result<String> {
        Ok(source.text.clone())
    }
}

/// The input that a job was read from.
pub(super) struct Source {
    pub(super) text: String,
    pub(super) options: GridOptions,
}
