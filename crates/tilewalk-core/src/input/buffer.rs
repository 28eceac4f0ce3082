//! A buffer for one read after another of a large stream.

use std::io::Read;
use std::ops::Range;

use tilewalk_base::error::Result;

use super::SharedFile;
use super::stream::fill;

/// The system copies fastest to the place in a page that the bytes have in the file. To 16 bytes
/// past it, which is where large allocations start, some processors copy at a sixth of the speed.
const PAGE: usize = 4096;

/// A stretch of an input, which is lent if the input is in memory.
pub(crate) enum Piece<'a> {
    Lent(&'a [u8]),
    Read(ReadBuffer),
}

impl Piece<'_> {
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Lent(bytes) => bytes,
            Self::Read(buffer) => buffer.bytes(),
        }
    }
}

impl Default for Piece<'_> {
    fn default() -> Self {
        Self::Read(ReadBuffer::default())
    }
}

#[derive(Default)]
pub(crate) struct ReadBuffer {
    room: Vec<u8>,
    filled: Range<usize>,
}

impl ReadBuffer {
    /// Holds `kept` and then the next `length` bytes. Returns whether the stream had that many.
    pub(crate) fn read(
        &mut self,
        kept: &[u8],
        stream: &mut impl Read,
        length: usize,
    ) -> Result<bool> {
        self.read_to(0, kept, stream, length)
    }

    /// Holds `length` bytes of a file from `offset` on, or as many as it has.
    pub(crate) fn read_at(&mut self, file: &SharedFile, offset: u64, length: usize) -> Result<()> {
        self.read_to((offset % PAGE as u64) as usize, &[], &mut file.reader_at(offset), length)
            .map(drop)
    }

    /// Reads to this `place` in a page.
    fn read_to(
        &mut self,
        place: usize,
        kept: &[u8],
        stream: &mut impl Read,
        length: usize,
    ) -> Result<bool> {
        let needed = kept.len().max(PAGE) + PAGE + length;
        if self.room.len() < needed {
            self.room = vec![0; needed.next_multiple_of(PAGE)];
        }
        let start = place.wrapping_sub(self.room[kept.len()..].as_ptr().addr()) % PAGE;
        let (before, fresh) = self.room[start..].split_at_mut(kept.len());
        before.copy_from_slice(kept);
        let count = fill(stream, &mut fresh[..length])?;
        self.filled = start..start + kept.len() + count;
        Ok(count == length)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.room[self.filled.clone()]
    }
}
