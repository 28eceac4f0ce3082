//! Tells the formats apart by their first lines, and finds where the wrapping around them ends.

use tilewalk_base::error::{Error, Result};

use super::arrays::{npy, pbm};
use super::characters::{self, Plan};
use super::hints::Hints;
use super::pattern_format::PatternFormat;
use super::rle::{is_header, is_runs};
use super::{apgcode, saved_rows};
use crate::input::glyphs::trim;
use crate::input::{Expecting, HEAD_BYTES, Line, Lines};

const AS_RLE: &str = "if Golly opens it, save it from there as RLE";
const AS_PBM: &str = "save it in black and white as a PBM image";

/// How other files that hold grids start, what they are, and what to do with them.
const FOREIGN: [(&[u8], &str, &str); 7] = [
    (b"#MCell", "an MCell file", AS_RLE),
    (b"PK\x03\x04", "a zip archive", "unpack it, or save a workbook as CSV and a .npz as .npy"),
    (b"\xD0\xCF\x11\xE0", "an Office document", "save it as CSV"),
    (b"\x89PNG", "a PNG image", AS_PBM),
    (b"GIF8", "a GIF image", AS_PBM),
    (b"\xFF\xD8\xFF", "a JPEG image", AS_PBM),
    (b"<!DOCTYPE", "a web page", "save the text that it shows"),
];

pub(super) enum FileKind {
    Apgcode,
    Cells,
    Characters(Plan),
    Life,
    Macrocell,
    Npy,
    Pbm,
    Rle,
    SavedRows,
}

impl FileKind {
    /// The format that writes this kind, if one does.
    pub(super) fn format(&self) -> Option<PatternFormat> {
        match self {
            Self::Rle => Some(PatternFormat::Rle),
            Self::Cells => Some(PatternFormat::Cells),
            Self::Characters(plan) if plan.is_picture() => Some(PatternFormat::Text),
            Self::SavedRows => Some(PatternFormat::Text),
            Self::Macrocell => Some(PatternFormat::Macrocell),
            _ => None,
        }
    }
}

/// Tells what `lines` hold, and leaves them at its start.
pub(super) fn enter(lines: &mut Lines, hints: Hints) -> Result<FileKind> {
    let start = lines.peek(HEAD_BYTES)?;
    let is_all = start.len() < HEAD_BYTES;
    if let Some(plan) = Plan::of_plain(start, hints) {
        lines.end_at_fence(hints.occupied.is_some());
        return Ok(FileKind::Characters(plan));
    } else if start.starts_with(saved_rows::START) {
        return Ok(FileKind::SavedRows);
    } else if start.starts_with(npy::MAGIC) {
        return Ok(FileKind::Npy);
    } else if let Some(header) = pbm::Header::parse(start) {
        let other = || refusal("a gray or colored image", AS_PBM);
        return if matches!(header.kind, b'1' | b'4') { Ok(FileKind::Pbm) } else { Err(other()) };
    }
    let any_symbols = hints.occupied.is_some();
    let head = lines.head(Expecting { is_data, is_grid: true, any_symbols })?;
    refuse_foreign(&head.lines)?;
    let pattern = if any_symbols { None } else { pattern_file(&head.lines, is_all) };
    let (kind, first) = match pattern {
        Some(found) => found,
        None => Plan::new(&head, hints).map(|(plan, first)| (FileKind::Characters(plan), first))?,
    };
    let body = head.body_from(first);
    lines.enter(body).map(|()| kind)
}

/// Whether a file that starts so is one that we read, but not as text.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    start.starts_with(npy::MAGIC) || pbm::Header::parse(start).is_some_and(|pbm| pbm.kind == b'4')
}

/// Refuses a file that is not text, such as a picture.
pub(crate) fn refuse_other_binary(file: &[u8]) -> Result<()> {
    match FOREIGN.iter().find(|(start, ..)| file.starts_with(start)) {
        _ if !file.contains(&0) => Ok(()),
        Some((_, name, help)) => Err(refusal(name, help)),
        None => Err(refusal("a binary file", "save it as plain text in UTF-8")),
    }
}

