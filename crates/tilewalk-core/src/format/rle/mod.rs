//! Run-length encoded patterns, with Golly's `#CXRLE` line for the position and the generation.

mod header;
mod pen;
pub mod write;

use tilewalk_base::error::{Error, Location, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::StateWriter;
use tilewalk_base::runtime::Runtime;

use super::ParsedPattern;
use super::characters::is_plainly_a_row;
use super::hints::Hints;
use crate::input::glyphs::trim;
use crate::input::{Line, Lines, Notes, Tag};

use header::resembles_header;
pub(super) use header::{Header, is_header, is_runs, resembles_rle};
pub(super) use pen::Pen;
pub use write::{check_fit, write, write_box, write_position};

/// Writers break the runs into lines of about 70 characters, so a shorter one is the last.
const FULL_LINE: usize = 60;

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut header = Header::default();
    let mut writer = StateWriter::new(runtime);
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
    let mut pen = pen.unwrap_or_else(|| Pen::new(Cell::default()));
    pen.finish(&mut writer)?;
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
