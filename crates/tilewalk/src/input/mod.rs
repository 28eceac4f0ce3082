//! Input as people really save it, turned into plain lines of UTF-8 for every reader.
//!
//! It is unpacked and decoded; its [`head`] shows where the body starts and what [`margins`] its
//! lines have; and [`Lines`] then hands out the body alone.

mod array;
mod buffer;
mod file;
pub(crate) mod glyphs;
mod gzip;
mod head;
mod lines;
mod margins;
mod numbering;
mod utf16;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use crate::error::Result;
use crate::runtime::Runtime;

pub(crate) use array::{Array, Elements};
pub(crate) use buffer::{Piece, ReadBuffer};
pub(crate) use file::SharedFile;
pub(crate) use head::{Expecting, Head, is_comment, keep_wrapping, note_skipped};
pub(crate) use lines::{HEAD_BYTES, Line, Lines};

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// What a job reads: text, bytes, a file, any reader, or an array of cells.
///
/// Text may be UTF-8 or, after a byte order mark, UTF-16, and it may be gzipped.
///
/// ```
/// use tilewalk::{Input, WalkOptions, walk};
///
/// let options = WalkOptions::new();
/// assert_eq!(walk("n,n", &options)?, walk(Input::reader(&b"n,n"[..]), &options)?);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub struct Input<'a>(Content<'a>);

enum Content<'a> {
    Bytes { source: Source<'a>, file: Option<SharedFile> },
    Array(Array<'a>),
}

pub(crate) type Stream<'a> = Box<dyn Read + Send + 'a>;

pub(crate) enum Source<'a> {
    Memory(&'a [u8]),
    Stream(Stream<'a>),
}

impl<'a> Input<'a> {
    /// Streams from a reader, which needs no buffer of its own.
    pub fn reader(reader: impl Read + Send + 'a) -> Self {
        Self(Content::Bytes { source: Source::Stream(Box::new(reader)), file: None })
    }

    /// Streams from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let stream = Arc::new(File::open(path)?);
        let file = SharedFile::of(&stream)?;
        Ok(Self(Content::Bytes { source: Source::Stream(Box::new(stream)), file }))
    }

    /// A grid whose rows are `width` cells each, with the top row first.
    ///
    /// ```
    /// let input = tilewalk::Input::bool_rows(&[true, true, false, true, true, true], 3);
    /// assert_eq!(tilewalk::peel(input, &Default::default())?.occupied, 5);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn bool_rows(cells: &'a [bool], width: usize) -> Self {
        Self(Content::Array(Array { cells: Elements::Bools(cells), width }))
    }

    /// The same from numbers, which are 0 and 1 unless the options name the occupied ones.
    pub fn byte_rows(cells: &'a [u8], width: usize) -> Self {
        Self(Content::Array(Array { cells: Elements::Bytes(cells), width }))
    }

    pub(crate) fn as_array(&self) -> Option<Array<'a>> {
        if let Content::Array(array) = self.0 { Some(array) } else { None }
    }

    /// Unpacks and decodes the input. Line ends are left to the readers, which take all three kinds.
    pub(crate) fn decode(self, runtime: &Runtime) -> Result<Source<'a>> {
        Ok(self.decode_file(runtime)?.0)
    }

    /// The same, with the file, if that holds the text as it is.
    fn decode_file(self, runtime: &Runtime) -> Result<(Source<'a>, Option<SharedFile>)> {
        let (source, mut file) = match self.0 {
            Content::Bytes { source, file } => (source, file),
            Content::Array(array) => {
                return Ok((Source::Stream(Box::new(io::Cursor::new(array.to_text()?))), None));
            }
        };
        let metered = |stream: Stream<'a>, total: Option<u64>| {
            Source::Stream(Box::new(Metered { stream, done: 0, total, runtime: runtime.clone() }))
        };
        let (head, source) = match source.peek()? {
            ([0x1F, 0x8B, _], packed) => {
                file = None;
                metered(gzip::unpack(packed.into_stream(), runtime)?, None).peek()?
            }
            (head, Source::Stream(stream)) => {
                (head, metered(stream, file.as_ref().map(|file| file.size)))
            }
            in_memory => in_memory,
        };
        let unit = match head {
            [0xFF, 0xFE, _] => u16::from_le_bytes,
            [0xFE, 0xFF, _] => u16::from_be_bytes,
            _ if head == UTF8_MARK => return Ok((source.skip(UTF8_MARK.len())?, file)),
            _ => return Ok((source, file)),
        };
        let decoded = utf16::Decoded::new(source.skip(2)?.into_stream(), unit);
        Ok((Source::Stream(Box::new(decoded)), None))
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Input<'a> {
    fn from(text: &'a T) -> Self {
        Self(Content::Bytes { source: Source::Memory(text.as_ref()), file: None })
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}

impl<'a> Source<'a> {
    pub(crate) fn into_stream(self) -> Stream<'a> {
        match self {
            Self::Memory(bytes) => Box::new(bytes),
            Self::Stream(stream) => stream,
        }
    }

    /// The first three bytes, padded with zeros, and the source as it was.
    fn peek(self) -> Result<([u8; 3], Self)> {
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

    fn skip(self, count: usize) -> Result<Self> {
        match self {
            Self::Memory(bytes) => Ok(Self::Memory(&bytes[count..])),
            Self::Stream(mut stream) => {
                stream.read_exact(&mut vec![0; count])?;
                Ok(Self::Stream(stream))
            }
        }
    }
}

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

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a byte of UTF-8 continues a character rather than starts one.
pub(crate) fn continues_character(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

pub(crate) fn count_characters(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| !continues_character(byte)).count() as u64
}

/// The first character of some text and its length in bytes. A broken one is U+FFFD.
#[inline]
pub(crate) fn first_character(text: &[u8]) -> Option<(char, usize)> {
    if let Some(&byte) = text.first().filter(|byte| byte.is_ascii()) {
        return Some((byte.into(), 1));
    }
    let start = text[..text.len().min(4)].utf8_chunks().next()?;
    Some(match start.valid().chars().next() {
        Some(character) => (character, character.len_utf8()),
        None => (char::REPLACEMENT_CHARACTER, start.invalid().len()),
    })
}

/// The remedy for a character that betrays a wrong encoding.
pub(crate) fn encoding_help(character: char) -> Option<&'static str> {
    matches!(character, '\0' | char::REPLACEMENT_CHARACTER)
        .then_some("save the file as plain text in UTF-8")
}

/// Reports how much of a stream has been read.
struct Metered<'a> {
    stream: Stream<'a>,
    done: u64,
    total: Option<u64>,
    runtime: Runtime,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.done += count as u64;
        self.runtime.report("bytes", self.done, self.total).map_err(io::Error::other)?;
        Ok(count)
    }
}
