//! Reads paths for `walk` and `flip`, in one pass and constant memory.
//!
//! The text is cut into segments. Each is boiled down to a [`Digest`] on its own, on any thread,
//! and the digests are handed to the job in order. Text that is [`wrapped`] is first made plain.

mod batches;
mod blocks;
mod irregular;
mod words;
mod wrapped;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use crate::error::{Error, Location, Result};
use crate::geometry::Orientation;
use crate::input::{Input, Lines, Source, Stream, count_characters, is_line_end};
use crate::runtime::{Notes, Runtime};
use batches::{Batch, Buffer};

pub(crate) use blocks::{Block, Blocks, PAIRS};

/// Segments in a batch that threads share. An input shorter than one such batch starts no thread.
const SHARED_BATCH: usize = 16;

/// What a job needs to know of a segment, wherever on the floor that segment starts.
pub(crate) trait Digest: Send + Sized {
    /// Must call [`Blocks::for_each`], and be `inline(always)` to run on vector instructions.
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self;
}

/// What a job makes of its steps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grouping {
    OnePath,
    /// A path for each line, or for each item of a list.
    Paths,
}

/// What a scan found beside the steps.
pub(crate) struct Remarks {
    pub(crate) notes: Vec<String>,
    pub(crate) lines: LineNumbers,
}

/// Which line of the input each line that the digests saw came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineNumbers {
    /// The lines above the first that they saw.
    skipped: u64,
    /// All of the numbers, if the text was rewritten.
    listed: Vec<u64>,
}

impl LineNumbers {
    pub(crate) fn get(&self, index: usize) -> u64 {
        self.listed.get(index).copied().unwrap_or(self.skipped + index as u64 + 1)
    }
}

/// Hands the digest of each segment of the input to `merge`, in order.
pub(crate) fn scan<D: Digest>(
    input: Input,
    (orientation, grouping): (Orientation, Grouping),
    runtime: &Runtime,
    mut merge: impl FnMut(D) -> Result<()> + Send,
) -> Result<Remarks> {
    let mut lines = Lines::new(input, runtime)?;
    let plan = wrapped::enter(&mut lines, grouping)?;
    let (mut notes, skipped) = (lines.take_notes(), lines.count());
    notes.append(plan.notes);
    let scanner = Scanner { orientation, seeks_join: plan.is_parted && !plan.is_wrapped, runtime };
    let mut reading = Reading {
        scanner,
        merge: &mut merge,
        line: skipped + 1,
        column: 1,
        in_comment: false,
        notes,
    };
    let mut listed = Vec::new();
    if plan.is_wrapped {
        let mut visit = |text: &[u8]| reading.alone(&Batch { text, own: 0..text.len() });
        let mut rewriter = wrapped::Rewriter::new(orientation, plan.is_parted, &mut visit, runtime);
        rewriter.read(&mut lines, plan.list)?;
        let notes;
        (notes, listed) = rewriter.finish()?;
        reading.notes.append(notes);
        reading.notes.append(lines.take_notes());
    } else {
        match lines.into_source() {
            Source::Memory(text) => reading.memory(text)?,
            Source::Stream(stream) => reading.stream(stream)?,
        }
    }
    Ok(Remarks { notes: reading.notes.finish(), lines: LineNumbers { skipped, listed } })
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    orientation: Orientation,
    /// Whether the steps are parted, so that the first two that are not deserve a note.
    seeks_join: bool,
    runtime: &'a Runtime,
}

struct Scanned<D> {
    digest: D,
    lines: u64,
    has_joined_steps: bool,
    ends_in_comment: bool,
    /// Whether each character is one byte, which saves counting them.
    is_plain: bool,
}

impl Scanner<'_> {
    /// Scans one segment, or gives the offset of its first fault.
    fn segment<D: Digest>(self, text: &[u8], mut in_comment: bool) -> Result<Scanned<D>, usize> {
        if !in_comment && let Ok(scanned) = self.plain(text) {
            return Ok(scanned);
        }
        let scanned = self.plain(&irregular::tidy(text, &mut in_comment))?;
        Ok(Scanned { ends_in_comment: in_comment, is_plain: false, ..scanned })
    }

    #[inline(never)]
    fn plain<D: Digest>(self, text: &[u8]) -> Result<Scanned<D>, usize> {
        let level = self.runtime.level;
        // An instance for each case, in which these are constants. Flat steps are seldom unparted.
        match (self.orientation, self.seeks_join) {
            (Orientation::Flat, _) => {
                dispatch!(level, simd => digest(simd, text, Orientation::Flat, true))
            }
            (Orientation::Pointy, true) => {
                dispatch!(level, simd => digest(simd, text, Orientation::Pointy, true))
            }
            (Orientation::Pointy, false) => {
                dispatch!(level, simd => digest(simd, text, Orientation::Pointy, false))
            }
        }
    }
}

#[inline(always)]
fn digest<S: Simd, D: Digest>(
    simd: S,
    text: &[u8],
    orientation: Orientation,
    seeks_join: bool,
) -> Result<Scanned<D>, usize> {
    let mut blocks = Blocks::new(simd, text, orientation);
    let digest = D::of(&mut blocks);
    if blocks.faulty
        && let Some(fault) = blocks.first_fault()
    {
        return Err(fault);
    }
    let (lines, has_joined_steps) = (blocks.lines, seeks_join && blocks.has_joined_steps);
    Ok(Scanned { digest, lines, has_joined_steps, ends_in_comment: false, is_plain: true })
}

