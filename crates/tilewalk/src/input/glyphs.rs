//! Text as a reader sees it: an emoji is one glyph, and a no-break space is a space.

use super::{continues_character, first_character};

/// The selectors that choose between the plain and the colored picture of a character.
const SELECTORS: [&str; 2] = ["\u{FE0E}", "\u{FE0F}"];

/// Splits text into characters, each with the marks and modifiers that belong to it.
pub(crate) fn glyphs(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || next_glyph(&mut text))
}

/// Takes the first glyph off some text.
#[inline]
pub(crate) fn next_glyph<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    match text {
        [first, second, ..] if (first | second).is_ascii() => text.split_off(..1),
        _ => next_glyph_beyond_ascii(text),
    }
}

fn next_glyph_beyond_ascii<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (first, mut length) = first_character(text)?;
    // A space takes no mark, or it would be blank as a glyph but not as text.
    if is_space(first) {
        return text.split_off(..length);
    }
    while let Some((mark, mark_length)) = first_character(&text[length..]) {
        length += match mark {
            '\u{300}'..='\u{36F}' | '\u{20E3}' | '\u{FE00}'..='\u{FE0F}' | '🏻'..='🏿' => {
                mark_length
            }
            '\u{200D}' => {
                let joined = first_character(&text[length + mark_length..]);
                mark_length + joined.map_or(0, |(_, length)| length)
            }
            _ => break,
        };
    }
    text.split_off(..length)
}

pub(crate) fn is_one_glyph(mut text: &[u8]) -> bool {
    next_glyph(&mut text).is_some() && text.is_empty()
}

/// A glyph without its selector, which keyboards and web pages add or drop at will.
pub(crate) fn plain_glyph(glyph: &[u8]) -> &[u8] {
    SELECTORS.iter().find_map(|selector| glyph.strip_suffix(selector.as_bytes())).unwrap_or(glyph)
}

/// Whether a character is white space. Files that were joined have a byte order mark inside.
/// Unicode's own line ends are left out: taken for spaces, they would run two lines into one.
#[inline]
pub(crate) fn is_space(character: char) -> bool {
    match character {
        '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        '\u{200B}' | '\u{FEFF}' => true,
        _ => character.is_whitespace(),
    }
}

#[inline]
pub(crate) fn starts_with_space(text: &[u8]) -> bool {
    first_character(text).is_some_and(|(character, _)| is_space(character))
}

#[inline]
pub(crate) fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some((_, length)) = first_character(text).filter(|&(c, _)| is_space(c) || c == '\x0C')
    {
        text = &text[length..];
    }
    text
}

#[inline]
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let mut text = trim_start(text).trim_ascii_end();
    while let Some(last) = text.iter().rposition(|&byte| !continues_character(byte)) {
        match first_character(&text[last..]) {
            Some((space, length)) if is_space(space) && last + length == text.len() => {
                text = text[..last].trim_ascii_end();
            }
            _ => break,
        }
    }
    text
}

/// Splits text at runs of the characters that `parts` accepts.
pub(crate) fn words_by(
    mut text: &[u8],
    parts: impl Fn(char) -> bool + Clone,
) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        take_while(&mut text, &parts);
        Some(take_while(&mut text, |character| !parts(character))).filter(|word| !word.is_empty())
    })
}

/// Takes the characters that `accepts` accepts off the start of some text.
#[inline]
pub(crate) fn take_while<'a>(text: &mut &'a [u8], accepts: impl Fn(char) -> bool) -> &'a [u8] {
    let mut end = 0;
    while let Some((_, length)) = first_character(&text[end..]).filter(|&(c, _)| accepts(c)) {
        end += length;
    }
    let (taken, rest) = text.split_at(end);
    *text = rest;
    taken
}

/// Whether text has a byte that no title or comment would, as binary files and UTF-16 have.
pub(crate) fn has_controls(text: &[u8]) -> bool {
    text.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t')
}
