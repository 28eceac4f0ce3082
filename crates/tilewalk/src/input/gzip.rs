//! Gzip, with a limit on what a small file may unpack to.

use std::io::{self, Cursor, Read};

use flate2::bufread::{GzDecoder, MultiGzDecoder};

use super::{Stream, fill};
use crate::error::{Error, Result};
use crate::runtime::{Buffer, Runtime};

/// What a line end weighs against the limit, in bytes. A line takes about as long to read as that
/// many bytes do, so a flood of empty lines is refused like any other.
const LINE_WEIGHT: u64 = 32;

/// Unpacks a stream twice. The first time only checks it, which is far quicker than reading it
/// as a pattern, so one that is cut, damaged or too large is refused before any of that work.
pub(super) fn unpack(stream: Stream, runtime: &Runtime) -> Result<Stream<'static>> {
    let packed = Buffer::of(stream, "the gzip stream", runtime)?;
    let (mut rest, mut buffer, mut weight) = (packed.as_ref(), vec![0; 64 << 10], 0);
    // Tapes, archives and downloads pad a stream after its last member.
    while rest.iter().any(|byte| *byte != 0 && !byte.is_ascii_whitespace()) {
        let mut member = GzDecoder::new(&mut rest);
        while let length @ 1.. = fill(&mut member, &mut buffer).map_err(explain)? {
            let count = |byte: u8| memchr::memchr_iter(byte, &buffer[..length]).count() as u64;
            weight += length as u64 + LINE_WEIGHT * count(b'\n').max(count(b'\r'));
            runtime.check_limit(weight, "the unpacked gzip stream")?;
        }
    }
    let length = (packed.as_ref().len() - rest.len()) as u64;
    Ok(Box::new(MultiGzDecoder::new(Cursor::new(packed).take(length))))
}

fn explain(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the gzip stream is cut short".to_owned(),
        _ => format!("the gzip stream is damaged ({error})"),
    };
    Error::input(message).with_help("download or copy the file again")
}
