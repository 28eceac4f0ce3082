//! The families of rules that tilewalk does not run, each told by its own grammar.

use super::cursor::Cursor;
use super::notations::read_two_state;

type Grammar = fn(Cursor) -> bool;

const FAMILIES: [(Grammar, &str); 6] = [
    (is_catagolues_range, "Catagolue's spelling of Larger than Life"),
    (is_margolus, "a Margolus rule"),
    (|text| is_rule_with(text, "super"), "a Super rule"),
    (|text| is_rule_with(text, "investigator"), "an Investigator rule"),
    (is_triangular, "a rule on triangles"),
    (is_von_neumann, "one of von Neumann's rules of 29 or 32 states"),
];

/// The family of a rule that is none of ours. `None` if it is more likely one of ours, mistyped.
pub(super) fn identify(text: Cursor) -> Option<&'static str> {
    FAMILIES.iter().find(|(matches, _)| matches(text)).map(|&(_, family)| family)
}

fn is_rule_with(mut text: Cursor, suffix: &str) -> bool {
    text.take_suffix(suffix) && (read_two_state(text).is_ok() || text.take_prefix("state"))
}

/// `r5b34t45s34t58`.
fn is_catagolues_range(mut text: Cursor) -> bool {
    ["r", "b", "t", "s", "t"]
        .iter()
        .all(|tag| text.take_any(tag).and_then(|_| text.take_number()).is_some())
}

fn is_von_neumann(text: Cursor) -> bool {
    ["JvN29", "Nobili32", "Hutton32"].iter().any(|name| text.as_str().eq_ignore_ascii_case(name))
}

/// `M0,8,4,3,…` or `MS,D0;8;4;3;…`.
fn is_margolus(mut text: Cursor) -> bool {
    (text.take_prefix("ms,d") || text.take_prefix("m"))
        && (0..15).all(|_| text.take_number().is_some() && text.take_any(",;").is_some())
}

/// Counts, followed by `L`, `LE` or `LV`.
fn is_triangular(mut text: Cursor) -> bool {
    let is_count = |c: char| c.is_ascii_digit() || "bsxyz/".contains(c.to_ascii_lowercase());
    ["l", "le", "lv"].iter().any(|suffix| text.take_suffix(suffix))
        && text.as_str().contains('/')
        && text.as_str().chars().all(is_count)
}
