//! Reads a rule in any of its notations, and says where a mistyped one goes wrong.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use super::cursor::Cursor;
use super::{Family, Rule, RuleTable, foreign, grids, names, notations};
use crate::error::{Error, Result, quote};
use crate::geometry::Topology;
use crate::runtime::Runtime;

/// An error, with the bytes of the text that are at fault.
type Located = (Error, Range<usize>);

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match RuleTable::starts(text.trim_start().as_bytes()) {
            true => Ok(RuleTable::read(text, 1, &Runtime::new())?.into()),
            false => Self::parse(text, None).map_err(|(error, _)| error),
        }
    }
}

impl From<RuleTable> for Rule {
    fn from(table: RuleTable) -> Self {
        let lattice = table.lattice();
        Self { lattice, family: Family::Table(Arc::new(table)), topology: Topology::NONE }
    }
}

impl Rule {
    /// Reads a rule of one line. If there is a `table`, that is what stands before the grid.
    pub fn parse(text: &str, table: Option<Arc<RuleTable>>) -> Result<Self, Located> {
        let (whole, (name, _)) = (Cursor::new(text), split(text));
        let (lattice, family) = match table {
            Some(table) => (table.lattice(), Family::Table(table)),
            None => notations::read(name).map_err(|fault| match foreign::identify(name) {
                Some(family) => refuse(family, whole),
                None if is_word(name) => not_found(name),
                None => fault.describe(whole),
            })?,
        };
        Ok(Self { lattice, family, topology: Self::parse_grid(text)? })
    }

    /// Reads only the grid of a rule.
    pub fn parse_grid(text: &str) -> Result<Topology, Located> {
        let topology = split(text).1.map_or(Ok(Topology::NONE), grids::read);
        topology.map_err(|fault| fault.describe(Cursor::new(text)))
    }

    /// What stands before the grid, if a table of that name would be meant. It is then safe as
    /// the name of a file. As in Golly, no table takes the place of a notation or of `Life`.
    pub fn table_name(text: &str) -> Option<&str> {
        let (name, _) = split(text);
        let is_ours = match names::spelling(name.as_str()) {
            Some(_) => name.as_str().eq_ignore_ascii_case("life"),
            None => notations::read(name).is_ok(),
        };
        Some(name.as_str()).filter(|name| !is_ours && RuleTable::is_name(name))
    }

    /// What stands before the grid, if it is the path of a `.rule` file.
    pub fn table_path(text: &str) -> Option<&str> {
        let paths = [Cursor::new(text), split(text).0].map(|path| path.as_str());
        paths.into_iter().find(|path| is_rule_file(path))
    }
}

/// Parts a rule from its grid. The colon of a drive has no grid after it.
fn split(text: &str) -> (Cursor<'_>, Option<Cursor<'_>>) {
    let whole = Cursor::new(text);
    let parts = whole.split_at_last(':').filter(|(_, grid)| !is_rule_file(grid.as_str()));
    parts.map_or((whole, None), |(name, grid)| (name, Some(grid)))
}

/// Whether it is a name that does not begin as counts or as a `MAP` do.
fn is_word(mut text: Cursor) -> bool {
    let is_name = RuleTable::is_name(text.as_str()) && !text.as_str().starts_with("MAP");
    let is_wolfram = { text }.take_prefix("w") && text.as_str()[1..].parse::<u64>().is_ok();
    while text.take_any("bs_").is_some() {}
    is_name && !is_wolfram && text.peek().is_some_and(char::is_alphabetic)
}

fn not_found(name: Cursor) -> Located {
    let shown = quote(name.as_str());
    let error = Error::bad_option(format!(
        "`{shown}` is no rule that tilewalk knows, and no table of that name was found"
    ));
    let error = match cfg!(target_family = "wasm") {
        true => error.with_help(format!("put the text of {shown}.rule after the pattern")),
        false => error.with_option(
            format!("put {shown}.rule beside the pattern, or name its folder"),
            "rule_dir",
        ),
    };
    (error, name.start..name.end)
}

fn refuse(family: &str, rule: Cursor) -> Located {
    let message = format!("`{}` is {family}, which tilewalk does not run", quote(rule.as_str()));
    let help = "it runs Life-like rules, History, Generations, Larger than Life and rule tables";
    (Error::bad_option(message).with_help(help), rule.start..rule.end)
}

fn is_rule_file(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("rule"))
}
