//! What came of running a solver once.

use std::fmt::Display;
use std::time::Duration;

/// What a solver made of one input.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) ending: Ending,
    /// What a program printed, or a function's values, one on each line.
    pub(super) stdout: String,
    pub(super) stderr: String,
    pub(super) is_function: bool,
    pub(super) has_read_input: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// As it should.
    Finished,
    /// With an error, or with this status.
    Crashed(Option<String>),
    /// It was stopped after this time.
    Timeout(Duration),
    /// It was stopped after printing this many bytes.
    EndlessOutput(usize),
}

impl Run {
    /// A function returned these values: one for the part that is asked, or one for each part.
    pub fn returned(values: impl IntoIterator<Item = impl Display>) -> Self {
        let lines = values.into_iter().map(|value| value.to_string().replace('\n', " ") + "\n");
        let (stdout, stderr) = (lines.collect(), String::new());
        Self { ending: Ending::Finished, stdout, stderr, is_function: true, has_read_input: false }
    }

    /// A function failed with this message.
    pub fn raised(message: impl Display) -> Self {
        let (stdout, stderr) = (String::new(), message.to_string());
        Self {
            ending: Ending::Crashed(None),
            stdout,
            stderr,
            is_function: true,
            has_read_input: false,
        }
    }

    /// A program printed this, without its colors, and ended so.
    pub fn printed(stdout: String, stderr: String, ending: Ending) -> Self {
        Self { ending, stdout, stderr, is_function: false, has_read_input: false }
    }

    /// Says that the program was seen to read its input.
    #[must_use]
    pub fn having_read_input(self, has_read_input: bool) -> Self {
        Self { has_read_input, ..self }
    }

    /// How it ended.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// Its standard output and its standard error.
    pub(super) fn streams(&self) -> [&str; 2] {
        [&self.stdout, &self.stderr]
    }

    /// The text that holds the answers. Loggers, and Go's `println`, write to standard error.
    pub(super) fn output(&self) -> &str {
        let is_silent = self.stdout.trim().is_empty() && self.ending == Ending::Finished;
        if is_silent { &self.stderr } else { &self.stdout }
    }

    pub(super) fn was_stopped(&self) -> bool {
        matches!(self.ending, Ending::Timeout(_) | Ending::EndlessOutput(_))
    }

    /// Whether an interpreter, a compiler or a shell gave up before the solver's first line.
    pub fn never_started(&self) -> bool {
        const SIGNS: [&str; 20] = [
            "syntaxerror",
            "syntax error",
            "parse error",
            "indentationerror",
            "taberror",
            "importerror",
            "modulenotfounderror",
            "no module named",
            "can't open file",
            "can't open perl script",
            "cannot find module",
            "cannot find package",
            "loaderror",
            "could not compile",
            "compilation failed",
            "compilation aborted",
            "could not find or load main class",
            "command not found",
            ": not found",
            "error while loading shared libraries",
        ];
        let errors = self.stderr.to_lowercase();
        matches!(self.ending, Ending::Crashed(_))
            && self.stdout.trim().is_empty()
            && !self.has_read_input
            // A program that parses text as it runs has the same errors.
            && !["json.parse", "json::parse", "literal_eval", "at eval "].iter().any(|it| errors.contains(it))
            && SIGNS.iter().any(|sign| errors.contains(sign))
    }

    /// The line in which it says that a file is missing.
    pub fn missing_file(&self) -> Option<&str> {
        const SIGNS: [&str; 11] = [
            "no such file",
            "nosuchfile",
            "filenotfound",
            "file not found",
            ".txt not found",
            "does not exist",
            "could not find file",
            "cannot find the",
            "name too long",
            "not a directory",
            "no input file",
        ];
        let mut lines =
            self.stderr.lines().rev().take(100).chain(self.stdout.lines().rev().take(8));
        lines.find(|line| SIGNS.iter().any(|sign| line.to_lowercase().contains(sign)))
    }

    /// The line in which it may name a file that it wants: that one, or else the last of a crash.
    pub fn last_words(&self) -> Option<&str> {
        let last = self.stderr.lines().chain(self.stdout.lines()).rfind(|it| !it.trim().is_empty());
        self.missing_file().or(last.filter(|_| matches!(self.ending, Ending::Crashed(_))))
    }

    /// The words of its complaint, without what changes from run to run: numbers, and the indented
    /// lines of a build's progress.
    pub(super) fn complaint(&self) -> String {
        let lines = self.stderr.lines().filter(|line| !line.starts_with(char::is_whitespace));
        let crash = lines.filter(|_| matches!(self.ending, Ending::Crashed(_)));
        crash
            .chain(self.missing_file())
            .flat_map(str::chars)
            .filter(|c| c.is_alphabetic())
            .collect()
    }
}

/// The last few lines, cut short and safe to print.
pub(super) fn tail(text: &str) -> String {
    const LINES: usize = 8;
    // Node and Java print the error above a long list of calls.
    let is_call =
        |line: &str| line.starts_with(char::is_whitespace) && line.trim_start().starts_with("at ");
    let mut lines: Vec<_> = text.trim_end().lines().collect();
    lines.dedup_by(|next, first| is_call(first) && is_call(next));
    let mut lines: Vec<_> = lines.into_iter().rev().take(LINES + 1).collect();
    if let Some(first) = lines.get_mut(LINES) {
        *first = "…";
    }
    lines.into_iter().rev().map(|line| excerpt(line) + "\n").collect()
}

/// The start of a line, safe to print.
pub(super) fn excerpt(line: &str) -> String {
    const COLUMNS: usize = 160;
    let shown = line.chars().take(COLUMNS).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(line.chars().nth(COLUMNS).map(|_| '…')).collect()
}
