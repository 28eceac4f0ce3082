//! Writes a job to a file, or as the picture that a notebook shows.

use std::io::Write;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use tilewalk::Runtime;
use tilewalk::binding::{Buffer, With};
use tilewalk::playback::{AtomicFile, FileFormat, JobKind, Playback, protect_input};
use tilewalk::render::{Figure, Theme};

use crate::convert::{Fault, Result};
use crate::options::narrow;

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
    width: Option<u64>,
    is_dark: Option<bool>,
}

impl Output {
    pub(crate) fn format(&self, job: JobKind) -> Result<FileFormat> {
        let format = FileFormat::of(&self.name, job)?;
        if !format.is_picture() && (self.width.is_some() || self.is_dark.is_some()) {
            return Err(Fault::bad_option("only a picture has a `width` or a `theme`"));
        }
        Ok(format)
    }

    /// Checks the file, and only then has `start` make the job.
    pub(crate) fn write(
        &self,
        job: JobKind,
        runtime: &Runtime,
        start: impl FnOnce(FileFormat) -> Result<Playback>,
    ) -> Result<Written> {
        let (format, name) = (self.format(job)?, &self.name);
        let figure = Figure::new()
            .runtime(runtime.clone())
            .theme(if self.is_dark == Some(true) { Theme::DARK } else { Theme::LIGHT })
            .with(self.width.map(narrow), Figure::width);
        if !self.is_file {
            let mut bytes = Buffer::new("the output", runtime);
            let notes = start(format)?.save(format, &figure, &mut bytes)?;
            return Ok((bytes.into_bytes(), notes));
        }
        if let Some(input) = &self.input {
            protect_input(input, name, (job, format), runtime).map_err(Fault::in_saving(name))?;
        }
        let file = AtomicFile::new(name).map_err(Fault::in_saving(name))?;
        let mut playback = start(format)?;
        let notes = file.save(|out| playback.save(format, &figure, out));
        Ok((Vec::new(), notes.map_err(Fault::in_saving(name))?))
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
    Ok(output.format(JobKind::Evolve)?.is_of_the_end())
}
