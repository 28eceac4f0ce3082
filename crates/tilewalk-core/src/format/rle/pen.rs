//! Draws runs of cells. `.` or `b` is state 0, `A` to `X` or `o` are the states from 1, and a
//! prefix from `p` to `y` adds 24 for each of its steps.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{StateWriter, too_far};

use super::Header;
use crate::format::values::unexpected;
use crate::input::glyphs::starts_with_space;
use crate::input::{Line, continues_character};

/// The states that one prefix covers.
pub(super) const LETTERS: u8 = 24;

pub(in crate::format) struct Pen {
    corner: Cell,
    at: Cell,
    /// The digits so far of a run's count, which a line break may interrupt.
    count: Option<i64>,
    /// Likewise, the prefix of its state.
    prefix: Option<u8>,
    /// Whether the prefixes are MCell's, from `a` to `j`.
    is_for_mcell: bool,
    /// How far to the right the runs have come.
    width: u64,
}

impl Pen {
    pub(super) fn new(corner: Cell) -> Self {
        Self { corner, at: corner, count: None, prefix: None, is_for_mcell: false, width: 0 }
    }

    pub(in crate::format) fn for_mcell() -> Self {
        Self { is_for_mcell: true, ..Self::new(Cell::default()) }
    }

    /// Draws the runs in `text`, a part of `line`, and gives what follows the `!` if that is there.
    pub(in crate::format) fn draw<'a>(
        &mut self,
        line: Line,
        text: &'a [u8],
        header: &mut Header,
        writer: &mut StateWriter,
    ) -> Result<Option<&'a [u8]>> {
        for (index, &byte) in text.iter().enumerate() {
            let blame = |error: Error| line.blame(&text[index..=index], error);
            if self.prefix.is_some() && !byte.is_ascii_uppercase() && !is_in_space(text, index) {
                header.notes.annotations.omit(|| format!("the marks on line {}", line.number));
                self.finish(writer).map_err(blame)?;
            }
            let state = match byte {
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
                b'a'..=b'j' if self.is_for_mcell => {
                    self.prefix = Some(byte - b'a' + 1);
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => 1,
                b'$' => {
                    let length = self.count.unwrap_or(1);
                    (self.at, self.count) = (Cell::new(self.corner.x, self.at.y + length), None);
                    if self.at.y > Cell::LIMIT {
                        return Err(blame(too_far()));
                    }
                    continue;
                }
                b'!' => return Ok(Some(&text[index + 1..])),
                b'p'..=b'y' => {
                    self.prefix = Some(byte - b'p' + 1);
                    continue;
                }
                b'A'..=b'X' => (self.prefix.take().unwrap_or(0) * LETTERS)
                    .checked_add(byte - b'A' + 1)
                    .ok_or_else(|| blame(Error::input("a state beyond the last, which is `yO`")))?,
                _ if is_in_space(text, index) => continue,
                _ => return Err(unexpected(line, &text[index..], "a count, `b`, `o`, `$` or `!`")),
            };
            header.highest.note(state, || line.location(&text[index..=index]));
            self.run(state, writer).map_err(blame)?;
        }
        Ok(None)
    }

    /// Takes a prefix that stands alone for live cells. Syntheses mark their gliders so.
    pub(in crate::format) fn finish(&mut self, writer: &mut StateWriter) -> Result<()> {
        self.prefix.take().map_or(Ok(()), |_| self.run(1, writer))
    }

    #[inline(always)]
    fn run(&mut self, state: u8, writer: &mut StateWriter) -> Result<()> {
        let length = self.count.take().unwrap_or(1);
        if state != 0 {
            writer.run(self.at, length as u64, state)?;
        }
        self.at.x += length;
        self.width = self.width.max(self.at.x.abs_diff(self.corner.x));
        if self.at.x > Cell::LIMIT { Err(too_far()) } else { Ok(()) }
    }

    /// The final `!` is optional, so its absence alone shows nothing.
    pub(super) fn sign_of_a_cut(
        &self,
        (width, height): (u64, u64),
        is_last_line: bool,
    ) -> Option<String> {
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
