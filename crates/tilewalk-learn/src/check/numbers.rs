//! Finds the numbers in what a solver printed, and notes what the words around each one say.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::answer::Answer;
use crate::mistakes::Part;

/// Of a long output, only this many bytes at each end are read.
const WINDOW: usize = 128 << 10;

const TIME_UNITS: [&str; 17] = [
    "ns",
    "us",
    "µs",
    "μs",
    "ms",
    "s",
    "sec",
    "secs",
    "second",
    "seconds",
    "millis",
    "msec",
    "milliseconds",
    "micros",
    "microseconds",
    "nanos",
    "nanoseconds",
];
const TIME_WORDS: [&str; 6] = ["took", "time", "elapsed", "duration", "runtime", "timing"];

/// After these, 1 and 2 name a part.
const PART_WORDS: [&str; 6] = ["part", "pt", "teil", "partie", "parte", "del"];
/// After these they do so only before a colon or the like, since `answer 2` may be the answer.
const ANSWER_WORDS: [&str; 11] =
    ["", "p", "q", "answer", "ans", "solution", "result", "star", "task", "puzzle", "problem"];

pub(super) struct Number<'a> {
    pub(super) value: Answer,
    pub(super) line: &'a str,
    /// A hash of the words before it on its line, and of the numbers' places among them.
    pub(super) label: u64,
    pub(super) is_bare: bool,
    /// The part that its line names, or a heading just above.
    pub(super) part: Option<Part>,
}

/// How to read `1,234`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Digits {
    Grouped,
    Plain,
}

/// The numbers that could be answers: all but times and the names of parts.
pub(super) fn numbers(output: &str, digits: Digits) -> Vec<Number<'_>> {
    let (mut numbers, mut heading) = (Vec::new(), None);
    for line in ends(output).into_iter().flat_map(lines) {
        let (before, mut part) = (numbers.len(), heading);
        let (mut label, mut is_bare, mut word) = (FxHasher::default(), true, String::new());
        let mut rest = line;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let (gap, text) = rest.split_at(start);
            if !text.starts_with(|c: char| c.is_ascii_digit()) {
                let (letters, after) = split_word(text);
                let next = letters.to_lowercase();
                part = part_in_words(&word, &next).or(part);
                next.hash(&mut label);
                (word, rest, is_bare) = (next, after, false);
                continue;
            }
            let (number, after) = split_number(text, digits);
            let is_first = is_bare && numbers.len() == before;
            if let Some(named) = part_in_digits(&word, gap, &number, after, is_first) {
                named.hash(&mut label);
                (part, is_bare) = (Some(named), false);
            } else if !is_time(&word, &number, after) {
                let sign = if is_sign(gap, line.len() == rest.len()) { "-" } else { "" };
                let found = |value| Number { value, line, label: label.finish(), is_bare, part };
                numbers.extend(format!("{sign}{number}").parse().map(found));
                '#'.hash(&mut label);
            }
            (word, rest) = (String::new(), after);
        }
        heading = part.filter(|_| numbers.len() == before);
    }
    numbers
}

/// The lines that are no part of a traceback, whose numbers are those of lines and of errors.
fn lines(output: &str) -> Vec<&str> {
    let mut is_in_traceback = false;
    let is_own = |line: &&str| {
        let (text, is_indented) = (line.trim_start(), line.starts_with(char::is_whitespace));
        let was_in_traceback = is_in_traceback;
        is_in_traceback =
            text.starts_with("Traceback (") || was_in_traceback && (is_indented || text.is_empty());
        let is_error = |word: &str| {
            ["Error:", "Exception:", "Exception", "Warning:"].iter().any(|end| word.ends_with(end))
        };
        let is_call = is_indented && text.starts_with("at ") && text.contains(':');
        !(was_in_traceback
            || is_in_traceback
            || is_call
            || text.contains("panicked at")
            || text.split(' ').take(3).any(is_error))
    };
    output.split(['\n', '\r']).filter(is_own).collect()
}

