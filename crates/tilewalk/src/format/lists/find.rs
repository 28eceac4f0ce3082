//! Finds a list among the first lines of an input, and tells its shape.

use super::tokens::{Kind, Lexer};
use super::{List, Shape, too_deep};
use crate::error::Result;
use crate::input::{Line, continues_character, is_comment};

/// The most tokens that are looked at.
const MOST_TOKENS: usize = 1 << 15;
/// The most tokens that may stand before a list.
const MOST_SKIPPED: usize = 1 << 10;

/// What the caller's lists are made of.
pub(in crate::format) struct Items<'a> {
    /// Whether an item is one cell or step.
    pub(in crate::format) is_single: &'a dyn Fn(&[u8]) -> bool,
    /// Whether an item, which may be in quotes, is a whole row or path.
    pub(in crate::format) is_row: &'a dyn Fn(&[u8], bool) -> bool,
    /// Whether a line without brackets holds cells or steps.
    pub(in crate::format) is_data: fn(&[u8]) -> bool,
}

pub(in crate::format) struct Found<'a> {
    pub(in crate::format) list: List,
    /// The index of the line on which it starts.
    pub(in crate::format) first: usize,
    /// Its first items, or its first rows if the items are rows.
    pub(in crate::format) items: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: Kind,
    /// Shows the token alone.
    line: Line<'a>,
    index: usize,
    /// Where in its line it starts, with its quote.
    offset: usize,
    /// Whether no word stands before it on its line, other than a key.
    is_leading: bool,
}

impl Token<'_> {
    fn is_item(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::String)
    }
}

impl<'a> Found<'a> {
    pub(in crate::format) fn among(lines: &[Line<'a>], items: &Items) -> Result<Option<Self>> {
        // A list must be the first thing that holds data.
        let has_mark = |line: &Line| {
            line.text.iter().any(|byte| b"[{(\"'\xE2".contains(byte)) && !is_comment(line.text)
        };
        let Some(start) = lines
            .iter()
            .position(has_mark)
            .filter(|&start| !lines[..start].iter().any(|line| (items.is_data)(line.text)))
        else {
            return Ok(None);
        };
        let tokens = tokenize(lines, start);
        // An object may hold other things, such as a size, before the list that matters.
        let is_object = tokens.first().is_some_and(|token| token.line.text == b"{");
        let mut flat = None;
        for (at, token) in tokens.iter().enumerate().take(MOST_SKIPPED) {
            let opens = tokens[..at]
                .iter()
                .rev()
                .take(3)
                .take_while(|token| token.kind == Kind::Open)
                .count();
            if !is_object
                && token.kind == Kind::Word
                && (items.is_data)(token.line.text)
                && (items.is_data)(lines[token.index].text)
                && opens == 0
            {
                break;
            } else if !token.is_item()
                || opens == 0 && (token.kind == Kind::Word || !token.is_leading)
            {
                continue;
            }
            let start = at - opens.min(2);
            match Self::at(&tokens[start..], opens.min(2), items) {
                Some(_) if opens == 3 && tokens[at - 3].line.text == tokens[at - 2].line.text => {
                    return Err(tokens[at - 1].line.blame(tokens[at - 1].line.text, too_deep()));
                }
                Some(found) if opens > 1 || found.list.shape == Shape::Strings && opens == 1 => {
                    return Ok(Some(found));
                }
                Some(found)
                    if tokens[start].is_leading
                        && (opens > 0 || token.index == tokens[0].index || !is_object) =>
                {
                    flat = flat.or(Some(found))
                }
                _ => {}
            }
            if flat.is_some() && !is_object {
                break;
            }
        }
        Ok(flat)
    }

    /// The list that starts with `opens` brackets at the first token, if its items are ours.
    fn at(tokens: &[Token<'a>], opens: usize, items: &Items) -> Option<Self> {
        let is_row = |token: &Token| {
            let mut parts = rows_of(token.line.text);
            parts.any(|part| {
                (items.is_row)(part, token.kind == Kind::String)
                    || part.len() < token.line.text.len() && (items.is_single)(part)
            })
        };
        let is_ours = |token: &Token| (items.is_single)(token.line.text) || is_row(token);
        if !is_ours(&tokens[opens]) {
            return None;
        }
        let mut depth = 0;
        let own: Vec<_> = (tokens.iter())
            .take_while(|token| {
                let was_open = depth > 0;
                depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
                let goes_on =
                    opens < 2 && token.kind == Kind::Open || std::ptr::eq(*token, &tokens[0]);
                was_open || goes_on || opens == 0 && token.kind == Kind::String
            })
            .collect();
        let groups: Vec<Vec<_>> = own
            .split(|token| token.kind == Kind::Close)
            .map(|group| group.iter().copied().filter(|token| token.is_item()).collect())
            .filter(|group: &Vec<_>| !group.is_empty())
            .collect();
        let all = || groups.iter().flatten().copied();
        let (count, rows) = (all().count(), all().filter(|token| is_row(token)).count());
        let is_flat = groups.len() == 1 || groups.iter().all(|group| group.len() == 1);
        let fills_line = |token: &Token| {
            tokens.get(own.len()).is_none_or(|next| next.index > token.index || !next.is_item())
        };
        let shape = match opens {
            0 if 2 * rows >= count
                && fills_line(own[own.len() - 1])
                && !tokens
                    .iter()
                    .skip(own.len())
                    .any(|token| token.is_item() && is_ours(token)) =>
            {
                Shape::Strings
            }
            0 => return None,
            _ if 2 * all().filter(|token| is_ours(token)).count() <= count => return None,
            _ if rows > 0 && is_flat => Shape::Strings,
            2 => Shape::Nested,
            _ if groups[0].len() < 2 && groups.len() < 2 || !fills_line(own[own.len() - 1]) => {
                return None;
            }
            _ if groups.len() > 1 => Shape::Several,
            _ => Shape::Single,
        };
        let parts = |token: &Token<'a>| {
            let line = token.line;
            rows_of(line.text).map(move |part| line.part(part))
        };
        let list = List { shape, offset: tokens[0].offset, has_hashes: (items.is_single)(b"#") };
        Some(Self { list, first: tokens[0].index, items: all().flat_map(parts).collect() })
    }
}

fn tokenize<'a>(lines: &[Line<'a>], start: usize) -> Vec<Token<'a>> {
    let (mut tokens, mut lexer) = (Vec::new(), Lexer::default());
    for (index, &line) in lines
        .iter()
        .enumerate()
        .skip(start)
        .filter(|(_, line)| !line.text.trim_ascii().starts_with(b"# "))
    {
        let (mut text, mut is_leading) = (line.text, true);
        while let Some((kind, token)) = lexer.next(&mut text).filter(|_| tokens.len() < MOST_TOKENS)
        {
            let quote = if kind == Kind::String {
                line.text[..line.offset_of(token)]
                    .iter()
                    .rev()
                    .position(|&byte| !continues_character(byte))
                    .map_or(0, |at| at + 1)
            } else {
                0
            };
            tokens.push(Token {
                kind,
                line: line.part(token),
                index,
                offset: line.offset_of(token) - quote,
                is_leading,
            });
            is_leading = kind == Kind::Key || is_leading && kind == Kind::Open;
        }
    }
    tokens
}

/// The parts of a string between its `\n`s.
pub(super) fn rows_of(string: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(string);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = memchr::memmem::find(text, b"\\n");
        rest = end.map(|end| &text[end + 2..]).filter(|rest| !rest.is_empty());
        let row = &text[..end.unwrap_or(text.len())];
        Some(row.strip_suffix(b"\\r").unwrap_or(row))
    })
}
