//! Run-length encoded patterns, with Golly's `#CXRLE` line for the position and the generation.

mod header;
pub mod write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{RowWriter, too_far};
use tilewalk_base::runtime::Runtime;

use super::ParsedPattern;
use super::hints::Hints;
use super::values::unexpected;
use crate::input::glyphs::{starts_with_space, trim};
use crate::input::{Line, Lines, Notes, Tag, continues_character};

pub(super) use header::{Header, is_header, is_runs};
pub use write::{check_fit, write, write_box, write_position};

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut writer = RowWriter::new(runtime);
    let mut pen: Option<Pen> = None;
    // Where the last line that said something ends, which is where a cut would be.
    let mut end = None;
    while let Some(line) = lines.next()? {
        let runs = match trim(line.text) {
            [b'#', b'C', b'X', b'R', b'L', b'E', fields @ ..] if pen.is_none() => {
                header.read_fields(line, fields).map(|()| &[][..])?
            }
            [b'#', b'r', rule @ ..] => {
                header.read_tagged_rule(line, rule, hints).map(|()| &[][..])?
            }
            [] => continue,
            comment @ [b'#', ..] => {
                header.notes.annotations.add_comment(comment);
                continue;
            }
            text if pen.is_none() && is_header(text) => header.read_sizes(line, text, hints)?,
            text => text,
        };
        if !runs.is_empty() {
            let pen = pen.get_or_insert_with(|| Pen::new(header.corner.unwrap_or_default()));
            if let Some(after) = pen.draw(line, runs, &mut header, &mut writer)? {
                let mut rest = Rest::default();
                rest.read(line.part(after));
                while let Some(line) = lines.next()? {
                    rest.read(line);
                }
                header.notes.append(rest.finish());
                return Ok(header.with_cells(writer.finish()));
            }
        }
        let (number, text) = end.get_or_insert_with(|| (0, Vec::new()));
        *number = line.number;
        line.whole().clone_into(text);
    }
    let Some((number, text)) = end.filter(|_| pen.is_some() || header.size.is_some()) else {
        return Err(Error::empty("a pattern after the comments"));
    };
    let height = header.size.unwrap_or_default().1;
    if let Some(message) = pen.unwrap_or_else(|| Pen::new(Cell::default())).sign_of_a_cut(height) {
        let error =
            Error::input(message).with_help("the file may be cut; if it is whole, end it with `!`");
        return Err(Line::new(number, &text).blame(&text[text.len()..], error));
    }
    header.notes.add("end", number, || "the pattern has no final `!`, and was taken to be whole");
    Ok(header.with_cells(writer.finish()))
}

fn starts_pattern(text: &[u8]) -> bool {
    let text = trim(text);
    is_header(text) || is_runs(text) && text.iter().any(|byte| b"$!".contains(byte))
}

/// What follows the `!`: remarks, unless another pattern is among them.
#[derive(Default)]
struct Rest {
    notes: Notes,
    has_pattern: bool,
}

impl Rest {
    fn read(&mut self, line: Line) {
        if !self.has_pattern && starts_pattern(line.text) {
            self.has_pattern = true;
            self.notes.add("rest", line.number, || "a second pattern was skipped");
            self.notes.annotations.omit(|| format!("the second pattern, on line {}", line.number));
        }
        if !trim(line.text).is_empty() {
            self.notes.annotations.add_comment(line.text);
        }
    }

    fn finish(mut self) -> Notes {
        let others = self.notes.annotations.comments.iter_mut().filter(|_| self.has_pattern);
        others.for_each(|comment| comment.tag = Tag::Skipped);
        self.notes
    }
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

    /// Draws the runs in `text`, a part of `line`, and gives what follows the `!` if that is there.
    fn draw<'a>(
        &mut self,
        line: Line,
        text: &'a [u8],
        header: &mut Header,
        writer: &mut RowWriter,
    ) -> Result<Option<&'a [u8]>> {
        for (index, &byte) in text.iter().enumerate() {
            let blame = |error: Error| line.blame(&text[index..=index], error);
            let length = self.count.unwrap_or(1).max(1);
            let is_occupied = match byte {
                b'0'..=b'9' => {
                    if self.count.is_some() && index > 0 && !text[index - 1].is_ascii_digit() {
                        let error =
                            Error::input("a space inside a count: expected `b`, `o` or `$`");
                        return Err(blame(
                            error.with_help("remove the space, or put in what is missing"),
                        ));
                    }
                    let count = 10 * self.count.unwrap_or(0) + i64::from(byte - b'0');
                    if count > 2 * Cell::LIMIT {
                        return Err(blame(too_far()));
                    }
                    self.count = Some(count);
                    continue;
                }
                b'b' | b'.' => false,
                b'o' | b'A' => true,
                b'$' => {
                    (self.at, self.count) = (Cell::new(self.corner.x, self.at.y + length), None);
                    if self.at.y > Cell::LIMIT {
                        return Err(blame(too_far()));
                    }
                    continue;
                }
                b'!' => return Ok(Some(&text[index + 1..])),
                b'B'..=b'X' | b'p'..=b'y' => {
                    header.notes.annotations.omit(|| format!("the marks on line {}", line.number));
                    other_state(&text[index..], header.is_history).map_err(blame)?
                }
                _ if is_in_space(text, index) => continue,
                _ => return Err(unexpected(line, &text[index..], "a count, `b`, `o`, `$` or `!`")),
            };
            if is_occupied {
                writer.run(self.at, length as u64).map_err(blame)?;
            }
            (self.at.x, self.count) = (self.at.x + length, None);
            if self.at.x > Cell::LIMIT {
                return Err(blame(too_far()));
            }
        }
        Ok(None)
    }

    /// The final `!` is optional, so its absence alone shows nothing.
    fn sign_of_a_cut(&self, height: u64) -> Option<String> {
        let is_in_row = self.at.x > self.corner.x;
        let rows = self.at.y.abs_diff(self.corner.y) + u64::from(is_in_row);
        match self.count {
            Some(count) => Some(format!("the pattern ends with the count {count} of no run")),
            None if rows < height => {
                Some(format!("the pattern ends after {rows} of {height} rows"))
            }
            None => {
                (height == 0 && rows > 0 && !is_in_row).then(|| "the pattern ends with `$`".into())
            }
        }
    }
}

/// Whether the byte at `index` belongs to a space, which may take several bytes.
fn is_in_space(text: &[u8], index: usize) -> bool {
    let start = (index.saturating_sub(2)..=index).rfind(|&at| !continues_character(text[at]));
    start.is_some_and(|start| {
        starts_with_space(&text[start..]) && (start == index || !text[start].is_ascii())
    })
}

/// Whether a cell with the letter at the start of `text` is occupied, if two states can tell.
fn other_state(text: &[u8], is_history: bool) -> Result<bool> {
    match text {
        // Syntheses mark their gliders with letters that, alone, are no state.
        [b'p'..=b'y', rest @ ..] if !matches!(rest, [b'A'..=b'X', ..]) => Ok(true),
        [state @ b'B'..=b'E', ..] if is_history => Ok(matches!(state, b'C' | b'E')),
        [b'F', ..] if is_history => {
            let error =
                Error::input("a History wall kills its neighbors, which tilewalk does not run");
            Err(error.with_help("erase the walls, the cells in state 6"))
        }
        _ => {
            let error = Error::input("a cell of a third state: expected `b` or `o`");
            Err(error.with_help("tilewalk runs only rules with two states"))
        }
    }
}
