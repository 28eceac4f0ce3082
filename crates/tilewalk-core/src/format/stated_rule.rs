//! The rule that a comment or a title states, for a file that has no other.

use tilewalk_base::error::Result;
use tilewalk_base::rule::Rule;

use super::values::rule;
use crate::input::Line;
use crate::input::glyphs::{is_space, take_while, trim, words_by};

/// The first rule that a comment states, or a line above the one at which the body starts.
pub(super) fn find(lines: &[Line], body: usize) -> Option<Result<Rule>> {
    let is_comment = |line: &Line| matches!(trim(line.text), [b'#' | b'!' | b'%' | b'/', ..]);
    let remarks =
        lines.iter().enumerate().filter(|&(index, line)| index < body || is_comment(line));
    remarks.map(|(_, &line)| line).find_map(|line| {
        let mut text = trim(line.text);
        take_while(&mut text, |character| "#!%/".contains(character));
        let words: Vec<_> = words_by(text, is_space).take(4).collect();
        let text = match words[..] {
            [b"C" | b"D" | b"c", ..] => &trim(text)[1..],
            [b"r" | b"R", own] if own.contains(&b'/') => return Some(rule(line, own)),
            _ => text,
        };
        match (labelled(trim(text)), &words[..]) {
            (Some(statement), _) => Some(rule(line, spelling(statement))),
            (None, &([own] | [_, own] | [[_], _, own])) if is_notation(own) => {
                Some(rule(line, own))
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
    let is_rule = |text: &[u8]| Rule::parse(&String::from_utf8_lossy(text)).is_ok();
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
