//! Writes a job to a file, or as the picture that a notebook shows.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use tilewalk::binding::{Limited, With};
use tilewalk::playback::{FileFormat, Playback};
use tilewalk::render::{Figure, Theme};
use tilewalk::{Input, PatternFormat, Runtime};

use crate::convert::{Fault, Result};
use crate::options::narrow;

/// The bytes, unless they went to a file, and the notes on what they leave out.
pub(crate) type Written = (Vec<u8>, Vec<String>);

#[derive(FromPyObject)]
pub(crate) struct Output {
    /// Its extension names the format.
    name: PathBuf,
    /// The file to fill, which Python then puts in its place.
    file: Option<PathBuf>,
    width: Option<u64>,
    is_dark: Option<bool>,
}

impl Output {
    pub(crate) fn format(&self, has_cells: bool) -> Result<FileFormat> {
        let format = FileFormat::of(&self.name, has_cells)?;
        if !format.is_picture() && (self.width.is_some() || self.is_dark.is_some()) {
            return Err(Fault::bad_option("only a picture has a `width` or a `theme`"));
        }
        Ok(format)
    }

    pub(crate) fn write(
        &self,
        mut playback: Playback,
        format: FileFormat,
        runtime: &Runtime,
    ) -> Result<Written> {
        let figure = Figure::new()
            .runtime(runtime.clone())
            .theme(if self.is_dark == Some(true) { Theme::DARK } else { Theme::LIGHT })
            .with(self.width.map(narrow), Figure::width);
        let mut bytes = Limited::new(runtime);
        let notes = match &self.file {
            Some(path) => playback.save(format, &figure, &mut File::create(path)?)?,
            None => playback.save(format, &figure, &mut bytes)?,
        };
        Ok((bytes.into_bytes(), notes))
    }
}

/// Whether the format needs only the last generation.
#[pyfunction]
pub(crate) fn is_of_the_end(output: Output) -> Result<bool> {
    Ok(output.format(true)?.is_of_the_end())
}

/// Whether a file holds cells in the format that the output has.
#[pyfunction]
pub(crate) fn keeps_format(path: PathBuf, output: Output) -> Result<bool> {
    let own = PatternFormat::of(Input::open(path)?, &Runtime::new())?;
    Ok(own.map(FileFormat::Cells) == Some(output.format(true)?))
}
