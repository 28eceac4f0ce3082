//! Feeds the segments of a text to the scanner, on one thread or several, and keeps count of lines.

use std::ops::Range;

use super::batches::{Batch, Buffer};
use super::{Digest, Scanned, Scanner, irregular, words};
use crate::error::{Error, Location, Result};
use crate::input::{Stream, count_characters, is_line_end};
use crate::runtime::{Notes, Runtime};

/// Segments in a batch that threads share. An input shorter than one such batch starts no thread.
const SHARED_BATCH: usize = 16;

/// The part of the work that goes in order: where in the file we are, and the job's own state.
pub(super) struct Reading<'a, D> {
    scanner: Scanner<'a>,
    merge: &'a mut (dyn FnMut(D) -> Result<()> + Send),
    line: u64,
    column: u64,
    in_comment: bool,
    pub(super) notes: Notes,
}

impl<'a, D: Digest> Reading<'a, D> {
    pub(super) fn new(
        scanner: Scanner<'a>,
        merge: &'a mut (dyn FnMut(D) -> Result<()> + Send),
        line: u64,
        notes: Notes,
    ) -> Self {
        Self { scanner, merge, line, column: 1, in_comment: false, notes }
    }

    pub(super) fn memory(&mut self, text: &[u8]) -> Result<()> {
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

    pub(super) fn stream(&mut self, mut stream: Stream) -> Result<()> {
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

    pub(super) fn alone(&mut self, batch: &Batch) -> Result<()> {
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
