//! What is written above a pattern's cells: its rule, its generation and its comments.

use std::io::{self, Write};

use super::pattern_format::PatternFormat;
use crate::input::{Comment, Tag};
use crate::pattern::Pattern;

/// The lines of a pattern file that come before its cells.
pub struct Preamble<'a> {
    /// The rule as it is spelled in the file.
    pub rule: Option<String>,
    /// The number of the generation that is written.
    pub generation: u64,
    /// The name, the author and other comments.
    pub comments: Vec<&'a Comment>,
}

impl<'a> Preamble<'a> {
    /// That of a file which goes on where `pattern` is.
    pub(crate) fn of(pattern: &'a Pattern, format: PatternFormat) -> Self {
        let Pattern { rule, generation, ref annotations, .. } = *pattern;
        let is_for_golly = matches!(format, PatternFormat::Rle | PatternFormat::Macrocell);
        let rule =
            rule.golly_spelling().filter(|_| is_for_golly).unwrap_or_else(|| rule.to_string());
        let comments = annotations.comments.iter().filter(|it| it.tag != Tag::Skipped).collect();
        Self { rule: Some(rule), generation, comments }
    }

    /// Writes the comments as RLE and macrocells have them.
    pub(crate) fn write_comments(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_comments_after(out, |Comment { tag, .. }| match tag {
            Tag::Name => "#N ",
            Tag::Author => "#O ",
            Tag::Remark | Tag::Skipped => "#C ",
        })
    }

    /// Writes each comment after the sign that a format has for it.
    pub(crate) fn write_comments_after(
        &self,
        out: &mut dyn Write,
        sign: fn(&Comment) -> &'static str,
    ) -> io::Result<()> {
        self.comments.iter().try_for_each(|comment| {
            out.write_all([sign(comment).as_bytes(), &comment.text].concat().trim_ascii_end())?;
            out.write_all(b"\n")
        })
    }
}
