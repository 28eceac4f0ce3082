//! The files of a percolation study: the one that keeps it as it goes, its tables and its plot.

use std::path::Path;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use tilewalk::percolation::{Percolation, Simulation, Study};
use tilewalk::{Error, Result, Runtime};

use crate::AtomicFile;
use crate::study_file::{self, Parts};

/// The study is saved after the first batch of trials that ends so long after it was last saved.
const SAVING_INTERVAL: Duration = Duration::from_secs(1);

/// The keys of a study file. Only `data` is read; the others are for whoever looks into it.
#[derive(Deserialize, Serialize)]
pub(crate) struct Body {
    #[serde(skip_deserializing)]
    of: String,
    #[serde(skip_deserializing)]
    trials: u64,
    /// The study's bytes, in base64.
    data: String,
}

pub(crate) fn unpack(Body { data, .. }: Body) -> Result<Study> {
    // What is no base64 is reported as any other damage is.
    Study::from_bytes(&BASE64_STANDARD.decode(data).unwrap_or_default())
}

fn save(study: &Study, path: &Path) -> Result<()> {
    let data = BASE64_STANDARD.encode(study.to_bytes());
    let body = Body { of: study.subject(), trials: study.trials(), data };
    study_file::save(AtomicFile::new(path)?, study_file::PERCOLATION, &body)
}

/// Goes on from the study at `path` if there is one, and makes sure that it can be written.
pub fn resume(simulation: &mut Simulation, path: &Path, runtime: &Runtime) -> Result<()> {
    match Parts::left_at(path, runtime)? {
        Some(Parts::Percolation(earlier)) => simulation.resume(earlier)?,
        Some(Parts::Censuses(_)) => return Err(study_file::another_study("a census")),
        None => {}
    }
    if simulation.is_done() { Ok(()) } else { AtomicFile::new(path).map(drop) }
}

/// Runs a simulation to its end, and keeps it in the file `study` if there is one. Whatever stops
/// it before that, the trials that are done stay in the simulation.
pub fn run(simulation: &mut Simulation, study: Option<&Path>) -> Result<()> {
    let mut saved = Instant::now();
    while !simulation.is_done() {
        let advanced = simulation.advance();
        let is_last = advanced.is_err() || simulation.is_done();
        if let Some(path) = study.filter(|_| is_last || saved.elapsed() >= SAVING_INTERVAL) {
            save(simulation.study(), path)?;
            saved = Instant::now();
        }
        advanced?;
    }
    Ok(())
}

/// A file that the result of a study is going to be saved to.
pub struct PercolationFile {
    content: Content,
    file: AtomicFile,
}

enum Content {
    Curves,
    Plot,
    Trials,
}

impl PercolationFile {
    /// For the curves, as a table or a plot. It may be none of the files to keep.
    pub fn for_curves(path: &Path, kept: &[&Path]) -> Result<Self> {
        match extension(path).as_deref() {
            Some("csv") => Self::open(path, kept, Content::Curves),
            Some("svg") => Self::open(path, kept, Content::Plot),
            _ => Err(Error::bad_option("curves take a name that ends in .csv or .svg")),
        }
    }

    /// For the table of trials. It may be none of the files to keep.
    pub fn for_trials(path: &Path, kept: &[&Path]) -> Result<Self> {
        match extension(path).as_deref() {
            Some("csv") => Self::open(path, kept, Content::Trials),
            _ => Err(Error::bad_option("trials take a name that ends in .csv")),
        }
    }

    fn open(path: &Path, kept: &[&Path], content: Content) -> Result<Self> {
        study_file::protect(kept, path)?;
        Ok(Self { content, file: AtomicFile::new(path)? })
    }

    /// Writes it.
    pub fn save(self, result: &Percolation) -> Result<()> {
        self.file.save(|out| match self.content {
            Content::Curves => result.write_curves(out),
            Content::Plot => result.write_plot(out),
            Content::Trials => result.write_trials(out),
        })
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
