//! Steps looked at word by word, for the few places where a path needs explaining.

use std::ops::Range;

use tilewalk_base::error::quote;
use tilewalk_base::geometry::Orientation;

use super::blocks::{is_lead, is_side};
use crate::input::Notes;

/// The letters on each side of a place that are quoted with it.
const REACH: usize = 24;

pub(super) fn is_step_letter(byte: u8) -> bool {
    is_lead(byte) || is_side(byte)
}

/// Whether a word is one step in either orientation.
pub(super) fn is_one_step(word: &[u8]) -> bool {
    is_step(word, Orientation::Flat) || is_step(word, Orientation::Pointy)
}

pub(super) fn is_step(word: &[u8], orientation: Orientation) -> bool {
    step_length(word, orientation) == Some(word.len())
}

/// The letters of the step at the start of some text, if there is one.
fn step_length(text: &[u8], orientation: Orientation) -> Option<usize> {
    let stands_alone = if orientation == Orientation::Flat { is_lead } else { is_side };
    match *text {
        [lead, side, ..] if is_lead(lead) && is_side(side) => Some(2),
        [letter, ..] if stands_alone(letter) => Some(1),
        _ => None,
    }
}

/// The first byte of a tidied text that is neither a separator nor part of a step.
pub(super) fn first_fault(text: &[u8], orientation: Orientation) -> Option<usize> {
    let mut at = 0;
    while let Some(byte) = text.get(at) {
        match step_length(&text[at..], orientation) {
            Some(length) => at += length,
            None if b" \r\n".contains(byte) => at += 1,
            None => return Some(at),
        }
    }
    None
}

/// The first step of a tidied text that follows another with nothing between them.
pub(super) fn first_join(text: &[u8], orientation: Orientation) -> Option<usize> {
    let is_join =
        |pair: &[u8]| pair.iter().all(|&byte| is_step_letter(byte)) && !is_step(pair, orientation);
    text.windows(2).position(is_join).map(|before| before + 1)
}

pub(super) fn note_join(text: &[u8], at: usize, line: u64, notes: &mut Notes) {
    let word = quote(&text[word_around(text, at).unwrap_or(at - 1..at + 1)]);
    notes.add_once(
        "join",
        line,
        &format!("`{word}` was read as several steps, though the others are parted"),
    );
}

/// The word that `text[at]` is part of, unless it is too long to be worth quoting.
pub(super) fn word_around(text: &[u8], at: usize) -> Option<Range<usize>> {
    let count = |bytes: &mut dyn Iterator<Item = &u8>| {
        bytes.take(REACH).take_while(|byte| byte.is_ascii_alphanumeric()).count()
    };
    let (before, after) = (count(&mut text[..at].iter().rev()), count(&mut text[at..].iter()));
    (before.max(after) < REACH).then_some(at - before..at + after)
}

/// Whether a word spells a direction out.
pub(super) fn is_direction(word: &[u8]) -> bool {
    let word = word[..word.len().min(16)].to_ascii_lowercase();
    let starts = |names: &[&str]| names.iter().any(|name| word.starts_with(name.as_bytes()));
    starts(&["north", "south"])
        || [&b"east"[..], b"west", b"up", b"down", b"left", b"right"].contains(&&word[..])
}

/// The words that are one step and those that are several, on the lines that have `least` words.
pub(super) fn census(text: &[u8], least: usize) -> (usize, usize) {
    let mut total = (0, 0);
    for line in text.split(|&byte| matches!(byte, b'\n' | b'\r')) {
        let words = line.split(|&byte| !is_step_letter(byte)).filter(|word| !word.is_empty());
        let (single, all) = words
            .fold((0, 0), |(single, all), word| (single + usize::from(is_one_step(word)), all + 1));
        if all >= least {
            total = (total.0 + single, total.1 + all - single);
        }
    }
    total
}
