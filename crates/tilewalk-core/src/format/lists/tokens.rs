//! The tokens of a list as JSON, Python, NumPy, R, Julia and their like print one.

use crate::input::first_character;
use crate::input::glyphs::{is_space, take_while};

/// Each opening quote, and the one that closes it.
const QUOTES: [(char, &str); 5] = [('"', "\""), ('\'', "'"), ('`', "`"), ('“', "”"), ('‘', "’")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Open,
    Close,
    /// `;`, which ends a row in MATLAB and Julia.
    RowEnd,
    /// A word or a string before `:`, `=` or `<-`.
    Key,
    Word,
    /// What stands in quotes.
    String,
}

/// Cuts lines into tokens. Commas say nothing, and `name(…)` is whatever it holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Lexer {
    /// A bit for each open parenthesis, the innermost lowest, that is set if it follows a name.
    calls: u64,
}

impl Lexer {
    /// Takes the next token off `text`.
    pub(super) fn next<'a>(&mut self, text: &mut &'a [u8]) -> Option<(TokenKind, &'a [u8])> {
        loop {
            take_while(text, |character| is_space(character) || ",:=".contains(character));
            let (first, length) = first_character(text)?;
            let mark = match first {
                '[' | '{' | '(' => TokenKind::Open,
                ']' | '}' | ')' => TokenKind::Close,
                ';' => TokenKind::RowEnd,
                _ => match self.item(text, first) {
                    Some(token) => return Some(token),
                    None => continue,
                },
            };
            let (token, ends_call) =
                (text.split_off(..length)?, first == ')' && self.calls & 1 == 1);
            match first {
                '(' => self.calls <<= 1,
                ')' => self.calls >>= 1,
                _ => {}
            }
            if !ends_call {
                return Some((mark, token));
            }
        }
    }

    /// Takes a word or a string, unless it is the name of a call.
    fn item<'a>(&mut self, text: &mut &'a [u8], first: char) -> Option<(TokenKind, &'a [u8])> {
        let quote = QUOTES.iter().find(|(opening, _)| *opening == first);
        let inside = &text[first.len_utf8().min(text.len())..];
        let string = quote.and_then(|(_, closing)| {
            Some((memchr::memmem::find(inside, closing.as_bytes())?, closing.len()))
        });
        let (kind, item) = match string {
            Some((length, closing)) => {
                *text = &inside[length + closing..];
                (TokenKind::String, &inside[..length])
            }
            // An unclosed quote takes the rest of the line, so that no later one searches it again.
            None if quote.is_some() => {
                (TokenKind::Word, std::mem::replace(text, &text[text.len()..]))
            }
            None => {
                (TokenKind::Word, take_while(text, |c| !is_space(c) && !",;:=[]{}()".contains(c)))
            }
        };
        if kind == TokenKind::Word
            && item[0].is_ascii_alphabetic()
            && let Some(rest) = text.strip_prefix(b"(")
        {
            // `c(…)` is how R writes a list.
            if item != b"c" {
                (*text, self.calls) = (rest, self.calls << 1 | 1);
            }
            return None;
        }
        let after = text.trim_ascii_start();
        let assignment =
            ["<-", "=", ":"].iter().find_map(|sign| after.strip_prefix(sign.as_bytes()));
        *text = assignment.unwrap_or(text);
        Some((if assignment.is_some() { TokenKind::Key } else { kind }, item))
    }
}
