//! The rows that are read at vector speed: those of two known symbols, a byte each.

use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::SIDE;

use super::bands;
use super::blanks::PLAINTEXT;
use super::form::{Empties, Form};
use super::rows::Rows;
use super::split::Split;
use super::symbols::{Named, usual_meaning};
use crate::format::pack::PlainRows;
use crate::input::{Line, Lines};

/// The lines that must be plain for a whole text to be taken for such.
const FIRST_LINES: usize = 3;
/// Narrower rows could be a number such as `1.`, or a header such as `0,1`.
const FEWEST_COLUMNS: usize = 4;

/// The row from which whole bands are first tried. A smaller grid is read sooner without.
const FIRST_BAND_ROW: usize = 4 * SIDE;

/// The form of a text whose first lines are alike and hold two symbols, adjacent or parted by one
/// byte, and nothing else.
pub(super) fn form<'a>(text: &[u8], named: Option<&'a str>) -> Option<Form<'a>> {
    let width = memchr::memchr2(b'\n', b'\r', text)?;
    let stride = width + if text[width..].starts_with(b"\r\n") { 2 } else { 1 };
    let (lines, ending) = (
        text.get(..FIRST_LINES * stride).filter(|_| width > 1)?.chunks(stride),
        &text[width..stride],
    );
    let (split, step) = match text[1] {
        b' ' => (Split::Spaced, 2),
        separator @ (b',' | b';' | b'\t') => (Split::Separated(separator), 2),
        _ => (Split::Adjacent, 1),
    };
    let mut cells = lines.clone().flat_map(|line| line[..width].iter().step_by(step));
    let symbols = [text[0], *cells.find(|&&cell| cell != text[0])?];
    let meaning = |symbol: u8| match named.map(str::as_bytes) {
        None => usual_meaning(&[symbol]),
        Some(&[named]) => (symbol.is_ascii_alphanumeric() || b"@#*._-".contains(&symbol))
            .then_some(symbol == named),
        Some(_) => None,
    };
    let is_symbol = |byte: u8| (byte == symbols[0]) | (byte == symbols[1]);
    let is_plain = |line: &[u8]| {
        let (row, mut is_sound) = (&line[..width], line.ends_with(ending));
        match step {
            1 => row.iter().for_each(|&cell| is_sound &= is_symbol(cell)),
            _ => row.chunks(2).for_each(|pair| {
                is_sound &= is_symbol(pair[0]) && pair.get(1).is_none_or(|&gap| gap == text[1]);
            }),
        }
        is_sound
    };
    // Later rows of `.` and `O` may be shorter, which calls for a closer look.
    let may_be_plaintext = symbols.iter().any(|symbol| PLAINTEXT.contains(symbol));
    let stays_even = || {
        text.chunks(stride)
            .all(|line| memchr::memchr2(b'\n', b'\r', line).unwrap_or(line.len()) == width)
    };
    let fields = width.div_ceil(step);
    let is_usual = meaning(symbols[0])? != meaning(symbols[1])?
        && fields >= FEWEST_COLUMNS
        && (step == 1 || width % 2 == 1);
    let is_plain =
        is_usual && lines.into_iter().all(is_plain) && (!may_be_plaintext || stays_even());
    let form = Form::new(split, named.map(Named::new).transpose().ok()?);
    is_plain.then(|| Form { width: fields, symbols: symbols.map(|it| vec![it]).into(), ..form })
}

impl Rows<'_> {
    /// The rows that the vector reader can take: as wide as the first, in the symbols seen so far.
    fn plain(&self) -> Option<PlainRows<'static>> {
        let needs_each_cell = self.spellings.is_some() || self.states.is_some();
        let (_, columns) = self.first.filter(|_| self.gap.is_none() && !needs_each_cell)?;
        let is_spelled = matches!(self.form.empties, Empties::Spelled | Empties::Plaintext);
        let (occupied, empty) = match [true, false].map(|kind| self.alphabet.spelling(kind)) {
            [Some(&[occupied]), Some(&[empty])] => (Some(occupied), empty),
            [Some(&[occupied]), None] => (Some(occupied), occupied),
            [None, Some(&[empty])] => (None, empty),
            _ => return None,
        };
        let plain = PlainRows { columns, ending: &[], occupied, empty };
        (is_spelled && self.form.skipped() == 0 && columns > 0).then_some(plain)
    }

    /// Reads a line at vector speed if it is a row of known symbols, alone or parted by one byte.
    pub(super) fn try_plain_row(&mut self, line: Line) -> Result<bool> {
        let (Some(plain), row) = (self.plain(), self.form.row(line.text)) else { return Ok(false) };
        let cells = match self.form.split {
            Split::Adjacent if row.len() == plain.columns => row,
            Split::Adjacent => return Ok(false),
            Split::Spaced if self.pitch != Some(2) => return Ok(false),
            split => {
                let separator = if let Split::Separated(byte) = split { byte } else { b' ' };
                let (pairs, last) = row.as_chunks::<2>();
                let strays =
                    pairs.iter().fold(0, |strays, [_, between]| strays | (between ^ separator));
                if row.len() != 2 * plain.columns - 1 || strays != 0 {
                    return Ok(false);
                }
                self.gathered.clear();
                self.gathered.extend(pairs.iter().map(|[cell, _]| *cell));
                self.gathered.extend(last);
                &self.gathered
            }
        };
        let count = plain.pack(cells, self.y, &mut self.writer, self.runtime.level)?;
        self.advance(count, self.indent(line.text), plain.columns).map(|()| count > 0)
    }

    /// Reads all the rows at hand that are known symbols and a line end, and nothing else.
    pub(super) fn read_plain_rows(&mut self, lines: &mut Lines) -> Result<()> {
        let is_bare = self.form.split == Split::Adjacent && !self.form.is_framed;
        let Some(mut plain) = self.plain().filter(|_| is_bare) else { return Ok(()) };
        lines.peek(plain.columns + 1)?;
        let text = lines.at_hand();
        plain.ending = if text.get(plain.columns) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        if text.is_empty() {
            return Ok(());
        }
        if self.y <= 1 {
            self.writer.expect(plain.columns, lines.expected_bytes() / plain.stride() + 1);
        }
        // What is read ahead may have to be put back, so bands are tried ever more rarely.
        let top = (self.y as usize).next_power_of_two().max(FIRST_BAND_ROW);
        let text = &text[..text.len().min((top - self.y as usize).saturating_mul(plain.stride()))];
        let count = plain.pack(text, self.y, &mut self.writer, self.runtime.level)?;
        lines.skip(count * plain.stride(), count as u64);
        self.advance(count, 0, plain.columns)?;
        if self.y as usize == top {
            let count = bands::read(lines, plain, (self.y, &mut self.writer), self.runtime)?;
            self.advance(count, 0, plain.columns)?;
        }
        Ok(())
    }

    /// Takes the width and the symbols from a [`form`], so that the first row is plain too.
    pub(super) fn start_plain(&mut self, lines: &mut Lines) -> Result<()> {
        if self.form.split == Split::Adjacent {
            self.form.symbols.iter().try_for_each(|symbol| self.alphabet.read(symbol).map(drop))?;
            self.first = Some((1, self.form.width));
        }
        self.read_plain_rows(lines)
    }
}