/// The part of the work that goes in order: where in the file we are, and the job's own state.
struct Reading<'a, D> {
    scanner: Scanner<'a>,
    merge: &'a mut (dyn FnMut(D) -> Result<()> + Send),
    line: u64,
    column: u64,
    in_comment: bool,
    notes: Notes,
}

impl<D: Digest> Reading<'_, D> {
    fn memory(&mut self, text: &[u8]) -> Result<()> {
        let Runtime { threads, work_sizes, .. } = self.scanner.runtime;
        let whole = Batch { text, own: 0..text.len() };
        let size = SHARED_BATCH * work_sizes.segment;
        if text.len() < size || threads.count() == 1 {
            return self.alone(&whole);
        }
        threads.enter(|| {
            whole.segments(4 * size).try_for_each(|own| self.shared(&Batch { text, own }))
        })
    }

    fn stream(&mut self, mut stream: Stream) -> Result<()> {
        let Runtime { threads, work_sizes, .. } = self.scanner.runtime;
        let (mut current, mut next) = (Buffer::default(), Buffer::default());
        // One segment at a time stays in the cache between the read and the scan.
        for count in 0.. {
            next.refill(&current, &mut stream, work_sizes.segment)?;
            std::mem::swap(&mut current, &mut next);
            if !current.is_last && count == SHARED_BATCH && threads.count() > 1 {
                break;
            }
            self.alone(&current.batch())?;
            if current.is_last {
                return Ok(());
            }
        }
        threads.enter(|| {
            while !current.is_last {
                let (read, scanned) = threads.join(
                    || next.refill(&current, &mut stream, SHARED_BATCH * work_sizes.segment),
                    || self.shared(&current.batch()),
                );
                scanned.and(read)?;
                std::mem::swap(&mut current, &mut next);
            }
            self.shared(&current.batch())
        })
    }

    fn alone(&mut self, batch: &Batch) -> Result<()> {
        batch.segments(self.scanner.runtime.work_sizes.segment).try_for_each(|segment| {
            let scanned = self.scanner.segment(&batch.text[segment.clone()], self.in_comment);
            self.take(batch.text, segment, scanned)
        })
    }

    fn shared(&mut self, batch: &Batch) -> Result<()> {
        let scanner = self.scanner;
        let segments = batch.segments(scanner.runtime.work_sizes.segment).collect();
        // Each thread bets that its segment does not start inside a comment.
        let bets = scanner.runtime.threads.map(segments, |segment: Range<usize>| {
            (scanner.segment(&batch.text[segment.clone()], false), segment)
        });
        bets.into_iter().try_for_each(|(mut scanned, segment)| {
            if self.in_comment {
                scanned = scanner.segment(&batch.text[segment.clone()], true);
            }
            self.take(batch.text, segment, scanned)
        })
    }

    fn take(
        &mut self,
        text: &[u8],
        segment: Range<usize>,
        scanned: Result<Scanned<D>, usize>,
    ) -> Result<()> {
        let scanned = scanned.map_err(|at| self.fault(text, segment.start..segment.start + at))?;
        if self.scanner.seeks_join {
            self.seek_join(text, segment.clone(), scanned.has_joined_steps);
        }
        self.pass(&text[segment], scanned.lines, scanned.is_plain);
        self.in_comment = scanned.ends_in_comment;
        (self.merge)(scanned.digest)
    }

    /// Notes the first steps with nothing between them, in a segment or across its start.
    fn seek_join(&mut self, text: &[u8], segment: Range<usize>, is_inside: bool) {
        let (start, orientation) = (segment.start, self.scanner.orientation);
        let is_across = start > 0
            && !self.in_comment
            && words::is_step_letter(text[start - 1])
            && words::is_step_letter(text[start]);
        let inside = || {
            words::first_join(
                &irregular::tidy(&text[segment], &mut { self.in_comment }),
                orientation,
            )
        };
        if let Some(at) = if is_across { Some(0) } else { is_inside.then(inside).flatten() } {
            let line = self.line + count_lines(&text[start..start + at]);
            words::note_join(text, start + at, line, &mut self.notes);
            self.scanner.seeks_join = false;
        }
    }

    /// Moves the line and column past `text`, which has `lines` line breaks.
    fn pass(&mut self, mut text: &[u8], lines: u64, is_plain: bool) {
        if lines > 0 {
            text = text.rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default();
            (self.line, self.column) = (self.line + lines, 1);
        }
        self.column += if is_plain { text.len() as u64 } else { count_characters(text) };
    }

    /// The error for a fault that follows the `sound` part of a segment.
    #[cold]
    fn fault(&mut self, text: &[u8], sound: Range<usize>) -> Error {
        let (before, at) = (&text[sound.clone()], sound.end);
        self.pass(before, count_lines(before), false);
        let (error, fault) = irregular::explain(text, at, self.scanner.orientation);
        // The word at fault may start a few letters earlier.
        let column = self.column - (at - fault.start) as u64;
        error.at(Location::new(self.line, column, text, fault))
    }
}

fn count_lines(text: &[u8]) -> u64 {
    let line_ends = text.iter().filter(|&&byte| is_line_end(byte)).count();
    (line_ends - text.windows(2).filter(|pair| pair == b"\r\n").count()) as u64
}
