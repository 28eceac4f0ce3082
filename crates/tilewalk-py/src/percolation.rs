//! Percolation studies. Python keeps each as its JSON and its bytes, and so can pickle it.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tilewalk::percolation::{self, Percolation};

use crate::convert::{Result, json};
use crate::options::Options;
use crate::output::save;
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
    options: Options,
    on_progress: OnProgress,
) -> Result<Study> {
    Runner::new(options)?.run(py, on_progress, |request, runtime| {
        study(&percolation::percolate(&request.for_percolate(&sizes, trials, runtime)?)?)
    })
}

#[pyfunction]
pub(crate) fn pool(py: Python, parts: Vec<PyBackedBytes>) -> Result<Study> {
    py.detach(|| {
        let parts = parts.iter().map(|part| Percolation::from_bytes(part));
        study(&percolation::pool(&parts.collect::<Result<Vec<_>, _>>()?)?)
    })
}

/// Saves the `curves`, the `plot` or the `trials`.
#[pyfunction]
pub(crate) fn save_study(py: Python, study: &[u8], content: &str, path: PathBuf) -> Result<()> {
    py.detach(|| {
        let study = Percolation::from_bytes(study)?;
        save(&path, |out| match content {
            "curves" => study.write_curves(out),
            "plot" => study.write_plot(out),
            _ => study.write_trials(out),
        })
    })
}

/// The plot as SVG.
#[pyfunction]
pub(crate) fn study_plot(study: &[u8]) -> Result<Vec<u8>> {
    let mut svg = Vec::new();
    Percolation::from_bytes(study)?.write_plot(&mut svg)?;
    Ok(svg)
}
