//! The files of a census: the study that keeps it as it goes, and its table or sheet.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use tilewalk::census::{Census, Search};
use tilewalk::render::Figure;
use tilewalk::{Error, Result, Runtime};

use crate::study_file::{self, Parts};
use crate::{AtomicFile, FileFormat, JobKind, Request};

/// A batch of soups is made to take about this long, and the study is saved after each.
const BATCH_TIME: Duration = Duration::from_millis(500);

/// Runs a search to its end. It goes on from the study at `path` if there is one, and keeps it up to date.
pub fn run_study(search: &mut Search, path: &Path, runtime: &Runtime) -> Result<()> {
    match Parts::left_at(path, runtime)? {
        Some(Parts::Censuses(earlier)) => {
            earlier.into_iter().try_for_each(|it| search.resume(it))?;
        }
        Some(Parts::Percolation(other)) => return Err(study_file::another_study(&other.subject())),
        None => {}
    }
    let mut batch = 1_u64;
    while search.left() > 0 {
        let (file, started) = (AtomicFile::new(path)?, Instant::now());
        search.advance(batch)?;
        let share = started.elapsed().div_duration_f64(BATCH_TIME).max(0.25);
        batch = (batch as f64 / share).ceil() as u64;
        study_file::save(file, study_file::CENSUS, search.result())?;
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
        study_file::protect(kept, path)?;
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
