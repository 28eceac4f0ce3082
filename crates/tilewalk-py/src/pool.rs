//! Joins the parts of a percolation study or of a census.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tilewalk::percolation::Study;
use tilewalk::{Error, Input, Runtime, census};
use tilewalk_frontend::study_file::Parts;

use crate::convert::{Fault, Result, json};
use crate::percolation::{Kept, kept};

/// A census as JSON, a percolation study as bytes, or the file of either.
#[derive(FromPyObject)]
pub(crate) enum Part {
    Census(String),
    Percolation(PyBackedBytes),
    File(PathBuf),
}

impl Part {
    fn read(&self) -> Result<Parts> {
        match self {
            Self::Census(text) => Ok(Parts::read(text.into(), &Runtime::new())?),
            Self::Percolation(bytes) => Ok(Parts::Percolation(Study::from_bytes(bytes)?)),
            Self::File(path) => Input::open(path)
                .and_then(|input| Parts::read(input, &Runtime::new()))
                .map_err(Fault::in_file(path)),
        }
    }
}

#[derive(IntoPyObject)]
pub(crate) enum Whole {
    Census(String),
    Percolation(Kept),
}

#[pyfunction]
pub(crate) fn pool(py: Python, parts: Vec<Part>, p: Option<String>) -> Result<Whole> {
    py.detach(|| {
        let (first, others) =
            parts.split_first().ok_or(Error::input("there are no studies to pool"))?;
        let join = |whole: Parts, part: &Part| Result::<_>::Ok(whole.join(part.read()?)?);
        Ok(match (others.iter().try_fold(first.read()?, join)?, p) {
            (Parts::Censuses(parts), None) => Whole::Census(json(&census::pool(&parts)?)?),
            (Parts::Censuses(_), Some(_)) => Err(Error::bad_option("`p` is not for a census"))?,
            (Parts::Percolation(study), None) => Whole::Percolation(kept(&study.analyze()?)?),
            (Parts::Percolation(study), Some(p)) => {
                Whole::Percolation(kept(&study.p(p.parse()?).analyze()?)?)
            }
        })
    })
}
