//! Tells the formats apart by their first lines, and finds where the wrapping around them ends.

use tilewalk_base::error::{Error, Result};

use super::arrays::{npy, pbm, png, sparse};
use super::characters::{Plan, is_plainly_a_row, is_value, resembles_row};
use super::hints::{Format, Hints};
use super::pattern_format::PatternFormat;
use super::rle::{is_header, is_runs, resembles_rle};
use super::stated_rule::StatedRule;
use super::{apgcode, foreign, points, saved_rows, stated_rule, steps};
use crate::input::glyphs::trim;
use crate::input::{End, Expecting, HEAD_BYTES, Line, Lines};

pub(super) enum FileKind<'a> {
    Apgcode,
    Cells,
    Characters(Plan<'a>),
    Life,
    Macrocell,
    MCell,
    Npy,
    Pbm,
    Png,
    Points,
    Rle,
    SavedRows,
    Sparse,
}

impl FileKind<'_> {
    /// The format that writes this kind, if one does.
    pub(super) fn written_as(&self) -> Option<PatternFormat> {
        match self {
            Self::Rle => Some(PatternFormat::Rle),
            Self::Cells => Some(PatternFormat::Cells),
            Self::Characters(plan) if plan.is_picture() => Some(PatternFormat::Text),
            Self::SavedRows => Some(PatternFormat::Text),
            Self::Macrocell => Some(PatternFormat::Macrocell),
            _ => None,
        }
    }

    /// Refuses the options that are for another kind.
    fn check(self, hints: Hints) -> Result<Self> {
        use Format::{Cells, Grid, List, Table};
        let (formats, has_symbols): (&[_], _) = match self {
            Self::Apgcode => (&[Format::Apgcode], false),
            Self::Cells => (&[Cells], false),
            Self::Life => (&[Format::Life], false),
            Self::Macrocell => (&[Format::Macrocell], false),
            Self::MCell => (&[Format::Rle], false),
            Self::Points => (&[Format::Points], false),
            Self::Rle => (&[Format::Rle], false),
            Self::Characters(_) => (&[Grid, Table, List, Cells], true),
            Self::SavedRows | Self::Sparse => (&[Grid, Table], true),
            Self::Npy => (&[Format::Npy, Grid, Table, Format::Points], true),
            Self::Pbm => (&[Format::Pbm, Grid], true),
            Self::Png => (&[Format::Png, Grid], true),
        };
        let (message, option) = match hints.format.filter(|format| !formats.contains(format)) {
            Some(format) => (format!("is not `{format}`"), "format"),
            None if hints.occupied.is_some() && !has_symbols => {
                ("says which cells are occupied".into(), "occupied")
            }
            None if hints.symbols.is_some()
                && !matches!(self, Self::Characters(_) | Self::SavedRows | Self::Npy) =>
            {
                ("says which state each cell has".into(), "symbols")
            }
            None => return Ok(self),
        };
        let error =
            Error::input(format!("the input has the format `{}`, which {message}", formats[0]));
        Err(error.with_help(format!("leave out the option `{option}`")))
    }
}

/// What the first lines say beside their kind.
#[derive(Default)]
pub(super) struct Remarks {
    /// The rule that a comment or a title states.
    pub(super) rule: Option<Result<StatedRule>>,
    /// The remedy, if they are the input of another job.
    pub(super) other_job: Option<&'static str>,
}

/// Tells what `lines` hold, and leaves them at its start.
pub(super) fn enter<'a>(lines: &mut Lines, hints: Hints<'a>) -> Result<(FileKind<'a>, Remarks)> {
    let start = lines.peek(HEAD_BYTES)?;
    let is_all = start.len() < HEAD_BYTES;
    if let Some(plan) = Plan::of_plain(start, hints) {
        lines.end_at_fence(End { any_symbols: hints.named().is_some(), is_data });
        return Ok((FileKind::Characters(plan), Remarks::default()));
    } else if let Some(kind) = signed(start)? {
        return Ok((kind.check(hints)?, Remarks::default()));
    }
    let named = hints.symbols.or(hints.occupied).unwrap_or_default().as_bytes();
    let head = lines.head(Expecting { is_data, is_value: Some(is_value), named })?;
    foreign::refuse(&head.lines)?;
    let (kind, first) = match (pattern_file(&head.lines, is_all, hints), hints.format) {
        (Some(found), _) => found,
        (None, Some(Format::Points)) => (FileKind::Points, 0),
        (None, Some(Format::Rle)) => (FileKind::Rle, 0),
        (None, Some(Format::Life)) => (FileKind::Life, 0),
        (None, _) => Plan::new(&head.lines, hints)
            .map(|(plan, first)| (FileKind::Characters(plan), first))?,
    };
    let has_steps = head.lines.last().is_some_and(|line| steps::is_path(line.text));
    let remarks = Remarks {
        rule: stated_rule::find(&head.lines, first)
            .filter(|_| !hints.ignore_rule && !hints.is_peel),
        other_job: has_steps.then_some("these are steps, which `walk` and `flip` read"),
    };
    let mut body = head.body_from(first);
    if let FileKind::Rle = kind {
        // Its `!` leaves no doubt where it ends.
        body.end.is_data = |_| false;
    }
    lines.enter(body)?;
    Ok((kind.check(hints)?, remarks))
}

