//! Judges an answer or a solver, and makes inputs to try.

use std::io;

use pyo3::prelude::*;
use tilewalk::check::{Answer, Run};
use tilewalk::mistakes;
use tilewalk_frontend::Buffer;

use crate::convert::{Content, Result, json};
use crate::options::Options;
use crate::run::{OnProgress, Runner};

/// A result as JSON, and in words.
type Verdict = (String, String);

#[pyfunction]
pub(crate) fn explain(
    py: Python,
    job: &str,
    content: Content,
    answer: &str,
    options: Options,
    on_progress: OnProgress,
) -> Result<Verdict> {
    Runner::new(options)?.run(py, on_progress, |request, runtime| {
        let (answer, options): (Answer, _) = (answer.parse()?, request.for_explain(runtime)?);
        let explanation = mistakes::explain(job.parse()?, content.input()?, answer, &options)?;
        Ok((json(&explanation)?, explanation.to_string()))
    })
}

/// What one call of a solver came to.
#[derive(FromPyObject)]
enum Outcome {
    Raised(String),
    Returned(Vec<String>),
}

/// The solver runs on the calling thread, where it feels Ctrl-C. What `solve` raises ends the check.
#[pyfunction]
pub(crate) fn check(py: Python, job: &str, solve: Py<PyAny>, options: Options) -> Result<Verdict> {
    let mut interruption = None;
    let run = |input: &str| match Python::attach(|py| solve.call1(py, (input,))?.extract(py)) {
        Ok(Outcome::Raised(message)) => Ok(Run::raised(message)),
        Ok(Outcome::Returned(answers)) => Ok(Run::returned(answers)),
        Err(exception) => {
            interruption = Some::<PyErr>(exception);
            Err(io::Error::from(io::ErrorKind::Interrupted).into())
        }
    };
    let options = options.request.for_check(&options.request.runtime())?;
    let report = py.detach(|| tilewalk::check::check(job.parse()?, run, &options));
    interruption.map_or(Ok(()), Err)?;
    let report = report?;
    Ok((json(&report)?, report.to_string()))
}

#[pyfunction]
pub(crate) fn generate(
    py: Python,
    kind: &str,
    size: Option<u64>,
    density: Option<f64>,
    options: Options,
) -> Result<String> {
    Runner::new(options)?.run(py, None, |request, runtime| {
        let mut out = Buffer::new("the output", runtime);
        request.generate(kind, size, density, &mut out, runtime)?;
        Ok(out.into_text())
    })
}
