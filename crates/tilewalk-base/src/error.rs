//! The one error type: what went wrong, where, and what to do about it.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job gave no answer.
///
/// ```
/// let error = tilewalk::walk("n,ne,up", &Default::default()).unwrap_err();
/// let location = error.location().unwrap();
/// assert_eq!((location.line, location.column, &*location.found), (1, 6, "up"));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    location: Option<Location>,
    file: Option<PathBuf>,
    help: Option<String>,
    option: Option<&'static str>,
    value: Option<&'static str>,
    is_out_of_memory: bool,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is empty or malformed.
    Input,
    /// An option has a value that cannot be used.
    Option,
    /// The work would pass a limit, such as [`Runtime::max_memory`](crate::runtime::Runtime::max_memory).
    Limit,
    /// Reading or writing failed, for the given reason.
    Io(io::ErrorKind),
    /// The job was stopped by [`Runtime::cancel`](crate::runtime::Runtime::cancel).
    Cancelled,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        let (location, file, help, option, value, is_out_of_memory) = Default::default();
        Self(Box::new(Details {
            kind,
            message,
            location,
            file,
            help,
            option,
            value,
            is_out_of_memory,
        }))
    }

    /// The input is at fault.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    /// An option is at fault.
    pub fn bad_option(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Option, message.into())
    }

    /// The job would pass a limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn out_of_memory(message: String) -> Self {
        let mut error = Self::limit(message);
        error.0.is_out_of_memory = true;
        error
    }

    /// Whether the same work might succeed in less memory.
    pub fn is_out_of_memory(&self) -> bool {
        self.0.is_out_of_memory
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the job was cancelled".into())
    }

    /// An input with nothing in it, where `expected` should be.
    pub fn empty(expected: &str) -> Self {
        Self::input(format!("the input is empty: expected {expected}"))
    }

    /// Says where in the input the fault is.
    pub fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    /// Says that the fault is in another file than the input.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.file = Some(path.into());
        self
    }

    /// Drops a place that would mislead, such as one in text that the user never saw.
    pub fn without_location(mut self) -> Self {
        self.0.location = None;
        self
    }

    /// Puts `words` before the message.
    pub fn prefixed(mut self, words: &str) -> Self {
        self.0.message.insert_str(0, words);
        self
    }

    /// Adds what the user can do about it.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        (self.0.help, self.0.option, self.0.value) = (Some(help.into()), None, None);
        self
    }

    /// Adds a remedy that reads well when followed by "with" and the option's name.
    pub fn with_option(self, help: impl Into<String>, option: &'static str) -> Self {
        let mut error = self.with_help(help);
        error.0.option = Some(option);
        error
    }

    /// The same for an option that has to have one value.
    pub fn with_value(self, help: &str, option: &'static str, value: &'static str) -> Self {
        let mut error = self.with_option(help, option);
        error.0.value = Some(value);
        error
    }

    /// Takes back a remedy that would not work after all.
    pub fn without_option(mut self) -> Self {
        if self.0.option.take().is_some() {
            (self.0.help, self.0.value) = (None, None);
        }
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the location and the remedy.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place in the input that is at fault, if there is one.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The file that is at fault, if that is a rule's table and not the input.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The remedy, if there is one.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The option that [`help`](Self::help) speaks of, named like its method: `max_memory`.
    pub fn option(&self) -> Option<&'static str> {
        self.0.option
    }

    /// The value to give that option, if there is just one.
    pub fn value(&self) -> Option<&'static str> {
        self.0.value
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}:{}", file.display(), if self.location().is_some() { "" } else { " " })?;
        }
        if let Some(Location { line, column, .. }) = self.location() {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(self.message())?;
        if let Some(help) = self.help() {
            write!(f, "; {help}")?;
        }
        match (self.option(), self.value()) {
            (Some(option), Some(value)) => write!(f, " with `{option}=\"{value}\"`"),
            (Some(option), None) => write!(f, " with `{option}`"),
            (None, _) => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // One of ours comes back whole from the reader that it had to pass through.
        error
            .downcast()
            .unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error.to_string()))
    }
}

/// A place in the input, with an excerpt of its line that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: u64,
    /// The character within the line, from 1.
    pub column: u64,
    /// The text that leads up to the fault. It starts with `…` if the line was cut.
    pub before: String,
    /// The text at fault. It is empty where something is missing.
    pub found: String,
    /// The text that follows. It ends with `…` if the line was cut.
    pub after: String,
}

impl Location {
    /// Characters shown on each side of a fault.
    const WINDOW: usize = 32;
    /// Bytes on each side of a fault that are sure to fill the window.
    pub const CONTEXT: usize = 4 * (Self::WINDOW + 2);

    /// The place of an array's element, whose row and column count from 0.
    pub fn in_array(row: usize, column: usize) -> Self {
        Self::new(row as u64 + 1, column as u64 + 1, b"", 0..0)
    }

    /// Takes the excerpt from around `text[fault]`, up to the nearest line ends.
    pub fn new(line: u64, column: u64, text: &[u8], fault: std::ops::Range<usize>) -> Self {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = &text[fault.start.saturating_sub(Self::CONTEXT)..fault.start];
        let before = String::from_utf8_lossy(before.rsplit(is_line_end).next().unwrap_or_default());
        let after = &text[fault.end..text.len().min(fault.end + Self::CONTEXT)];
        let hidden = before.chars().count().saturating_sub(Self::WINDOW);
        let ellipsis = if hidden > 0 { "…" } else { "" };
        Self {
            line,
            column,
            before: ellipsis.to_owned() + &escape(before.chars().skip(hidden)),
            found: quote(&text[fault]),
            after: quote(after.split(is_line_end).next().unwrap_or_default()),
        }
    }
}

/// The start of some input, made safe for a message.
pub fn quote(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let text = String::from_utf8_lossy(&text[..text.len().min(Location::CONTEXT)]);
    let mut characters = text.chars();
    let shown = escape(characters.by_ref().take(Location::WINDOW));
    if characters.next().is_some() { shown + "…" } else { shown }
}

/// Spells out control and invisible characters, which could garble a terminal or hide the fault.
fn escape(characters: impl Iterator<Item = char>) -> String {
    let mut text = String::new();
    for character in characters {
        match character {
            '"' | '\'' | '\\' => text.push(character),
            _ => text.extend(character.escape_debug()),
        }
    }
    text
}
