//! What the lines around a pattern's cells say: its size, rule, position and generation.

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::StateGrid;

use crate::format::hints::Hints;
use crate::format::stated_rule::{StatedRule, is_rule};
use crate::format::values::{generation, number, position, unexpected};
use crate::format::{HighestState, ParsedPattern, Placement, stated_rule};
use crate::input::glyphs::{is_space, take_while, trim, trim_start, words_by};
use crate::input::{Line, Notes, Tag, count_characters};

#[derive(Default)]
pub(in crate::format) struct Header {
    pub(in crate::format) corner: Option<Cell>,
    pub(in crate::format) size: Option<(u64, u64)>,
    pub(in crate::format) rule: Option<StatedRule>,
    pub(in crate::format) notes: Notes,
    pub(in crate::format) generation: u64,
    pub(in crate::format) highest: HighestState,
}

/// Whether a line starts as `x = 3, y = 3` does, and not as `x = [[0, 1]]`.
pub(in crate::format) fn is_header(mut line: &[u8]) -> bool {
    let is_list = |rest: &[u8]| {
        !trim_start(rest).first().is_some_and(u8::is_ascii_digit)
            && rest.iter().any(|byte| b"[(\"'".contains(byte))
    };
    matches!(take_name(&mut line), Some(b"x" | b"X")) && !is_list(line)
}

/// Takes `name =` off the start of some text.
fn take_name<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut rest = *text;
    let name =
        take_while(&mut rest, |character| character.is_ascii_alphabetic() || character == '_');
    *text = trim_start(rest).strip_prefix(b"=").filter(|_| !name.is_empty())?;
    Some(name)
}

/// Takes a value off the start of some text. A rule may hold commas, spaces and `=`, so the value
/// ends only where another field or the runs start.
fn take_value<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let is_gap = |character| is_space(character) || ",;".contains(character);
    let start = trim_start(text);
    let mut rest = start;
    loop {
        take_while(&mut rest, |character| !is_gap(character));
        let value = &start[..start.len() - rest.len()];
        take_while(&mut rest, is_gap);
        let word = words_by(rest, is_space).next().unwrap_or_default();
        let starts_runs = word.iter().any(|byte| b"$!".contains(byte)) && is_runs(word);
        if rest.is_empty() || take_name(&mut { rest }).is_some() || starts_runs {
            *text = rest;
            return value;
        }
    }
}

