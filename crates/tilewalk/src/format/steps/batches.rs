//! Cuts a path's text into segments that can be scanned apart, and streams it in batches of them.

use std::ops::Range;

use super::blocks::{is_lead, is_side};
use crate::error::{Location, Result};
use crate::input::{Stream, continues_character, fill};

/// A stretch of the input with enough text on both sides for the excerpt of an error.
pub(super) struct Batch<'a> {
    pub(super) text: &'a [u8],
    pub(super) own: Range<usize>,
}

impl Batch<'_> {
    /// Ranges of about `size` bytes that cover the batch.
    pub(super) fn segments(&self, size: usize) -> impl Iterator<Item = Range<usize>> {
        let mut start = self.own.start;
        std::iter::from_fn(move || {
            let end = seam(self.text, start + size).min(self.own.end);
            (start < end).then(|| std::mem::replace(&mut start, end)..end)
        })
    }
}

/// The first place from `at` on that is not inside a step, a CRLF or a character.
fn seam(text: &[u8], at: usize) -> usize {
    let divides = |&at: &usize| match text.get(at - 1..=at) {
        Some(b"\r\n") => false,
        Some(&[left, right]) => !(is_lead(left) && is_side(right) || continues_character(right)),
        _ => true,
    };
    // Text without a seam for this long is broken, and will be reported wherever it is cut.
    (at..at + 4).find(divides).unwrap_or(at)
}

/// Holds one batch of a stream.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    filled: usize,
    own: Range<usize>,
    pub(super) is_last: bool,
}

impl Buffer {
    /// Reads about `size` bytes, as the batch that follows `previous`.
    pub(super) fn refill(
        &mut self,
        previous: &Self,
        stream: &mut Stream,
        size: usize,
    ) -> Result<()> {
        let from = previous.own.end.saturating_sub(Location::CONTEXT);
        let kept = &previous.bytes[from..previous.filled];
        let start = previous.own.end - from;
        if self.bytes.len() < size + 3 * Location::CONTEXT {
            self.bytes = vec![0; size + 3 * Location::CONTEXT];
        }
        let bytes = &mut self.bytes[..start + size + Location::CONTEXT];
        bytes[..kept.len()].copy_from_slice(kept);
        self.filled = kept.len() + fill(stream, &mut bytes[kept.len()..])?;
        self.is_last = self.filled < bytes.len();
        self.own = start..if self.is_last { self.filled } else { seam(bytes, start + size) };
        Ok(())
    }

    pub(super) fn batch(&self) -> Batch<'_> {
        Batch { text: &self.bytes[..self.filled], own: self.own.clone() }
    }
}
