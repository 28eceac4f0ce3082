//! The files of a census: the study that keeps it as it goes, and its table or sheet.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tilewalk::census::{Census, Search};
use tilewalk::render::Figure;
use tilewalk::{Error, Input, Result, Runtime};

use crate::{AtomicFile, FileFormat, JobKind, Request, text};

const KIND: &str = "tilewalk census";
const VERSION: u64 = 1;
/// A batch of soups is made to take about this long, and the study is saved after each.
const BATCH_TIME: Duration = Duration::from_millis(500);

/// What a study has beside the keys of its census. The JSON of a census has neither.
#[derive(Deserialize, Serialize)]
struct Header {
    study: Option<String>,
    version: Option<u64>,
}

#[derive(Serialize)]
struct Study<'a> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    census: &'a Census,
}

/// Reads a study, or the JSON of a census.
pub fn read(input: Input, runtime: &Runtime) -> Result<Census> {
    let text = text(input, runtime)?.into_bytes();
    let no_census =
        |error| Error::input(format!("it is neither a study nor the JSON of a census ({error})"));
    match serde_json::from_slice(&text).map_err(no_census)? {
        Header { version: Some(version), .. } if version != VERSION => {
            let error = Error::input(format!("the study has the format version {version}"));
            Err(error.with_help("open it with a later release"))
        }
        _ => serde_json::from_slice(&text).map_err(no_census),
    }
}

/// Runs a search to its end. It goes on from the study at `path` if there is one, and keeps it up to date.
pub fn run_study(search: &mut Search, path: &Path, runtime: &Runtime) -> Result<()> {
    match Input::open(path) {
        Err(error) if error.kind() == tilewalk::ErrorKind::Io(ErrorKind::NotFound) => {}
        input => search.resume(read(input?, runtime)?)?,
    }
    let mut batch = 1_u64;
    while search.left() > 0 {
        let (file, started) = (AtomicFile::new(path)?, Instant::now());
        search.advance(batch)?;
        let share = started.elapsed().div_duration_f64(BATCH_TIME).max(0.25);
        batch = (batch as f64 / share).ceil() as u64;
        let header = Header { study: Some(KIND.into()), version: Some(VERSION) };
        file.save(|out| {
            serde_json::to_writer(&mut *out, &Study { header, census: search.result() })
                .map_err(std::io::Error::from)?;
            Ok(writeln!(out)?)
        })?;
    }
    Ok(())
}

/// A file that a census is going to be saved to.
pub struct CensusFile {
    format: FileFormat,
    figure: Figure,
    file: AtomicFile,
}

impl CensusFile {
    /// Refuses all that can be known to be wrong before the soups run. It may be none of the files to keep.
    pub fn open(path: &Path, kept: &[&Path], request: &Request, runtime: &Runtime) -> Result<Self> {
        let Ok(format @ (FileFormat::Csv | FileFormat::Svg | FileFormat::Png)) =
            FileFormat::of(path, JobKind::Evolve)
        else {
            return Err(Error::bad_option(
                "a census is saved as a table (.csv) or as a sheet (.svg, .png)",
            ));
        };
        let is_same = |other: &&Path| {
            std::path::absolute(path).ok() == std::path::absolute(other).ok()
                || other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
        };
        if kept.iter().any(is_same) {
            return Err(Error::bad_option(
                "it holds a study, which would be lost; choose another name",
            ));
        }
        Ok(Self {
            format,
            figure: request.picture(&[format], runtime)?.figure,
            file: AtomicFile::new(path)?,
        })
    }

    /// Writes it.
    pub fn save(self, census: &Census) -> Result<()> {
        self.file.save(|out: &mut dyn Write| match self.format {
            FileFormat::Csv => census.write_table(out),
            FileFormat::Svg => self.figure.write_sheet_svg(census, out),
            _ => self.figure.write_sheet_png(census, out),
        })
    }
}
