//! Writes a job to a file, or as the picture that a notebook shows.

use std::io::Write;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use tilewalk::Runtime;
use tilewalk_frontend::{AtomicFile, Buffer, Destination, FileFormat, JobKind, Playback};

use crate::convert::{Fault, Result};
use crate::options::Options;

/// The bytes, unless they went to a file, and the notes on what they leave out.
pub(crate) type Written = (Vec<u8>, Vec<String>);

#[derive(FromPyObject)]
pub(crate) struct Output {
    /// Its extension names the format.
    name: PathBuf,
    /// If not, the bytes are wanted.
    is_file: bool,
    /// The file that the job read.
    input: Option<PathBuf>,
    /// The width and the theme.
    options: Options,
}

impl Output {
    /// Checks the file, and only then has `start` make the job.
    pub(crate) fn write(
        &self,
        job: JobKind,
        runtime: &Runtime,
        start: impl FnOnce(FileFormat) -> Result<Playback>,
    ) -> Result<Written> {
        let (name, request) = (&self.name, &self.options.request);
        if !self.is_file {
            let (format, mut bytes) =
                (FileFormat::of(name, job)?, Buffer::new("the output", runtime));
            let notes =
                start(format)?.save(format, &request.figure(format, runtime)?, &mut bytes)?;
            return Ok((bytes.into_bytes(), notes));
        }
        let destination = Destination::open(name, job, self.input.as_deref(), request, runtime);
        let destination = destination.map_err(Fault::in_saving(name))?;
        let mut playback = start(destination.format())?;
        Ok((Vec::new(), destination.save(&mut playback).map_err(Fault::in_saving(name))?))
    }
}

pub(crate) fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> tilewalk::Result<()>,
) -> Result<()> {
    AtomicFile::new(path).and_then(|file| file.save(write)).map_err(Fault::in_saving(path))
}

/// Whether the format needs only the last generation.
#[pyfunction]
pub(crate) fn is_of_the_end(output: Output) -> Result<bool> {
    Ok(FileFormat::of(&output.name, JobKind::Evolve)?.is_of_the_end())
}
