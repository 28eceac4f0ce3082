//! Censuses. Python keeps each as its JSON, and so can pickle it.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilewalk::census::{Census, Search};
use tilewalk::render::Figure;
use tilewalk_frontend::census_files::{self, CensusFile};

use crate::convert::{Fault, Result, json};
use crate::options::Options;
use crate::run::{OnProgress, Runner};

fn read(census: &str) -> Result<Census> {
    Ok(serde_json::from_str(census).map_err(std::io::Error::from)?)
}

#[pyfunction]
pub(crate) fn run_census(
    py: Python,
    study: Option<PathBuf>,
    options: Options,
    on_progress: OnProgress,
) -> Result<String> {
    Runner::new(options)?.run(py, on_progress, |request, runtime| {
        let mut search = Search::new(&request.for_census(runtime)?)?;
        match &study {
            Some(path) => {
                census_files::run_study(&mut search, path, runtime)
                    .map_err(Fault::in_file(path))?;
            }
            None => search.advance(search.left())?,
        }
        json(search.result())
    })
}

#[pyfunction]
pub(crate) fn save_census(py: Python, census: &str, path: PathBuf, options: Options) -> Result<()> {
    Runner::new(options)?.run(py, None, |request, runtime| {
        let census = read(census)?;
        let file = CensusFile::open(&path, &[], request, runtime);
        file.and_then(|file| file.save(&census)).map_err(Fault::in_saving(&path))
    })
}

/// The sheet as a PNG.
#[pyfunction]
pub(crate) fn census_sheet(py: Python, census: &str) -> Result<Vec<u8>> {
    py.detach(|| {
        let mut png = Vec::new();
        Figure::new().write_sheet_png(&read(census)?, &mut png)?;
        Ok(png)
    })
}

#[pyfunction]
pub(crate) fn common_name(apgcode: &str, rule: &str) -> Result<Option<&'static str>> {
    Ok(tilewalk::common_name(apgcode, &rule.parse()?))
}
