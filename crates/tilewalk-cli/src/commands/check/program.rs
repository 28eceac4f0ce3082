//! The solver's command line, run in the temporary copy of the user's folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tilewalk::check::{Ending, Run, Sample};
use tilewalk::mistakes::Job;

use super::copier::{self, Allowance, Contents};
use super::delivery::Delivery;
use super::paths;
use super::process::Supervisor;
use super::project::{self, Project};
use super::temporary_copy::{self, TemporaryCopy};

const PLACEHOLDER: &str = "{}";

const CANNOT_COPY: &str = "cannot make a temporary copy of the folder";

/// What the first run has in addition, if Cargo must build the solver first.
const BUILD_TIME: Duration = Duration::from_secs(300);

pub(super) struct Program<'a> {
    words: &'a [OsString],
    pub(super) job: Job,
    pub(super) project: Project,
    pub(super) copy: TemporaryCopy,
    pub(super) contents: Contents,
    /// Whether the last run was seen to read its standard input.
    pub(super) has_read_stdin: bool,
    has_printed_a_number: bool,
    is_built: bool,
    timeout: Duration,
    supervisor: &'a Supervisor,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        words: &'a [OsString],
        job: Job,
        timeout: Duration,
        supervisor: &'a Supervisor,
    ) -> Result<Self> {
        let folder = std::env::current_dir().context("cannot find the current folder")?;
        let project = Project::new(folder, words);
        let copy = TemporaryCopy::new_in(supervisor.temporary_folder()).context(CANNOT_COPY)?;
        let contents = copier::fill(&copy, &project, job, Allowance::USUAL, supervisor);
        Ok(Self {
            words,
            job,
            project,
            copy,
            contents: contents.context(CANNOT_COPY)?,
            has_read_stdin: false,
            has_printed_a_number: false,
            is_built: false,
            timeout,
            supervisor,
        })
    }

    /// Starts over with a larger copy, if the run on the sample may have failed for want of a
    /// file, such as those that it `missed`. Returns whether it did.
    pub(super) fn copy_more_after(
        &mut self,
        run: &Run,
        sample: &Sample,
        mut missed: Vec<PathBuf>,
    ) -> Result<bool> {
        let has_failed = match run.ending() {
            Ending::Crashed(_) => true,
            Ending::Finished => !self.has_printed_a_number && !sample.is_answered_by(run),
            Ending::Timeout(_) | Ending::EndlessOutput(_) => false,
        };
        missed.retain(|file| file.is_file());
        if !has_failed || missed.is_empty() && self.contents.over_allowance.is_empty() {
            return Ok(false);
        }
        self.project.mentioned.append(&mut missed);
        let Self { job, supervisor, .. } = *self;
        self.copy = TemporaryCopy::new_in(supervisor.temporary_folder()).context(CANNOT_COPY)?;
        let contents = copier::fill(&self.copy, &self.project, job, Allowance::LARGE, supervisor);
        self.contents = contents.context(CANNOT_COPY)?;
        self.is_built = false;
        Ok(true)
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.words[1..].iter().any(|word| with_path(word, Path::new("")).is_some())
    }

    /// The files that the arguments name, if they are files.
    pub(super) fn arguments(&self) -> impl Iterator<Item = PathBuf> {
        self.words[1..].iter().map(|word| paths::resolve(&self.project.folder, word))
    }

    pub(super) fn run(&mut self, input: &str, delivery: &Delivery) -> io::Result<Run> {
        let path = self.supervisor.temporary_folder().join("input.txt");
        // The last run may have left anything in its place, such as a link to another file.
        let written = temporary_copy::remove(&path).and_then(|()| fs::write(&path, input));
        written
            .and_then(|()| delivery.files().iter().try_for_each(|it| self.copy.write(it, input)))
            .map_err(|error| {
                io::Error::other(format!("cannot write the solver's input: {error}"))
            })?;
        // Unlike a pipe, a file does not make us wait for a solver that never reads it.
        let mut stdin = match delivery {
            Delivery::TypedPath => {
                let typed = path.with_file_name("typed.txt");
                temporary_copy::remove(&typed)?;
                fs::write(&typed, format!("{}\n", path.display()))
                    .and_then(|()| File::open(typed))?
            }
            _ => File::open(&path)?,
        };
        let mut command = self.command(delivery, &path);
        command.stdin(if self.has_placeholder() {
            Stdio::null()
        } else {
            stdin.try_clone()?.into()
        });
        let tree = self.supervisor.start(command).map_err(|error| {
            let program = &self.words[0];
            io::Error::other(format!("cannot run {program:?}{}: {error}", hint(program)))
        })?;
        let timeout = self.time_for_next_run();
        let (ending, streams) = self.supervisor.watch(tree, timeout)?;
        self.has_read_stdin = stdin.stream_position()? > 0;
        let [stdout, stderr] = streams.map(|bytes| {
            // The codes for colors hold digits.
            let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
            self.copy.with_real_paths(&plain, &self.project.folder)
        });
        self.has_printed_a_number |= stdout.contains(|c: char| c.is_ascii_digit());
        Ok(Run::printed(stdout, stderr, ending).having_read_input(self.has_read_stdin))
    }

    fn time_for_next_run(&mut self) -> Duration {
        let uses_cargo = self.words.iter().any(|word| word.to_string_lossy().contains("cargo"));
        let must_build = uses_cargo && !std::mem::replace(&mut self.is_built, true);
        if must_build { self.timeout.saturating_add(BUILD_TIME) } else { self.timeout }
    }

    fn command(&self, delivery: &Delivery, input: &Path) -> Command {
        let folder = self.copy.of(&self.project.folder);
        let in_copy = |word: &OsString| self.in_copy(word, delivery);
        let mut command = match &self.project.installed_program {
            Some(program) => Command::new(program),
            None => Command::new(locate(in_copy(&self.words[0]), &folder)),
        };
        let arguments = self.words[1..].iter();
        command.args(arguments.map(|word| with_path(word, input).unwrap_or_else(|| in_copy(word))));
        command.args(matches!(delivery, Delivery::LastArgument).then_some(input));
        // Python would write into a virtual environment that is run where it is, and Cargo into a
        // folder that the user's settings name. Cargo might even compile our input in.
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command.env("CARGO_TARGET_DIR", self.supervisor.temporary_folder().join("target"));
        command.env("PWD", &folder).current_dir(folder);
        command
    }

    /// The word with the counterpart in place of an absolute path into the project.
    fn in_copy(&self, word: &OsStr, delivery: &Delivery) -> OsString {
        let (option, value) = project::split_option(word);
        let path = paths::resolve(&self.project.folder, value);
        let is_ours = || delivery.files().contains(&path) || self.project.contains(&path);
        match Path::new(value).is_absolute() && is_ours() {
            true => OsString::from_iter([option.as_ref(), self.copy.of(&path).as_os_str()]),
            false => word.to_owned(),
        }
    }
}

