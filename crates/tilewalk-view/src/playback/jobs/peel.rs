//! The playback of a peel: a position is a number of rounds done.

use std::borrow::Cow;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::Grid;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::format::PatternFormat;
use tilewalk_core::jobs::Peeling;
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

use super::{Playable, Source};
use crate::edit;
#[cfg(feature = "images")]
use crate::playback::chart;
use crate::playback::words::{counted, grouped};
use crate::playback::{Inspection, Outcome, Playback, Plot, plot};
#[cfg(feature = "images")]
use crate::render::Chart;
use crate::render::Scene;

#[derive(Clone)]
struct PeelJob {
    peeling: Arc<Peeling>,
    round: u64,
    /// Whether no further round would remove a cell. It is found when first needed.
    is_complete: Arc<OnceLock<bool>>,
    runtime: Runtime,
}

impl Playback {
    /// A peel, round by round.
    pub fn peel(peeling: impl Into<Arc<Peeling>>, runtime: &Runtime) -> Self {
        let (peeling, runtime) = (peeling.into(), runtime.clone());
        let length = peeling.result().rounds;
        Self::new(PeelJob { peeling, round: 0, is_complete: Arc::default(), runtime }, length)
    }
}

impl PeelJob {
    fn is_finished(&self) -> bool {
        self.round == self.peeling.result().rounds
    }

    fn removed(&self) -> u64 {
        self.peeling.result().removals[..self.round as usize].iter().sum()
    }

    fn is_left_after(&self, rounds: u64, cell: Cell) -> bool {
        self.peeling.start().grid.contains(cell)
            && self.peeling.round_of(cell).is_none_or(|round| round > rounds)
    }

    fn cells_left(&self) -> Result<Cow<'_, Pattern>> {
        if self.is_finished() {
            return Ok(Cow::Borrowed(self.peeling.core()));
        }
        let (start, mut grid) = (self.peeling.start(), Grid::within(&self.runtime));
        let mut left = start.grid.cells().filter(|&cell| self.is_left_after(self.round, cell));
        left.try_for_each(|cell| grid.try_set(cell, true))?;
        Ok(Cow::Owned(start.with_grid(grid).at_generation(self.round)))
    }

    fn is_complete(&self) -> bool {
        *self.is_complete.get_or_init(|| {
            let next = (self.peeling.core().try_clone(&self.runtime))
                .and_then(|core| Universe::new(core, &self.runtime))
                .and_then(|mut core| core.advance(1).map(|()| core.population()));
            next.is_ok_and(|left| left == self.peeling.result().remaining.into())
        })
    }

    /// What becomes of a cell that the rounds have left. It stays only if they ran to their end.
    fn fate_of_remaining(&self, cell: Cell) -> String {
        let (core, rounds) = (self.peeling.core(), self.peeling.result().rounds);
        let neighbors = edit::neighbors(&core.rule, cell).filter(|&cell| core.grid.contains(cell));
        if neighbors.count() < self.peeling.min_neighbors() as usize {
            format!("would be removed in round {}", grouped(rounds + 1))
        } else if self.is_complete() {
            "stays".to_owned()
        } else {
            format!("outlasts round {}", grouped(rounds + 1))
        }
    }
}

impl Playable for PeelJob {
    fn copy(&self) -> Result<Box<dyn Playable>> {
        Ok(Box::new(self.clone()))
    }

    fn position(&self) -> u64 {
        self.round
    }

    fn advance(&mut self, steps: u64) -> Result<()> {
        self.round += steps;
        Ok(())
    }

    fn count(&self) -> u128 {
        (self.peeling.result().occupied - self.removed()).into()
    }

    fn outcome(&self) -> Result<Outcome> {
        let result = self.peeling.result();
        self.runtime
            .check_memory(size_of_val(&result.removals[..]) as u64, "the list of rounds")?;
        Ok(Outcome::Peel(result.clone()))
    }

    #[cfg(feature = "images")]
    fn origin(&self) -> Cell {
        self.peeling.start().layout.map(|rows| rows.corner).unwrap_or_default()
    }

