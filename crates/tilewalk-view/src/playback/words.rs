//! Numbers as a widget's sentences have them.

/// A number with its thousands marked: `1,234,567`.
pub(super) fn grouped(number: impl Into<u128>) -> String {
    let mut digits = number.into().to_string();
    for end in (1..=digits.len().saturating_sub(3)).rev().step_by(3) {
        digits.insert(end, ',');
    }
    digits
}

/// A number and its noun: `1 round`, `2 rounds`.
pub(super) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
