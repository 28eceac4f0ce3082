//! Grids, pattern files and paths: telling them apart, reading and writing them.
//!
//! A grid is read in three stages. [`detect`] finds where the wrapping ends and what kind of file
//! is inside; that kind's reader gives a [`ParsedPattern`]; and [`placement`] puts its cells on the
//! plane. A new format is a reader, a line in `detect` and a line in [`read`].

pub(crate) mod apgcode;
mod arrays;
mod cells;
pub(crate) mod characters;
mod detect;
mod enclosure;
mod life;
mod lists;
pub(crate) mod macrocell;
mod outline;
mod pack;
mod placement;
mod preamble;
pub(crate) mod rle;
pub(crate) mod saved_rows;
pub(crate) mod steps;
mod write;

use crate::error::{Error, Result, quote};
use crate::geometry::{Cell, Lattice};
use crate::grid::{Edges, Layout, too_far};
use crate::input::{Input, Line, Lines};
use crate::rule::Rule;
use crate::runtime::Runtime;
use detect::Kind;
use placement::Placement;

pub(crate) use detect::{is_binary, refuse_other_binary};
pub(crate) use placement::ParsedPattern;
pub(crate) use preamble::Preamble;

/// A format in which a [`Pattern`](crate::Pattern) can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatternFormat {
    /// Golly's `.rle`, with the position, the generation and the rule.
    Rle,
    /// Plaintext `.cells`. The position, the generation and the rule go into comments.
    Cells,
    /// A `.txt` grid of `@` and `.`, with hexagons in staggered rows. Unless the rule is Life or the
    /// cells were peeled, a comment above them has the rule, the position and the generation.
    Text,
    /// Golly's `.mc`, a quadtree whose equal branches are written once.
    Macrocell,
}

fn check_text_size(columns: u64, rows: u64, runtime: &Runtime) -> Result<()> {
    let what = format!("a text of {columns} x {rows} characters (.rle or .mc would be smaller)");
    runtime.check_limit(columns.saturating_mul(rows), &what)
}

/// What the caller knows of a file beforehand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    /// The occupied symbols of a character grid.
    pub(crate) occupied: Option<&'a str>,
    /// The lattice, if an option sets it. A character grid has no other.
    pub(crate) lattice: Option<Lattice>,
    /// Whether the file's rule is going to be replaced, and so need not be one that we run.
    pub(crate) ignore_rule: bool,
    pub(crate) layout: Option<Layout>,
    pub(crate) edges: Option<Edges>,
    /// Whether the cells are going to be peeled, and so none will be born.
    pub(crate) is_peel: bool,
    /// Whether an editor wants to know where in the text each cell is.
    pub(crate) keeps_spellings: bool,
}

impl Hints<'_> {
    /// The rule at `text`, unless it is to be ignored.
    fn rule(self, line: Line, text: &[u8]) -> Result<Option<Rule>> {
        (!self.ignore_rule).then(|| rule(line, text)).transpose()
    }
}

/// Reads the rule at `text`, a part of `line`.
fn rule(line: Line, text: &[u8]) -> Result<Rule> {
    let text = text.trim_ascii();
    Rule::parse(&String::from_utf8_lossy(text))
        .map_err(|(error, fault)| line.blame(text.get(fault).unwrap_or(text), error))
}

pub(crate) fn read(input: Input, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut parsed = match input.as_array() {
        Some(array) => arrays::read(array, hints, runtime)?,
        None => read_file(&mut Lines::new(input, runtime)?, hints, runtime)?,
    };
    if let Some(named) = hints.occupied.filter(|_| parsed.grid.chunks().len() == 0) {
        parsed.notes.add_general("occupied", || {
            format!("no cell is `{}`, so none is occupied", quote(named))
        });
    }
    Ok(parsed)
}

fn read_file(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let kind = detect::enter(lines, hints)?;
    let (format, mut notes) = (kind.format(), lines.take_notes());
    let parsed = match kind {
        Kind::Apgcode => apgcode::read(lines, runtime),
        Kind::Cells => cells::read(lines, hints, runtime),
        Kind::Characters(plan) => characters::read(lines, plan, hints, runtime),
        Kind::Life => life::read(lines, hints, runtime),
        Kind::Macrocell => macrocell::read(lines, hints, runtime),
        Kind::Npy => arrays::npy::read(lines, hints, runtime),
        Kind::Pbm => arrays::pbm::read(lines, hints, runtime),
        Kind::Rle => rle::read(lines, hints, runtime),
        Kind::SavedRows => saved_rows::read(lines, hints, runtime),
    }?;
    notes.append(parsed.notes);
    notes.append(lines.take_notes());
    Ok(ParsedPattern { notes, format, ..parsed })
}

/// Reads the number at `text`, a part of `line`.
fn number<T: std::str::FromStr>(line: Line, text: &[u8], what: &str) -> Result<T> {
    let text = text.trim_ascii();
    str::from_utf8(text).ok().and_then(|digits| digits.parse().ok()).ok_or_else(|| {
        let found = if text.is_empty() { "nothing".into() } else { format!("`{}`", quote(text)) };
        line.blame(text, Error::input(format!("expected {what}, but found {found}")))
    })
}

fn generation(line: Line, text: &[u8]) -> Result<u64> {
    number(line, text, "a generation below 2^64")
}

fn coordinate(line: Line, text: &[u8]) -> Result<i64> {
    let value: i128 = number(line, text, "a whole number")?;
    let value =
        i64::try_from(value).ok().filter(|value| (-Cell::LIMIT..=Cell::LIMIT).contains(value));
    value.ok_or_else(|| line.blame(text.trim_ascii(), too_far()))
}

/// Reads `x` and `y`, parted by a comma or white space.
fn position(line: Line, text: &[u8]) -> Result<Cell> {
    let text = text.trim_ascii();
    let is_gap = |byte: &u8| *byte == b',' || byte.is_ascii_whitespace();
    let (x, rest) = text.split_at(text.iter().position(is_gap).unwrap_or(text.len()));
    let y = &rest[rest.iter().take_while(|byte| is_gap(byte)).count()..];
    Ok(Cell::new(coordinate(line, x)?, coordinate(line, y)?))
}

/// The error for a character, at the start of `rest`, that does not belong there.
fn unexpected(line: Line, rest: &[u8], expected: &str) -> Error {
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
