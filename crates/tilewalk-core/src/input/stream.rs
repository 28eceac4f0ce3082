//! Bytes that are read in order.

use std::io::{self, Read};

use tilewalk_base::error::Result;
use tilewalk_base::runtime::Runtime;

pub(crate) type Stream<'a> = Box<dyn Read + Send + 'a>;

/// Reads until the buffer is full or the input ends, and returns the number of bytes read.
pub(crate) fn fill(reader: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match reader.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

pub(crate) enum Source<'a> {
    Memory(&'a [u8]),
    Stream(Stream<'a>),
}

impl<'a> Source<'a> {
    pub(crate) fn into_stream(self) -> Stream<'a> {
        match self {
            Self::Memory(bytes) => Box::new(bytes),
            Self::Stream(stream) => stream,
        }
    }

    /// The first three bytes, padded with zeros, and the source as it was.
    pub(crate) fn peek(self) -> Result<([u8; 3], Self)> {
        let mut head = [0; 3];
        match self {
            Self::Memory(bytes) => {
                fill(&mut &*bytes, &mut head)?;
                Ok((head, self))
            }
            Self::Stream(mut stream) => {
                let length = fill(&mut stream, &mut head)? as u64;
                Ok((head, Self::Stream(Box::new(io::Cursor::new(head).take(length).chain(stream)))))
            }
        }
    }

    pub(super) fn skip(self, count: usize) -> Result<Self> {
        match self {
            Self::Memory(bytes) => Ok(Self::Memory(&bytes[count..])),
            Self::Stream(mut stream) => {
                stream.read_exact(&mut vec![0; count])?;
                Ok(Self::Stream(stream))
            }
        }
    }
}

/// Reports how much of a stream has been read.
pub(super) struct Metered<'a> {
    pub(super) stream: Stream<'a>,
    pub(super) done: u64,
    pub(super) total: Option<u64>,
    pub(super) runtime: Runtime,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.done += count as u64;
        self.runtime.report("bytes", self.done, self.total).map_err(io::Error::other)?;
        Ok(count)
    }
}
