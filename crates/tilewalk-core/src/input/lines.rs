//! Numbered lines, ended by LF, CRLF or CR, without holding the whole input.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::rule::RuleTable;
use tilewalk_base::runtime::{Reservation, Runtime};

use super::glyphs::{is_line_end, line_end_length, trim};
use super::head::{self, Body, End, Expecting, Head, is_comment, keep_wrapping};
use super::line::Line;
use super::margins::{Margins, is_fence};
use super::stream::{Source, Stream, fill};
use super::{EmbeddedTables, Input, Piece, SharedFile};
use crate::input::Notes;

/// A line may take this part of the memory limit, which leaves the rest to the grid.
const LINE_SHARE: u64 = 16;

/// The bytes for each of a long line: in a buffer that doubles, and in a reader's copies.
const LINE_COST: u64 = 8;

/// The head of an input is this many bytes, or more if it takes that to hold a few lines.
pub(crate) const HEAD_BYTES: usize = 64 << 10;
const HEAD_LINES: usize = 6;

/// A cursor over the lines of an input.
pub struct Lines<'a> {
    buffer: Cow<'a, [u8]>,
    unread: Range<usize>,
    /// `None` once the buffer holds all that is left.
    stream: Option<Stream<'a>>,
    /// What the stream reads, if it is a file that needs no decoding.
    file: Option<SharedFile>,
    number: u64,
    margins: Margins,
    /// Once the body has begun a fence ends it.
    end: Option<End>,
    /// Whether the last line that was read had a line end.
    is_line_ended: bool,
    /// Whether a line `@RULE` ends the body, and starts the tables of its rule.
    pub(crate) takes_tables: bool,
    notes: Notes,
    memory: Reservation,
    runtime: Runtime,
}

impl<'a> Lines<'a> {
    /// Unpacks and decodes the input as it is read.
    pub fn new(input: Input<'a>, runtime: &Runtime) -> Result<Self> {
        let (source, file) = input.decode_file(runtime)?;
        Ok(Self { file, ..Self::of(source, runtime) })
    }

    pub(crate) fn of(source: Source<'a>, runtime: &Runtime) -> Self {
        let (buffer, stream) = match source {
            Source::Memory(bytes) => (bytes, None),
            Source::Stream(stream) => (&[][..], Some(stream)),
        };
        Self {
            unread: 0..buffer.len(),
            buffer: buffer.into(),
            stream,
            file: None,
            number: 0,
            margins: Margins::default(),
            end: None,
            is_line_ended: false,
            takes_tables: false,
            notes: Notes::default(),
            memory: runtime.reservation(),
            runtime: runtime.clone(),
        }
    }

    /// The file and the offset in it of what is unread, unless that is all at hand.
    pub(crate) fn rest_of_file(&self) -> Result<Option<(&SharedFile, u64)>> {
        let Some(file) = self.file.as_ref().filter(|_| self.stream.is_some()) else {
            return Ok(None);
        };
        Ok(Some((file, file.position()? - self.unread.len() as u64)))
    }

