//! Reads the numbers and rules that pattern files have in common, and blames what is neither.

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::too_far;

use crate::input::Line;

/// Reads the number at `text`, a part of `line`.
pub(crate) fn number<T: std::str::FromStr>(line: Line, text: &[u8], what: &str) -> Result<T> {
    let text = text.trim_ascii();
    str::from_utf8(text).ok().and_then(|digits| digits.parse().ok()).ok_or_else(|| {
        let found = if text.is_empty() { "nothing".into() } else { format!("`{}`", quote(text)) };
        line.blame(text, Error::input(format!("expected {what}, but found {found}")))
    })
}

/// A whole number in any spelling, such as `-3` or `3.0e+00`.
pub(super) fn whole_number(text: &[u8]) -> Option<i64> {
    let has_leading_zero = matches!(text, [b'0', b'0'..=b'9', ..]);
    let number: f64 = str::from_utf8(text).ok().filter(|_| !has_leading_zero)?.parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// The error for two columns with a whole number other than 0 and 1.
pub(super) fn may_be_points() -> Error {
    Error::input("two columns of whole numbers may be a list of points, or a narrow `table`")
        .with_value("to read each row as x and y, say so", "format", "points")
}

pub(crate) fn generation(line: Line, text: &[u8]) -> Result<u64> {
    number(line, text, "a generation below 2^64")
}

fn coordinate(line: Line, text: &[u8]) -> Result<i64> {
    let value: i128 = number(line, text, "a whole number")?;
    let value =
        i64::try_from(value).ok().filter(|value| (-Cell::LIMIT..=Cell::LIMIT).contains(value));
    value.ok_or_else(|| line.blame(text.trim_ascii(), too_far()))
}

/// Reads `x` and `y`, parted by a comma or white space.
pub(crate) fn position(line: Line, text: &[u8]) -> Result<Cell> {
    let text = text.trim_ascii();
    let is_gap = |byte: &u8| *byte == b',' || byte.is_ascii_whitespace();
    let (x, rest) = text.split_at(text.iter().position(is_gap).unwrap_or(text.len()));
    let y = &rest[rest.iter().take_while(|byte| is_gap(byte)).count()..];
    Ok(Cell::new(coordinate(line, x)?, coordinate(line, y)?))
}

/// The error for a line that starts a file anew.
pub(super) fn second_pattern(line: Line) -> Error {
    let error = Error::input("a second pattern starts here");
    line.blame(line.text.trim_ascii(), error.with_help("give each pattern a file of its own"))
}

/// The error for a character, at the start of `rest`, that does not belong there.
pub(crate) fn unexpected(line: Line, rest: &[u8], expected: &str) -> Error {
    let (character, length) = crate::input::first_character(rest).unwrap_or((' ', 0));
    let found = &rest[..length];
    let shown = if found.is_empty() { "nothing".into() } else { format!("`{}`", quote(found)) };
    let error = Error::input(format!("expected {expected}, but found {shown}"));
    let error = match crate::input::encoding_help(character) {
        Some(help) => error.with_help(help),
        None => error,
    };
    line.blame(found, error)
}
