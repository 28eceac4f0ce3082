//! Reads a rule in its usual spellings, and names the families of rules that we do not run.

use std::str::FromStr;

use super::{CountSets, Rule};
use crate::error::{Error, Result, quote};
use crate::geometry::{Cell, Lattice, Topology};

/// Why some text is not a rule that we run.
enum Flaw {
    Family(&'static str),
    Malformed(String),
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spelling: String = text.to_ascii_uppercase().split_whitespace().collect();
        let rule = quote(text.trim());
        parse(&spelling).map_err(|flaw| match flaw {
            Flaw::Family(family) => {
                Error::bad_option(format!("`{rule}` is {family}, which tilewalk does not run"))
                    .with_help(
                        "it runs two-state rules given by their counts, such as B3/S23 or B2/S12H",
                    )
            }
            Flaw::Malformed(why) => Error::bad_option(format!("`{rule}` is not a rule: {why}")),
        })
    }
}

fn parse(spelling: &str) -> Result<Rule, Flaw> {
    let (name, grid) = spelling.split_once(':').map_or((spelling, None), |(a, b)| (a, Some(b)));
    let name = if name == "LIFE" { "B3/S23" } else { name };
    if let Some(family) = other_family(name) {
        return Err(Flaw::Family(family));
    }
    let (counts, lattice) = match (name.strip_suffix('H'), name.strip_suffix('V')) {
        (Some(counts), _) => (counts, Lattice::Hex),
        (_, Some(counts)) => (counts, Lattice::VonNeumann),
        _ => (name, Lattice::Moore),
    };
    let (birth, survival) = halves(counts).ok_or_else(|| {
        Flaw::Malformed("expected birth and survival counts, as in B3/S23".into())
    })?;
    let table =
        CountSets { birth: count_set(birth, lattice)?, survival: count_set(survival, lattice)? };
    Ok(Rule { lattice, table, topology: grid.map_or(Ok(Topology::NONE), topology)? })
}

fn other_family(name: &str) -> Option<&'static str> {
    let made_of = |set: &str| name.chars().all(|c| c.is_ascii_digit() || set.contains(c));
    let numbered = |letter: char| {
        name.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let counts_first = numbered('B') || numbered('S') || name.contains('/');
    if name.starts_with("MAP") {
        Some("a MAP rule")
    } else if numbered('W') && made_of("W") {
        Some("a one-dimensional Wolfram rule")
    } else if name.contains(',') && (numbered('R') || made_of(",")) {
        Some("a Larger than Life rule")
    } else if name.matches('/').count() == 2 {
        Some("a Generations rule")
    } else if made_of("BSHV/_") {
        None
    } else if counts_first && made_of("BSHV/_-ACEIJKNQRTWYZOMP") {
        Some("an isotropic non-totalistic rule")
    } else if !counts_first && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        Some("the name of a rule table")
    } else {
        None
    }
}

/// The digits for birth and for survival. Without letters, survival comes first.
fn halves(counts: &str) -> Option<(&str, &str)> {
    let (first, second) = counts.split_once(['/', '_']).or_else(|| {
        let second_letter = counts.get(1..)?.find(['B', 'S']).map_or(counts.len(), |at| at + 1);
        counts.starts_with(['B', 'S']).then(|| counts.split_at(second_letter))
    })?;
    let birth_first = first.starts_with('B') || second.starts_with('S');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = birth.strip_prefix('B').unwrap_or(birth);
    let survival = survival.strip_prefix('S').unwrap_or(survival);
    birth.bytes().chain(survival.bytes()).all(|b| b.is_ascii_digit()).then_some((birth, survival))
}

fn count_set(digits: &str, lattice: Lattice) -> Result<u16, Flaw> {
    let most = lattice.neighbors().len();
    digits.bytes().try_fold(0, |set, digit| match usize::from(digit - b'0') {
        count if count <= most => Ok(set | 1 << count),
        count => Err(Flaw::Malformed(format!(
            "it counts {count} neighbors, but a cell has only {most} on {lattice}"
        ))),
    })
}

fn topology(grid: &str) -> Result<Topology, Flaw> {
    let malformed = || {
        let limit = Cell::LIMIT;
        Flaw::Malformed(format!("expected a grid such as :T30,20 or :P30,20, of at most {limit}"))
    };
    let (wraps, sizes) = match grid.split_at_checked(1).ok_or_else(malformed)? {
        ("T", sizes) if sizes.contains(['+', '-']) => {
            return Err(Flaw::Family("a rule on a shifted torus"));
        }
        ("T", sizes) => (true, sizes),
        ("P", sizes) => (false, sizes),
        ("K", _) => return Err(Flaw::Family("a rule on a Klein bottle")),
        ("C", _) => return Err(Flaw::Family("a rule on a cross-surface")),
        ("S", _) => return Err(Flaw::Family("a rule on a sphere")),
        _ => return Err(malformed()),
    };
    let size = |digits: &str| {
        digits.parse().ok().filter(|&size| size <= Cell::LIMIT as u64).ok_or_else(malformed)
    };
    let (width, height) = sizes.split_once(',').unwrap_or((sizes, sizes));
    Ok(match (size(width)?, size(height)?) {
        (0, 0) => Topology::NONE,
        (width, height) => Topology { width, height, wraps },
    })
}
