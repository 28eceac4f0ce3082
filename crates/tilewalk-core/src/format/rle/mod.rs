//! Run-length encoded patterns, with Golly's `#CXRLE` line for the position and the generation.

mod header;
pub mod write;

use tilewalk_base::error::{Error, Location, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{RowWriter, too_far};
use tilewalk_base::runtime::Runtime;

use super::ParsedPattern;
use super::characters::is_plainly_a_row;
use super::hints::Hints;
use super::values::unexpected;
use crate::input::glyphs::{starts_with_space, trim};
use crate::input::{Line, Lines, Notes, Tag, continues_character};

use header::resembles_header;
pub(super) use header::{Header, is_header, is_runs, resembles_rle};
pub use write::{check_fit, write, write_box, write_position};

/// Writers break the runs into lines of about 70 characters, so a shorter one is the last.
const FULL_LINE: usize = 60;

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut writer = RowWriter::new(runtime);
    let mut pen: Option<Pen> = None;
    // Where the last line that said something ends, which is where a cut would be.
    let (mut end, mut lines_of_runs, mut has_own_rule) = (None, 0, false);
    while let Some(line) = lines.next()? {
        let runs = match trim(line.text) {
            [b'#', b'C', b'X', b'R', b'L', b'E', fields @ ..] if pen.is_none() => {
                header.read_fields(line, fields).map(|()| &[][..])?
            }
            [b'#', b'r' | b'R', rule @ ..] if !has_own_rule => {
                header.read_tagged_rule(line, rule, hints).map(|()| &[][..])?
            }
            [] => continue,
            comment @ [b'#', rest @ ..]
                if !resembles_rle(comment) && (rest.starts_with(b" ") || !is_runs(rest)) =>
            {
                header.notes.annotations.add_comment(comment);
                continue;
            }
            text if pen.is_none() && is_header(text) => {
                let above = header.notes.annotations.rule.take();
                let runs = header.read_sizes(line, text, hints)?;
                has_own_rule = header.notes.annotations.rule.is_some();
                header.notes.annotations.rule = header.notes.annotations.rule.take().or(above);
                runs
            }
            text if pen.is_none() && (resembles_header(text) || text == b"x") => {
                return Err(
                    line.blame(text, Error::input("expected a header such as `x = 3, y = 3`"))
                );
            }
            text => text,
        };
        if !runs.is_empty() {
            lines_of_runs += 1;
            let pen = pen.get_or_insert_with(|| Pen::new(header.corner.unwrap_or_default()));
            if let Some(after) = pen.draw(line, runs, &mut header, &mut writer)? {
                let mark = line.location(&runs[runs.len() - after.len() - 1..][..1]);
                let mut rest = Rest {
                    notes: Notes::default(),
                    has_pattern: false,
                    mark: Some(mark),
                    may_be_grid: header.size.is_none(),
                };
                rest.read(line.part(after))?;
                while let Some(line) = lines.next()? {
                    rest.read(line)?;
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
    let is_last_line = match header.size {
        Some(_) => lines.is_line_ended() && text.len() < FULL_LINE,
        None => lines_of_runs == 1,
    };
    let pen = pen.unwrap_or_else(|| Pen::new(Cell::default()));
    if let Some(message) = pen.sign_of_a_cut(header.size.unwrap_or_default(), is_last_line) {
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
struct Rest {
    notes: Notes,
    has_pattern: bool,
    /// The place of the `!`, until something follows it.
    mark: Option<Location>,
    /// Whether the runs have no header, and so may be a row with a typo.
    may_be_grid: bool,
}

impl Rest {
    fn read(&mut self, line: Line) -> Result<()> {
        let text = trim(line.text);
        let are_runs = text.iter().all(|byte| byte.is_ascii_digit() || b"bo$!".contains(byte))
            && text.iter().any(|byte| b"bo$".contains(byte));
        if let Some(mark) = self
            .mark
            .take_if(|_| !text.is_empty())
            .filter(|_| are_runs || self.may_be_grid && is_plainly_a_row(text))
        {
            let error = Error::input("the runs go on after this `!`");
            return Err(error.with_help("remove it, or all that follows").at(mark));
        }
        if !self.has_pattern && starts_pattern(line.text) {
            self.has_pattern = true;
            self.notes.add("rest", line.number, || "a second pattern was skipped");
            self.notes.annotations.omit(|| format!("the second pattern, on line {}", line.number));
        }
        if !trim(line.text).is_empty() {
            self.notes.annotations.add_comment(line.text);
        }
        Ok(())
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
    /// How far to the right the runs have come.
    width: u64,
}

impl Pen {
    fn new(corner: Cell) -> Self {
        Self { corner, at: corner, count: None, width: 0 }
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
            let length = self.count.unwrap_or(1);
            let is_occupied = match byte {
                b'0' if self.count.is_none() => {
                    return Err(blame(
                        Error::input("a count that starts with `0`")
                            .with_help("an occupied cell is the letter `o`"),
                    ));
                }
                b'!' if self.count.is_some() => {
                    return Err(blame(Error::input("a count with no cell after it")));
                }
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
            self.width = self.width.max(self.at.x.abs_diff(self.corner.x));
            if self.at.x > Cell::LIMIT {
                return Err(blame(too_far()));
            }
        }
        Ok(None)
    }

    /// The final `!` is optional, so its absence alone shows nothing.
    fn sign_of_a_cut(&self, (width, height): (u64, u64), is_last_line: bool) -> Option<String> {
        let columns = self.at.x.abs_diff(self.corner.x);
        let rows = self.at.y.abs_diff(self.corner.y) + u64::from(columns > 0);
        let is_full = (columns, rows) == (width, height) && width > 0;
        let sign = match self.count {
            Some(count) => format!("with the count {count} of no run"),
            None if rows < height => format!("after {rows} of {height} rows"),
            None if self.width < width => format!("after {} of {width} columns", self.width),
            None if columns == 0 && (height == 0 || rows > height) => "before a row".into(),
            None if is_full || is_last_line || columns == 0 => return None,
            None => "inside a row".into(),
        };
        Some(format!("the pattern ends {sign}"))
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
