//! The rule that a file states: in its header, or else in a comment or a title.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use tilewalk_base::error::{Location, Result};
use tilewalk_base::rule::{Rule, RuleTable};

use super::tables::TableSearch;
use crate::input::Line;
use crate::input::glyphs::{is_space, take_while, trim, words_by};

/// A rule at its place in a file. The table that it names may come only after the cells.
pub(super) struct StatedRule {
    number: u64,
    line: Vec<u8>,
    bytes: Range<usize>,
    /// What the file means, where it spells that in a way of its own.
    meaning: Option<String>,
}

impl StatedRule {
    /// The rule at `text`, a part of `line`. Unless it may be a table's name, it is checked now.
    pub(super) fn at(line: Line, text: &[u8]) -> Result<Self> {
        Self::meaning(line, text, None)
    }

    /// The same, where `text` may stand for another spelling.
    pub(super) fn meaning(line: Line, text: &[u8], meaning: Option<String>) -> Result<Self> {
        let (text, whole) = (text.trim_ascii(), line.whole());
        let start = text.as_ptr().addr() - whole.as_ptr().addr();
        let line_start = whole[..whole.len().min(start + text.len() + Location::CONTEXT)].into();
        let stated = Self {
            number: line.number,
            line: line_start,
            bytes: start..start + text.len(),
            meaning,
        };
        if Rule::table_name(&stated.text()).is_none() {
            stated.parse(None)?;
        }
        Ok(stated)
    }

    pub(super) fn resolve(&self, search: TableSearch) -> Result<Rule> {
        self.parse(search.find(&self.text())?)
    }

    fn text(&self) -> Cow<'_, str> {
        self.meaning
            .as_deref()
            .map_or_else(|| String::from_utf8_lossy(&self.line[self.bytes.clone()]), Cow::from)
    }

    fn parse(&self, table: Option<Arc<RuleTable>>) -> Result<Rule> {
        let (line, text) = (Line::new(self.number, &self.line), &self.line[self.bytes.clone()]);
        Rule::parse(&self.text(), table)
            .map_err(|(error, fault)| line.blame(text.get(fault).unwrap_or(text), error))
    }
}

/// Whether a text is a rule that needs no table to be found.
pub(super) fn is_rule(text: &[u8]) -> bool {
    Rule::parse(&String::from_utf8_lossy(text), None).is_ok()
}

/// The first rule that a comment states, or a line above the one at which the body starts.
pub(super) fn find(lines: &[Line], body: usize) -> Option<Result<StatedRule>> {
    let is_comment = |line: &Line| matches!(trim(line.text), [b'#' | b'!' | b'%' | b'/', ..]);
    let remarks =
        lines.iter().enumerate().filter(|&(index, line)| index < body || is_comment(line));
    remarks.map(|(_, &line)| line).find_map(|line| {
        let mut text = trim(line.text);
        take_while(&mut text, |character| "#!%/".contains(character));
        let words: Vec<_> = words_by(text, is_space).take(4).collect();
        let text = match words[..] {
            [b"C" | b"D" | b"c", ..] => &trim(text)[1..],
            [b"r" | b"R", own] if own.contains(&b'/') => return Some(StatedRule::at(line, own)),
            _ => text,
        };
        match (labelled(trim(text)), &words[..]) {
            (Some(statement), _) => Some(StatedRule::at(line, spelling(statement))),
            (None, &([own] | [_, own] | [[_], _, own])) if is_notation(own) => {
                Some(StatedRule::at(line, own))
            }
            (None, _) => None,
        }
    })
}

/// What follows `Rule:` or `rule =`.
fn labelled(text: &[u8]) -> Option<&[u8]> {
    let (label, rest) = text.split_at_checked(4)?;
    let [b':' | b'=', rest @ ..] = trim(rest) else { return None };
    Some(trim(rest)).filter(|rest| label.eq_ignore_ascii_case(b"rule") && !rest.is_empty())
}

fn is_notation(word: &[u8]) -> bool {
    matches!(word, [b'B' | b'b', b'0'..=b'9' | b'/', ..])
        && word.windows(2).any(|it| it.eq_ignore_ascii_case(b"/s"))
}

/// The rule in a statement such as `HighLife (B36/S23), a variant of Life`.
pub(super) fn spelling<'a>(statement: &'a [u8]) -> &'a [u8] {
    let is_spelled = |word: &&[u8]| {
        word.starts_with(b"MAP") || word.contains(&b'/') && word.iter().any(u8::is_ascii_digit)
    };
    let unbracketed = |word: &'a [u8]| {
        let word = word.strip_suffix(b",").unwrap_or(word);
        word.strip_prefix(b"(").and_then(|it| it.strip_suffix(b")")).unwrap_or(word)
    };
    let mut words = words_by(statement, is_space).map(unbracketed);
    words.find(is_spelled).filter(|_| !is_rule(statement)).unwrap_or(statement)
}
