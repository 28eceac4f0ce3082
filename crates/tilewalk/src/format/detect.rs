//! Tells the formats apart by their first lines.

use super::symbols::{EMPTY, OCCUPIED, SEPARATORS};
use crate::error::{Error, Result};
use crate::input::{Lines, is_line_end};

/// Bytes that are looked at.
const HEAD: usize = 16 << 10;

/// How Golly's other files start, and what they are.
const FOREIGN: [(&[u8], &str); 3] =
    [(b"#MCell", "an MCell file"), (b"PK\x03\x04", "a zip archive"), (b"-- ", "a Lua script")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Apgcode,
    Characters,
    Rle,
    Cells,
    Life,
    Macrocell,
}

pub(super) fn kind(lines: &mut Lines) -> Result<Kind> {
    let head = lines.peek(HEAD)?;
    let filled_lines = || {
        head.split(|&byte| is_line_end(byte))
            .map(<[u8]>::trim_ascii)
            .filter(|line| !line.is_empty())
    };
    let first = filled_lines().next().unwrap_or_default();
    if let Some((_, name)) = FOREIGN.iter().find(|(start, _)| first.starts_with(start)) {
        return Err(refuse(name, lines)?);
    }
    Ok(match first {
        _ if first.starts_with(b"[M2]") => Kind::Macrocell,
        _ if super::apgcode::is_code(first) => Kind::Apgcode,
        [b'!', ..] => Kind::Cells,
        _ if first.starts_with(b"#Life") => Kind::Life,
        // Golly takes any `#P` for Life 1.05, but old RLE files have that line too.
        _ if first.starts_with(b"#P ") && !filled_lines().any(is_rle_header) => Kind::Life,
        // A `#` may be a cell or start a comment; what follows the comments decides.
        [b'#', ..] => match filled_lines().find(|line| !line.starts_with(b"#")) {
            Some(line) if is_rle_header(line) || is_rle_body(line) => Kind::Rle,
            Some(line) if is_grid_row(line) => Kind::Characters,
            None if head.len() < HEAD => Kind::Characters,
            _ if is_grid_row(first) => Kind::Characters,
            _ => Kind::Rle,
        },
        _ if is_rle_header(first) || is_rle_body(first) => Kind::Rle,
        _ => Kind::Characters,
    })
}

fn refuse(name: &str, lines: &mut Lines) -> Result<Error> {
    let error = Error::input(format!("this is {name}, which tilewalk does not read"))
        .with_help("if Golly opens it, save it from there as RLE");
    while let Some(line) = lines.next()? {
        if let text @ [_, ..] = line.text.trim_ascii() {
            return Ok(line.blame(text, error));
        }
    }
    Ok(error)
}

pub(super) fn is_rle_header(line: &[u8]) -> bool {
    line.strip_prefix(b"x").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"="))
}

/// Rows such as `0110` and `o00o` would pass for runs, but they are grids.
fn is_rle_body(line: &[u8]) -> bool {
    let runs = line.split(|&byte| byte == b'!').next().unwrap_or_default();
    let is_ended = runs.len() < line.len();
    let is_marked = is_ended || runs.iter().any(|byte| byte.is_ascii_digit() || *byte == b'$');
    let has_runs = is_ended || runs.iter().any(|byte| b"bo$".contains(byte));
    let is_run = |byte: &u8| byte.is_ascii_digit() || b"bo$".contains(byte);
    runs.iter().all(is_run)
        && is_marked
        && has_runs
        && !line.iter().all(|byte| b"o0".contains(byte))
}

fn is_grid_row(line: &[u8]) -> bool {
    let symbols = [OCCUPIED, EMPTY, SEPARATORS];
    line.iter().all(|byte| symbols.iter().any(|symbols| symbols.as_bytes().contains(byte)))
}
