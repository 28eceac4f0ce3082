//! A job that is ready to be written to files, or drawn for a notebook.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilewalk::render::Figure;
use tilewalk_frontend::{
    Buffer, Destinations, FileFormat, Frames, JobKind, PeelDetail, Picture, Playback, SaveError,
};

use crate::convert::{Content, Fault, Result, json};
use crate::options::Options;
use crate::run::Runner;

#[derive(FromPyObject)]
pub(crate) struct Output {
    paths: Vec<PathBuf>,
    chart: Option<PathBuf>,
    /// The file that the job read.
    input: Option<PathBuf>,
    /// How to draw.
    options: Options,
}

/// Whether these files need only the last generation.
#[pyfunction]
pub(crate) fn is_of_the_end(output: Output) -> bool {
    let needs_run =
        |path: &PathBuf| FileFormat::of(path, JobKind::Evolve).is_ok_and(|it| !it.is_of_the_end());
    output.chart.is_none()
        && output.options.request.view.as_deref() != Some("start")
        && !output.paths.iter().any(needs_run)
}

#[pyclass(module = "tilewalk._native")]
pub(crate) struct Job {
    pub(crate) kind: JobKind,
    pub(crate) playback: Playback,
    pub(crate) runner: Runner,
}

#[pymethods]
impl Job {
    /// `walk`, `flip`, `peel` or `evolve`, at its start.
    #[new]
    fn new(py: Python, job: &str, content: Content, options: Options) -> Result<Self> {
        let (kind, runner) = (job.parse()?, Runner::new(options)?);
        let playback = runner.run(py, None, |request, runtime| {
            Ok(request.playback(kind, PeelDetail::Rounds, content.input()?, runtime)?)
        })?;
        Ok(Self { kind, playback, runner })
    }

    /// Gives notes on what the files leave out.
    fn save(&mut self, py: Python, output: Output) -> Result<Vec<String>> {
        let Output { paths, chart, input, options } = &output;
        self.runner.run(py, None, |_, runtime| {
            let read = (self.kind, input.as_deref());
            Destinations::open(
                (paths, chart.as_deref()),
                (read.0, read.1.as_slice()),
                &options.request,
                runtime,
            )
            .and_then(|files| files.save(&mut self.playback))
            .map_err(|SaveError { path, error }| match path {
                Some(path) => Fault::in_saving(&path)(error),
                None => error.into(),
            })
        })
    }

    /// What a file of this name would hold.
    fn contents(&mut self, py: Python, name: PathBuf) -> Result<Vec<u8>> {
        self.runner.run(py, None, |_, runtime| {
            let mut bytes = Buffer::new("the output", runtime);
            let picture =
                Picture { figure: Figure::new().runtime(runtime.clone()), ..Picture::default() };
            self.playback.save(FileFormat::of(&name, self.kind)?, &picture, &mut bytes)?;
            Ok(bytes.into_bytes())
        })
    }

    /// The JSON of the last picture's diagram, its caption, and a PNG if the diagram lacks the cells.
    fn diagram(&mut self, py: Python) -> Result<(String, String, Vec<u8>)> {
        self.runner.run(py, None, |_, runtime| {
            let mut png = Buffer::new("the output", runtime);
            let (diagram, caption) = self.playback.diagram(&mut png)?;
            Ok((json(&diagram)?, caption, png.into_bytes()))
        })
    }

    fn film(&mut self, py: Python) -> Result<Film> {
        let frames =
            self.runner.run(py, None, |_, _| Ok(Frames::new(self.playback.try_clone()?)?))?;
        Ok(Film { frames, runner: self.runner.shared() })
    }
}

/// The pictures of a job's positions.
#[pyclass(module = "tilewalk._native")]
pub(crate) struct Film {
    frames: Frames,
    runner: Runner,
}

#[pymethods]
impl Film {
    fn length(&self) -> u64 {
        self.frames.length()
    }

    fn png(&mut self, py: Python, position: u64) -> Result<Vec<u8>> {
        self.runner.run(py, None, |_, runtime| {
            let mut png = Buffer::new("the output", runtime);
            self.frames.write_png(
                position,
                &Figure::new().runtime(runtime.clone()).width(560),
                &mut png,
            )?;
            Ok(png.into_bytes())
        })
    }
}
