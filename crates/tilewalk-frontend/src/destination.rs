//! The files that a job is saved to, and when one may be its own input.

use std::path::{Path, PathBuf};

use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::format::{self, Hints, PatternFormat};
use tilewalk_core::input::Input;

use crate::{AtomicFile, FileFormat, JobKind, PeelDetail, Picture, Playback, Request};

/// Why a job was not saved.
pub struct SaveError {
    /// The file, if one is to blame.
    pub path: Option<PathBuf>,
    /// The cause.
    pub error: Error,
}

impl From<Error> for SaveError {
    fn from(error: Error) -> Self {
        Self { path: None, error }
    }
}

fn blame(path: &Path) -> impl Fn(Error) -> SaveError {
    move |error| SaveError { path: Some(path.into()), error }
}

/// The files that one run of a job is saved to.
pub struct Destinations {
    /// Those that need only the end come last.
    files: Vec<(PathBuf, FileFormat, AtomicFile)>,
    picture: Picture,
}

impl Destinations {
    /// Refuses all that can be known to be wrong before the job runs. `inputs` are the files that it reads.
    pub fn open(
        (paths, chart): (&[PathBuf], Option<&Path>),
        (job, inputs): (JobKind, &[&Path]),
        request: &Request,
        runtime: &Runtime,
    ) -> Result<Self, SaveError> {
        let formats = paths.iter().map(|path| (&**path, FileFormat::of(path, job)));
        let (mut files, mut places) = (Vec::new(), Vec::new());
        for (path, format) in formats.chain(chart.map(|path| (path, FileFormat::of_chart(path)))) {
            let format = format.map_err(blame(path))?;
            let place = path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
            if place.is_some() && places.contains(&place) {
                return Err(blame(path)(Error::bad_option("it is named twice")));
            }
            places.push(place);
            let file = inputs
                .iter()
                .try_for_each(|input| protect_input(input, path, (job, format), request, runtime));
            files.push((
                path.into(),
                format,
                file.and_then(|()| AtomicFile::new(path)).map_err(blame(path))?,
            ));
        }
        files.sort_by_key(|(_, format, _)| format.is_of_the_end());
        let picture = request.picture(&Vec::from_iter(files.iter().map(|it| it.1)), runtime)?;
        Ok(Self { files, picture })
    }

    /// What a peel must keep for these files.
    pub fn peel_detail(&self) -> PeelDetail {
        self.files.iter().map(|file| file.1.peel_detail()).fold(PeelDetail::Counts, Ord::max)
    }

    /// Finishes the job and writes each file. Gives notes on what they leave out.
    pub fn save(self, playback: &mut Playback) -> Result<Vec<String>, SaveError> {
        let picture = Picture { framing: playback.fixed(self.picture.framing)?, ..self.picture };
        let (mut notes, mut files) = (Vec::new(), self.files.into_iter().peekable());
        while let Some((path, format, file)) = files.next() {
            // A job that fails by itself should not blame the file.
            if format.is_of_the_end() {
                playback.finish()?;
            }
            let is_start_needed = files.peek().is_some_and(|next| !next.1.is_of_the_end());
            let mut copy = is_start_needed.then(|| playback.try_clone()).transpose()?;
            let playback = copy.as_mut().unwrap_or(playback);
            notes.extend(
                file.save(|out| playback.save(format, &picture, out)).map_err(blame(&path))?,
            );
        }
        notes.dedup();
        Ok(playback.finish().map(|()| notes)?)
    }
}

/// Refuses to save `job` over its input, by any name, unless all of that is written again.
fn protect_input(
    input: &Path,
    out: &Path,
    (job, format): (JobKind, FileFormat),
    request: &Request,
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
    let hints =
        Hints { ignore_rule: true, symbols: request.symbols.as_deref(), ..Hints::default() };
    let old = match format::read(Input::open(out)?, hints, runtime) {
        Ok(old) if old.has_marks() && (job == JobKind::Peel || request.rule.is_some()) => {
            return refuse("the marks of its History rule could be lost".into());
        }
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
