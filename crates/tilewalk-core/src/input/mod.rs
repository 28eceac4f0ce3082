//! Input as people really save it, turned into plain lines of UTF-8 for every reader.
//!
//! It is unpacked and decoded; its `head` shows where the body starts and what `margins` its
//! lines have; and [`Lines`] then hands out the body alone.

mod annotations;
mod array;
mod buffer;
mod file;
pub(crate) mod glyphs;
mod gzip;
mod head;
mod line;
mod lines;
mod margins;
mod notes;
mod numbering;
mod stream;

use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;
use tilewalk_base::error::{Error, Result};
use tilewalk_base::runtime::Runtime;

use gzip::Unpacked;
use stream::Metered;

pub use annotations::Annotations;
pub(crate) use annotations::{Comment, EmbeddedTables, Tag};
pub use array::ArrayType;
pub(crate) use buffer::{Piece, ReadBuffer};
pub(crate) use file::SharedFile;
pub use glyphs::is_line_end;
pub(crate) use glyphs::{continues_character, count_characters, encoding_help, first_character};
pub(crate) use head::{End, Expecting, is_comment, keep_wrapping, note_skipped};
pub(crate) use line::Line;
pub(crate) use lines::HEAD_BYTES;
pub use lines::Lines;
pub(crate) use notes::Notes;
pub(crate) use stream::{Source, Stream};

/// What a job reads: text, bytes, a file, any reader, an array of cells, or a reference to a universe,
/// a pattern, a floor or a peeling.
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
pub struct Input<'a> {
    source: Source<'a>,
    file: Option<SharedFile>,
    /// Where the file lies, and a table that it names may too.
    pub(crate) folder: Option<PathBuf>,
    /// What the bytes hold, if they are no file, or why there are none.
    array: Option<Result<ArrayType>>,
}

impl<'a> Input<'a> {
    /// Streams from a reader, which needs no buffer of its own.
    pub fn reader(reader: impl Read + Send + 'a) -> Self {
        Self { source: Source::Stream(Box::new(reader)), file: None, folder: None, array: None }
    }

    /// Streams from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let stream = Arc::new(File::open(&path)?);
        let file = SharedFile::of(&stream)?;
        let folder = path.as_ref().parent().map(PathBuf::from);
        Ok(Self { file, folder, ..Self::reader(stream) })
    }

    /// A grid whose rows are `width` cells each, with the top row first.
    ///
    /// ```
    /// let input = tilewalk::Input::bool_rows(&[true, true, false, true, true, true], 3);
    /// assert_eq!(tilewalk::peel(input, &Default::default())?.occupied, 5);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn bool_rows(cells: &'a [bool], width: usize) -> Self {
        Self::byte_rows(bytemuck::cast_slice(cells), width)
    }

    /// The same from numbers, which are 0 and one other value unless the options name the occupied ones.
    pub fn byte_rows(cells: &'a [u8], width: usize) -> Self {
        Self { array: Some(ArrayType::of_bytes(cells.len(), width)), ..cells.into() }
    }

    /// A grid from the bytes of any array.
    ///
    /// ```
    /// use tilewalk::{ArrayType, Input};
    ///
    /// let bytes = [0.0_f32, 0.5, 0.5, 0.5].map(f32::to_le_bytes).concat();
    /// let input = Input::array(&bytes, ArrayType::new("<f4", &[2, 2], false)?);
    /// assert_eq!(tilewalk::peel(input, &Default::default())?.occupied, 3);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn array(bytes: impl Into<Self>, array: ArrayType) -> Self {
        Self { array: Some(Ok(array)), ..bytes.into() }
    }

    /// A file that was made in memory. If that failed, so does the job.
    pub(crate) fn of_file(bytes: Result<Vec<u8>>) -> Self {
        match bytes {
            Ok(bytes) => Self::reader(Cursor::new(bytes)),
            Err(error) => Self { array: Some(Err(error)), .."".into() },
        }
    }

    pub(crate) fn is_array(&self) -> bool {
        self.array.is_some()
    }

    pub(crate) fn take_array(&mut self) -> Result<Option<ArrayType>> {
        self.array.take().transpose()
    }

    /// The bytes as they are.
    pub(crate) fn into_raw(self) -> Source<'a> {
        self.source
    }

    /// Unpacks and decodes the input. Line ends are left to the readers, which take all three kinds.
    pub(crate) fn decode(self, runtime: &Runtime) -> Result<Source<'a>> {
        Ok(self.decode_file(runtime)?.0)
    }

    /// The same, with the file, if that holds the text as it is.
    fn decode_file(self, runtime: &Runtime) -> Result<(Source<'a>, Option<SharedFile>)> {
        let Self { source, mut file, array: None, .. } = self else {
            return Err(Error::input("expected text, but found an array of cells"));
        };
        let metered = |stream: Stream<'a>, total: Option<u64>| {
            Source::Stream(Box::new(Metered { stream, done: 0, total, runtime: runtime.clone() }))
        };
        let (head, source) = match source.peek()? {
            // A browser unpacks for the widgets, and leaves them only what it could not.
            ([0x1F, 0x8B, _], _) if cfg!(tilewalk_compact) => {
                let error = Error::input("the gzip stream is damaged, or has several members");
                return Err(error.with_help("unpack the file first"));
            }
            ([0x1F, 0x8B, _], packed) => {
                file = None;
                metered(Box::new(Unpacked::new(packed.into_stream(), runtime)), None).peek()?
            }
            (head, Source::Stream(stream)) => {
                (head, metered(stream, file.as_ref().map(|file| file.size)))
            }
            in_memory => in_memory,
        };
        // Text in UTF-8 is passed on as it is, so that it can be lent, or read by many threads.
        match head {
            [0xEF, 0xBB, 0xBF] => Ok((source.skip(head.len())?, file)),
            // A browser decodes for the widgets, whose script would be a third larger with this.
            [0xFF, 0xFE, _] | [0xFE, 0xFF, _] if !cfg!(tilewalk_compact) => {
                Ok((Source::Stream(Box::new(DecodeReaderBytes::new(source.into_stream()))), None))
            }
            _ => Ok((source, file)),
        }
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Input<'a> {
    fn from(text: &'a T) -> Self {
        Self { source: Source::Memory(text.as_ref()), file: None, folder: None, array: None }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}
