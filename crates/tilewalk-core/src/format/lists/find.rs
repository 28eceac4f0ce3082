//! Finds a list among the first lines of an input, and tells its shape.

use tilewalk_base::error::Result;

use super::tokens::{Lexer, TokenKind};
use super::{List, Shape, too_deep};
use crate::input::{Line, continues_character, is_comment};

pub(crate) use super::rows_of;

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
    /// The items of its first row.
    pub(in crate::format) width: usize,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: TokenKind,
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
        matches!(self.kind, TokenKind::Word | TokenKind::String)
    }
}

impl Items<'_> {
    fn holds_rows(&self, token: &Token) -> bool {
        let (text, is_quoted) = (token.line.text, token.kind == TokenKind::String);
        let is_line = |part: &[u8]| part.len() < text.len() && (self.is_single)(part);
        rows_of(text).any(|part| (self.is_row)(part, is_quoted) || is_line(part))
    }

    fn accepts(&self, token: &Token) -> bool {
        token.is_item() && ((self.is_single)(token.line.text) || self.holds_rows(token))
    }
}

impl<'a> Found<'a> {
    /// The list in `lines`, if one is the first thing there that holds data.
    pub(in crate::format) fn among(lines: &[Line<'a>], items: &Items) -> Result<Option<Self>> {
        let is_data = |line: &Line| (items.is_data)(line.text);
        let Some(start) = lines.iter().position(|line| may_open(line.text)) else {
            return Ok(None);
        };
        if lines[..start].iter().any(is_data) {
            return Ok(None);
        }
        let tokens = tokenize(lines, start);
        // An object may hold other things, such as a size, before the list that matters.
        let is_object = tokens.first().is_some_and(|token| token.line.text == b"{");
        let mut fallback = None;
        for (at, token) in
            tokens.iter().enumerate().take(MOST_SKIPPED).filter(|(_, token)| token.is_item())
        {
            let before = tokens[..at].iter().rev().take(3);
            let opens: Vec<_> = before.take_while(|token| token.kind == TokenKind::Open).collect();
            if opens.is_empty() && (token.kind == TokenKind::Word || !token.is_leading) {
                if token.is_leading && !is_object && is_data(&lines[token.index]) {
                    break;
                }
                continue;
            }
            let depth = opens.len().min(2);
            let Some(found) = Self::at(&tokens[at - depth..], depth, items) else { continue };
            if let [inner, middle, outer] = opens[..]
                && middle.line.text == outer.line.text
            {
                return Err(inner.line.blame(inner.line.text, too_deep()));
            }
            let is_certain = depth == 2 || depth == 1 && found.list.shape == Shape::Strings;
            let is_leading = tokens[at - depth].is_leading;
            if is_certain || is_leading && !is_object {
                return Ok(Some(found));
            } else if is_leading && (depth == 1 || token.index == start) {
                fallback = fallback.or(Some(found));
            }
        }
        Ok(fallback)
    }

    /// The list that starts with `depth` brackets at the first token, if it is of our items.
    fn at(tokens: &[Token<'a>], depth: usize, items: &Items) -> Option<Self> {
        if !items.accepts(&tokens[depth]) {
            return None;
        }
        let (own, after) = tokens.split_at(length(tokens, depth));
        let groups = own.split(|token| token.kind == TokenKind::Close);
        let sizes: Vec<_> = groups
            .map(|group| group.iter().filter(|token| token.is_item()).count())
            .filter(|&size| size > 0)
            .collect();
        let all = || own.iter().filter(|token| token.is_item());
        let (count, rows) = (all().count(), all().filter(|token| items.holds_rows(token)).count());
        let is_flat = sizes.len() == 1 || sizes.len() == count;
        let last_line = own.last()?.index;
        let ends_line = after.first().is_none_or(|next| next.index > last_line || !next.is_item());
        let shape = match depth {
            // Without brackets, quoted fields are more often those of a table.
            0 if 2 * rows < count
                || !ends_line
                || after.iter().any(|token| items.accepts(token)) =>
            {
                return None;
            }
            0 => Shape::Strings,
            _ if 2 * all().filter(|token| items.accepts(token)).count() <= count => return None,
            _ if rows > 0 && is_flat => Shape::Strings,
            2 => Shape::Nested,
            _ if count < 2 || !ends_line => return None,
            _ if sizes.len() > 1 => Shape::Several,
            _ => Shape::Single,
        };
        let parts =
            |&Token { line, .. }: &Token<'a>| rows_of(line.text).map(move |part| line.part(part));
        let list = List { shape, offset: tokens[0].offset, has_hashes: (items.is_single)(b"#") };
        Some(Self {
            list,
            first: tokens[0].index,
            items: all().flat_map(parts).collect(),
            width: sizes[0],
        })
    }
}

/// Whether a line has a bracket or a quote, which may be a curly one.
fn may_open(line: &[u8]) -> bool {
    let is_curly = |bytes: &[u8]| bytes == "“".as_bytes() || bytes == "‘".as_bytes();
    (line.iter().any(|byte| b"[{(\"'".contains(byte)) || line.windows(3).any(is_curly))
        && !is_comment(line)
}

/// The tokens of a list that starts with `depth` brackets. Flat lists and bare strings go on for
/// as long as another follows.
fn length(tokens: &[Token], depth: usize) -> usize {
    let mut open = 0;
    let is_past = |(at, token): (usize, &Token)| {
        let goes_on = at == 0
            || open > 0
            || depth < 2 && token.kind == TokenKind::Open
            || depth == 0 && token.kind == TokenKind::String;
        open +=
            i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
        !goes_on
    };
    tokens.iter().enumerate().position(is_past).unwrap_or(tokens.len())
}

fn tokenize<'a>(lines: &[Line<'a>], start: usize) -> Vec<Token<'a>> {
    let (mut tokens, mut lexer) = (Vec::new(), Lexer::default());
    let is_remark = |line: &Line| line.text.trim_ascii().starts_with(b"# ");
    for (index, &line) in lines.iter().enumerate().skip(start).filter(|(_, line)| !is_remark(line))
    {
        let (mut text, mut is_leading) = (line.text, true);
        while tokens.len() < MOST_TOKENS
            && let Some((kind, token)) = lexer.next(&mut text)
        {
            let before = &line.text[..line.offset_of(token)];
            let quote = before.iter().rposition(|&byte| !continues_character(byte));
            let offset = quote.filter(|_| kind == TokenKind::String).unwrap_or(before.len());
            tokens.push(Token { kind, line: line.part(token), index, offset, is_leading });
            is_leading = kind == TokenKind::Key || is_leading && kind == TokenKind::Open;
        }
    }
    tokens
}