/// Platforms differ in the folder from which they look for a program such as `./solver`.
#[cfg(not(windows))]
fn locate(program: OsString, folder: &Path) -> OsString {
    let is_path = Path::new(&program).components().count() > 1;
    if is_path { folder.join(program).into() } else { program }
}

/// Windows by itself tries only `.exe`, but `npx` and its like are `.cmd` files.
#[cfg(windows)]
fn locate(program: OsString, folder: &Path) -> OsString {
    which::which_in(&program, std::env::var_os("PATH"), folder).map_or(program, OsString::from)
}

/// The likely reason why a program did not start.
fn hint(program: &OsStr) -> &'static str {
    if Path::new(program).is_file() {
        " (put its interpreter first, or make it executable and give a path such as ./name)"
    } else if program.to_string_lossy().contains(' ') {
        " (no shell splits it: leave out the quotes)"
    } else {
        ""
    }
}

/// The argument with the path for `{}`, if it has that. One with a space is likely to be code,
/// where braces mean something else and a path would need quoting.
fn with_path(argument: &OsStr, path: &Path) -> Option<OsString> {
    let word = argument.to_str().filter(|word| !word.contains(char::is_whitespace))?;
    let pieces: Vec<_> = word.split(PLACEHOLDER).map(OsStr::new).collect();
    (pieces.len() > 1).then(|| pieces.join(path.as_os_str()))
}
