//! What is written above a pattern's cells: its rule, its generation and its comments.

use std::io::{self, Write};

use tilewalk_base::rule::Rule;

use super::pattern_format::PatternFormat;
use crate::input::{Annotations, Comment, Tag};
use crate::pattern::Pattern;

/// The lines of a pattern file that are not its cells.
pub struct Preamble<'a> {
    /// The rule as it is spelled in the file.
    pub rule: Option<String>,
    /// The number of the generation that is written.
    pub generation: u64,
    /// The name, the author and other comments.
    pub comments: Vec<&'a Comment>,
    /// Whether the rule has more than two states.
    pub has_states: bool,
    /// The texts of the tables that go along.
    pub tables: Vec<&'a str>,
}

impl<'a> Preamble<'a> {
    /// That of a file which goes on where `pattern` is.
    pub(crate) fn of(pattern: &'a Pattern, format: PatternFormat) -> Self {
        let Pattern { ref rule, generation, ref annotations, .. } = *pattern;
        let is_for_golly = matches!(format, PatternFormat::Rle | PatternFormat::Macrocell);
        let spelling = if is_for_golly { rule.golly_spelling() } else { rule.to_string() };
        let mut preamble = Self::of_text(annotations, generation);
        preamble.comments.retain(|comment| comment.tag != Tag::Skipped);
        // Another table of its name would be found first.
        if rule.table().is_some_and(|table| !table.has_file || !preamble.tables.is_empty()) {
            preamble.add_table(rule);
        }
        Self { rule: Some(spelling), has_states: rule.states() > 2, ..preamble }
    }

    /// All that a text said beside its cells, with its own rule.
    pub fn of_text(annotations: &'a Annotations, generation: u64) -> Self {
        let (rule, comments) = (annotations.rule.clone(), annotations.comments.iter().collect());
        let tables = Some(&*annotations.tables.text).filter(|text| !text.is_empty());
        Self { rule, generation, comments, has_states: false, tables: tables.into_iter().collect() }
    }

    /// Takes the rule's table along, so that no file is needed to go on.
    pub(crate) fn add_table(&mut self, rule: &'a Rule) {
        let source = rule.table().map(|table| &*table.source);
        let is_missing =
            |source: &&str| !self.tables.iter().any(|it| it.contains(source.trim_end()));
        self.tables.splice(..0, source.filter(is_missing));
    }

    /// Writes each line of the tables after a sign.
    pub fn write_tables(&self, sign: &str, out: &mut dyn Write) -> io::Result<()> {
        self.tables
            .iter()
            .flat_map(|text| text.lines())
            .try_for_each(|line| writeln!(out, "{sign}{line}"))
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
