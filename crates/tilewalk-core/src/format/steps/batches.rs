//! Cuts a path's text into segments that can be scanned apart, in memory, a stream or a file.

use std::ops::Range;

use tilewalk_base::error::{Location, Result};

use super::blocks::{is_lead, is_side};
use crate::input::{ReadBuffer, SharedFile, Stream, continues_character};

/// A stretch of the input with enough text on both sides for the excerpt of an error.
pub(super) struct Batch<'a> {
    pub(super) text: &'a [u8],
    pub(super) own: Range<usize>,
}

impl Batch<'_> {
    pub(super) fn own_text(&self) -> &[u8] {
        &self.text[self.own.clone()]
    }
}

/// Ranges of about `size` bytes that cover `text`.
pub(super) fn segments(text: &[u8], size: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let end = seam(text, start + size).min(text.len());
        (start < end).then(|| std::mem::replace(&mut start, end)..end)
    })
}

/// The first place from `at` on that is not inside a step, a CRLF, a `//` or a character.
fn seam(text: &[u8], at: usize) -> usize {
    let divides = |&at: &usize| match text.get(at - 1..=at) {
        Some(b"\r\n") => false,
        Some(b"//") => at > 1 && text[at - 2] == b'/',
        Some(&[left, right]) => !(is_lead(left) && is_side(right) || continues_character(right)),
        _ => true,
    };
    // Text without a seam for this long is broken, and will be reported wherever it is cut.
    (at..at + 4).find(divides).unwrap_or(at)
}

/// Holds one batch of a stream or a file.
#[derive(Default)]
pub(super) struct Buffer {
    text: ReadBuffer,
    own: Range<usize>,
}

impl Buffer {
    pub(super) fn batch(&self) -> Batch<'_> {
        Batch { text: self.text.bytes(), own: self.own.clone() }
    }

    /// Reads the batch of about `size` bytes at `offset` of a text that starts at `origin` in a file.
    /// Returns whether more follows.
    pub(super) fn read_at(
        &mut self,
        (file, origin): (&SharedFile, u64),
        offset: u64,
        size: usize,
    ) -> Result<bool> {
        let start = offset.min(Location::CONTEXT as u64) as usize;
        self.text.read_at(
            file,
            origin + offset - start as u64,
            start + size + Location::CONTEXT,
        )?;
        let text = self.text.bytes();
        let cut = |at: usize| if at == 0 { 0 } else { seam(text, at).min(text.len()) };
        self.own = cut(start)..cut(start + size);
        Ok(self.own.end < text.len())
    }
}

/// Cuts a stream into batches of about one size.
pub(super) struct Batches<'a> {
    /// `None` once it has ended.
    stream: Option<Stream<'a>>,
    size: usize,
    /// The text on both sides of where the next batch starts, and that place in it.
    kept: Vec<u8>,
    start: usize,
}

impl<'a> Batches<'a> {
    pub(super) fn new(stream: Stream<'a>, size: usize) -> Self {
        Self { stream: Some(stream), size, kept: Vec::new(), start: 0 }
    }

    /// Reads the next batch, if there is one.
    pub(super) fn read(&mut self, buffer: &mut Buffer) -> Result<bool> {
        while let Some(stream) = &mut self.stream {
            let is_full = buffer.text.read(&self.kept, stream, self.size)?;
            let text = buffer.text.bytes();
            let end = match text.len().saturating_sub(Location::CONTEXT) {
                _ if !is_full => text.len(),
                end if end > self.start => seam(text, end),
                _ => self.start,
            };
            buffer.own = self.start..end;
            self.start = end.min(Location::CONTEXT);
            text[end - self.start..].clone_into(&mut self.kept);
            self.stream.take_if(|_| !is_full);
            if !buffer.own.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
