//! Lists as programs print them, for the rows of a grid and for paths alike.
//!
//! ```text
//! nested    [[0, 1], [1, 1]]    array([[0, 1], [1, 1]], dtype=int8)    {"grid": [[0, 1], [1, 1]]}
//! flat      [0, 1] on each line                [0 1; 1 1]
//! strings   [".@", "@@"]                       "esew", "nwwswee"
//! ```

mod find;
mod tokens;

use tilewalk_base::error::{Error, Result, quote};

use crate::input::glyphs::trim;
use crate::input::{Line, Lines};
use tokens::{Lexer, TokenKind};

pub(super) use find::{Found, Items};

/// How a list holds its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Each list inside the list is a row.
    Nested,
    /// Each of several lists is a row.
    Several,
    /// Each line of one list is a row.
    Single,
    /// Each item is a row.
    Strings,
}

#[derive(Clone, Copy)]
pub(super) struct List {
    pub(super) shape: Shape,
    /// Where in its first line it starts.
    pub(super) offset: usize,
    /// Whether `#` may be an item, rather than the start of a comment.
    has_hashes: bool,
}

/// What the reader of a list comes upon. Each line shows only the part that matters.
pub(super) enum Event<'a> {
    /// One cell or step of a row.
    Item(Line<'a>),
    /// The end of a row of items, just after the text.
    RowEnd(Line<'a>),
    /// A whole row.
    Row(Line<'a>),
    /// What follows the list, up to the end of that line.
    Rest(Line<'a>),
}

/// Where the reader is in a list.
struct Cursor {
    shape: Shape,
    has_hashes: bool,
    lexer: Lexer,
    depth: usize,
    /// Whether a row of items has begun.
    is_in_row: bool,
    /// Whether the next word is the value of a key such as `dtype`.
    is_after_key: bool,
}

impl List {
    /// Reads the list, which starts on the next line, up to the line on which it ends.
    pub(super) fn read(
        self,
        lines: &mut Lines,
        visit: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        let mut cursor = Cursor {
            shape: self.shape,
            has_hashes: self.has_hashes,
            lexer: Lexer::default(),
            depth: 0,
            is_in_row: false,
            is_after_key: false,
        };
        let (mut offset, mut end) = (self.offset, None);
        while let Some(line) = lines.next()? {
            let text = line.text.get(std::mem::take(&mut offset)..).unwrap_or_default();
            if let Some(rest) = cursor.read_line(line, text, visit)? {
                return visit(Event::Rest(line.part(rest)));
            }
            if cursor.depth > 0 && !trim(text).is_empty() {
                end = Some(line.number);
            }
        }
        match end.filter(|_| cursor.depth > 0) {
            Some(line) => {
                let error = Error::input(format!(
                    "the list is still open where the input ends, on line {line}"
                ));
                Err(error.with_help("it may be cut; if it is whole, close its brackets"))
            }
            None => Ok(()),
        }
    }
}

impl Cursor {
    /// Reads `text`, a part of `line`, and gives what is left of it if the list ends there.
    fn read_line<'a>(
        &mut self,
        line: Line<'a>,
        mut text: &'a [u8],
        visit: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<Option<&'a [u8]>> {
        let row_depth = if self.shape == Shape::Nested { 2 } else { 1 };
        let up_to = |token: &[u8]| line.part(&line.text[..line.offset_of(token)]);
        loop {
            let before = text;
            let Some((kind, token)) = self.lexer.next(&mut text) else { break };
            let is_among_rows = self.depth < row_depth || self.shape == Shape::Strings;
            let is_value = std::mem::replace(&mut self.is_after_key, kind == TokenKind::Key);
            match kind {
                TokenKind::Word
                    if token.starts_with(b"//")
                        || token.starts_with(b"#")
                            && (!self.has_hashes || is_among_rows && is_remark(token, text)) =>
                {
                    break;
                }
                TokenKind::Open
                    if self.depth == row_depth + usize::from(self.shape == Shape::Strings) =>
                {
                    return Err(line.blame(token, too_deep()));
                }
                TokenKind::Open => self.depth += 1,
                TokenKind::String if self.shape == Shape::Strings => {
                    visit_rows(line, token, visit)?;
                }
                TokenKind::Close | TokenKind::RowEnd if self.depth == 0 => {}
                _ if self.depth == 0 => return Ok(Some(before)),
                TokenKind::Key if token == b"dtype" => {}
                TokenKind::Word if is_value => {}
                TokenKind::Close | TokenKind::RowEnd => {
                    self.end_row(up_to(token), visit)?;
                    self.depth -= usize::from(kind == TokenKind::Close);
                    if self.depth == 0 && self.shape == Shape::Nested {
                        return Ok(Some(text));
                    }
                }
                TokenKind::Word if self.shape == Shape::Strings && token != b"..." => {
                    visit(Event::Row(line.part(token)))?;
                }
                TokenKind::Word | TokenKind::String if !is_among_rows => {
                    self.is_in_row = true;
                    visit(Event::Item(line.part(if kind == TokenKind::String {
                        trim(token)
                    } else {
                        token
                    })))?;
                }
                _ => return Err(line.blame(token, stray(token))),
            }
        }
        if self.shape == Shape::Single {
            self.end_row(line, visit)?;
        }
        Ok(None)
    }

    fn end_row(&mut self, line: Line, visit: &mut dyn FnMut(Event) -> Result<()>) -> Result<()> {
        if std::mem::take(&mut self.is_in_row) { visit(Event::RowEnd(line)) } else { Ok(()) }
    }
}

/// Whether a word that starts with `#` starts a comment, rather than being cells.
fn is_remark(word: &[u8], rest: &[u8]) -> bool {
    word.iter().chain(rest.iter().take(16)).any(u8::is_ascii_alphanumeric)
}

/// A string may hold several rows, with their line ends spelled out.
fn visit_rows(line: Line, string: &[u8], visit: &mut dyn FnMut(Event) -> Result<()>) -> Result<()> {
    find::rows_of(string).try_for_each(|row| visit(Event::Row(line.part(row))))
}

fn too_deep() -> Error {
    Error::input("the lists are nested too deeply: expected a list of rows")
        .with_help("give one 2-D slice")
}

fn stray(token: &[u8]) -> Error {
    let error = Error::input(format!("expected a row, but found `{}`", quote(token)));
    match token {
        b"..." => {
            error.with_help("the list was printed with a part left out; save it to a file instead")
        }
        _ => error,
    }
}

/// The parts of a string between its `\n`s.
pub(crate) fn rows_of(string: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(string);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memmem::find(text, b"\\n");
        rest = end.map(|end| &text[end + 2..]).filter(|rest| !rest.is_empty());
        let row = &text[..end.unwrap_or(text.len())];
        Some(row.strip_suffix(b"\\r").unwrap_or(row))
    })
}
