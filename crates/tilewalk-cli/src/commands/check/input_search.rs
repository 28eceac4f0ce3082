//! Finds out by experiment where a program takes its input from.
//!
//! The first run gets a sample on standard input only. If the program does not read that, each
//! likely file gets the sample in turn, until the program does something else than it did.

use std::io;
use std::path::{Path, PathBuf};

use tilewalk::check::{Ending, Run, Sample};

use super::delivery::Delivery;
use super::program::Program;
use super::{candidates, paths};

/// So many files are tried one by one, and so many missing ones are made.
const MAX_TRIES: usize = 12;
const MAX_MISSING: usize = 4;

/// The delivery, and what the program made of the sample when it came that way.
pub(super) fn find(
    program: &mut Program,
    sample: &Sample,
    input_file: Option<&Path>,
) -> io::Result<(Delivery, Run)> {
    let delivery = match input_file {
        Some(file) => Delivery::Files(vec![paths::resolve(&program.project.folder, file)]),
        None => Delivery::AsCommanded,
    };
    if let Some(file) = input_file.filter(|file| file.is_dir()) {
        return Err(io::Error::other(format!("--input-file {} is a folder", file.display())));
    }
    let first = program.run(&sample.text, &delivery)?;
    let reads_stdin = program.has_read_stdin && first.missing_file().is_none();
    if input_file.is_some() || program.has_placeholder() || reads_stdin || first.never_started() {
        return Ok((delivery, first));
    }
    let mut search = Search { program, sample, first };
    let mut found = search.missing_files()?;
    if found.is_none() && !sample.is_answered_by(&search.first) {
        found = search.likely_files()?;
        found = found.map_or_else(|| search.last_argument(), |found| Ok(Some(found)))?;
    }
    Ok(found.unwrap_or((delivery, search.first)))
}

struct Search<'a, 'b> {
    program: &'a mut Program<'b>,
    sample: &'a Sample,
    /// The run that the others are compared with.
    first: Run,
}

type Found = Option<(Delivery, Run)>;

impl Search<'_, '_> {
    /// Makes the files that the program's errors name, one after another.
    fn missing_files(&mut self) -> io::Result<Found> {
        let mut made = Vec::new();
        'files: while made.len() < MAX_MISSING
            && let Some(error) = self.first.missing_file()
        {
            for file in candidates::missing_inputs(error, self.program) {
                if let Some(run) = self.difference(std::slice::from_ref(&file))? {
                    made.push(file);
                    self.first = run;
                    continue 'files;
                }
            }
            break;
        }
        // A file for an example keeps the sample, so that the program gets past it.
        let (examples, inputs): (Vec<_>, Vec<_>) =
            made.into_iter().partition(|file| candidates::is_example(file, self.program));
        let found = match (&*inputs, &*examples) {
            ([], []) => return Ok(None),
            ([], _) => {
                self.likely_files()?.unwrap_or((Delivery::Files(examples), self.first.clone()))
            }
            _ => (Delivery::Files(inputs), self.first.clone()),
        };
        Ok(Some(found))
    }

    fn likely_files(&mut self) -> io::Result<Found> {
        let files = candidates::likely(self.program);
        for (index, file) in files.iter().enumerate().take(MAX_TRIES) {
            // If the likeliest is not it, one run can rule out all the others.
            if index == 1 && (self.hangs() || !self.any_matters(&files[1..])?) {
                break;
            }
            let copies = candidates::with_copies(file, &files, self.program);
            if let Some(run) = self.difference(&copies)? {
                return Ok(Some((Delivery::Files(copies), run)));
            }
        }
        Ok(None)
    }

    /// For a program that wants a path, though the command has no `{}`.
    fn last_argument(&mut self) -> io::Result<Found> {
        if self.hangs() {
            return Ok(None);
        }
        let run = self.program.run(&self.sample.text, &Delivery::LastArgument)?;
        // One that worked may take an argument for a switch, and change without reading it.
        let has_failed = self.first.ending() != &Ending::Finished;
        let is_read = self.sample.is_answered_by(&run)
            || has_failed && !self.sample.are_alike([&self.first, &run]);
        Ok(is_read.then_some((Delivery::LastArgument, run)))
    }

    /// Whether every further run would cost the whole timeout.
    fn hangs(&self) -> bool {
        matches!(self.first.ending(), Ending::Timeout(_))
    }

    fn any_matters(&mut self, files: &[PathBuf]) -> io::Result<bool> {
        let matters = self.difference(files)?.is_some();
        self.restore(files)?;
        Ok(matters)
    }

    /// The run with the sample in these files, if that makes a difference. If not, it is taken out.
    fn difference(&mut self, files: &[PathBuf]) -> io::Result<Option<Run>> {
        let run = self.program.run(&self.sample.text, &Delivery::Files(files.to_vec()))?;
        if self.sample.are_alike([&self.first, &run]) {
            self.restore(files)?;
            return Ok(None);
        }
        Ok(Some(run))
    }

    fn restore(&self, files: &[PathBuf]) -> io::Result<()> {
        files.iter().try_for_each(|file| self.program.copy.copy_file(file).map(drop))
    }
}