/// The kind of a file whose first bytes say what it is.
fn signed<'a>(start: &[u8]) -> Result<Option<FileKind<'a>>> {
    Ok(Some(match pbm::Header::parse(start).map(|header| header.kind) {
        Some(b'1' | b'4') => FileKind::Pbm,
        Some(_) => return Err(foreign::refusal("a gray or colored Netpbm image", foreign::AS_PNG)),
        None if start.starts_with(saved_rows::START) => FileKind::SavedRows,
        None if start.starts_with(npy::MAGIC) => FileKind::Npy,
        None if start.starts_with(png::MAGIC) => FileKind::Png,
        None if start.starts_with(sparse::MAGIC) && !cfg!(tilewalk_compact) => FileKind::Sparse,
        None => return Ok(None),
    }))
}

/// Whether a file that starts so is one that we read, but not as text.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    start.starts_with(b"P4") && pbm::Header::parse(start).is_some()
        || [npy::MAGIC, png::MAGIC].iter().any(|magic| start.starts_with(magic))
}

fn is_data(line: &[u8]) -> bool {
    let text = trim(line);
    resembles_row(text) || is_header(text) || is_runs(text) || text == b"["
}

/// The kind of pattern file that `lines` start, if they do, and the index of its first line.
fn pattern_file<'a>(lines: &[Line], is_all: bool, hints: Hints) -> Option<(FileKind<'a>, usize)> {
    let texts = || lines.iter().map(|line| trim(line.text));
    let is_tag = |text: &[u8]| matches!(text, [b'#', b'C' | b'N' | b'D' | b'c', ..]);
    let is_rle = |text: &[u8]| is_header(text) || is_runs(text);
    // A named symbol may be any, so then only a format's own first line tells it.
    let is_open =
        hints.named().is_none() && !matches!(hints.format, Some(Format::Grid | Format::Table));
    let has_points = |from: usize| {
        let mut below =
            texts().skip(from).filter(|text| text.iter().any(u8::is_ascii_alphanumeric));
        is_open && below.next().is_none_or(|text| text.iter().any(u8::is_ascii_digit))
    };
    for (index, text) in texts().enumerate() {
        let kind = match text {
            _ if saved_rows::resembles_start(text) => return Some((FileKind::SavedRows, index)),
            _ if text.starts_with(b"[M2]") => FileKind::Macrocell,
            _ if text.starts_with(b"#MCell") => return Some((FileKind::MCell, index)),
            _ if text.starts_with(b"#Life 1.") || index == 0 && text.starts_with(b"#Life") => {
                FileKind::Life
            }
            _ if points::is_header(text) && has_points(index + 1) => {
                return Some((FileKind::Points, index));
            }
            // Golly takes any `#P` for Life 1.05, but old RLE files have that line too.
            [b'#', b'P', b' ', b'-' | b'0'..=b'9' | b' ', ..] if !texts().any(is_rle) => {
                FileKind::Life
            }
            // A `#` may be a cell or start a comment; what follows the comments decides.
            [] | [b'#', ..] if !resembles_rle(text) => continue,
            _ if apgcode::is_code(text) => FileKind::Apgcode,
            _ if is_header(text) => FileKind::Rle,
            b"x" if index + 1 == lines.len() && texts().any(is_tag) => FileKind::Rle,
            [b'!', ..] if is_open => FileKind::Cells,
            _ if is_open && (is_runs(text) || resembles_rle(text)) => FileKind::Rle,
            _ if is_plainly_a_row(text) || resembles_row(text) => return None,
            _ => continue,
        };
        // The comments above may hold a rule or a position, and the first runs may show no count.
        let is_own =
            |text: &&[u8]| text.starts_with(b"#") || text.iter().all(|byte| b"bo".contains(byte));
        let own = match kind {
            FileKind::Cells => 0,
            _ => texts().take(index).rev().take_while(is_own).count(),
        };
        let position = texts().take(index).position(|text| text.starts_with(b"#CXRLE"));
        return Some((kind, position.unwrap_or(index).min(index - own)));
    }
    let is_remark = |text: &[u8]| text.is_empty() || text.starts_with(b"#");
    let has_words = texts().any(is_tag);
    (is_open && texts().all(is_remark) && (has_words || !is_all && !texts().any(is_plainly_a_row)))
        .then_some((FileKind::Rle, 0))
}
