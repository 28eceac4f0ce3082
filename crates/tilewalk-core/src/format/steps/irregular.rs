//! What the scanner does not know: comments and rare separators are blanked, the rest is explained.

use std::ops::Range;

use tilewalk_base::error::{Error, quote};
use tilewalk_base::geometry::{Direction, Orientation};

use super::words::{self, is_step_letter};
use crate::input::glyphs::is_space;
use crate::input::{encoding_help, first_character, is_line_end};

/// The bytes on each side of a fault that show which orientation the path is in.
const SURROUNDINGS: usize = 64;

/// A copy of `text` with spaces for the bytes of comments and of rare separators, so that all
/// offsets still hold. `in_comment` tells how the text starts, and then how it ends.
pub(super) fn tidy(text: &[u8], in_comment: &mut bool) -> Vec<u8> {
    let mut tidy = text.to_vec();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        *in_comment =
            byte == b'#' || text[at..].starts_with(b"//") || *in_comment && !is_line_end(byte);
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

pub(super) fn is_separator(character: char) -> bool {
    is_space(character) || ",;\"'`[](){}‘’“”".contains(character)
}

/// Why no step starts at `text[at]`, and the bytes that are at fault.
pub(super) fn explain(text: &[u8], at: usize, orientation: Orientation) -> (Error, Range<usize>) {
    let (character, length) = first_character(&text[at..]).unwrap_or((' ', 0));
    let around = words::word_around(text, at).filter(|_| character.is_ascii_alphanumeric());
    let word = &text[around.clone().unwrap_or(at..at + length)];
    // A word of the language is wrong as a whole, and a run of steps only at its typo.
    let is_foreign =
        words::is_direction(word) || word.iter().filter(|&&byte| !is_step_letter(byte)).count() > 1;
    let fault = around.filter(|_| is_foreign).unwrap_or(at..at + length);
    let within =
        if word.len() > fault.len() { format!(" in `{}`", quote(word)) } else { String::new() };
    let [a, b, c, d, e, f] = Direction::ALL.map(|direction| direction.name(orientation));
    let error = Error::input(format!(
        "`{}`{within} is not a step on {orientation} hexagons: expected {a}, {b}, {c}, {d}, {e} or {f}",
        quote(&text[fault.clone()])
    ));
    let other =
        if orientation == Orientation::Flat { Orientation::Pointy } else { Orientation::Flat };
    let error = match encoding_help(character) {
        Some(help) => error.with_help(help),
        None if words::is_direction(word) => {
            error.with_help("write each step with its initials, such as `ne`")
        }
        None if is_foreign || !text.get(at).is_some_and(|&byte| is_step_letter(byte)) => error,
        None if suits(text, at, other) => match other {
            Orientation::Flat => {
                error.with_option("complete the step, or choose flat hexagons", "orientation")
            }
            Orientation::Pointy => error.with_option("choose pointy hexagons", "orientation"),
        },
        None if orientation == Orientation::Pointy => {
            error.with_help("complete the step with `e` or `w`")
        }
        None => error,
    };
    (error, fault)
}

/// Whether all the steps around `text[at]` are steps in `orientation`.
fn suits(text: &[u8], at: usize, orientation: Orientation) -> bool {
    let (start, end) = (at.saturating_sub(SURROUNDINGS), text.len().min(at + SURROUNDINGS));
    let mut near = tidy(&text[start..end], &mut false);
    // The window may cut a step in two at either end.
    if start > 0 {
        near[0] = if words::is_step(&near[..2], orientation) { near[0] } else { b' ' };
    }
    let last = near.len() - 1;
    let fault = words::first_fault(&near, orientation);
    fault.is_none_or(|fault| {
        !is_step_letter(near[fault]) && fault > at - start || fault == last && end < text.len()
    })
}
