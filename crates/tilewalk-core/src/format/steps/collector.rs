//! Feeds the segments of a text to the scanner, on one thread or several, and keeps count of lines.

use std::ops::Range;

use tilewalk_base::error::{Error, Location, Result};

use super::batches::{self, Batch, Batches, Buffer};
use super::scanner::{Digest, Scanned, Scanner};
use super::{irregular, words};
use crate::input::{Notes, SharedFile, Stream, count_characters, is_line_end};

/// The part of the work that goes in order: where in the file we are, and the job's own state.
pub(super) struct Collector<'a, D> {
    scanner: Scanner<'a>,
    merge: &'a mut (dyn FnMut(D) -> Result<()> + Send),
    line: u64,
    column: u64,
    in_comment: bool,
    pub(super) notes: Notes,
}

impl<'a, D: Digest> Collector<'a, D> {
    pub(super) fn new(
        scanner: Scanner<'a>,
        merge: &'a mut (dyn FnMut(D) -> Result<()> + Send),
        line: u64,
        notes: Notes,
    ) -> Self {
        Self { scanner, merge, line, column: 1, in_comment: false, notes }
    }

    pub(super) fn memory(&mut self, text: &[u8]) -> Result<()> {
        let (scanner, runtime) = (self.scanner, self.scanner.runtime);
        let size = runtime.work_sizes.segment;
        let mut segments = batches::segments(text, size);
        runtime.pipeline(
            size,
            |own| Ok(segments.next().map(|next| *own = next).is_some()),
            |own: &mut Range<usize>| scanner.segment(&text[own.clone()], false),
            |own, scanned| self.take(Batch { text, own: own.clone() }, scanned).map(|()| true),
        )
    }

    pub(super) fn stream(&mut self, stream: Stream) -> Result<()> {
        let (scanner, runtime) = (self.scanner, self.scanner.runtime);
        let size = runtime.work_sizes.segment;
        let mut batches = Batches::new(stream, size);
        runtime.pipeline(
            size,
            |buffer| batches.read(buffer),
            |buffer| scanner.segment(buffer.batch().own_text(), false),
            |buffer, scanned| self.take(buffer.batch(), scanned).map(|()| true),
        )
    }

    /// Reads a file from `origin` on. Threads need not wait for each other's reads.
    pub(super) fn file(&mut self, file: &SharedFile, origin: u64) -> Result<()> {
        let (scanner, runtime) = (self.scanner, self.scanner.runtime);
        let (size, mut goes_on) = (runtime.work_sizes.segment, true);
        let mut offsets = (0..).step_by(size);
        runtime.pipeline(
            size,
            |(offset, _): &mut (u64, Buffer)| {
                Ok(offsets.next().map(|next| *offset = next).is_some())
            },
            |(offset, buffer)| -> Result<_> {
                let has_more = buffer.read_at((file, origin), *offset, size)?;
                Ok((scanner.segment(buffer.batch().own_text(), false), has_more))
            },
            |(offset, buffer), read| {
                if goes_on {
                    let scanned;
                    (scanned, goes_on) = read?;
                    self.take(buffer.batch(), scanned)?;
                    let done = file.size.min(origin + offset + size as u64);
                    runtime.report("bytes", done, Some(file.size))?;
                }
                Ok(goes_on)
            },
        )
    }

    /// Takes the next segment, which was `scanned` on the bet that it starts in no comment.
    fn take(&mut self, batch: Batch, mut scanned: Result<Scanned<D>, usize>) -> Result<()> {
        let Batch { text, own: segment } = batch;
        if self.in_comment {
            scanned = self.scanner.segment(&text[segment.clone()], true);
        }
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
            && !segment.is_empty()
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