    /// All that is unread, which leaves nothing.
    pub(crate) fn take_rest(&mut self) -> Source<'a> {
        let empty = Self::of(Source::Memory(&[]), &self.runtime);
        std::mem::replace(self, empty).into_source()
    }

    /// All that is unread.
    pub(crate) fn into_source(self) -> Source<'a> {
        match self.buffer {
            Cow::Borrowed(text) if self.stream.is_none() => Source::Memory(&text[self.unread]),
            buffer => {
                let mut held = Cursor::new(buffer);
                held.set_position(self.unread.start as u64);
                let held = held.take(self.unread.len() as u64);
                Source::Stream(Box::new(
                    held.chain(self.stream.unwrap_or_else(|| Box::new(io::empty()))),
                ))
            }
        }
    }

    /// The first lines, which stay unread.
    pub(crate) fn head(&mut self, expecting: Expecting) -> Result<Head<'_>> {
        let mut length = HEAD_BYTES;
        let length = loop {
            let can_grow = 2 * LINE_SHARE * length as u64 <= self.runtime.memory_limit();
            let text = self.peek(length)?;
            match head::whole_lines(text, if can_grow { HEAD_LINES } else { 1 }) {
                _ if text.len() < length || expecting.is_value.is_none() => break text.len(),
                Some(whole) => break whole.len(),
                None if can_grow => length *= 2,
                None => break length,
            }
        };
        let is_all = self.peek(length + 1)?.len() == length;
        let takes_tables = self.takes_tables;
        let text = self.peek(length)?;
        let tables = memchr::memmem::find_iter(text, b"@RULE ")
            .find(|&at| takes_tables && at > 0 && is_line_end(text[at - 1]));
        Ok(Head::new(&text[..tables.unwrap_or(length)], is_all || tables.is_some(), expecting))
    }

    /// Goes to the first line of the body. From there on, lines come without their margins.
    pub(crate) fn enter(&mut self, body: Body) -> Result<()> {
        (self.margins, self.notes) = (body.margins, body.notes);
        if self.margins != Margins::default() {
            self.notes.annotations.omit(|| "what stands around each line".into());
        }
        while self.number + 1 < body.line
            && let Some(range) = self.next_range()?
        {
            let line = self.margins.strip(Line::new(self.number, &self.buffer[range]))?;
            keep_wrapping(line, &mut self.notes.annotations);
        }
        self.end = Some(body.end);
        Ok(())
    }

    /// Enters a body that starts with the first line and has no margins.
    pub(crate) fn end_at_fence(&mut self, end: End) {
        self.end = Some(end);
    }

    /// Whether the last line that was read had a line end.
    pub(crate) fn is_line_ended(&self) -> bool {
        self.is_line_ended
    }

    /// The number of lines that have been read.
    pub(crate) fn count(&self) -> u64 {
        self.number
    }

    /// What was skipped around the body.
    pub(crate) fn take_notes(&mut self) -> Notes {
        std::mem::take(&mut self.notes)
    }

    /// The text that is at hand without waiting, for those who read many lines at once.
    /// There is none if the lines have margins.
    pub(crate) fn at_hand(&self) -> &[u8] {
        if self.margins == Margins::default() { &self.buffer[self.unread.clone()] } else { &[] }
    }

    /// Passes over bytes that have been looked at, and which end this many lines.
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        (self.unread.start, self.number) = (self.unread.start + bytes, self.number + lines);
    }

    /// About how long the text is, as far as can be told.
    pub(crate) fn expected_bytes(&self) -> usize {
        self.file.as_ref().and_then(|file| file.size.try_into().ok()).unwrap_or(self.unread.len())
    }

    /// Takes the next `length` bytes, or all that are left, and returns whether there were any.
    /// Their lines are not counted.
    pub(crate) fn read(&mut self, piece: &mut Piece<'a>, length: usize) -> Result<bool> {
        let held = self.unread.start..self.unread.start + length.min(self.unread.len());
        self.unread.start = held.end;
        match (&self.buffer, &mut self.stream, &mut *piece) {
            (Cow::Borrowed(text), None, _) => *piece = Piece::Lent(&text[held]),
            (text, stream, Piece::Read(buffer)) => {
                let (held, mut nothing) = (&text[held], io::empty());
                let mut source: &mut dyn Read =
                    stream.as_mut().map_or(&mut nothing, |stream| stream);
                if !buffer.read(held, &mut source, length - held.len())? {
                    *stream = None;
                }
            }
            (.., Piece::Lent(_)) => unreachable!("only a text in memory is lent"),
        }
        Ok(!piece.bytes().is_empty())
    }

    /// Makes the last bytes that [`Self::read`] took unread again.
    pub(crate) fn put_back(&mut self, mut bytes: Vec<u8>) {
        if let Cow::Borrowed(_) = self.buffer
            && self.stream.is_none()
        {
            self.unread.start -= bytes.len();
        } else {
            bytes.extend_from_slice(&self.buffer[self.unread.clone()]);
            (self.unread, self.buffer) = (0..bytes.len(), bytes.into());
        }
    }

    /// The next `length` bytes, or all that are left, which stay unread.
    pub(crate) fn peek(&mut self, length: usize) -> Result<&[u8]> {
        while self.unread.len() < length && self.stream.is_some() {
            self.read_more()?;
        }
        Ok(&self.buffer[self.unread.start..][..length.min(self.unread.len())])
    }

    /// The next line, without its end.
    #[expect(clippy::should_implement_trait, reason = "a line borrows from the cursor")]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let Some(range) = self.next_range()? else { return Ok(None) };
        if cfg!(tilewalk_puzzles) {
            return Ok(Some(Line::new(self.number, &self.buffer[range])));
        }
        let line = self.margins.strip(Line::new(self.number, &self.buffer[range.clone()]))?;
        if self.end.is_some_and(|end| is_fence(line.text, end.any_symbols)) {
            keep_wrapping(line, &mut self.notes.annotations);
            return self.skip_rest("the code block").map(|()| None);
        }
        if self.takes_tables && RuleTable::starts(line.text.trim_ascii_start()) {
            let mut tables = EmbeddedTables::default();
            tables.push(line.number, line.text);
            self.takes_tables = false;
            self.notes.annotations.tables = self.read_tables(tables)?;
            return Ok(None);
        }
        let start = line.text.as_ptr().addr() - line.whole.as_ptr().addr();
        let (own, whole) = (start..start + line.text.len(), &self.buffer[range]);
        Ok(Some(Line { number: self.number, text: &whole[own], whole }))
    }

    /// Adds all lines that are left to some tables.
    pub(crate) fn read_tables(&mut self, mut tables: EmbeddedTables) -> Result<EmbeddedTables> {
        while let Some(line) = self.next()? {
            tables.push(line.number, line.text);
            self.runtime.check_limit(LINE_SHARE * tables.text.len() as u64, "the rule's table")?;
        }
        Ok(tables)
    }

    /// Ends the input after `what`, with a note if more than comments follow. More data is an error.
    pub(crate) fn skip_rest(&mut self, what: &str) -> Result<()> {
        let mut is_noted = false;
        while let Some(range) = self.next_range()? {
            let whole = Line::new(self.number, &self.buffer[range]);
            let line = self.margins.strip(whole).unwrap_or(whole);
            keep_wrapping(line, &mut self.notes.annotations);
            let text = trim(line.text);
            if self.end.is_some_and(|end| (end.is_data)(text)) {
                let error = Error::input(format!("the input goes on after {what}"));
                return Err(line.blame(text, error.with_help("give each part a file of its own")));
            }
            let is_closing = text.iter().all(|byte| b")]};,".contains(byte));
            let is_plain = is_comment(text) && text.contains(&b' ') || is_fence(text, false);
            if !(is_noted || is_closing || is_plain) {
                let note = || format!("skipped `{}` and all else after {what}", quote(text));
                self.notes.add("rest", self.number, note);
                is_noted = true;
            }
        }
        Ok(())
    }

    /// Where the next line lies in the buffer.
    fn next_range(&mut self) -> Result<Option<Range<usize>>> {
        let (length, line_end) = loop {
            let rest = &self.buffer[self.unread.clone()];
            let complete = self.stream.is_none();
            match memchr::memchr2(b'\n', b'\r', rest) {
                // A CR near the end of the buffer may yet turn out to be part of a longer line end.
                Some(at) if complete || rest[at] == b'\n' || at + 2 < rest.len() => {
                    break (at, line_end_length(&rest[at..]));
                }
                None if complete && rest.is_empty() => return Ok(None),
                None if complete => break (rest.len(), 0),
                _ => {
                    let what = format!("the length of line {}", self.number + 1);
                    self.runtime.check_limit(LINE_SHARE * rest.len() as u64, &what)?;
                    self.read_more()?;
                }
            }
        };
        let start = self.unread.start;
        self.is_line_ended = line_end > 0;
        self.skip(length + line_end, 1);
        Ok(Some(start..start + length))
    }

    fn read_more(&mut self) -> Result<()> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let buffer = self.buffer.to_mut();
        let kept = self.unread.len();
        if buffer.len() <= 2 * kept {
            let length = (2 * kept).max(self.runtime.work_sizes.segment);
            if kept > HEAD_BYTES {
                self.memory.resize(LINE_COST * kept as u64, "a line")?;
            }
            let mut larger = vec![0; length];
            larger[..kept].copy_from_slice(&buffer[self.unread.clone()]);
            *buffer = larger;
        } else {
            buffer.copy_within(self.unread.clone(), 0);
        }
        self.unread = 0..kept + fill(stream, &mut buffer[kept..])?;
        if self.unread.end < buffer.len() {
            self.stream = None;
        }
        Ok(())
    }
}
