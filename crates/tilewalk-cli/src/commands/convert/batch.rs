//! Converts each input into a file of a folder. One that fails is reported, and the rest go on.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tilewalk_frontend::{AtomicFile, FileFormat, Picture, Playback};

use super::converter::Converter;
use crate::failure::{self, cannot_write};
use crate::session::InputFile;

pub(super) struct Batch<'a> {
    pub(super) converter: Converter<'a>,
    pub(super) folder: &'a Path,
    pub(super) extension: &'a str,
    pub(super) format: FileFormat,
    pub(super) picture: Picture,
}

#[derive(Default, Serialize)]
struct Tally {
    converted: u64,
    /// The inputs that were not.
    failed: Vec<String>,
}

impl Batch<'_> {
    pub(super) fn run(&self, inputs: &[InputFile]) -> Result<ExitCode> {
        let is_named = |input: &InputFile| input.file.as_deref() == Some(input.path());
        ensure!(
            inputs.iter().all(is_named),
            "standard input has no name to keep: choose one with --out"
        );
        fs::create_dir_all(self.folder).with_context(|| cannot_write(self.folder))?;
        let mut taken =
            inputs.iter().filter_map(|input| input.path().canonicalize().ok()).collect();
        let (session, mut tally, mut code) =
            (self.converter.session, Tally::default(), ExitCode::SUCCESS);
        for (done, input) in (0..).zip(inputs) {
            session.runtime.report("files", done, Some(inputs.len() as u64))?;
            match self.convert(input, &mut taken) {
                Ok(()) => tally.converted += 1,
                Err(error) => {
                    session.print_notes(&[]);
                    code = failure::report(&error);
                    tally.failed.push(input.path().display().to_string());
                }
            }
        }
        session
            .report(&tally, &[("converted", &tally.converted), ("failed", &tally.failed.len())])?;
        Ok(code)
    }

    /// `taken` has the inputs and the files that were written, none of which may be replaced.
    fn convert(&self, input: &InputFile, taken: &mut HashSet<PathBuf>) -> Result<()> {
        let source = input.path();
        let is_packed = source.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
        let name = if is_packed { source.file_stem() } else { source.file_name() };
        let path = self.folder.join(name.unwrap_or_default()).with_extension(self.extension);
        let is_free = !path.canonicalize().is_ok_and(|place| taken.contains(&place));
        ensure!(
            is_free,
            "{}: {}: it is an input, or was made from another one",
            input.name(),
            cannot_write(&path)
        );
        let universe = self.converter.convert(input)?;
        self.converter.print_notes(input, universe.notes());
        let mut playback = Playback::evolve(universe, 0);
        let notes = save(&path, |out| playback.save(self.format, &self.picture, out));
        self.converter.print_notes(input, &notes.with_context(|| cannot_write(&path))?);
        taken.insert(path.canonicalize()?);
        Ok(())
    }
}

/// A new file has nothing to lose, so it does not wait for the disk as a replacement does.
fn save<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> tilewalk::Result<T>,
) -> tilewalk::Result<T> {
    match File::create_new(path) {
        Ok(mut file) => write(&mut file).inspect_err(|_| drop(fs::remove_file(path))),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            AtomicFile::new(path)?.save(write)
        }
        Err(error) => Err(error.into()),
    }
}
