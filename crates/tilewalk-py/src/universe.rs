//! A universe that Python steps and edits.

use pyo3::prelude::*;
use tilewalk::{Bounds, Cell};
use tilewalk_frontend::{JobKind, Playback, lists};

use crate::arrays::{self, Array};
use crate::convert::{Content, Result, json};
use crate::options::Options;
use crate::output::Job;
use crate::run::{OnProgress, Runner};

type Rectangle = (i64, i64, u64, u64);

/// Its long methods take `&mut self`, so that no two threads share its runner.
#[pyclass(module = "tilewalk._native")]
pub(crate) struct Universe {
    present: tilewalk::Universe,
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
        is_indexed: bool,
        on_progress: OnProgress,
    ) -> Result<Self> {
        let runner = Runner::new(options)?;
        let present = runner.run(py, on_progress, |request, runtime| {
            let mut present = request.universe(content.input()?, runtime)?;
            // A result should not hold on to what HashLife has learned.
            present.forget();
            Ok(if is_indexed { present.counted_from_first_row() } else { present })
        })?;
        Ok(Self { present, start: None, runner })
    }

    #[staticmethod]
    fn restore(py: Python, snapshot: &[u8], notes: Vec<String>, options: Options) -> Result<Self> {
        let runner = Runner::new(options)?;
        let present = runner.run(py, None, |request, runtime| {
            Ok(tilewalk::Universe::restore(snapshot, notes, &request.for_evolve(runtime)?)?)
        })?;
        Ok(Self { present, start: None, runner })
    }

    fn snapshot(&mut self, py: Python) -> Result<Vec<u8>> {
        self.runner.run(py, None, |_, _| Ok(self.present.snapshot()?))
    }

    fn advance(&mut self, py: Python, generations: u64, on_progress: OnProgress) -> Result<()> {
        let universe = &mut self.present;
        self.runner.run(py, on_progress, |_, _| {
            if self.start.is_none() {
                self.start = Some(universe.try_clone()?);
            }
            Ok(universe.advance(generations)?)
        })
    }

    /// The JSON of `evolve`.
    fn summary(&self) -> Result<String> {
        json(&self.present.result())
    }

    fn generation(&self) -> u64 {
        self.present.generation()
    }

    fn population(&self) -> u128 {
        self.present.population()
    }

    fn bounds(&self) -> Option<Rectangle> {
        self.present.bounds().map(|Bounds { x, y, width, height }| (x, y, width, height))
    }

    fn notes(&self) -> Vec<String> {
        self.present.notes().to_vec()
    }

    fn rule(&self) -> String {
        self.present.rule().to_string()
    }

    fn state_count(&self) -> u16 {
        self.present.rule().states()
    }

    fn states(&self) -> Option<Vec<u128>> {
        self.present.states()
    }

    fn set_rule(&mut self, py: Python, rule: &str, options: Options) -> Result<()> {
        self.edit(py, |universe| {
            Ok(universe.set_rule_named(rule, &options.request.for_evolve(universe.runtime())?)?)
        })
    }

    fn paste(&mut self, py: Python, content: Content, x: i64, y: i64) -> Result<Vec<String>> {
        self.edit(py, |universe| Ok(universe.paste(content.input()?, Cell::new(x, y))?))
    }

    fn rotate(&mut self, py: Python, degrees: i64) -> Result<()> {
        self.edit(py, |universe| Ok(universe.rotate(degrees)?))
    }

    fn reflect(&mut self, py: Python, axis: &str) -> Result<()> {
        self.edit(py, |universe| Ok(universe.reflect(axis.parse()?)?))
    }

    fn translate(&mut self, py: Python, dx: i64, dy: i64) -> Result<()> {
        self.edit(py, |universe| Ok(universe.translate(dx, dy)?))
    }

    fn crop(&mut self, py: Python, rectangle: Rectangle) -> Result<()> {
        self.edit(py, |universe| Ok(universe.crop(bounds(rectangle))?))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        self.present.state(Cell::new(x, y))
    }

    fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        self.present.set_state(Cell::new(x, y), state)?;
        self.start = None;
        Ok(())
    }

    fn cells<'py>(
        &mut self,
        py: Python<'py>,
        within: Option<Rectangle>,
    ) -> Result<Array<'py, i64>> {
        let within = within.map(bounds);
        let cells = self.runner.run(py, None, |_, _| Ok(lists::cells(&self.present, within)?))?;
        Ok(arrays::of_pairs(py, cells))
    }

    fn array<'py>(
        &mut self,
        py: Python<'py>,
        within: Option<Rectangle>,
    ) -> Result<Bound<'py, PyAny>> {
        let cells =
            self.runner.run(py, None, |_, _| Ok(self.present.to_array(within.map(bounds))?))?;
        Ok(arrays::of_states(py, cells))
    }

    fn as_input(&mut self, py: Python) -> Result<Vec<u8>> {
        self.runner.run(py, None, |_, _| Ok(self.present.to_input()?))
    }

    /// A copy that runs from its last edit or else from now, until so many generations from now.
    fn job(&mut self, py: Python, is_from_start: bool, generations: u64) -> Result<Job> {
        let start = self.start.as_ref().filter(|_| is_from_start).unwrap_or(&self.present);
        let length = (self.present.generation() - start.generation()).saturating_add(generations);
        let playback = Playback::evolve(py.detach(|| start.try_clone())?, length);
        Ok(Job { kind: JobKind::Evolve, playback, runner: self.runner.shared() })
    }
}

impl Universe {
    fn edit<T: Send>(
        &mut self,
        py: Python,
        change: impl FnOnce(&mut tilewalk::Universe) -> Result<T> + Send,
    ) -> Result<T> {
        self.runner.run(py, None, |_, _| change(&mut self.present).inspect(|_| self.start = None))
    }
}

fn bounds((x, y, width, height): Rectangle) -> Bounds {
    Bounds { x, y, width, height }
}
