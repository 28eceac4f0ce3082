//! Turns an error into a message on standard error and an exit code.

use std::fmt::{self, Write as _};
use std::io::{self, Write as _};
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use tilewalk::{ErrorKind, Location};
use tilewalk_frontend::SaveError;
use unicode_width::UnicodeWidthStr;

const ALARM: Style = AnsiColor::Red.on_default().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// The context of an error that arose while a file was read.
#[derive(Debug)]
pub(crate) struct InFile(pub(crate) String);

impl fmt::Display for InFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character.is_control() {
            true => write!(f, "{}", character.escape_debug()),
            false => f.write_char(character),
        })
    }
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", InFile(path.display().to_string()))
}

pub(crate) fn in_saving(SaveError { path, error }: SaveError) -> anyhow::Error {
    path.iter().fold(error.into(), |error, path| error.context(cannot_write(path)))
}

pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    let ours = error.downcast_ref::<tilewalk::Error>();
    let closed = io::ErrorKind::BrokenPipe;
    if ours.is_some_and(|error| error.kind() == ErrorKind::Io(closed))
        || error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == closed)
    {
        return ExitCode::SUCCESS;
    }
    let text = match ours {
        Some(ours) => describe(error, ours),
        None => format!("{error:#}\n"),
    };
    // If standard error is gone too, the exit code is all that is left to say.
    let _ = write!(anstream::stderr(), "{ALARM}error:{ALARM:#} {text}");
    ExitCode::from(2)
}

fn describe(whole: &anyhow::Error, error: &tilewalk::Error) -> String {
    let contexts = whole.chain().take_while(|cause| !cause.is::<tilewalk::Error>());
    let mut parts: Vec<String> = contexts.map(ToString::to_string).collect();
    if let Some(file) = error.file() {
        parts = vec![InFile(file.display().to_string()).to_string()];
    }
    match (error.location(), parts.last_mut()) {
        (Some(Location { line, column, .. }), Some(file)) => *file += &format!(":{line}:{column}"),
        // The file is not to blame for a flag.
        _ if error.kind() == ErrorKind::Option
            && error.file().is_none()
            && whole.is::<InFile>() =>
        {
            parts.clear();
        }
        _ => {}
    }
    parts.push(error.message().to_owned());
    let mut text = parts.join(": ") + "\n";
    text.extend(error.location().map(excerpt));
    if let Some(help) = error.help() {
        let flag = error.option().map(|option| format!(" with --{}", option.replace('_', "-")));
        let value = error.value().map(|value| format!(" {value}"));
        let how: String = flag.into_iter().chain(value).collect();
        text += &format!("{MARGIN}help:{MARGIN:#} {help}{how}\n");
    }
    text
}

fn excerpt(Location { line, before, found, after, .. }: &Location) -> String {
    let gutter = " ".repeat(line.to_string().len());
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(found.width().max(1)));
    format!(
        "{MARGIN}{line} |{MARGIN:#} {before}{found}{after}\n\
         {MARGIN}{gutter} |{MARGIN:#} {indent}{ALARM}{carets}{ALARM:#}\n"
    )
}
