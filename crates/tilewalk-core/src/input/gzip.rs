//! Gzip, with a limit on what a small file may unpack to.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;
use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;

use super::stream::Stream;

/// What a line end weighs against the limit, in bytes. A line takes about as long to read as that
/// many bytes do, so a flood of empty lines is refused like any other.
const LINE_WEIGHT: u64 = 32;

/// The members of a gzip stream, one after the other.
pub(super) struct Unpacked<'a> {
    /// `None` at the end.
    member: Option<GzDecoder<BufReader<Stream<'a>>>>,
    weight: u64,
    runtime: Runtime,
}

impl<'a> Unpacked<'a> {
    pub(super) fn new(packed: Stream<'a>, runtime: &Runtime) -> Self {
        Self {
            member: Some(GzDecoder::new(BufReader::new(packed))),
            weight: 0,
            runtime: runtime.clone(),
        }
    }

    fn unpack(&mut self, buffer: &mut [u8]) -> Result<usize> {
        while let Some(member) = &mut self.member {
            if let length @ 1.. = member.read(buffer).map_err(explain)? {
                let count = |byte: u8| memchr::memchr_iter(byte, &buffer[..length]).count() as u64;
                self.weight += length as u64 + LINE_WEIGHT * count(b'\n').max(count(b'\r'));
                self.runtime.check_limit(self.weight, "the unpacked gzip stream")?;
                return Ok(length);
            }
            // Tapes, archives and downloads pad a stream after its last member.
            let is_padding = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
            while member.get_mut().fill_buf()?.first().is_some_and(is_padding) {
                member.get_mut().consume(1);
            }
            let goes_on = !member.get_mut().fill_buf()?.is_empty();
            self.member =
                self.member.take().filter(|_| goes_on).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

impl Read for Unpacked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpack(buffer).map_err(io::Error::other)
    }
}

fn explain(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the gzip stream is cut short".to_owned(),
        _ => format!("the gzip stream is damaged ({error})"),
    };
    Error::input(message).with_help("download or copy the file again")
}
