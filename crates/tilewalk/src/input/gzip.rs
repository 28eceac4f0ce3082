//! Gzip, with a limit on what a small file may unpack to.

use std::io::{self, Cursor, Read};

use flate2::bufread::{GzDecoder, MultiGzDecoder};

use super::{Stream, fill};
use crate::error::{Error, Result};
use crate::runtime::Runtime;

/// What a line end weighs against the limit, in bytes. A line takes about as long to read as that
/// many bytes do, so a flood of empty lines is refused like any other.
const LINE_WEIGHT: u64 = 32;

/// Unpacks a stream twice. The first time only checks it, which is far quicker than reading it
/// as a pattern, so one that is cut, damaged or too large is refused before any of that work.
pub(super) fn unpack(stream: Stream, runtime: &Runtime) -> Result<Stream<'static>> {
    let mut packed = Vec::new();
    stream.take(runtime.max_memory / 2 + 1).read_to_end(&mut packed)?;
    // A list that grows may take twice its length.
    runtime.check_memory(2 * packed.len() as u64, "the gzip stream")?;

    let (mut rest, mut buffer, mut weight) = (&packed[..], vec![0; 64 << 10], 0);
    // Tapes, archives and downloads pad a stream after its last member.
    while rest.iter().any(|byte| *byte != 0 && !byte.is_ascii_whitespace()) {
        let mut member = GzDecoder::new(&mut rest);
        while let length @ 1.. = fill(&mut member, &mut buffer).map_err(explain)? {
            let count = |byte: u8| memchr::memchr_iter(byte, &buffer[..length]).count() as u64;
            weight += length as u64 + LINE_WEIGHT * count(b'\n').max(count(b'\r'));
            runtime.check_memory(weight, "the unpacked gzip stream")?;
        }
    }
    let length = packed.len() - rest.len();
    packed.truncate(length);
    Ok(Box::new(MultiGzDecoder::new(Cursor::new(packed))))
}

fn explain(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the gzip stream is cut short".to_owned(),
        _ => format!("the gzip stream is damaged ({error})"),
    };
    Error::input(message).with_help("download or copy the file again")
}
