//! Finds out by experiment where a program takes its input from.
//!
//! The first run gets a sample on standard input only. If the program does not use that, it gets the
//! sample in each other way in turn, until it does something else than it did.

use std::io;
use std::path::{Path, PathBuf};

use tilewalk::check::{Ending, Run, Sample};

use super::delivery::Delivery;
use super::program::Program;
use super::{candidates, paths};

/// So many files are tried one by one, and so many missing ones are made.
const MAX_TRIES: usize = 12;
const MAX_MISSING: usize = 4;

/// The delivery if one was found, and what the program made of the sample when it came that way.
pub(super) fn find(
    program: &mut Program,
    sample: &Sample,
    input_file: Option<&Path>,
) -> io::Result<(Option<Delivery>, Run)> {
    let delivery = match input_file {
        Some(file) if file.is_dir() => {
            return Err(io::Error::other(format!("--input-file {} is a folder", file.display())));
        }
        Some(file) => Delivery::Files(vec![paths::resolve(&program.project.folder, file)]),
        None => Delivery::AsCommanded,
    };
    let first = program.run(&sample.text, &delivery)?;
    let (reads_stdin, is_answered) = (program.has_read_stdin, sample.is_answered_by(&first));
    if input_file.is_some() || program.has_placeholder() || first.never_started() {
        return Ok((Some(delivery), first));
    }
    let mut search = Search { program, sample, first };
    let mut found =
        if reads_stdin && !is_answered { search.with_path(Delivery::TypedPath)? } else { None };
    if found.is_none() && (!reads_stdin || search.first.missing_file().is_some()) {
        found = search.missing_files()?;
        if found.is_none() && !is_answered {
            found = search.likely_files()?;
            found = found
                .map_or_else(|| search.with_path(Delivery::LastArgument), |it| Ok(Some(it)))?;
        }
    }
    let unchanged = ((reads_stdin || is_answered).then_some(delivery), search.first);
    Ok(found.map_or(unchanged, |(delivery, run)| (Some(delivery), run)))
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
            && let Some(error) = self.first.last_words()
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

    /// For a program that wants a path, as an argument though the command has no `{}`, or at a prompt.
    fn with_path(&mut self, delivery: Delivery) -> io::Result<Found> {
        if self.hangs() {
            return Ok(None);
        }
        let run = self.program.run(&self.sample.text, &delivery)?;
        // One that reads its standard input fails on a path too, and so does one that takes a switch.
        let has_failed = match delivery {
            Delivery::TypedPath => {
                self.first.missing_file().is_some() && run.missing_file().is_none()
            }
            _ => self.first.ending() != &Ending::Finished,
        };
        let is_read = self.sample.is_answered_by(&run)
            || has_failed && !self.sample.are_alike([&self.first, &run]);
        Ok(is_read.then_some((delivery, run)))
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
        // A file that stands where the program wants a folder changes only its complaint.
        let is_in_the_way =
            run.missing_file().is_some_and(|line| line.to_lowercase().contains("not a directory"));
        if is_in_the_way || self.sample.are_alike([&self.first, &run]) {
            self.restore(files)?;
            return Ok(None);
        }
        Ok(Some(run))
    }

    fn restore(&self, files: &[PathBuf]) -> io::Result<()> {
        files.iter().try_for_each(|file| self.program.copy.copy_file(file).map(drop))
    }
}
