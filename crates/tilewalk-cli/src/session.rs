//! What all commands share: the global flags, reading the input and printing the result.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstyle::Style;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use tilewalk::{ErrorKind, Input, Runtime};
use tilewalk_frontend::Request;

use crate::failure::InFile;
use crate::progress::Meter;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct GlobalFlags {
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroU64>,
    /// Refuse a job that needs more memory, in K, M or G
    /// [default: 4G, or less if the system allows less]
    #[arg(long, global = true, value_name = "SIZE", value_parser = crate::flags::size)]
    max_memory: Option<u64>,
}

/// The file that a command reads.
#[derive(clap::Args)]
pub(crate) struct InputFile {
    /// The input; `-` or nothing for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub(crate) file: Option<PathBuf>,
}

/// The error of a command that would wait for a terminal's keys.
#[derive(Debug)]
pub(crate) struct NoInput;

impl Display for NoInput {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("no input: name a file, or pipe one in")
    }
}

impl InputFile {
    /// Hands the input to `job`, and names the file in its errors.
    pub(crate) fn read<T>(&self, job: impl FnOnce(Input) -> tilewalk::Result<T>) -> Result<T> {
        let input = match &self.file {
            Some(path) if path.as_os_str() != "-" => {
                Input::open(path).map_err(|error| advise_pipe(error, path))
            }
            None if io::stdin().is_terminal() => bail!(NoInput),
            _ => Ok(Input::reader(io::stdin())),
        };
        input.and_then(job).context(self.name())
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> InFile {
        let path = self.file.as_deref().filter(|path| path.as_os_str() != "-");
        InFile(path.map_or("<stdin>".into(), |path| path.display().to_string()))
    }

    /// A name for the file that is read, which a redirection has too.
    pub(crate) fn path(&self) -> &Path {
        self.file.as_deref().filter(|path| path.as_os_str() != "-").unwrap_or("/dev/stdin".as_ref())
    }
}

/// Gives a remedy for steps or a pattern that stand in place of a file's name.
fn advise_pipe(error: tilewalk::Error, name: &Path) -> tilewalk::Error {
    let is_of_input = |character: char| "nsewNSEW, ;bo$!0123456789".contains(character);
    let is_input = |text: &str| {
        text.chars().all(is_of_input)
            || text.starts_with('x') && text.contains('_') && !text.contains('.')
    };
    match name.to_str().filter(|text| is_input(text) && !text.contains('\'')) {
        Some(text) if error.kind() == ErrorKind::Io(io::ErrorKind::NotFound) => {
            let text = InFile(text.into());
            error.with_help(format!(
                "to give the input itself, pipe it in: echo '{text}' | tilewalk ..."
            ))
        }
        _ => error,
    }
}

/// The global flags, made ready for use.
pub(crate) struct Session {
    pub(crate) json: bool,
    pub(crate) runtime: Runtime,
    meter: Arc<Meter>,
}

impl Session {
    pub(crate) fn new(flags: &GlobalFlags) -> Self {
        let meter = Arc::new(Meter::new());
        let threads = flags.threads.map(u64::from);
        let mut runtime =
            Request { threads, max_memory: flags.max_memory, ..Request::default() }.runtime();
        let cleared = Arc::clone(&meter);
        runtime = runtime.on_warning(move |warning| print_notes(&cleared, &[warning]));
        if io::stderr().is_terminal() {
            let meter = Arc::clone(&meter);
            runtime = runtime.on_progress(move |progress| meter.show(progress));
        }
        Self { json: flags.json, runtime, meter }
    }

    /// Prints `result` as JSON if that was asked for, or else the labelled lines.
    pub(crate) fn report(
        &self,
        result: &impl Serialize,
        lines: &[(&str, &dyn Display)],
    ) -> Result<()> {
        if self.json {
            self.meter.clear();
            let mut out = io::BufWriter::new(io::stdout().lock());
            let printed = serde_json::to_writer(&mut out, result).map_err(io::Error::from);
            let printed = printed.and_then(|()| writeln!(out)).and_then(|()| out.flush());
            return printed.context("cannot print the result");
        }
        let width = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let (mut text, bold) = (String::new(), Style::new().bold());
        for (label, value) in lines {
            writeln!(text, "{label:width$}  {bold}{value}{bold:#}")?;
        }
        self.print(&text)
    }

    /// Prints what a reader skipped or assumed to standard error.
    pub(crate) fn print_notes(&self, notes: &[String]) {
        print_notes(&self.meter, notes);
    }

    /// Prints to standard output. Colors are dropped unless that is a terminal that wants them.
    pub(crate) fn print(&self, text: &str) -> Result<()> {
        self.meter.clear();
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot print the result")
    }
}

fn print_notes(meter: &Meter, notes: &[String]) {
    meter.clear();
    for note in notes {
        // A closed standard error must not cost the result.
        let _ = writeln!(io::stderr(), "note: {note}");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.meter.clear();
    }
}
