//! Text as a reader sees it: an emoji is one glyph, and a no-break space is a space.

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
    // A flag is two regional indicators.
    let is_indicator = |character: char| ('🇦'..='🇿').contains(&character);
    let second = first_character(&text[length..]).filter(|&(second, _)| is_indicator(second));
    length += second.filter(|_| is_indicator(first)).map_or(0, |(_, length)| length);
    while let Some((mark, mark_length)) = first_character(&text[length..]) {
        length += match mark {
            '\u{300}'..='\u{36F}' | '\u{20D0}'..='\u{20FF}' | '\u{FE00}'..='\u{FE0F}' => {
                mark_length
            }
            // Skin tones, and the tags that spell the flag of a region.
            '🏻'..='🏿' | '\u{E0020}'..='\u{E007F}' => mark_length,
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
    while let (Some(last), length) = bstr::decode_last_utf8(text)
        && is_space(last)
    {
        text = text[..text.len() - length].trim_ascii_end();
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

/// Whether a byte is a line feed or a carriage return.
pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The length of the line end that `text` starts with. A CRLF that was converted twice is one too.
pub(crate) fn line_end_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    }
}

/// Whether a byte of UTF-8 continues a character rather than starts one.
pub(crate) fn continues_character(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

pub(crate) fn count_characters(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| !continues_character(byte)).count() as u64
}

/// The first character of some text and its length in bytes. A broken one is U+FFFD.
#[inline]
pub(crate) fn first_character(text: &[u8]) -> Option<(char, usize)> {
    let (character, length) = bstr::decode_utf8(text);
    (length > 0).then(|| (character.unwrap_or(char::REPLACEMENT_CHARACTER), length))
}

/// The remedy for a character that betrays a wrong encoding.
pub(crate) fn encoding_help(character: char) -> Option<&'static str> {
    matches!(character, '\0' | char::REPLACEMENT_CHARACTER)
        .then_some("save the file as plain text in UTF-8")
}
