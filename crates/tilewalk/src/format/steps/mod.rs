//! Reads paths for `walk` and `flip`, in one pass and constant memory.
//!
//! The text is cut into segments. Each is boiled down to a [`Digest`] on its own, on any thread,
//! and the digests are handed to the job in order.

mod batches;
mod blocks;
mod irregular;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use crate::error::{Error, Location, Result};
use crate::geometry::Orientation;
use crate::input::{Input, Source, Stream, count_characters, is_line_end};
use crate::runtime::Runtime;
use batches::{Batch, Buffer};

pub(crate) use blocks::{Block, Blocks, PAIRS};

/// Segments in a batch that threads share. An input shorter than one such batch starts no thread.
const SHARED_BATCH: usize = 16;

/// What a job needs to know of a segment, wherever on the floor that segment starts.
pub(crate) trait Digest: Send + Sized {
    /// Must call [`Blocks::for_each`], and be `inline(always)` to run on vector instructions.
    fn of<S: Simd>(blocks: &mut Blocks<S>) -> Self;
}

/// Hands the digest of each segment of the input to `merge`, in order.
pub(crate) fn scan<D: Digest>(
    input: Input,
    orientation: Orientation,
    runtime: &Runtime,
    mut merge: impl FnMut(D) -> Result<()> + Send,
) -> Result<()> {
    let scanner = Scanner { orientation, runtime };
    let mut reading = Reading { scanner, merge: &mut merge, line: 1, column: 1, in_comment: false };
    match input.decode(runtime)? {
        Source::Memory(text) => reading.memory(text),
        Source::Stream(stream) => reading.stream(stream),
    }
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    orientation: Orientation,
    runtime: &'a Runtime,
}

struct Scanned<D> {
    digest: D,
    lines: u64,
    ends_in_comment: bool,
    /// Whether each character is one byte, which saves counting them.
    is_plain: bool,
}

impl Scanner<'_> {
    /// Scans one segment, or gives the offset of its first fault.
    fn segment<D: Digest>(self, text: &[u8], mut in_comment: bool) -> Result<Scanned<D>, usize> {
        if !in_comment && let Ok((digest, lines)) = self.plain(text) {
            return Ok(Scanned { digest, lines, ends_in_comment: false, is_plain: true });
        }
        let (digest, lines) = self.plain(&irregular::tidy(text, &mut in_comment))?;
        Ok(Scanned { digest, lines, ends_in_comment: in_comment, is_plain: false })
    }

    #[inline(never)]
    fn plain<D: Digest>(self, text: &[u8]) -> Result<(D, u64), usize> {
        let level = self.runtime.level;
        // An instance for each orientation, in which that is a constant.
        match self.orientation {
            Orientation::Flat => dispatch!(level, simd => digest(simd, text, Orientation::Flat)),
            Orientation::Pointy => {
                dispatch!(level, simd => digest(simd, text, Orientation::Pointy))
            }
        }
    }
}

#[inline(always)]
fn digest<S: Simd, D: Digest>(
    simd: S,
    text: &[u8],
    orientation: Orientation,
) -> Result<(D, u64), usize> {
    let mut blocks = Blocks::new(simd, text, orientation);
    let digest = D::of(&mut blocks);
    if blocks.faulty
        && let Some(fault) = blocks.first_fault()
    {
        return Err(fault);
    }
    Ok((digest, blocks.lines))
}

/// The part of the work that goes in order: where in the file we are, and the job's own state.
struct Reading<'a, D> {
    scanner: Scanner<'a>,
    merge: &'a mut (dyn FnMut(D) -> Result<()> + Send),
    line: u64,
    column: u64,
    in_comment: bool,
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
        self.pass(&text[segment], scanned.lines, scanned.is_plain);
        self.in_comment = scanned.ends_in_comment;
        (self.merge)(scanned.digest)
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
        let line_ends = before.iter().filter(|&&byte| is_line_end(byte)).count();
        let doubled = before.windows(2).filter(|pair| pair == b"\r\n").count();
        self.pass(before, (line_ends - doubled) as u64, false);
        let (error, length) = irregular::explain(&text[at..], self.scanner.orientation);
        error.at(Location::new(self.line, self.column, text, at..at + length))
    }
}
