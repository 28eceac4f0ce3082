//! Paths with something around them: a title, a fence, line numbers, a label or a list.
//!
//! Such text is read line by line and rewritten as plain steps for the scanner. Plain text pays
//! only for a look at its two ends.

use tilewalk_base::error::{Error, Result};

use super::irregular::{self, is_separator};
use super::words::{self, is_one_step, is_step_letter};
use crate::format::characters::resembles_row;
use crate::format::foreign;
use crate::format::lists::{Found, Items, List, Shape};
use crate::format::rle::is_header;
use crate::input::glyphs::{has_controls, is_one_glyph, trim, words_by};
use crate::input::{Expecting, HEAD_BYTES, Line, Lines, Notes};

/// The bytes at each end that are looked at first.
const SAMPLE_BYTES: usize = 64;

const PLAIN: u8 = 1;
/// The scanner passes over these too, which is right for one path.
const LISTED: u8 = 2;
const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 128 {
        classes[byte] = match (byte as u8).to_ascii_lowercase() {
            b'n' | b's' | b'e' | b'w' | b',' | b';' | b' ' | b'\t' | b'\r' | b'\n' => PLAIN,
            b'"' | b'\'' | b'[' | b']' => LISTED,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// How some paths are to be read.
#[derive(Default)]
pub(super) struct Plan {
    /// Whether they need a [`Rewriter`](super::rewriter::Rewriter).
    pub(super) is_wrapped: bool,
    pub(super) list: Option<List>,
    /// Whether most steps have separators between them.
    pub(super) is_parted: bool,
    pub(super) notes: Notes,
    /// The remedy, if the input is for another job.
    pub(super) other_job: Option<&'static str>,
}

/// Tells how the paths in `lines` are to be read, and leaves `lines` at their start.
pub(super) fn enter(lines: &mut Lines, grouping: Grouping) -> Result<Plan> {
    let text = lines.peek(HEAD_BYTES)?;
    let (start, end) =
        (&text[..text.len().min(SAMPLE_BYTES)], &text[text.len().saturating_sub(SAMPLE_BYTES)..]);
    let allowed = if grouping == Grouping::OnePath { PLAIN | LISTED } else { PLAIN };
    if start.iter().chain(end).all(|&byte| CLASSES[usize::from(byte)] & allowed != 0) {
        return Ok(Plan::default().with_census(start, 1, grouping));
    }
    // The script for the puzzles takes no wrapping off. The scanner refuses any but that of lists.
    if cfg!(tilewalk_puzzles) {
        let start = irregular::tidy(start, &mut false);
        let is_listed = |&byte: &u8| CLASSES[usize::from(byte)] == LISTED;
        return match grouping == Grouping::Paths && text.iter().any(is_listed) {
            true => Err(foreign::in_puzzles("paths without quotes or brackets")),
            false => Ok(Plan::default().with_census(&start, 1, grouping)),
        };
    }
    let head = lines.head(Expecting { is_data, is_value: None, named: b"" })?;
    foreign::refuse(&head.lines)?;
    let is_path = |item: &[u8], _| is_data(item) && !is_one_step(trim(item));
    let found =
        Found::among(&head.lines, &Items { is_single: &is_one_step, is_row: &is_path, is_data })?;
    let is_filled = |line: &Line| words_of(line.text).next().is_some();
    let first_path =
        || head.lines.iter().position(|line| is_filled(line) && !is_text(unlabelled(line.text)));
    let Some(first) = found.as_ref().map(|found| found.first).or_else(first_path) else {
        // There are no paths, and the scanner tells why.
        let is_cells = |line: &Line| {
            is_header(line.text) || line.text.starts_with(b"[M2]") || resembles_row(line.text)
        };
        let help = "these are cells, which `evolve` and `peel` read";
        return Ok(Plan {
            other_job: head.lines.iter().any(is_cells).then_some(help),
            ..Plan::default()
        });
    };
    let rest = &head.lines[first..];
    let is_odd = |line: &Line| is_text(line.text) || unlabelled(line.text).len() < line.text.len();
    let body = head.body_from(first);
    let mut plan = Plan {
        is_wrapped: body.is_wrapped || found.is_some() || rest.iter().any(is_odd),
        ..Plan::default()
    };
    if let Some(Found { list, items, .. }) = found {
        if list.shape == Shape::Single && grouping == Grouping::Paths {
            let error = Error::input("this list may be one path, or a path for each item");
            let help = "put it in another list for one path, or give each path a line";
            return Err(rest[0].blame(&rest[0].text[list.offset..], error.with_help(help)));
        }
        let singles = items.iter().filter(|item| is_one_step(item.text)).count();
        (plan.list, plan.is_parted) = (Some(list), 2 * singles > items.len());
        if plan.is_parted && list.shape == Shape::Strings && grouping == Grouping::Paths {
            plan.is_parted = false;
            plan.notes.add(
                "list",
                rest[0].number,
                || "each item of the list was read as a path, though most are one step",
            );
        }
    } else {
        let lines = rest.iter().flat_map(|line| unlabelled(line.text).iter().chain(b"\n"));
        let start: Vec<u8> = lines.copied().take(SAMPLE_BYTES).collect();
        plan = plan.with_census(&irregular::tidy(&start, &mut false), rest[0].number, grouping);
    }
    lines.enter(body).map(|()| plan)
}

impl Plan {
    /// Learns from the start of the paths, on `line`, what the separators in them part.
    fn with_census(mut self, start: &[u8], line: u64, grouping: Grouping) -> Self {
        let (single, joined) =
            words::census(start, if grouping == Grouping::Paths { 2 } else { 1 });
        self.is_parted = single >= joined.max(1);
        if grouping == Grouping::Paths && joined > single {
            self.notes.add(
                "words",
                line,
                || "the words of a line were read as one path; to part paths, give each a line",
            );
        }
        self
    }
}

pub(super) fn words_of(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let comment = (0..line.len()).find(|&at| line[at] == b'#' || line[at..].starts_with(b"//"));
    words_by(&line[..comment.unwrap_or(line.len())], is_separator)
}

/// Whether a line is steps and separators alone.
pub(crate) fn is_data(line: &[u8]) -> bool {
    let mut words = words_of(line).peekable();
    words.peek().is_some() && words.all(|word| word.iter().all(|&byte| is_step_letter(byte)))
}

/// Whether a line is a title or a remark. One that is mostly steps is not: it has a typo.
pub(super) fn is_text(line: &[u8]) -> bool {
    let words = words_of(line).take(256);
    let is_steps =
        |word: &&[u8]| word.iter().all(|&byte| is_step_letter(byte)) || words::is_direction(word);
    let characters =
        || words.clone().flatten().filter(|byte| byte.is_ascii_alphanumeric() || **byte >= 0xC0);
    let (steps, all) =
        (characters().filter(|&&byte| is_step_letter(byte)).count(), characters().count());
    let is_line = all == 0 && words.clone().flatten().count() > 2;
    let is_prose = 3 * steps < 2 * all
        && (all > 2
            || steps == 0 && (!is_one_glyph(trim(line)) || line.iter().any(u8::is_ascii_digit)))
        && 2 * words.clone().filter(is_steps).count() < words.count();
    (is_line || is_prose) && !has_controls(line)
}

/// A line without the `path:`, the bullet or the frame around its steps.
pub(super) fn unlabelled(line: &[u8]) -> &[u8] {
    if let [b'|', inside @ .., b'|'] | [b'-' | b'*', b' ', inside @ ..] = trim(line)
        && is_data(inside)
    {
        return inside;
    }
    let Some(sign) =
        line.iter().take(80).position(|byte| b":=#".contains(byte)).filter(|&at| line[at] != b'#')
    else {
        return line;
    };
    let (label, rest) = (&line[..sign], &line[sign + 1..]);
    let has_steps = words_of(rest).next().is_some() && !is_text(rest);
    if is_text(label) && has_steps { rest } else { line }
}

/// What a job makes of its steps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grouping {
    OnePath,
    /// A path for each line, or for each item of a list.
    Paths,
}
