//! What a file holds beside its cells: names and comments, which go along when it is saved, and
//! what does not.

use tilewalk_base::error::quote;

/// The most bytes of comments that are kept.
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Name,
    Author,
    Remark,
    /// No comment, but text around the cells. Only an editor keeps it.
    Skipped,
}

/// One line, without its sign. It need not be UTF-8.
#[derive(Clone, Debug)]
pub struct Comment {
    pub(crate) tag: Tag,
    pub(crate) text: Vec<u8>,
}

/// The text of the `.rule` files that follow a pattern.
#[derive(Clone, Debug, Default)]
pub(crate) struct EmbeddedTables {
    pub(crate) first_line: u64,
    pub(crate) text: String,
}

impl EmbeddedTables {
    /// Adds a line.
    pub(crate) fn push(&mut self, number: u64, line: &[u8]) {
        if self.text.is_empty() {
            self.first_line = number;
        }
        self.text.extend([&*String::from_utf8_lossy(line), "\n"]);
    }
}

/// What is kept from reading a file until it is saved again.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// In the order of the file.
    pub comments: Vec<Comment>,
    /// The file's own rule, as it spells it.
    pub rule: Option<String>,
    /// The first thing that a saved file would not have, in words.
    pub omission: Option<String>,
    /// The symbols of the states, if it is a grid that was read with them.
    pub symbols: Option<String>,
    pub(crate) tables: EmbeddedTables,
    bytes: usize,
}

impl Annotations {
    /// The omission when there are too many comments to keep.
    pub const CUT: &str = "the comments beyond the first MiB";

    pub(crate) fn add(&mut self, tag: Tag, text: &[u8]) {
        self.bytes += size_of::<Comment>() + text.len();
        match self.is_cut() {
            true => self.omit(|| Self::CUT.into()),
            false => self.comments.push(Comment { tag, text: text.trim_ascii_end().into() }),
        }
    }

    /// Keeps a comment such as `#N Glider`, `# day 4` or `// day 4`.
    pub(crate) fn add_comment(&mut self, line: &[u8]) {
        let (tag, text) = match line.trim_ascii() {
            [b'#', letter, text @ ..] if text.first().is_none_or(u8::is_ascii_whitespace) => {
                match letter {
                    b'N' => (Tag::Name, text),
                    b'O' => (Tag::Author, text),
                    b'C' | b'c' | b'D' => (Tag::Remark, text),
                    _ => (Tag::Remark, &line.trim_ascii()[1..]),
                }
            }
            [b'#' | b'%', text @ ..] | [b'/', b'/', text @ ..] | text => (Tag::Remark, text),
        };
        self.add(tag, text.strip_prefix(b" ").unwrap_or(text));
    }

    /// Keeps a line that is neither cells nor a comment, unless it is blank.
    pub(crate) fn skip(&mut self, number: u64, text: &[u8]) {
        if !text.trim_ascii().is_empty() {
            self.omit(|| format!("line {number} (`{}`)", quote(text.trim_ascii())));
            self.add(Tag::Skipped, text);
        }
    }

    pub(crate) fn omit(&mut self, what: impl FnOnce() -> String) {
        self.omission.get_or_insert_with(what);
    }

    /// Whether there were more comments than are kept.
    pub fn is_cut(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.omission = self.omission.take().or(later.omission);
        self.rule = later.rule.or(self.rule.take());
        self.symbols = self.symbols.take().or(later.symbols);
        if self.tables.text.is_empty() {
            self.tables = later.tables;
        }
        let bytes = self.bytes + later.bytes;
        later.comments.iter().for_each(|Comment { tag, text }| self.add(*tag, text));
        self.bytes = bytes;
    }
}
