//! Percolation studies. Python keeps each as its JSON and its bytes, and so can pickle it.

use std::path::PathBuf;
use std::sync::OnceLock;

use pyo3::prelude::*;
use tilewalk::percolation::{Percolation, Simulation};
use tilewalk_frontend::percolation_files::{self, PercolationFile};

use crate::convert::{Fault, Result, json};
use crate::options::Options;
use crate::run::{OnProgress, Runner};

/// The JSON of a result, and its bytes.
pub(crate) type Kept = (String, Vec<u8>);

pub(crate) fn kept(result: &Percolation) -> Result<Kept> {
    Ok((json(result)?, result.to_bytes()))
}

/// What `percolate` is asked for beside the options.
#[derive(FromPyObject)]
pub(crate) struct Plan {
    sizes: Vec<u64>,
    trials: Vec<u64>,
    first_trials: Vec<u64>,
    p: Option<String>,
    study: Option<PathBuf>,
}

/// Hands the result to `on_result`, even that of a run which an exception cuts short.
#[pyfunction]
pub(crate) fn percolate(
    py: Python,
    plan: Plan,
    options: Options,
    on_progress: OnProgress,
    on_result: Bound<PyAny>,
) -> Result<()> {
    let Plan { sizes, trials, first_trials, p, study } = plan;
    let (p, result) = (p.map(|text| text.parse()).transpose()?, OnceLock::new());
    let ran = Runner::new(options)?.run(py, on_progress, |request, runtime| {
        let options = request.for_percolate(&sizes, &trials, &first_trials, p, runtime)?;
        let mut simulation = Simulation::new(&options)?;
        if let Some(path) = &study {
            percolation_files::resume(&mut simulation, path, runtime)
                .map_err(Fault::in_file(path))?;
        }
        let ran = percolation_files::run(&mut simulation, study.as_deref());
        if simulation.study().trials() > 0 {
            let found = kept(&simulation.finish()?)?;
            result.get_or_init(|| found);
        }
        ran.map_err(|error| match &study {
            Some(path) => Fault::in_file(path)(error),
            None => error.into(),
        })
    });
    if let Some(result) = result.into_inner() {
        on_result.call1((result,))?;
    }
    ran
}

/// Saves the trials, or else the curves.
#[pyfunction]
pub(crate) fn save_study(py: Python, study: &[u8], path: PathBuf, is_trials: bool) -> Result<()> {
    let open = if is_trials { PercolationFile::for_trials } else { PercolationFile::for_curves };
    py.detach(|| {
        let saved = open(&path, &[]).and_then(|file| file.save(&Percolation::from_bytes(study)?));
        saved.map_err(Fault::in_saving(&path))
    })
}

/// The plot as SVG.
#[pyfunction]
pub(crate) fn study_plot(study: &[u8]) -> Result<Vec<u8>> {
    let mut svg = Vec::new();
    Percolation::from_bytes(study)?.write_plot(&mut svg)?;
    Ok(svg)
}
