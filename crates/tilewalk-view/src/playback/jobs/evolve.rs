//! The playback of a pattern: a position is a number of generations run.

use std::io::Write;

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Orientation};
use tilewalk_core::format::PatternFormat;
use tilewalk_core::universe::Universe;

use super::generations::{self, Terms};
use super::{Playable, Source};
use crate::edit;
use crate::playback::words::{counted, grouped};
use crate::playback::{Inspection, Outcome, Playback, Plot};
#[cfg(feature = "images")]
use crate::render::Chart;
use crate::render::{Extent, Point, Scene};

const TERMS: Terms =
    Terms { one: "generation", many: "generations", count: "population", option: "generations" };

/// The room to draw in around a pattern, in cells.
const MARGIN: Point = Point::new(5.0, 5.0);

struct EvolveJob {
    universe: Universe,
    first_generation: u64,
}

impl Playback {
    /// A universe, from its present generation through `generations` more.
    pub fn evolve(universe: Universe, generations: u64) -> Self {
        Self::new(EvolveJob { first_generation: universe.generation(), universe }, generations)
    }
}

impl Playable for EvolveJob {
    fn copy(&self) -> Result<Box<dyn Playable>> {
        Ok(Box::new(Self { universe: self.universe.try_clone()?, ..*self }))
    }

    fn position(&self) -> u64 {
        self.universe.generation() - self.first_generation
    }

    fn advance(&mut self, steps: u64) -> Result<()> {
        self.universe.advance(steps)
    }

    fn count(&self) -> u128 {
        self.universe.population()
    }

    fn outcome(&self) -> Result<Outcome> {
        Ok(Outcome::Evolve(self.universe.result()))
    }

    #[cfg(feature = "images")]
    fn universe(&self) -> Option<&Universe> {
        Some(&self.universe)
    }

    #[cfg(feature = "images")]
    fn runtime(&self) -> &tilewalk_base::runtime::Runtime {
        self.universe.runtime()
    }

    #[cfg(feature = "images")]
    fn chart(&mut self, length: u64) -> Result<(Chart, Vec<String>)> {
        let left = length - self.position();
        generations::chart(&mut self.universe, left, &TERMS)
    }

    fn scene(&self) -> Result<Scene> {
        Scene::universe(&self.universe, Orientation::Pointy)?.in_input_rows(self.universe.runtime())
    }

    fn caption(&self, remark: &str) -> String {
        let (generation, rule) = (self.universe.generation(), self.universe.rule());
        format!("Generation {generation}: population {}{remark}, {rule}", self.count())
    }

    #[cfg(not(tilewalk_compact))]
    fn write_table(&mut self, length: u64, out: &mut dyn Write) -> Result<Vec<String>> {
        let left = length - self.position();
        generations::write_table(&mut self.universe, left, &TERMS, out)
    }

    fn write_cells(&self, format: PatternFormat, out: &mut dyn Write) -> Result<Vec<String>> {
        generations::write_cells(&self.universe, format, out)
    }

    fn plot(&mut self, length: u64) -> Result<Plot> {
        generations::plot(&mut self.universe, length, &TERMS)
    }

    fn status(&self, _: u64) -> String {
        let cells = counted(self.count(), "cell");
        match self.first_generation {
            0 => format!("After {}: {cells}", counted(self.position(), "generation")),
            _ => format!("Generation {}: {cells}", grouped(self.universe.generation())),
        }
    }

    fn steady_extent(&self) -> Result<Option<Extent>> {
        Ok(Some(self.scene()?.extent().grown(MARGIN)))
    }

    fn neighborhood(&self, cell: Cell) -> Option<Inspection> {
        Inspection::around(&self.universe, cell)
    }

    fn inspect(&self, cell: Cell) -> Option<Inspection> {
        let place = format!("x {}, y {}", cell.x, cell.y);
        if self.universe.rule().two_state().is_none() {
            return Inspection::of_state(&self.universe, cell, &place);
        }
        let fates = ["stays empty", "is born", "dies", "survives"];
        Inspection::in_universe(
            &self.universe,
            cell,
            &place,
            ["empty", "occupied"],
            "neighbor",
            fates,
        )
    }

    fn state(&self, cell: Cell) -> u8 {
        self.universe.state(cell)
    }

    fn edit(&self, source: &Source, cells: &[Cell], state: u8) -> Result<String> {
        let runtime = self.universe.runtime();
        if self.position() == 0 && !edit::is_huge(&self.universe) {
            let start = self.universe.to_pattern()?;
            return edit::set_cells(&source.text, &start, cells, state, &source.options, runtime);
        }
        let mut edited = self.universe.try_clone()?;
        for &cell in cells.iter().filter(|&&cell| edit::is_on_grid(&self.universe.rule(), cell)) {
            edited.set_state(cell, state)?;
        }
        edit::pattern_file(&edited, source.options.edges.is_some())
    }

    fn restart(&self, source: &Source) -> Result<String> {
        edit::pattern_file(&self.universe, source.options.edges.is_some())
    }
}
