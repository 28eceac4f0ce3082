//! Study files, which keep a long run as it goes, and the other files that `pool` joins.
//!
//! A study file is one JSON object. Its keys `study` and `version` tell what the others are.

use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tilewalk::census::Census;
use tilewalk::percolation::Study;
use tilewalk::{Error, Input, Result, Runtime};

use crate::{AtomicFile, percolation_files, text};

pub(crate) const CENSUS: &str = "tilewalk census";
pub(crate) const PERCOLATION: &str = "tilewalk percolate";
const VERSION: u64 = 1;

/// The keys that tell what a JSON file is.
#[derive(Deserialize)]
struct Header {
    study: Option<String>,
    version: Option<u64>,
    /// Only what `percolate --json` prints has it.
    threshold: Option<f64>,
}

/// Parts of one long run.
pub enum Parts {
    /// Ranges of soups.
    Censuses(Vec<Census>),
    /// Trials.
    Percolation(Study),
}

impl Parts {
    /// Reads a study, a table of trials, or the JSON of a census.
    pub fn read(input: Input, runtime: &Runtime) -> Result<Self> {
        let text = text(input, runtime)?.into_text();
        if Study::is_table(&text) {
            return Study::read_trials(&text).map(Self::Percolation);
        }
        let unknown = |error| {
            Error::input(format!(
                "it is neither a study, a table of trials nor the JSON of a census ({error})"
            ))
        };
        let Header { study, version, threshold } = serde_json::from_str(&text).map_err(unknown)?;
        if let Some(version) = version.filter(|&version| version != VERSION) {
            let error = Error::input(format!("the study has the format version {version}"));
            return Err(error.with_help("open it with a later release"));
        }
        if study.as_deref() == Some(PERCOLATION) {
            let body = serde_json::from_str(&text).map_err(unknown)?;
            return percolation_files::unpack(body).map(Self::Percolation);
        }
        if threshold.is_some() {
            let error = Error::input("the JSON of `percolate` holds no trials");
            return Err(error.with_option("keep them in a file", "study"));
        }
        Ok(Self::Censuses(vec![serde_json::from_str(&text).map_err(unknown)?]))
    }

    /// Both together. They must be of one kind.
    pub fn join(self, other: Self) -> Result<Self> {
        match (self, other) {
            (Self::Censuses(mut all), Self::Censuses(more)) => {
                all.extend(more);
                Ok(Self::Censuses(all))
            }
            (Self::Percolation(one), Self::Percolation(other)) => {
                one.join(other).map(Self::Percolation)
            }
            _ => Err(Error::input("one part is of a census, and another of a percolation study")),
        }
    }

    /// What an earlier run left at `path`, if anything.
    pub(crate) fn left_at(path: &Path, runtime: &Runtime) -> Result<Option<Self>> {
        match Input::open(path) {
            Err(error) if error.kind() == tilewalk::ErrorKind::Io(ErrorKind::NotFound) => Ok(None),
            input => Self::read(input?, runtime).map(Some),
        }
    }
}

/// The refusal to go on from a file that holds `what`.
pub(crate) fn another_study(what: &str) -> Error {
    Error::input(format!("it holds another study: {what}"))
        .with_option("choose another file", "study")
}

/// Writes a study of this kind, with the keys of `body`.
pub(crate) fn save(file: AtomicFile, study: &str, body: &impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Whole<'a, Body> {
        study: &'a str,
        version: u64,
        #[serde(flatten)]
        body: Body,
    }
    file.save(|out: &mut dyn Write| {
        serde_json::to_writer(&mut *out, &Whole { study, version: VERSION, body })
            .map_err(std::io::Error::from)?;
        Ok(writeln!(out)?)
    })
}

/// Refuses to write to `path` if it is one of the files to keep.
pub(crate) fn protect(kept: &[&Path], path: &Path) -> Result<()> {
    match kept.iter().any(|other| is_same_file(path, other)) {
        true => {
            Err(Error::bad_option("it holds a study, which would be lost; choose another name"))
        }
        false => Ok(()),
    }
}

/// Whether two names are of one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    place(one).is_some_and(|place_of_one| Some(place_of_one) == place(other))
        || other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
