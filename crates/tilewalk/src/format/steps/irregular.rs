//! What the scanner does not know: comments and rare separators are blanked, the rest is explained.

use super::blocks::{is_lead, is_side};
use crate::error::{Error, quote};
use crate::geometry::{Direction, Orientation};
use crate::input::{encoding_help, first_character, is_line_end};

/// A copy of `text` with spaces for the bytes of comments and of rare separators, so that all
/// offsets still hold. `in_comment` tells how the text starts, and then how it ends.
pub(super) fn tidy(text: &[u8], in_comment: &mut bool) -> Vec<u8> {
    let mut tidy = text.to_vec();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        *in_comment = byte == b'#' || *in_comment && !is_line_end(byte);
        let (character, length) = match byte {
            0x80.. if !*in_comment => first_character(&text[at..]).unwrap_or(('\0', 1)),
            _ => (char::from(byte), 1),
        };
        if *in_comment || is_separator(character) && !is_line_end(byte) {
            tidy[at..at + length].fill(b' ');
        }
        at += length;
    }
    tidy
}

fn is_separator(character: char) -> bool {
    // Files that were joined have a byte order mark inside. Unicode's own line ends are left out:
    // taken for spaces, they would run two paths into one.
    let is_space =
        character.is_whitespace() && !"\x0B\x0C\u{85}\u{2028}\u{2029}".contains(character);
    is_space || ",;\"'`[](){}‘’“”\u{FEFF}".contains(character)
}

/// Why `text` does not start with a step, and how many of its bytes are at fault.
pub(super) fn explain(text: &[u8], orientation: Orientation) -> (Error, usize) {
    let (character, mut length) = first_character(text).unwrap_or((' ', 0));
    let is_step_elsewhere = text.first().is_some_and(|&byte| is_lead(byte) || is_side(byte));
    if character.is_ascii_alphanumeric() && !is_step_elsewhere {
        length = text.iter().take(16).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    }
    let [a, b, c, d, e, f] = Direction::ALL.map(|direction| direction.name(orientation));
    let error = Error::input(format!(
        "`{}` is not a step on {orientation} hexagons: expected {a}, {b}, {c}, {d}, {e} or {f}",
        quote(&text[..length])
    ));
    let error = match (orientation, encoding_help(character)) {
        (_, Some(help)) => error.with_help(help),
        _ if !is_step_elsewhere => error,
        (Orientation::Flat, _) => error.with_option("choose pointy hexagons", "orientation"),
        (Orientation::Pointy, _) => {
            error.with_option("complete the step, or choose flat hexagons", "orientation")
        }
    };
    (error, length)
}
