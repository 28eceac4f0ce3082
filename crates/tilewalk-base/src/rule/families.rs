//! The families of rules that tilewalk does not run, each told by its own grammar.

use super::counts::{read_half, read_lattice};
use super::cursor::Cursor;
use super::notations::read_name;

type Grammar = fn(Cursor) -> bool;

const FAMILIES: [(Grammar, &str); 8] = [
    (is_generations, "a Generations rule"),
    (is_larger_than_life, "a Larger than Life rule"),
    (is_wolfram, "a one-dimensional Wolfram rule"),
    (is_margolus, "a Margolus rule"),
    (|text| is_rule_with(text, "super"), "a Super rule"),
    (|text| is_rule_with(text, "investigator"), "an Investigator rule"),
    (is_triangular, "a rule on triangles"),
    (is_table_name, "the name of a rule table"),
];

/// The family of a rule that is none of ours. `None` if it is more likely one of ours, mistyped.
pub(super) fn identify(text: Cursor) -> Option<&'static str> {
    FAMILIES.iter().find(|(matches, _)| matches(text)).map(|&(_, family)| family)
}

fn is_rule_with(mut text: Cursor, suffix: &str) -> bool {
    text.take_suffix(suffix) && (read_name(text).is_ok() || text.take_prefix("state"))
}

/// A rule with a number of states: `345/2/4`, `B2/S/C3`, `MAP…/3` or `g3b2s`.
fn is_generations(text: Cursor) -> bool {
    let mut rest = text;
    if rest.take_any("g").is_some() && rest.take_number().is_some() {
        rest.take_any("/_");
        return read_name(rest).is_ok();
    }
    let mut rest = text;
    let lattice = read_lattice(&mut rest);
    let Some((mut rule, mut states)) = rest.split_at_last('/') else { return false };
    states.take_any("cg");
    if states.take_number().is_none() || !states.is_empty() {
        return false;
    }
    let is_whole_rule = read_name(rule).is_ok();
    let mut take_half = |then: &str| {
        rule.take_any("bs");
        read_half(&mut rule, lattice).is_ok() && (rule.take_any(then).is_some() || rule.is_empty())
    };
    is_whole_rule || take_half("/") && take_half("") && text.as_str().matches('/').count() == 2
}

/// `R5,C0,M1,S34..58,B34..45,NM`, `r5b34t45s33t57`, or five numbers.
fn is_larger_than_life(mut text: Cursor) -> bool {
    if text.take_any("r").is_some() {
        return text.take_number().is_some() && text.take_any(",bc").is_some();
    }
    (0..4).all(|_| text.take_number().is_some() && text.take_any(",").is_some())
        && text.take_number().is_some()
}

fn is_wolfram(mut text: Cursor) -> bool {
    text.take_any("w").is_some() && text.take_number().is_some() && text.is_empty()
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

/// A word that does not begin as counts or as a `MAP` do.
fn is_table_name(mut text: Cursor) -> bool {
    let is_word = text.as_str().chars().all(|c| c.is_alphanumeric() || " -_+.".contains(c));
    let is_map = text.as_str().starts_with("MAP");
    while text.take_any("bs_").is_some() {}
    is_word && !is_map && text.peek().is_some_and(char::is_alphabetic)
}
