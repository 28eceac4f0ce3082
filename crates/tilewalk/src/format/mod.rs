//! Character grids and pattern files: telling them apart, reading and writing them.

mod cells;
mod characters;
mod detect;
mod life;
mod macrocell;
mod rle;
pub(crate) mod steps;
mod symbols;

use std::io::{BufWriter, Write};

use crate::error::{Error, Result, quote};
use crate::geometry::{Cell, Lattice};
use crate::grid::{Grid, Pattern, RowWriter, Stagger, TextLayout, too_far};
use crate::input::{Input, Line, Lines};
use crate::rule::Rule;
use crate::runtime::Runtime;
use detect::Kind;

/// A format in which a [`Pattern`] can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatternFormat {
    /// Golly's `.rle`, with the position, the generation and the rule.
    Rle,
    /// Plaintext `.cells`. The position, the generation and the rule go into comments.
    Cells,
    /// A `.txt` grid of `@` and `.`, with hexagons in staggered rows. It holds only the cells.
    Text,
}

impl Pattern {
    /// Writes the pattern so that [`Pattern::read`] gives it back.
    ///
    /// The formats that spell out every empty cell refuse a text larger than the memory limit.
    ///
    /// ```
    /// use tilewalk::{Pattern, PatternFormat, Runtime};
    ///
    /// let mut text = Vec::new();
    /// let glider = Pattern::read("bo$2bo$3o!", &Default::default())?;
    /// glider.write(PatternFormat::Text, &mut text, &Runtime::new())?;
    /// assert_eq!(text, b".@.\n..@\n@@@\n");
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn write(&self, format: PatternFormat, out: impl Write, runtime: &Runtime) -> Result<()> {
        self.grid.check_range()?;
        let mut out = BufWriter::new(out);
        match format {
            PatternFormat::Rle => rle::write(self, &mut out)?,
            PatternFormat::Cells => cells::write(self, &mut out, runtime)?,
            PatternFormat::Text => characters::write(self, &mut out, runtime)?,
        }
        Ok(out.flush()?)
    }
}

fn check_text_size(columns: u64, rows: u64, runtime: &Runtime) -> Result<()> {
    let what = format!("a text of {columns} x {rows} characters (.rle would be smaller)");
    runtime.check_memory(columns.saturating_mul(rows), &what)
}

/// What the caller knows of a file beforehand.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    /// The occupied symbols of a character grid.
    pub(crate) occupied: Option<&'a str>,
    /// Whether the file's rule is going to be replaced, and so need not be one that we run.
    pub(crate) ignore_rule: bool,
}

impl Hints<'_> {
    /// Reads the rule at `text`, a part of `line`.
    fn rule(self, line: Line, text: &[u8]) -> Result<Option<Rule>> {
        let text = text.trim_ascii();
        if self.ignore_rule {
            return Ok(None);
        }
        let rule = String::from_utf8_lossy(text).parse();
        rule.map(Some).map_err(|error: Error| line.blame(text, error))
    }
}

/// A file's cells before the rule is settled, on which their places may depend.
pub(crate) struct ParsedPattern {
    grid: Grid,
    placement: Placement,
    generation: u64,
    pub(crate) rule: Option<Rule>,
}

#[derive(Clone, Copy)]
enum Placement {
    /// The file gives the place of its cells.
    Fixed,
    /// A box of this size at the origin, which a bounded grid centers.
    Floating { width: u64, height: u64 },
    /// The same for a character grid, whose rows are staggered if the lattice is hex.
    Rows { columns: u64, rows: u64, stagger: Stagger },
}

pub(crate) fn read(input: Input, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let lines = &mut Lines::new(input, runtime)?;
    let kind = if hints.occupied.is_some() { Kind::Characters } else { detect::kind(lines)? };
    match kind {
        Kind::Characters => characters::read(lines, hints.occupied, runtime),
        Kind::Rle => rle::read(lines, hints, runtime),
        Kind::Cells => cells::read(lines, hints, runtime),
        Kind::Life => life::read(lines, hints, runtime),
        Kind::Macrocell => macrocell::read(lines, hints, runtime),
    }
}

impl ParsedPattern {
    fn new(grid: Grid, placement: Placement) -> Self {
        Self { grid, placement, generation: 0, rule: None }
    }

    /// Puts the cells where they belong under `rule`.
    pub(crate) fn under(self, rule: Rule, runtime: &Runtime) -> Result<Pattern> {
        let Self { mut grid, placement, generation, .. } = self;
        let mut layout = None;
        let (width, height) = match placement {
            Placement::Fixed => {
                return Ok(Pattern { generation, layout, ..Pattern::new(grid, rule) });
            }
            Placement::Floating { width, height } => (width, height),
            Placement::Rows { columns, rows, stagger } => {
                let stagger = if rule.lattice == Lattice::Hex { stagger } else { Stagger::None };
                layout = Some(TextLayout { corner: Cell::default(), columns, rows, stagger });
                if stagger != Stagger::None {
                    grid = skewed(&grid, stagger, runtime)?;
                }
                (columns + stagger.skew(rows as i64 - 1) as u64, rows)
            }
        };
        if let Some(region) = rule.topology.region() {
            // Like Golly, start a box that is too large, or of no given size, at the grid's corner.
            let fits = (1..=region.width).contains(&width) && (1..=region.height).contains(&height);
            let (width, height) =
                if fits { (width, height) } else { (rule.topology.width, rule.topology.height) };
            let corner = Cell::new(-((width / 2) as i64), -((height / 2) as i64));
            grid = grid.moved(corner);
            layout = layout.map(|layout| TextLayout { corner, ..layout });
        }
        Ok(Pattern { generation, layout, ..Pattern::new(grid, rule) })
    }
}

fn skewed(grid: &Grid, stagger: Stagger, runtime: &Runtime) -> Result<Grid> {
    let mut writer = RowWriter::new(runtime);
    for (key, chunk) in grid.chunks() {
        for (y, &row) in (key.corner().y..).zip(&chunk.rows) {
            writer.word(Cell::new(key.corner().x + stagger.skew(y), y), row)?;
        }
    }
    Ok(writer.finish())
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
    let error = Error::input(format!("expected {expected}, but found `{}`", quote(found)));
    let error = match crate::input::encoding_help(character) {
        Some(help) => error.with_help(help),
        None => error,
    };
    line.blame(found, error)
}
