//! Paths with something around them: a title, a fence, line numbers, a label or a list.
//!
//! Such text is read line by line and rewritten as plain steps for the scanner. Plain text pays
//! only for a look at its two ends.

use super::Grouping;
use super::irregular::{self, is_separator};
use super::words::{self, is_one_step, is_step_letter};
use crate::error::{Error, Result, quote};
use crate::format::lists::{Event, Found, Items, List, Shape};
use crate::geometry::Orientation;
use crate::input::glyphs::{has_controls, trim, words_by};
use crate::input::{Expecting, HEAD_BYTES, Line, Lines, is_comment, note_skipped};
use crate::runtime::{Notes, Runtime};

/// The bytes at each end that are looked at first.
const GLANCE: usize = 192;

/// How some paths are to be read.
#[derive(Default)]
pub(super) struct Plan {
    /// Whether they need a [`Rewriter`].
    pub(super) is_wrapped: bool,
    pub(super) list: Option<List>,
    /// Whether most steps have separators between them.
    pub(super) is_parted: bool,
    pub(super) notes: Notes,
}

/// Tells how the paths in `lines` are to be read, and leaves `lines` at their start.
pub(super) fn enter(lines: &mut Lines, grouping: Grouping) -> Result<Plan> {
    let text = lines.peek(HEAD_BYTES)?;
    let (start, end) =
        (&text[..text.len().min(GLANCE)], &text[text.len().saturating_sub(GLANCE)..]);
    let is_plain = |&byte: &u8| match byte {
        b',' | b';' | b' ' | b'\t' | b'\r' | b'\n' => true,
        b'"' | b'\'' | b'[' | b']' => grouping == Grouping::OnePath,
        _ => is_step_letter(byte),
    };
    if start.iter().chain(end).all(is_plain) {
        return Ok(Plan::default().with_census(start, 1, grouping));
    }
    let head = lines.head(Expecting { is_data, is_grid: false, any_symbols: false })?;
    let is_path = |item: &[u8], _| is_data(item) && !is_one_step(trim(item));
    let found =
        Found::among(&head.lines, &Items { is_single: &is_one_step, is_row: &is_path, is_data })?;
    let is_filled = |line: &Line| letters(line.text).next().is_some() && !is_comment(line.text);
    let first_path =
        || head.lines.iter().position(|line| is_filled(line) && !is_text(unlabelled(line.text)));
    let Some(first) = found.as_ref().map(|found| found.first).or_else(first_path) else {
        // There are no paths, and the scanner tells why.
        return Ok(Plan::default());
    };
    let rest = &head.lines[first..];
    let is_odd = |line: &Line| {
        is_text(line.text)
            || unlabelled(line.text).len() < line.text.len()
            || line.text.starts_with(b"//")
    };
    let body = head.body_from(first);
    let mut plan = Plan {
        is_wrapped: body.is_wrapped || found.is_some() || rest.iter().any(is_odd),
        ..Plan::default()
    };
    if let Some(Found { list, items, .. }) = found {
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
        let start: Vec<u8> = lines.copied().take(GLANCE).collect();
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

fn letters(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    words_by(&line[..memchr::memchr(b'#', line).unwrap_or(line.len())], is_separator)
}

/// Whether a line is steps and separators alone.
fn is_data(line: &[u8]) -> bool {
    let mut words = letters(line).peekable();
    words.peek().is_some() && words.all(|word| word.iter().all(|&byte| is_step_letter(byte)))
}

/// Whether a line is a title or a remark. One that is mostly steps is not: it has a typo.
fn is_text(line: &[u8]) -> bool {
    let words = letters(line).take(256);
    let is_steps =
        |word: &&[u8]| word.iter().all(|&byte| is_step_letter(byte)) || words::is_direction(word);
    let characters =
        || words.clone().flatten().filter(|byte| byte.is_ascii_alphanumeric() || **byte >= 0xC0);
    let (steps, all) =
        (characters().filter(|&&byte| is_step_letter(byte)).count(), characters().count());
    let is_line = all == 0 && words.clone().flatten().count() > 2;
    let is_prose = 3 * steps < 2 * all
        && (all > 2 || steps == 0)
        && 2 * words.clone().filter(is_steps).count() < words.count();
    (is_line || is_prose) && !has_controls(line)
}

/// A line without the `path:`, the bullet or the frame around its steps.
fn unlabelled(line: &[u8]) -> &[u8] {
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
    let has_steps = letters(rest).next().is_some() && !is_text(rest);
    if is_text(label) && has_steps { rest } else { line }
}

/// Checks wrapped paths, and hands them on as plain text with a line for each.
pub(super) struct Rewriter<'a> {
    orientation: Orientation,
    seeks_join: bool,
    text: Vec<u8>,
    visit: &'a mut dyn FnMut(&[u8]) -> Result<()>,
    /// The line on which the open path began.
    open: Option<u64>,
    line_numbers: Vec<u64>,
    notes: Notes,
    runtime: &'a Runtime,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(
        orientation: Orientation,
        seeks_join: bool,
        visit: &'a mut dyn FnMut(&[u8]) -> Result<()>,
        runtime: &'a Runtime,
    ) -> Self {
        let (text, line_numbers, notes) = Default::default();
        Self { orientation, seeks_join, text, visit, open: None, line_numbers, notes, runtime }
    }

    pub(super) fn read(&mut self, lines: &mut Lines, list: Option<List>) -> Result<()> {
        if let Some(list) = list {
            list.read(lines, &mut |event| match event {
                Event::Item(item) => self.push(item),
                Event::RowEnd(_) => self.end_path(),
                Event::Row(path) => self.push(path).and_then(|()| self.end_path()),
                Event::Rest(rest) if is_data(rest.text) => {
                    self.push(rest).and_then(|()| self.end_path())
                }
                Event::Rest(rest) => {
                    if letters(rest.text).next().is_some_and(|word| !word.starts_with(b"dtype")) {
                        note_skipped(rest, &mut self.notes);
                    }
                    Ok(())
                }
            })?;
        }
        // The error to give if paths go on below the text that seemed to end them.
        let (mut ending, mut is_set_off) = (None::<Error>, list.is_some());
        while let Some(line) = lines.next()? {
            let path = line.part(unlabelled(line.text));
            if letters(line.text).next().is_none() || trim(line.text).starts_with(b"//") {
                is_set_off = true;
            } else if is_text(path.text)
                && (is_set_off
                    || letters(line.text).nth(1).is_some()
                    || line.text.starts_with(b"--"))
            {
                note_skipped(line, &mut self.notes);
                ending = ending.or_else(|| self.check(line).err());
            } else {
                ending.take().map_or(Ok(()), Err)?;
                let label = trim(&line.text[..line.offset_of(path.text)]);
                if label.len() > 1 {
                    self.notes.add_once(
                        "label",
                        line.number,
                        &format!("skipped the label `{}`", quote(label)),
                    );
                }
                self.push(path).and_then(|()| self.end_path())?;
                is_set_off = false;
            }
        }
        Ok(())
    }

    /// The steps of a line, parted by spaces alone.
    fn check(&self, line: Line) -> Result<Vec<u8>> {
        let steps = irregular::tidy(line.text, &mut false);
        words::first_fault(&steps, self.orientation).map_or(Ok(steps), |at| {
            let start = line.text.as_ptr().addr() - line.whole().as_ptr().addr();
            let (error, fault) = irregular::explain(line.whole(), start + at, self.orientation);
            Err(line.blame(&line.whole()[fault], error))
        })
    }

    fn push(&mut self, line: Line) -> Result<()> {
        let steps = self.check(line)?;
        if self.seeks_join
            && let Some(at) = words::first_join(&steps, self.orientation)
        {
            words::note_join(&steps, at, line.number, &mut self.notes);
            self.seeks_join = false;
        }
        self.open.get_or_insert(line.number);
        self.runtime.reserve(&mut self.text, steps.len() + 2, "a line")?;
        self.text.extend(steps);
        self.text.push(b' ');
        if self.text.len() >= self.runtime.work_sizes.segment {
            (self.visit)(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }

    fn end_path(&mut self) -> Result<()> {
        self.runtime.reserve(&mut self.line_numbers, 1, "the places of the paths")?;
        self.line_numbers.extend(self.open.take());
        self.text.push(b'\n');
        Ok(())
    }

    /// What was skipped, and the line on which each path began.
    pub(super) fn finish(self) -> Result<(Notes, Vec<u64>)> {
        (self.visit)(&self.text).map(|()| (self.notes, self.line_numbers))
    }
}
