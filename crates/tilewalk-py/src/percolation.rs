//! Percolation studies. Python keeps each as its JSON and its bytes, and so can pickle it.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tilewalk::binding::With;
use tilewalk::percolation::{self, PercolateOptions, Percolation};

use crate::convert::{Result, json};
use crate::options::{Options, narrow, parse};
use crate::run::{OnProgress, Runner};

type Study = (String, Vec<u8>);

fn study(result: &Percolation) -> Result<Study> {
    Ok((json(result)?, result.to_bytes()))
}

#[pyfunction]
pub(crate) fn percolate(
    py: Python,
    sizes: Vec<u64>,
    trials: u64,
    first_trial: u64,
    seed: u64,
    options: Options,
    on_progress: OnProgress,
) -> Result<Study> {
    Runner::new(&options).run(py, on_progress, |runtime| {
        let options = PercolateOptions::new(sizes.into_iter().map(narrow), trials)
            .first_trial(first_trial)
            .seed(seed)
            .runtime(runtime.clone())
            .with(parse(&options.lattice)?, PercolateOptions::lattice)
            .with(options.min_neighbors(), PercolateOptions::min_neighbors);
        study(&percolation::percolate(&options)?)
    })
}

#[pyfunction]
pub(crate) fn pool(py: Python, parts: Vec<PyBackedBytes>) -> Result<Study> {
    py.detach(|| {
        let parts = parts.iter().map(|part| Percolation::from_bytes(part));
        study(&percolation::pool(&parts.collect::<Result<Vec<_>, _>>()?)?)
    })
}

/// The bytes of a file of `curves`, a `plot` or `trials`.
#[pyfunction]
pub(crate) fn write_study(py: Python, study: &[u8], content: &str) -> Result<Vec<u8>> {
    py.detach(|| {
        let (study, mut out) = (Percolation::from_bytes(study)?, Vec::new());
        match content {
            "curves" => study.write_curves(&mut out)?,
            "plot" => study.write_plot(&mut out)?,
            _ => study.write_trials(&mut out)?,
        }
        Ok(out)
    })
}