fn is_data(line: &[u8]) -> bool {
    characters::is_plainly_a_row(line) || is_header(trim(line)) || is_runs(trim(line))
}

/// The kind of pattern file that `lines` start, if they do, and the index of its first line.
fn pattern_file(lines: &[Line], is_all: bool) -> Option<(FileKind, usize)> {
    let texts = || lines.iter().map(|line| trim(line.text));
    let is_rle = |text: &[u8]| is_header(text) || is_runs(text);
    for (index, text) in texts().enumerate() {
        let kind = match text {
            _ if text.starts_with(saved_rows::START) => return Some((FileKind::SavedRows, index)),
            _ if text.starts_with(b"[M2]") => FileKind::Macrocell,
            _ if text.starts_with(b"#Life 1.") || index == 0 && text.starts_with(b"#Life") => {
                FileKind::Life
            }
            // Golly takes any `#P` for Life 1.05, but old RLE files have that line too.
            [b'#', b'P', b' ', b'-' | b'0'..=b'9' | b' ', ..] if !texts().any(is_rle) => {
                FileKind::Life
            }
            // A `#` may be a cell or start a comment; what follows the comments decides.
            [] | [b'#', ..] => continue,
            [b'!', ..] => FileKind::Cells,
            _ if apgcode::is_code(text) => FileKind::Apgcode,
            _ if is_rle(text) => FileKind::Rle,
            _ if is_counted(&lines[index..]) => FileKind::Cells,
            _ if characters::is_plainly_a_row(text) => return None,
            _ => continue,
        };
        // The comments above may hold a rule or a position, and the first runs may show no count.
        let is_own =
            |text: &&[u8]| text.starts_with(b"#") || text.iter().all(|byte| b"bo".contains(byte));
        let own = if matches!(kind, FileKind::Cells) {
            0
        } else {
            texts().take(index).rev().take_while(is_own).count()
        };
        let position = texts().take(index).position(|text| text.starts_with(b"#CXRLE"));
        return Some((kind, position.unwrap_or(index).min(index - own)));
    }
    let is_remark = |text: &[u8]| text.is_empty() || text.starts_with(b"#");
    let has_words = texts().any(|text| matches!(text, [b'#', b'C' | b'N' | b'D' | b'c', ..]));
    (texts().all(is_remark) && (has_words || !is_all && !texts().any(characters::is_plainly_a_row)))
        .then_some((FileKind::Rle, 0))
}

/// Whether all lines are rows of `.` and `O`, and some have counts, as in `2.3O`.
fn is_counted(lines: &[Line]) -> bool {
    let is_row = |text: &[u8]| {
        text.iter().all(|byte| b".O*".contains(byte) || byte.is_ascii_digit())
            && !text.last().is_some_and(u8::is_ascii_digit)
    };
    let has = |test: fn(&u8) -> bool| lines.iter().any(|line| line.text.iter().any(test));
    lines.iter().all(|line| is_row(trim(line.text)))
        && has(|byte| (b'2'..=b'9').contains(byte))
        && has(|byte| b"O*".contains(byte))
}

fn refuse_foreign(lines: &[Line]) -> Result<()> {
    let Some(line) = lines.iter().find(|line| !trim(line.text).is_empty()) else { return Ok(()) };
    let text = trim(line.text);
    let is_code = |line: &Line| line.text.starts_with(b"local ") || line.text.ends_with(b"golly()");
    let error = match FOREIGN.iter().find(|(start, ..)| text.starts_with(start)) {
        Some((_, name, help)) => refusal(name, help),
        None if text.starts_with(b"--") && lines.iter().any(is_code) => {
            refusal("a Lua script", AS_RLE)
        }
        None => return Ok(()),
    };
    Err(line.blame(text, error))
}

fn refusal(name: &str, help: &str) -> Error {
    Error::input(format!("this is {name}, which tilewalk does not read")).with_help(help)
}
