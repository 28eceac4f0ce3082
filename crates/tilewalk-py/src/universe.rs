//! A universe that Python steps and edits.

use pyo3::prelude::*;
use tilewalk::binding::{self, IndexedUniverse};
use tilewalk::playback::{JobKind, Playback};
use tilewalk::{Bounds, Cell};

use crate::arrays::{self, Array};
use crate::convert::{Content, Result, json};
use crate::options::Options;
use crate::output::{Output, Written};
use crate::run::{OnProgress, Runner};

type Rectangle = (i64, i64, u64, u64);

/// Its long methods take `&mut self`, so that no two threads share its runner.
#[pyclass(module = "tilewalk._native")]
pub(crate) struct Universe {
    present: IndexedUniverse,
    /// As it was read or last edited, if it has run since. Animations and tables begin here.
    start: Option<tilewalk::Universe>,
    runner: Runner,
}

#[pymethods]
impl Universe {
    /// Reads a pattern, and runs the generations that the options name.
    #[new]
    fn new(
        py: Python,
        content: Content,
        options: Options,
        on_progress: OnProgress,
    ) -> Result<Self> {
        let runner = Runner::new(&options)?;
        let present = runner.run(py, on_progress, |runtime| {
            let mut present =
                IndexedUniverse::read(content.input()?, &options.for_evolve(runtime)?)?;
            if options.generations() == 0 {
                return Ok(present);
            }
            present.universe.advance(options.generations())?;
            // A clone leaves HashLife's cache behind, which a result should not hold on to.
            if let Ok(bare) = present.universe.try_clone() {
                present.universe = bare;
            }
            Ok(present)
        })?;
        Ok(Self { present, start: None, runner })
    }

    #[staticmethod]
    fn restore(py: Python, snapshot: &[u8], notes: Vec<String>, options: Options) -> Result<Self> {
        let runner = Runner::new(&options)?;
        let present = runner.run(py, None, |runtime| {
            Ok(IndexedUniverse::restore(snapshot, notes, &options.for_evolve(runtime)?)?)
        })?;
        Ok(Self { present, start: None, runner })
    }

    fn snapshot(&mut self, py: Python) -> Result<Vec<u8>> {
        self.runner.run(py, None, |_| Ok(self.present.snapshot()?))
    }

    fn advance(&mut self, py: Python, generations: u64, on_progress: OnProgress) -> Result<()> {
        let universe = &mut self.present.universe;
        self.runner.run(py, on_progress, |_| {
            if self.start.is_none() {
                self.start = Some(universe.try_clone()?);
            }
            Ok(universe.advance(generations)?)
        })
    }

    /// The JSON of `evolve`.
    fn summary(&self) -> Result<String> {
        json(&self.present.universe.summary())
    }

    /// The cells in the coordinates of that JSON.
    fn summary_cells<'py>(&mut self, py: Python<'py>) -> Result<Array<'py, i64>> {
        let cells =
            self.runner.run(py, None, |_| Ok(binding::cells(&self.present.universe, None)?))?;
        Ok(arrays::of_pairs(py, cells))
    }

    fn generation(&self) -> u64 {
        self.present.universe.generation()
    }

    fn population(&self) -> u128 {
        self.present.universe.population()
    }

    fn bounds(&self) -> Option<Rectangle> {
        self.present.bounds().map(|Bounds { x, y, width, height }| (x, y, width, height))
    }

    fn notes(&self) -> Vec<String> {
        self.present.universe.notes().to_vec()
    }

    fn rule(&self) -> String {
        self.present.universe.rule().to_string()
    }

    fn set_rule(&mut self, py: Python, rule: &str) -> Result<()> {
        py.detach(|| self.present.universe.set_rule(rule.parse()?))?;
        self.start = None;
        Ok(())
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.present.get(Cell::new(x, y))
    }

    fn set(&mut self, x: i64, y: i64, occupied: bool) -> Result<()> {
        self.present.set(Cell::new(x, y), occupied)?;
        self.start = None;
        Ok(())
    }

    fn cells<'py>(
        &mut self,
        py: Python<'py>,
        within: Option<Rectangle>,
    ) -> Result<Array<'py, i64>> {
        let within = within.map(|(x, y, width, height)| Bounds { x, y, width, height });
        let cells = self.runner.run(py, None, |_| Ok(self.present.cells(within)?))?;
        Ok(arrays::of_pairs(py, cells))
    }

    fn array<'py>(&mut self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let universe = &self.present.universe;
        let cells =
            self.runner.run(py, None, |runtime| Ok(universe.to_pattern()?.to_array(runtime)?))?;
        Ok(arrays::of_cells(py, cells))
    }

    fn write(&mut self, py: Python, output: Output) -> Result<Written> {
        let present = &self.present.universe;
        self.runner.run(py, None, |runtime| {
            output.write(JobKind::Evolve, runtime, |format| {
                let start =
                    self.start.as_ref().filter(|_| !format.is_of_the_end()).unwrap_or(present);
                Ok(Playback::evolve(start.try_clone()?, present.generation() - start.generation()))
            })
        })
    }
}