impl Header {
    /// Reads the `Pos=x,y Gen=n` of a `#CXRLE` line.
    pub(in crate::format) fn read_fields(&mut self, line: Line, fields: &[u8]) -> Result<()> {
        for field in words_by(fields, is_space) {
            if let Some(value) = field.strip_prefix(b"Pos=") {
                self.corner = Some(position(line, value)?);
            } else if let Some(value) = field.strip_prefix(b"Gen=") {
                self.generation = generation(line, value)?;
            } else {
                return Err(unexpected(line, field, "`Pos=` or `Gen=`"));
            }
        }
        Ok(())
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`, and gives the runs that follow on the same line.
    pub(super) fn read_sizes<'a>(
        &mut self,
        line: Line,
        mut text: &'a [u8],
        hints: Hints,
    ) -> Result<&'a [u8]> {
        let (mut width, mut height) = (0, None);
        while let (field, Some(name)) = (text, take_name(&mut text)) {
            let value = take_value(&mut text);
            match &name.to_ascii_lowercase()[..] {
                b"x" => width = number(line, value, "a width")?,
                b"y" => height = Some(number(line, value, "a height")?),
                b"rule" if value.is_empty() => {}
                b"rule" => self.read_rule(line, value, hints)?,
                _ if is_rule(value) || value.contains(&b'=') => {
                    let error =
                        Error::input(format!("expected `rule`, but found `{}`", quote(name)));
                    return Err(line.blame(name, error));
                }
                _ if height.is_some() => {
                    self.notes.annotations.skip(line.number, &field[..field.len() - text.len()]);
                    self.notes.add("field", line.number, || {
                        format!("skipped the field `{}`", quote(name))
                    });
                }
                _ => return Err(unexpected(line, field, "`x =`, `y =` or `rule =`")),
            }
        }
        self.size = Some((width, height.unwrap_or(0)));
        Ok(text)
    }

    pub(in crate::format) fn read_rule(
        &mut self,
        line: Line,
        text: &[u8],
        hints: Hints,
    ) -> Result<()> {
        self.rule = hints.rule(line, text)?;
        self.notes.annotations.rule = Some(String::from_utf8_lossy(trim(text)).into());
        Ok(())
    }

    /// Takes the rule that `text`, a part of `line`, stands for.
    pub(in crate::format) fn mean_rule(
        &mut self,
        line: Line,
        text: &[u8],
        rule: String,
        hints: Hints,
    ) -> Result<()> {
        let stated =
            (!hints.ignore_rule).then(|| StatedRule::meaning(line, text, Some(rule.clone())));
        (self.rule, self.notes.annotations.rule) = (stated.transpose()?, Some(rule));
        Ok(())
    }

    /// Reads a comment that gives the rule, where people also write in words of their own.
    pub(in crate::format) fn read_stated_rule(
        &mut self,
        line: Line,
        text: &[u8],
        hints: Hints,
    ) -> Result<()> {
        let text = trim(text);
        let spelling = stated_rule::spelling(text);
        if spelling != text {
            self.notes.annotations.add(Tag::Remark, &[b"Rule: ", text].concat());
        }
        if text.is_empty() { Ok(()) } else { self.read_rule(line, spelling, hints) }
    }

    /// Reads what follows `#r` or `#R`, unless that is the rest of a word, as in `#random`.
    pub(in crate::format) fn read_tagged_rule(
        &mut self,
        line: Line,
        text: &[u8],
        hints: Hints,
    ) -> Result<()> {
        if let Some(mut rest) = text.strip_prefix(b"ule") {
            take_while(&mut rest, |character| is_space(character) || ":=".contains(character));
            return self.read_stated_rule(line, rest, hints);
        }
        let word = words_by(text, is_space).next().filter(|word| text.starts_with(word));
        let is_remark = word.is_some_and(|word| word.iter().all(u8::is_ascii_alphabetic));
        // XLife gave the pattern's position after `#R`.
        if is_remark && !is_rule(text) || trim(text).is_empty() || position(line, text).is_ok() {
            self.notes.annotations.add_comment(line.text);
            Ok(())
        } else {
            self.read_rule(line, trim(text), hints)
        }
    }

    pub(in crate::format) fn with_cells(self, cells: impl Into<StateGrid>) -> ParsedPattern {
        let Self { generation, rule: stated_rule, notes, highest, .. } = self;
        let (width, height) = self.size.unwrap_or_default();
        let boxed = |Cell { x, y }| Placement::Boxed(Bounds { x, y, width, height });
        let placement = self.corner.map_or(Placement::Floating { width, height }, boxed);
        ParsedPattern {
            generation,
            stated_rule,
            notes,
            highest,
            ..ParsedPattern::new(cells, placement)
        }
    }
}

/// Whether a line would be a header, but for a typo or a cut.
pub(super) fn resembles_header(line: &[u8]) -> bool {
    let before = memchr::memmem::find(&line[..line.len().min(32)], b", y = ").map(|at| &line[..at]);
    before.is_some_and(|before| count_characters(before) - count(before, b"0123456789 =") < 3)
}

/// Whether a line would be a header or runs, but for a typo.
pub(in crate::format) fn resembles_rle(line: &[u8]) -> bool {
    // No one typo makes the sign of a comment and its space, but for `#` in place of the `x`.
    if matches!(line, [b'#', b'C' | b'N' | b'O', b' ', ..] | [b'#', b' ', ..=b'<' | b'>'.., ..]) {
        return false;
    }
    let has = |byte| line.contains(&byte);
    let are_runs =
        (has(b'b') || has(b'$')) && has(b'o') && (has(b'$') || has(b'!') || line.len() > 16);
    resembles_header(line)
        || are_runs && count_characters(line) - count(line, b"0123456789bo$!") < 2
}

fn count(text: &[u8], bytes: &[u8]) -> u64 {
    text.iter().filter(|byte| bytes.contains(byte)).count() as u64
}

/// Whether a line is runs. Rows such as `0110` and `o00o` would pass for them, but are grids.
pub(crate) fn is_runs(line: &[u8]) -> bool {
    let runs = &line[..memchr::memchr(b'!', line).unwrap_or(line.len())];
    let (is_ended, has_rows) = (runs.len() < line.len(), runs.contains(&b'$'));
    let has_counts = runs.iter().any(u8::is_ascii_digit);
    let is_run = |byte: &u8| match byte {
        b'0'..=b'9' | b'b' | b'o' | b'$' => true,
        b' ' | b'\t' => is_ended || has_rows,
        b'.' | b'A' | b'x' | b'y' => is_ended && (has_counts || has_rows) || has_counts && has_rows,
        _ => false,
    };
    runs.iter().all(is_run)
        && runs.iter().any(|byte| b"bo$A".contains(byte))
        && (is_ended || has_rows || has_counts)
        && !line.iter().all(|byte| b"o0".contains(byte))
}
