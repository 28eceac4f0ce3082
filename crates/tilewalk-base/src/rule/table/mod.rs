//! Golly's `.rule` files. A list of `transitions` is `compile`d to the decision tree that a
//! `@TREE` section spells out.

mod compile;
mod line;
mod neighborhoods;
mod transitions;
mod tree;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use super::Rgb;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Lattice, Symmetry};
use crate::runtime::Runtime;
use line::Line;
use neighborhoods::Symmetries;

pub use tree::DecisionTree;

/// What Golly draws behind the cells of a table that colors only those.
const BACKGROUND: Rgb = [48, 48, 48];

/// A rule from a `.rule` file. Two are equal if their names and their trees are.
#[derive(Debug)]
pub struct RuleTable {
    /// What pattern files call it.
    pub name: String,
    /// What it does.
    pub tree: DecisionTree,
    /// The text that it was read from.
    pub source: String,
    /// Whether a pattern file can name it without holding it.
    pub has_file: bool,
    symmetries: Symmetries,
    pub(super) colors: BTreeMap<u8, Rgb>,
    pub(super) names: BTreeMap<u8, String>,
}

impl RuleTable {
    /// Whether a line is the first of a table.
    pub fn starts(line: &[u8]) -> bool {
        line.strip_prefix(b"@RULE")
            .is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
    }

    /// Whether a table may have this name, which then leads out of no folder.
    pub(super) fn is_name(name: &str) -> bool {
        (1..=240).contains(&name.len())
            && name.starts_with(|first: char| first != '.')
            && name
                .chars()
                .all(|character| character.is_alphanumeric() || " -_+.".contains(character))
    }

    pub(super) fn wireworld() -> Arc<Self> {
        static TABLE: LazyLock<Arc<RuleTable>> = LazyLock::new(|| {
            let table = RuleTable::read(include_str!("WireWorld.rule"), 1, &Runtime::new());
            Arc::new(RuleTable { has_file: true, ..table.expect("a test reads it") })
        });
        Arc::clone(&TABLE)
    }

    /// Reads the first table of a text, whose first line has the number `first_line`.
    pub fn read(text: &str, first_line: u64, runtime: &Runtime) -> Result<Self> {
        let mut lines = Line::all(text, first_line).filter(|line| !line.text.is_empty()).peekable();
        let title = lines.next().ok_or_else(|| Error::empty("`@RULE` and a name"))?;
        let name = match title.text.strip_prefix("@RULE").map(str::trim) {
            Some(name) if Self::starts(title.text.as_bytes()) && Self::is_name(name) => name,
            _ => return Err(title.expected(title.text, "`@RULE` and a name of letters and digits")),
        };
        let (mut rule, mut colors, mut names, mut end) = (None, Vec::new(), Vec::new(), text.len());
        while let Some(heading) = lines.find(Line::is_heading) {
            let section = std::iter::from_fn(|| lines.next_if(|line| !line.is_heading()));
            match heading.words().next().unwrap_or_default() {
                "@RULE" => {
                    end = heading.text.as_ptr().addr() - text.as_ptr().addr();
                    break;
                }
                "@TABLE" if rule.is_none() => {
                    rule = Some(transitions::read(heading, section, runtime)?);
                }
                "@TREE" if rule.is_none() => {
                    rule = Some((tree::read(heading, section, runtime)?, Symmetries::NONE));
                }
                "@COLORS" if colors.is_empty() => colors.extend(section),
                "@NAMES" if names.is_empty() => names.extend(section),
                _ => {}
            }
        }
        let (tree, symmetries) = rule.ok_or_else(|| {
            title.blame(name, Error::input("this rule has no `@TABLE` and no `@TREE`"))
        })?;
        Ok(Self {
            name: name.to_owned(),
            colors: read_colors(&colors, tree.states())?,
            names: names.iter().filter_map(read_name).collect(),
            source: text[..end].trim().to_owned() + "\n",
            has_file: false,
            tree,
            symmetries,
        })
    }

    pub(super) fn lattice(&self) -> Lattice {
        match self.tree.offsets().len() - 1 {
            8 => Lattice::Moore,
            6 => Lattice::Hex,
            _ => Lattice::VonNeumann,
        }
    }

    /// Whether its `symmetries` say so.
    pub(super) fn is_invariant(&self, symmetry: Symmetry) -> bool {
        let ring = Vec::from_iter(self.tree.offsets().iter().filter(|&&it| it != Cell::default()));
        let place = |offset: &&Cell| ring.iter().position(|&&it| it == symmetry.of(**offset));
        let image: Option<Vec<_>> = ring.iter().map(place).collect();
        image.is_some_and(|image| {
            self.symmetries == Symmetries::Permute
                || self.symmetries.images(ring.len()).contains(&image)
        })
    }
}

/// A state and its color, or the two ends of a gradient over all states but 0. Words may follow.
fn read_colors(lines: &[Line], states: u16) -> Result<BTreeMap<u8, Rgb>> {
    let mut colors = BTreeMap::new();
    for line in lines {
        let numbers = Vec::from_iter(line.words().map_while(|word| word.parse::<u16>().ok()));
        let level = |number: u16| number.min(255) as u8;
        match numbers[..] {
            [red, green, blue, to_red, to_green, to_blue, ..] => {
                let steps = i32::from(states.max(3) - 2);
                for state in 1..states {
                    let ends = [(red, to_red), (green, to_green), (blue, to_blue)];
                    let color = ends.map(|(from, to)| {
                        let [from, to] = [from, to].map(|end| i32::from(level(end)));
                        (from + (to - from) * i32::from(state - 1) / steps) as u8
                    });
                    colors.insert(state as u8, color);
                }
            }
            [state, red, green, blue, ..] if state < states => {
                colors.insert(state as u8, [red, green, blue].map(level));
            }
            // As Golly does, pass over remarks and the states that the rule lacks.
            [] | [_, _, _, _, ..] => {}
            _ => return Err(line.expected(line.text, "a state, and its red, green and blue")),
        }
    }
    if !colors.is_empty() {
        colors.entry(0).or_insert(BACKGROUND);
    }
    Ok(colors)
}

fn read_name(line: &Line) -> Option<(u8, String)> {
    let (state, name) = line.text.split_once(char::is_whitespace)?;
    let name = name.trim().chars().filter(|character| !character.is_control()).take(32);
    Some((state.parse().ok()?, name.collect()))
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.tree) == (&other.name, &other.tree)
    }
}

impl Eq for RuleTable {}

impl Hash for RuleTable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