/// Of each line that holds an integer, the last one; the last line first.
pub(super) fn last_integers(output: &str) -> impl Iterator<Item = (Answer, &str)> {
    lines(ends(output)[usize::from(output.len() > 2 * WINDOW)])
        .into_iter()
        .rev()
        .filter_map(|line| Some((last_integer(line)?, line)))
}

/// A number with a fraction, such as a time, is no integer.
fn last_integer(mut line: &str) -> Option<Answer> {
    let is_digit = |c: char| c.is_ascii_digit();
    loop {
        let end = line.rfind(is_digit)? + 1;
        let before = line[..end].trim_end_matches(is_digit);
        let before = match before.strip_suffix('.') {
            Some(whole) if whole.ends_with(is_digit) => whole.trim_end_matches(is_digit),
            _ => before,
        };
        let gap = &before[before.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
        let start = before.len() - usize::from(is_sign(gap, gap.len() == before.len()));
        match line[start..end].parse().ok().filter(Answer::is_whole) {
            Some(answer) => return Some(answer),
            None => line = &line[..start],
        }
    }
}

fn ends(output: &str) -> [&str; 2] {
    if output.len() <= 2 * WINDOW {
        return [output, ""];
    }
    let boundary = |at| (at..).find(|&at| output.is_char_boundary(at)).unwrap_or(at);
    [&output[..boundary(WINDOW)], &output[boundary(output.len() - WINDOW)..]]
}

/// Whether the punctuation before a number ends in a minus. A hyphen after a word is none.
fn is_sign(gap: &str, starts_line: bool) -> bool {
    gap.strip_suffix('-')
        .is_some_and(|rest| !rest.ends_with('-') && (starts_line || !rest.is_empty()))
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit()).unwrap_or(text.len()),
    )
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// The number at the start without its separators, and the text after it.
fn split_number(text: &str, digits: Digits) -> (String, &str) {
    const SEPARATORS: [char; 6] = [',', '.', '_', '\'', '\u{a0}', '\u{202f}'];
    let (first, mut rest) = split_digits(text);
    let mut number = first.to_owned();
    if digits == Digits::Grouped && first.len() <= 3 && !first.starts_with('0') {
        while let Some((group, after)) = rest.strip_prefix(SEPARATORS).map(split_digits)
            && group.len() == 3
            // `12.000` is twelve, printed with three decimals.
            && !rest.starts_with(".000")
        {
            number += group;
            rest = after;
        }
    }
    match rest.strip_prefix('.').map(split_digits) {
        // Only a time is as small as `2.5e-05`, so its exponent can go.
        Some((fraction, after)) if !fraction.is_empty() => (
            format!("{number}.{fraction}"),
            after.strip_prefix("e-").map_or(after, |it| split_digits(it).1),
        ),
        _ => (number, rest),
    }
}

fn is_time(word: &str, number: &str, after: &str) -> bool {
    let unit = split_word(after.trim_start()).0.to_lowercase();
    let is_short = number.strip_prefix("0.").is_some_and(|fraction| fraction.len() > 2);
    is_short || TIME_UNITS.contains(&&*unit) || unit.is_empty() && TIME_WORDS.contains(&word)
}

fn part_in_words(previous: &str, word: &str) -> Option<Part> {
    let follows_part = PART_WORDS.contains(&previous) || previous == "answer";
    match word.strip_prefix("part").unwrap_or(if follows_part { word } else { "" }) {
        "one" | "a" | "i" => Some(Part::One),
        "two" | "b" | "ii" => Some(Part::Two),
        "" if word == "part" && previous == "first" => Some(Part::One),
        "" if word == "part" && previous == "second" => Some(Part::Two),
        _ => None,
    }
}

fn part_in_digits(
    word: &str,
    gap: &str,
    number: &str,
    after: &str,
    is_first: bool,
) -> Option<Part> {
    let part = Part::try_from(number.parse::<u32>().ok()?).ok()?;
    let is_marked = after.trim_start().starts_with([':', ')', ']', '=', '"', '\''])
        && after.contains(|c: char| c.is_ascii_digit());
    let names_part = PART_WORDS.contains(&word)
        || is_marked && ANSWER_WORDS.contains(&word) && (is_first || !word.is_empty());
    (names_part && !gap.contains([':', '='])).then_some(part)
}
