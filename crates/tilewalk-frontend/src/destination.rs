//! The file that a job is saved to, and when that may be its own input.

use std::path::Path;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::format::{self, Hints, PatternFormat};
use tilewalk_core::input::Input;

use crate::{AtomicFile, FileFormat, JobKind, Playback, Request};
use tilewalk::render::Figure;

/// A file that a job can be saved to.
pub struct Destination {
    format: FileFormat,
    figure: Figure,
    file: AtomicFile,
}

impl Destination {
    /// Refuses all that can be known to be wrong before the job runs. `input` is the file that it reads.
    pub fn open(
        path: &Path,
        job: JobKind,
        input: Option<&Path>,
        request: &Request,
        runtime: &Runtime,
    ) -> Result<Self> {
        let format = FileFormat::of(path, job)?;
        let figure = request.figure(format, runtime)?;
        input.map_or(Ok(()), |input| protect_input(input, path, (job, format), runtime))?;
        Ok(Self { format, figure, file: AtomicFile::new(path)? })
    }

    /// The format that its name asks for.
    pub fn format(&self) -> FileFormat {
        self.format
    }

    /// Finishes the job and writes it. Gives notes on what the file leaves out.
    pub fn save(self, playback: &mut Playback) -> Result<Vec<String>> {
        self.file.save(|out| playback.save(self.format, &self.figure, out))
    }
}

/// Refuses to save `job` over its input, by any name, unless all of that is written again.
fn protect_input(
    input: &Path,
    out: &Path,
    (job, format): (JobKind, FileFormat),
    runtime: &Runtime,
) -> Result<()> {
    // Comparing opens them, which a pipe would not survive.
    if !(input.is_file() && out.is_file() && same_file::is_same_file(input, out)?) {
        return Ok(());
    }
    let refuse = |loss: String| {
        Err(Error::bad_option(format!("it is the input, and {loss}; choose another name")))
    };
    let other = || refuse("would be replaced by something else".into());
    let (JobKind::Peel | JobKind::Evolve, FileFormat::Cells(format)) = (job, format) else {
        return other();
    };
    // Read with no option, so that symbols which an option would merge are an error.
    let hints = Hints { ignore_rule: true, ..Hints::default() };
    let old = match format::read(Input::open(out)?, hints, runtime) {
        Ok(old) if old.format == Some(format) => old.notes.annotations,
        Err(error) if error.is_out_of_memory() => return Err(error),
        _ => return other(),
    };
    let is_plain = (job, format) == (JobKind::Peel, PatternFormat::Text);
    match old.omission {
        Some(omission) => refuse(format!("{omission} would be lost")),
        None if is_plain && (old.rule.is_some() || !old.comments.is_empty()) => {
            refuse("its comments would be lost".into())
        }
        None => Ok(()),
    }
}
