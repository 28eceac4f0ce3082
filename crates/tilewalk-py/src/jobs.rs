//! The jobs. Their numbers need nothing kept, so what needs the cells runs the job again.

use numpy::PyArrayMethods;
use pyo3::prelude::*;
use tilewalk::playback::{JobKind, Playback};
use tilewalk::{Floor, Peeling, Route, Runtime, Universe, binding};

use crate::arrays::{self, Array};
use crate::convert::{Content, Result, json};
use crate::options::Options;
use crate::output::{Output, Written};
use crate::run::{OnProgress, Runner};

/// The JSON of `walk`, `flip` or `peel`.
#[pyfunction]
pub(crate) fn run_job(
    py: Python,
    job: &str,
    content: Content,
    options: Options,
    on_progress: OnProgress,
) -> Result<String> {
    Runner::new(&options)?.run(py, on_progress, |runtime| match job {
        "walk" => json(&tilewalk::walk(content.input()?, &options.for_walk(runtime)?)?),
        "flip" => json(&tilewalk::flip(content.input()?, &options.for_flip(runtime)?)?),
        _ => json(&tilewalk::peel(content.input()?, &options.for_peel(runtime)?)?),
    })
}

/// The JSON, and a spaceship's speed in words.
#[pyfunction]
pub(crate) fn identify(
    py: Python,
    content: Content,
    options: Options,
    on_progress: OnProgress,
) -> Result<(String, Option<String>)> {
    Runner::new(&options)?.run(py, on_progress, |runtime| {
        let found = tilewalk::identify(content.input()?, &options.for_identify(runtime)?)?;
        Ok((json(&found)?, found.speed()))
    })
}

/// Writes `walk`, `flip`, `peel` or `evolve`, from its start.
#[pyfunction]
pub(crate) fn write_job(
    py: Python,
    job: &str,
    content: Content,
    options: Options,
    output: Output,
) -> Result<Written> {
    let job = match job {
        "walk" => JobKind::Walk,
        "flip" => JobKind::Flip,
        "peel" => JobKind::Peel,
        _ => JobKind::Evolve,
    };
    let start = |runtime: &Runtime| {
        let input = content.input()?;
        Ok(match job {
            JobKind::Walk => {
                Playback::walk(Route::read(input, &options.for_walk(runtime)?)?, runtime)
            }
            JobKind::Flip => {
                let floor = Floor::read(input, &options.for_flip(runtime)?)?;
                Playback::flip(floor, options.days(), options.floor_orientation()?, runtime)?
            }
            JobKind::Peel => {
                Playback::peel(Peeling::read(input, &options.for_peel(runtime)?)?, runtime)
            }
            JobKind::Evolve => {
                let universe = Universe::read(input, &options.for_evolve(runtime)?)?;
                Playback::evolve(universe, options.generations())
            }
        })
    };
    Runner::new(&options)?.run(py, None, |runtime| output.write(job, runtime, |_| start(runtime)))
}

#[pyfunction]
pub(crate) fn route(py: Python, content: Content, options: Options) -> Result<Array<i64>> {
    let route = Runner::new(&options)?.run(py, None, |runtime| {
        let route = Route::read(content.input()?, &options.for_walk(runtime)?)?;
        Ok(binding::route(&route, runtime)?)
    })?;
    Ok(arrays::of_pairs(py, route))
}

#[pyfunction]
pub(crate) fn black_tiles(py: Python, content: Content, options: Options) -> Result<Array<i64>> {
    let tiles = Runner::new(&options)?.run(py, None, |runtime| {
        let mut floor = Floor::read(content.input()?, &options.for_flip(runtime)?)?;
        floor.automaton_mut().advance(options.days())?;
        Ok(binding::black_tiles(&floor, runtime)?)
    })?;
    Ok(arrays::of_pairs(py, tiles))
}

/// A peel that was run again, and this time kept its cells.
#[pyclass(frozen, module = "tilewalk._native")]
pub(crate) struct PeelCells {
    peeling: Peeling,
    runner: Runner,
}

#[pymethods]
impl PeelCells {
    #[new]
    fn new(py: Python, content: Content, options: Options) -> Result<Self> {
        let runner = Runner::new(&options)?;
        let peeling = runner.run(py, None, |runtime| {
            Ok(Peeling::read(content.input()?, &options.for_peel(runtime)?)?)
        })?;
        Ok(Self { peeling, runner })
    }

    fn core<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let (start, core) = (self.peeling.start(), self.peeling.core());
        let cells = py.detach(|| start.array_of(&core.grid, &self.runner.runtime))?;
        Ok(arrays::of_cells(py, cells))
    }

    fn round_map<'py>(&self, py: Python<'py>) -> Result<Array<'py, u32>> {
        let [rows, columns] = binding::round_map_shape(&self.peeling, &self.runner.runtime)?;
        // NumPy asks the system for huge pages, and raises `MemoryError` where Rust would abort.
        let map = py.import("numpy")?.call_method1("zeros", ((rows, columns), "uint32"))?;
        let map: Array<u32> = map.cast_into().map_err(PyErr::from)?;
        let mut cells = map.readwrite();
        let cells = cells.as_slice_mut().map_err(PyErr::from)?;
        py.detach(|| self.peeling.read_rounds(cells));
        Ok(map)
    }
}