    #[cfg(feature = "images")]
    fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    #[cfg(feature = "images")]
    fn chart(&mut self, length: u64) -> Result<(Chart, Vec<String>)> {
        let result = self.peeling.result();
        let remaining =
            [&0].into_iter().chain(&result.removals).scan(result.occupied, |left, removed| {
                *left -= removed;
                Some(*left)
            });
        let panels = vec![
            ("removed", chart::spans(result.removals.iter().copied(), 1, length.saturating_sub(1))),
            ("remaining", chart::spans(remaining, 0, length)),
        ];
        self.round = length;
        Ok((Chart { unit: "round", panels }, Vec::new()))
    }

    fn scene(&self) -> Result<Scene> {
        Scene::peel(&self.peeling, self.round, &self.runtime)?.in_input_rows(&self.runtime)
    }

    fn last_scene(&self) -> Result<Scene> {
        Scene::peel_map(&self.peeling, &self.runtime)?.in_input_rows(&self.runtime)
    }

    fn caption(&self, remark: &str) -> String {
        format!(
            "Round {}: {} removed, {} remaining{remark}",
            self.round,
            self.removed(),
            self.count()
        )
    }

    #[cfg(not(tilewalk_compact))]
    fn write_table(&mut self, length: u64, out: &mut dyn Write) -> Result<Vec<String>> {
        let (removals, mut remaining) = (&self.peeling.result().removals, self.count());
        writeln!(out, "round,removed,remaining\n{},{},{remaining}", self.round, self.removed())?;
        for (round, &removed) in (1..).zip(removals).skip(self.round as usize) {
            remaining -= u128::from(removed);
            writeln!(out, "{round},{removed},{remaining}")?;
        }
        self.round = length;
        Ok(Vec::new())
    }

    #[cfg(not(tilewalk_puzzles))]
    fn write_cells(&self, format: PatternFormat, out: &mut dyn Write) -> Result<Vec<String>> {
        let left = self.cells_left()?;
        left.write(format, out, &self.runtime)?;
        Ok(left.saving_notes(format))
    }

    fn plot(&mut self, length: u64) -> Result<Plot> {
        self.round = length;
        Ok(plot::peaks(self.peeling.result().removals.iter().copied(), length))
    }

    fn status(&self, length: u64) -> String {
        let left = grouped(self.count());
        match self.peeling.result().removals.get(self.round as usize) {
            Some(&going) => {
                format!("Round {} removes {} of {left}", grouped(self.round + 1), grouped(going))
            }
            None => format!("After {}: {left} left", counted(length, "round")),
        }
    }

    fn neighborhood(&self, cell: Cell) -> Option<Inspection> {
        let start = self.peeling.start();
        edit::place(start, cell)?;
        // The map shows every cell of the input, so there they all count.
        let done = if self.is_finished() { 0 } else { self.round };
        Some(Inspection::new(&start.rule, cell, |cell| self.is_left_after(done, cell)))
    }

    fn inspect(&self, cell: Cell) -> Option<Inspection> {
        let Cell { x, y } = edit::place(self.peeling.start(), cell)?;
        let when = if self.is_finished() { " at the start" } else { "" };
        let mut found = self.neighborhood(cell)?;
        let fate = match self.peeling.round_of(cell) {
            Some(round) => format!("removed in round {}", grouped(round)),
            None if found.occupied => self.fate_of_remaining(cell),
            None => "empty".to_owned(),
        };
        let (count, needed) = (found.occupied_neighbors(), self.peeling.min_neighbors());
        let reason = match found.occupied {
            true if count < needed => format!(" fewer than {needed}:"),
            true => format!(" not fewer than {needed}:"),
            false => String::new(),
        };
        found.text = format!("x {x}, y {y}{when}: {},{reason} {fate}", counted(count, "neighbor"));
        Some(found)
    }

    fn state(&self, cell: Cell) -> u8 {
        self.peeling.start().state(cell)
    }

    fn edit(&self, source: &Source, cells: &[Cell], state: u8) -> Result<String> {
        let start = self.peeling.start();
        let cells: Vec<_> =
            cells.iter().copied().filter(|&cell| edit::place(start, cell).is_some()).collect();
        edit::set_cells(&source.text, start, &cells, state, &source.options, &self.runtime)
    }
}
