//! UTF-16, as PowerShell's `>` writes it, read as UTF-8.

use std::io::{self, Cursor, Read};

use super::{Stream, fill};

const BUFFER: usize = 32 << 10;

/// Whatever is not UTF-16 becomes U+FFFD, which the readers then report at its place.
pub(super) struct Decoded<'a> {
    stream: Stream<'a>,
    unit: fn([u8; 2]) -> u16,
    /// The first half of a surrogate pair that the last read cut in two.
    held: Option<u16>,
    ready: Cursor<String>,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(stream: Stream<'a>, unit: fn([u8; 2]) -> u16) -> Self {
        Self { stream, unit, held: None, ready: Cursor::default() }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = [0; BUFFER];
        let length = fill(&mut self.stream, &mut bytes)?;
        let (pairs, odd_byte) = bytes[..length].as_chunks();
        let fresh = pairs.iter().copied().map(self.unit);
        let mut units: Vec<u16> = self.held.take().into_iter().chain(fresh).collect();
        self.held = units.pop_if(|unit| length == BUFFER && (0xD800..0xDC00).contains(unit));
        let mut text = String::from_utf16_lossy(&units);
        text.extend(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER));
        self.ready = Cursor::new(text);
        Ok(())
    }
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            self.refill()?;
        }
        self.ready.read(buffer)
    }
}
