//! Numbered lines, ended by LF, CRLF or CR, without holding the whole input.

use std::borrow::Cow;
use std::ops::Range;

use super::{Input, Source, Stream, count_characters, fill};
use crate::error::{Error, Location, Result};
use crate::runtime::Runtime;

/// A line may take this part of the memory limit, which leaves the rest to the grid.
const LINE_SHARE: u64 = 16;

pub(crate) struct Lines<'a> {
    buffer: Cow<'a, [u8]>,
    unread: Range<usize>,
    /// `None` once the buffer holds all that is left.
    stream: Option<Stream<'a>>,
    number: u64,
    runtime: Runtime,
}

/// One line, without its line end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: u64,
    pub(crate) text: &'a [u8],
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: Input<'a>, runtime: &Runtime) -> Result<Self> {
        let (buffer, stream) = match input.decode(runtime)? {
            Source::Memory(bytes) => (bytes, None),
            Source::Stream(stream) => (&[][..], Some(stream)),
        };
        let runtime = runtime.clone();
        Ok(Self { unread: 0..buffer.len(), buffer: buffer.into(), stream, number: 0, runtime })
    }

    /// The next `length` bytes, or all that are left, which stay unread.
    pub(crate) fn peek(&mut self, length: usize) -> Result<&[u8]> {
        while self.unread.len() < length && self.stream.is_some() {
            self.read_more()?;
        }
        Ok(&self.buffer[self.unread.start..][..length.min(self.unread.len())])
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line<'_>>> {
        let (length, line_end) = loop {
            let rest = &self.buffer[self.unread.clone()];
            let complete = self.stream.is_none();
            match memchr::memchr2(b'\n', b'\r', rest) {
                Some(at) if rest[at..].starts_with(b"\r\n") => break (at, 2),
                // A CR at the end of the buffer may yet turn out to be half of a CRLF.
                Some(at) if complete || at + 1 < rest.len() => break (at, 1),
                None if complete && rest.is_empty() => return Ok(None),
                None if complete => break (rest.len(), 0),
                _ => {
                    let what = format!("the length of line {}", self.number + 1);
                    self.runtime.check_memory(LINE_SHARE * rest.len() as u64, &what)?;
                    self.read_more()?;
                }
            }
        };
        let text = &self.buffer[self.unread.start..][..length];
        self.unread.start += length + line_end;
        self.number += 1;
        Ok(Some(Line { number: self.number, text }))
    }

    fn read_more(&mut self) -> Result<()> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let buffer = self.buffer.to_mut();
        let kept = self.unread.len();
        if buffer.len() <= 2 * kept {
            let mut larger = vec![0; (2 * kept).max(self.runtime.work_sizes.segment)];
            larger[..kept].copy_from_slice(&buffer[self.unread.clone()]);
            *buffer = larger;
        } else {
            buffer.copy_within(self.unread.clone(), 0);
        }
        self.unread = 0..kept + fill(stream, &mut buffer[kept..])?;
        if self.unread.end < buffer.len() {
            self.stream = None;
        }
        Ok(())
    }
}

impl Line<'_> {
    pub(crate) fn location(&self, fault: Range<usize>) -> Location {
        let column = count_characters(&self.text[..fault.start]) + 1;
        Location::new(self.number, column, self.text, fault)
    }

    /// Where `part`, which must be a slice of this line's text, starts in it.
    pub(crate) fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Puts `error` at `part`, a slice of this line's text.
    pub(crate) fn blame(&self, part: &[u8], error: Error) -> Error {
        let start = self.offset_of(part);
        error.at(self.location(start..start + part.len()))
    }
}
