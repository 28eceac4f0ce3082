//! Run-length encoded patterns, with Golly's `#CXRLE` line for the position and the generation.

use std::io::Write;

use super::detect::is_rle_header;
use super::{Hints, ParsedPattern, Placement, generation, number, position, unexpected};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::grid::{Pattern, RowWriter, too_far};
use crate::input::{Line, Lines};
use crate::rule::Rule;
use crate::runtime::Runtime;

const LINE_LENGTH: usize = 70;

/// What the lines around the runs say.
#[derive(Default)]
pub(super) struct Header {
    pub(super) corner: Option<Cell>,
    pub(super) generation: u64,
    pub(super) rule: Option<Rule>,
    pub(super) size: Option<(u64, u64)>,
}

impl Header {
    /// Reads the `Pos=x,y Gen=n` of a `#CXRLE` line.
    pub(super) fn read_fields(&mut self, line: Line, fields: &[u8]) -> Result<()> {
        for field in fields.split(u8::is_ascii_whitespace) {
            if let Some(value) = field.strip_prefix(b"Pos=") {
                self.corner = Some(position(line, value)?);
            } else if let Some(value) = field.strip_prefix(b"Gen=") {
                self.generation = generation(line, value)?;
            }
        }
        Ok(())
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`. The rule may itself hold a comma.
    fn read_sizes(&mut self, line: Line, text: &[u8], hints: Hints) -> Result<()> {
        let mut size = (0, 0);
        let mut rest = text;
        while !rest.is_empty() {
            let field = rest.split(|&byte| byte == b',').next().unwrap_or_default();
            let (name, value) = match field.iter().position(|&byte| byte == b'=') {
                Some(at) => (field[..at].trim_ascii(), at + 1),
                None => (&[][..], 0),
            };
            match name {
                b"x" => size.0 = number(line, &field[value..], "a width")?,
                b"y" => size.1 = number(line, &field[value..], "a height")?,
                b"rule" | b"Rule" => {
                    self.rule = hints.rule(line, &rest[value..])?;
                    break;
                }
                _ => return Err(unexpected(line, rest, "`x =`, `y =` or `rule =`")),
            }
            rest = rest[rest.len().min(field.len() + 1)..].trim_ascii_start();
        }
        self.size = Some(size);
        Ok(())
    }

    pub(super) fn into_draft(self, writer: RowWriter) -> ParsedPattern {
        let (width, height) = self.size.unwrap_or_default();
        let floating = Placement::Floating { width, height };
        let boxed = |Cell { x, y }| Placement::Boxed(Bounds { x, y, width, height });
        let parsed = ParsedPattern::new(writer.finish(), self.corner.map_or(floating, boxed));
        ParsedPattern { generation: self.generation, rule: self.rule, ..parsed }
    }
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut writer = RowWriter::new(runtime);
    let mut pen: Option<Pen> = None;
    let (mut last_number, mut last_text) = (0, Vec::new());
    while let Some(line) = lines.next()? {
        match line.text.trim_ascii() {
            [b'#', b'C', b'X', b'R', b'L', b'E', fields @ ..] if pen.is_none() => {
                header.read_fields(line, fields)?;
            }
            [b'#', b'r', b' ', rule @ ..] => header.rule = hints.rule(line, rule)?,
            [] | [b'#', ..] => continue,
            text if pen.is_none() && is_rle_header(text) => header.read_sizes(line, text, hints)?,
            text => {
                let pen = pen.get_or_insert_with(|| Pen::new(header.corner.unwrap_or_default()));
                if pen.draw(line, text, &mut writer)? == Ending::Done {
                    return Ok(header.into_draft(writer));
                }
            }
        }
        last_number = line.number;
        line.text.clone_into(&mut last_text);
    }
    if pen.is_none() && header.size.is_none() {
        return Err(Error::empty("a pattern after the comments"));
    }
    if let Some(message) = sign_of_a_cut(pen.as_ref(), header.size.unwrap_or_default().1) {
        let last = Line { number: last_number, text: &last_text };
        let help = "the file may be cut; if it is whole, end it with `!`";
        return Err(
            last.blame(&last_text[last_text.len()..], Error::input(message).with_help(help))
        );
    }
    Ok(header.into_draft(writer))
}

/// The final `!` is optional, so its absence alone shows nothing.
fn sign_of_a_cut(pen: Option<&Pen>, height: u64) -> Option<String> {
    let rows = pen.map_or(0, |pen| pen.at.y.abs_diff(pen.corner.y) + 1);
    match pen.and_then(|pen| pen.count) {
        Some(count) => Some(format!("the pattern ends with the count {count} of no run")),
        None => (rows < height).then(|| format!("the pattern ends after {rows} of {height} rows")),
    }
}

#[derive(PartialEq)]
enum Ending {
    Open,
    Done,
}

struct Pen {
    corner: Cell,
    at: Cell,
    /// The digits so far of a run's count, which a line break may interrupt.
    count: Option<i64>,
}

impl Pen {
    fn new(corner: Cell) -> Self {
        Self { corner, at: corner, count: None }
    }

    fn draw(&mut self, line: Line, text: &[u8], writer: &mut RowWriter) -> Result<Ending> {
        for (index, &byte) in text.iter().enumerate() {
            let blame = |error: Error| line.blame(&text[index..=index], error);
            let length = self.count.unwrap_or(1).max(1);
            match byte {
                b'0'..=b'9' => {
                    let count = 10 * self.count.unwrap_or(0) + i64::from(byte - b'0');
                    if count > 2 * Cell::LIMIT {
                        return Err(blame(too_far()));
                    }
                    self.count = Some(count);
                    continue;
                }
                b' ' | b'\t' => continue,
                b'b' | b'.' => self.at.x += length,
                b'o' | b'A' => {
                    writer.run(self.at, length as u64).map_err(blame)?;
                    self.at.x += length;
                }
                b'$' => self.at = Cell::new(self.corner.x, self.at.y + length),
                b'!' => return Ok(Ending::Done),
                b'B'..=b'X' | b'p'..=b'y' => {
                    let error = Error::input("a cell of a third state: expected `b` or `o`");
                    return Err(blame(error.with_help("tilewalk runs only rules with two states")));
                }
                _ => return Err(unexpected(line, &text[index..], "a count, `b`, `o`, `$` or `!`")),
            }
            self.count = None;
            if self.at.x.max(self.at.y) > Cell::LIMIT {
                return Err(blame(too_far()));
            }
        }
        Ok(Ending::Open)
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let bounds = pattern.grid.bounds();
    let corner = bounds.map_or(Cell::default(), |bounds| bounds.first());
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width, bounds.height));
    writeln!(out, "#CXRLE Pos={},{} Gen={}", corner.x, corner.y, pattern.generation)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule)?;

    let mut line = Vec::new();
    let mut put = |count: u64, symbol: u8| -> std::io::Result<()> {
        let start = line.len();
        if count > 1 {
            write!(line, "{count}")?;
        }
        line.extend((count > 0).then_some(symbol));
        if line.len() > LINE_LENGTH {
            out.write_all(&line[..start])?;
            out.write_all(b"\n")?;
            line.drain(..start);
        }
        Ok(())
    };
    let mut at = corner;
    for (start, length) in pattern.grid.runs() {
        put(start.y.abs_diff(at.y), b'$')?;
        put(start.x.abs_diff(if start.y == at.y { at.x } else { corner.x }), b'b')?;
        put(length, b'o')?;
        at = start + Cell::new(length as i64, 0);
    }
    put(1, b'!')?;
    out.write_all(&line)?;
    Ok(out.write_all(b"\n")?)
}
