//! Inputs that are something else than they were given for, and what to do with each.

use tilewalk_base::error::{Error, ErrorKind, Result, quote};
use tilewalk_base::rule::RuleTable;

use crate::input::Line;
use crate::input::glyphs::trim;

const AS_RLE: &str = "if Golly opens it, save it from there as RLE";
pub(super) const AS_PNG: &str = "save it as a PNG image, with a pixel for each cell";

/// How other files that hold grids start, what they are, and what to do with them.
const FILES: [(&[u8], &str, &str); 5] = [
    (b"PK\x03\x04", "a zip archive", "unpack it, or save a workbook as CSV and a .npz as .npy"),
    (b"\xD0\xCF\x11\xE0", "an Office document", "save it as CSV"),
    (b"GIF8", "a GIF image", AS_PNG),
    (b"\xFF\xD8\xFF", "a JPEG image", AS_PNG),
    (b"<!DOCTYPE", "a web page", "save the text that it shows"),
];

const EXTENSIONS: &str = "cells csv dat gz in json lif life mc mcl md mtx npy pbm png rle tsv txt";

/// Refuses a file that is not text, such as a photograph.
pub(crate) fn refuse_binary(file: &[u8]) -> Result<()> {
    match FILES.iter().find(|(start, ..)| file.starts_with(start)) {
        _ if !file.contains(&0) => Ok(()),
        Some((_, name, help)) => Err(refusal(name, help)),
        None => Err(refusal("a binary file", "save it as plain text in UTF-8")),
    }
}

/// Refuses another program's file, and the name of a file in place of its content.
pub(super) fn refuse(lines: &[Line]) -> Result<()> {
    let Some(line) = lines.iter().find(|line| !trim(line.text).is_empty()) else { return Ok(()) };
    let text = trim(line.text);
    let is_code = |line: &Line| line.text.starts_with(b"local ") || line.text.ends_with(b"golly()");
    let has_extension = |extension: &str| {
        text.strip_suffix(extension.as_bytes())
            .is_some_and(|stem| stem.len() > 1 && stem.ends_with(b"."))
    };
    let error = match FILES.iter().find(|(start, ..)| text.starts_with(start)) {
        Some((_, name, help)) => refusal(name, help),
        None if RuleTable::starts(text) => {
            Error::input("this is the table of a rule, and no pattern")
                .with_help("give it as the rule, or put it after the pattern")
        }
        None if text.starts_with(b"--") && lines.iter().any(is_code) => {
            refusal("a Lua script", AS_RLE)
        }
        None if lines.len() == 1
            && !text.starts_with(b"#")
            && EXTENSIONS.split(' ').any(has_extension) =>
        {
            Error::input(format!("`{}` is the name of a file, and not its content", quote(text)))
                .with_help("read the file, and pass what it holds")
        }
        None => return Ok(()),
    };
    Err(line.blame(text, error))
}

/// The refusal of the widgets' script, which has no room for the decoder.
pub(super) fn png() -> Error {
    Error::input("this is a PNG image, which a widget does not read")
        .with_help("open it in the playground")
}

pub(super) fn in_puzzles(what: &str) -> Error {
    Error::input(format!("this widget reads only {what}"))
        .with_help("those of `tilewalk.js` and of the playground read other forms")
}

pub(super) fn refusal(name: &str, help: &str) -> Error {
    Error::input(format!("this is {name}, which tilewalk does not read")).with_help(help)
}

/// Replaces the remedy for bad input, if that input is for another job.
pub(super) fn advise(error: Error, other_job: Option<&str>) -> Error {
    match other_job {
        Some(help) if error.kind() == ErrorKind::Input => error.with_help(help),
        _ => error,
    }
}
