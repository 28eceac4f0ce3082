//! The jobs. Their numbers need nothing kept, so what needs the cells runs the job again.

use numpy::{Element, PyArrayMethods};
use pyo3::prelude::*;
use tilewalk::{Peeling, Runtime};
use tilewalk_frontend::lists;

use crate::arrays::{self, Array};
use crate::convert::{Content, Result, json};
use crate::options::Options;
use crate::run::{OnProgress, Runner};

/// The JSON of a job.
#[pyfunction]
pub(crate) fn run_job(
    py: Python,
    job: &str,
    content: Content,
    options: Options,
    on_progress: OnProgress,
) -> Result<String> {
    Runner::new(options)?.run(py, on_progress, |request, runtime| {
        json(&request.run(job.parse()?, content.input()?, runtime)?)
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
    Runner::new(options)?.run(py, on_progress, |request, runtime| {
        let found = tilewalk::identify(content.input()?, &request.for_identify(runtime)?)?;
        Ok((json(&found)?, found.speed()))
    })
}

/// The black tiles of a floor, as the input of another job.
#[pyfunction]
pub(crate) fn floor_as_input(py: Python, content: Content, options: Options) -> Result<Vec<u8>> {
    Runner::new(options)?.run(py, None, |request, runtime| {
        Ok(request.floor(content.input()?, runtime)?.universe().to_input()?)
    })
}

#[pyfunction]
pub(crate) fn route(py: Python, content: Content, options: Options) -> Result<Array<i64>> {
    let route = Runner::new(options)?.run(py, None, |request, runtime| {
        Ok(lists::route(&request.route(content.input()?, runtime)?, runtime)?)
    })?;
    Ok(arrays::of_pairs(py, route))
}

#[pyfunction]
pub(crate) fn black_tiles(py: Python, content: Content, options: Options) -> Result<Array<i64>> {
    let tiles = Runner::new(options)?.run(py, None, |request, runtime| {
        Ok(lists::black_tiles(&request.floor(content.input()?, runtime)?)?)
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
        let runner = Runner::new(options)?;
        let peeling = runner
            .run(py, None, |request, runtime| Ok(request.peeling(content.input()?, runtime)?))?;
        Ok(Self { peeling, runner })
    }

    fn core<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let cells = py.detach(|| lists::core(&self.peeling, &self.runner.runtime))?;
        Ok(arrays::of_cells(py, cells))
    }

    fn round_map<'py>(&self, py: Python<'py>) -> Result<Array<'py, u32>> {
        self.map(py, |peeling, rounds, _| {
            peeling.read_rounds(rounds);
            Ok(())
        })
    }

    fn cluster_map<'py>(&self, py: Python<'py>) -> Result<Array<'py, u32>> {
        self.map(py, Peeling::read_clusters)
    }

    fn core_numbers<'py>(&self, py: Python<'py>) -> Result<Array<'py, i8>> {
        self.map(py, Peeling::read_core_numbers)
    }

    fn as_input(&self, py: Python) -> Result<Vec<u8>> {
        Ok(py.detach(|| self.peeling.core().to_input(&self.runner.runtime))?)
    }
}

impl PeelCells {
    /// An array in the shape of the input, which `read` fills.
    fn map<'py, T: Element>(
        &self,
        py: Python<'py>,
        read: fn(&Peeling, &mut [T], &Runtime) -> tilewalk::Result<()>,
    ) -> Result<Array<'py, T>> {
        let runtime = &self.runner.runtime;
        let [rows, columns] = lists::round_map_shape(&self.peeling, runtime)?;
        let _memory = runtime.reserve((rows * columns * size_of::<T>()) as u64, "the map")?;
        // NumPy asks the system for huge pages, and raises `MemoryError` where Rust would abort.
        let map = py.import("numpy")?.call_method1("zeros", ((rows, columns), T::get_dtype(py)))?;
        let map: Array<T> = map.cast_into().map_err(PyErr::from)?;
        let mut cells = map.readwrite();
        let cells = cells.as_slice_mut().map_err(PyErr::from)?;
        py.detach(|| read(&self.peeling, cells, runtime))?;
        Ok(map)
    }
}
