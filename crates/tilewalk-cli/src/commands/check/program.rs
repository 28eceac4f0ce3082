//! The solver's command line, run in the shadow of the user's folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tilewalk::check::Run;
use tilewalk::mistakes::Job;

use super::delivery::Delivery;
use super::paths;
use super::process::Supervisor;
use super::shadow::{self, Shadow};

const PLACEHOLDER: &str = "{}";

/// What the first run has in addition, if Cargo must build the solver first.
const BUILD_TIME: Duration = Duration::from_secs(300);

pub(super) struct Program<'a> {
    words: &'a [OsString],
    pub(super) job: Job,
    /// The user's current folder. Like all paths here, it is absolute and not the shadow's.
    pub(super) folder: PathBuf,
    /// The source files that the command names, or its own program if that is nearby.
    pub(super) scripts: Vec<PathBuf>,
    /// The files around the folder and the scripts, the nearest first.
    pub(super) nearby: Vec<PathBuf>,
    pub(super) shadow: Shadow,
    /// Whether the last run was seen to read its standard input.
    pub(super) has_read_stdin: bool,
    timeout: Duration,
    build_time: Duration,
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
        let is_own_program = |path: &Path| {
            let mut between = path.ancestors().skip(1).take_while(|&above| above != folder);
            path.starts_with(&folder) && !path.is_symlink() && !between.any(shadow::is_generated)
        };
        let named = words.iter().map(|word| paths::resolve(&folder, word)).enumerate();
        let scripts: Vec<_> = named
            .filter(|(at, path)| paths::is_source(path) || *at == 0 && is_own_program(path))
            .filter_map(|(_, path)| path.is_file().then_some(path))
            .collect();
        let starts = scripts.iter().filter_map(|script| script.parent()).chain([&*folder]);
        let starts: Vec<_> = starts.map(Path::to_owned).collect();
        let copy = |shadow: Shadow| {
            let nearby = shadow.copy_around(&starts, job)?;
            scripts.iter().try_for_each(|script| shadow.copy(script))?;
            Ok((shadow, nearby))
        };
        let (shadow, nearby) =
            Shadow::new().and_then(copy).context("cannot make a temporary copy of the folder")?;
        let uses_cargo = words.iter().any(|word| word.to_string_lossy().contains("cargo"));
        let build_time = if uses_cargo { BUILD_TIME } else { Duration::ZERO };
        let has_read_stdin = false;
        Ok(Self {
            words,
            job,
            folder,
            scripts,
            nearby,
            shadow,
            has_read_stdin,
            timeout,
            build_time,
            supervisor,
        })
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.words[1..].iter().any(|word| with_path(word, Path::new("")).is_some())
    }

    /// The files that the arguments name, if they are files.
    pub(super) fn arguments(&self) -> impl Iterator<Item = PathBuf> {
        self.words[1..].iter().map(|word| paths::resolve(&self.folder, word))
    }

    pub(super) fn run(&mut self, input: &str, delivery: &Delivery) -> io::Result<Run> {
        let path = self.shadow.scratch("input.txt");
        // The last run may have left anything in its place, such as a link to another file.
        let written = shadow::remove(&path).and_then(|()| fs::write(&path, input));
        written
            .and_then(|()| delivery.files().iter().try_for_each(|it| self.shadow.write(it, input)))
            .map_err(|error| {
                io::Error::other(format!("cannot write the solver's input: {error}"))
            })?;
        // Unlike a pipe, a file does not make us wait for a solver that never reads it.
        let mut stdin = File::open(&path)?;
        let mut command = self.command(delivery, &path);
        command.stdin(if self.has_placeholder() {
            Stdio::null()
        } else {
            stdin.try_clone()?.into()
        });
        let tree = self.supervisor.start(&mut command).map_err(|error| {
            let program = &self.words[0];
            io::Error::other(format!("cannot run {program:?}{}: {error}", hint(program)))
        })?;
        let timeout = self.timeout.saturating_add(std::mem::take(&mut self.build_time));
        let (ending, streams) = self.supervisor.watch(tree, timeout)?;
        self.has_read_stdin = stdin.stream_position()? > 0;
        let [stdout, stderr] = streams.map(|bytes| {
            // The codes for colors hold digits.
            let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
            self.shadow.with_real_paths(&plain, &self.folder)
        });
        Ok(Run::printed(stdout, stderr, ending))
    }

    fn command(&self, delivery: &Delivery, input: &Path) -> Command {
        let folder = self.shadow.of(&self.folder);
        let in_shadow = |word: &OsString| {
            let path = paths::resolve(&self.folder, word);
            let is_ours = self.scripts.iter().chain(delivery.files()).any(|it| *it == path);
            match is_ours && Path::new(word).is_absolute() {
                true => self.shadow.of(&path).into(),
                false => word.clone(),
            }
        };
        let mut command = Command::new(locate(in_shadow(&self.words[0]), &folder));
        let arguments = self.words[1..].iter();
        command
            .args(arguments.map(|word| with_path(word, input).unwrap_or_else(|| in_shadow(word))));
        command.args(matches!(delivery, Delivery::LastArgument).then_some(input));
        // These two would write through the links. Cargo might even compile our input in.
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command.env("CARGO_TARGET_DIR", self.shadow.scratch("target"));
        command.env("PWD", &folder).current_dir(folder);
        command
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
