//! Lists of points: the coordinates of an occupied cell on each line, or in each pair of brackets.
//!
//! ```text
//! x,y        row  col       [(4, 3), (3, 4)]
//! 4,3     0    3    4
//! 3,4     1    4    3
//! ```

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::{Layout, RowWriter, Stagger, TextLayout, too_far};
use tilewalk_base::runtime::Runtime;

use super::hints::Hints;
use super::values::whole_number;
use super::{ParsedPattern, Placement};
use crate::input::glyphs::{is_space, trim, words_by};
use crate::input::{Line, Lines, Notes, is_comment, keep_wrapping, note_skipped};

/// The names of the coordinates across and down, and how they lie on hexagons.
const AXES: [(&str, &str, Layout); 4] = [
    ("x", "y", Layout::Skewed),
    ("q", "r", Layout::Axial),
    ("col", "row", Layout::OddR),
    ("column", "row", Layout::OddR),
];

/// Which numbers of a point are its coordinates.
#[derive(Clone, Copy)]
struct Axes {
    across: usize,
    down: usize,
    /// The third of cube coordinates.
    s: Option<usize>,
    layout: Layout,
}

impl Axes {
    const X_AND_Y: Self = Self { across: 0, down: 1, s: None, layout: Layout::Skewed };

    /// Those that a header names, and the first of its other columns.
    fn of(line: &[u8]) -> Option<(Self, Option<&[u8]>)> {
        let is_index = |name: &&[u8]| matches!(*name, b"#" | b"Unnamed:" | b"0" | b"index" | b"id");
        let names: Vec<_> = words(line).skip_while(is_index).take(5).collect();
        let find =
            |axis: &str| names.iter().position(|name| name.eq_ignore_ascii_case(axis.as_bytes()));
        let axes = AXES.iter().find_map(|&(across, down, layout)| {
            let s = find("s").filter(|_| layout == Layout::Axial);
            Some(Self { across: find(across)?, down: find(down)?, s, layout })
        })?;
        let is_other =
            |at: &usize| ![Some(axes.across), Some(axes.down), axes.s].contains(&Some(*at));
        let other = (0..names.len()).find(is_other).map(|at| names[at]);
        (names.len() < 5).then_some((axes, other))
    }
}

/// Whether a line names two coordinates, and little else.
pub(super) fn is_header(line: &[u8]) -> bool {
    Axes::of(line).is_some()
}

/// Whether a line starts with a number, as a point does.
fn has_point(line: &[u8]) -> bool {
    words(line).next().and_then(whole_number).is_some()
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    words_by(text, |character| is_space(character) || ",;|\"'[](){}".contains(character))
}

struct Reader<'a> {
    axes: Axes,
    rows: TextLayout,
    /// The numbers of the open point.
    numbers: Vec<i64>,
    /// The brackets that are open.
    depth: usize,
    /// Whether each point has an index before it, once that is known.
    has_index: Option<bool>,
    last_index: i64,
    writer: RowWriter<'a>,
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let (mut notes, mut reader, mut ending) = (Notes::default(), None::<Reader>, None);
    let new = |axes, has_index| Reader::new(axes, has_index, hints, runtime);
    while let Some(line) = lines.next()? {
        let text = trim(line.text);
        if let Some((axes, other)) = Axes::of(text).filter(|_| reader.is_none()) {
            if let Some(name) = other {
                let error = Error::input(format!("the column `{}` is no coordinate", quote(name)));
                return Err(line.blame(
                    name,
                    error.with_help("keep only the coordinates of the occupied cells"),
                ));
            }
            reader = Some(new(axes, hints.index));
        } else if reader.is_none() && hints.header == Some(true) && !is_comment(text) {
            reader = Some(new(Axes::X_AND_Y, hints.index));
        } else if text.iter().all(|byte| b"|-:+, \t".contains(byte)) {
            continue;
        } else if is_text(text) {
            keep_wrapping(line, &mut notes.annotations);
            if !is_comment(text) {
                note_skipped(line, &mut notes);
                let error = Error::input("this line is no point, but more points follow it");
                let is_below = reader.is_some();
                ending = ending.or(is_below.then(|| line.blame(text, error)));
            }
        } else {
            ending.take().map_or(Ok(()), Err)?;
            let has_index = Some(hints.index == Some(true));
            reader.get_or_insert_with(|| new(Axes::X_AND_Y, has_index)).read(line)?;
        }
    }
    let reader = reader.ok_or_else(|| Error::empty("a point on each line"))?;
    if reader.depth > 0 {
        return Err(Error::input("the list of points is still open where the input ends")
            .with_help("it may be cut"));
    }
    let is_of_hexagons = reader.axes.layout == Layout::Axial;
    let parsed = ParsedPattern::new(reader.writer.finish(), Placement::Points);
    Ok(ParsedPattern { notes, is_of_hexagons, ..parsed })
}

/// Whether a line is words. A point with a typo or a missing value is not.
fn is_text(line: &[u8]) -> bool {
    let is_missing = |word: &[u8]| {
        ["na", "nan", "null", "none"].iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()))
    };
    let letters = words(line)
        .filter(|word| whole_number(word).is_none())
        .flatten()
        .filter(|it| it.is_ascii_alphabetic());
    let has_list = without_name(line).len() < line.len()
        && words(without_name(line)).all(|it| whole_number(it).is_some());
    // A spreadsheet's `#N/A` or `#DIV/0!` is no comment.
    let is_error = |word: &[u8]| matches!(word, [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..]);
    letters.count() > 1
        && !words(line).any(is_error)
        && (is_comment(line) || !has_list && !has_point(line) && !words(line).any(is_missing))
}

/// A line without the `points = array` before its list.
fn without_name(line: &[u8]) -> &[u8] {
    let bracket = line.iter().position(|byte| b"[({".contains(byte)).unwrap_or(0);
    if line[..bracket].iter().any(u8::is_ascii_digit) { line } else { &line[bracket..] }
}

impl<'a> Reader<'a> {
    fn new(axes: Axes, has_index: Option<bool>, hints: Hints, runtime: &'a Runtime) -> Self {
        let stagger = match hints.lattice {
            Some(Lattice::Hex) => Stagger::Hex(hints.layout.unwrap_or(axes.layout)),
            _ => Stagger::None,
        };
        let rows = TextLayout { corner: Cell::default(), columns: 1, rows: 1, stagger };
        let (numbers, writer) = (Vec::new(), RowWriter::new(runtime));
        Self { axes, rows, numbers, depth: 0, has_index, last_index: -1, writer }
    }

    fn read(&mut self, line: Line) -> Result<()> {
        let text = without_name(trim(line.text));
        for part in text.split_inclusive(|byte| b"[](){}".contains(byte)) {
            for word in words(part) {
                let error = || {
                    Error::input(format!("expected a whole number, but found `{}`", quote(word)))
                };
                let number = whole_number(word).ok_or_else(|| line.blame(word, error()))?;
                if number.unsigned_abs() > Cell::LIMIT as u64 {
                    return Err(line.blame(word, too_far()));
                }
                // One too many is enough for the error.
                self.numbers.extend((self.numbers.len() < 5).then_some(number));
            }
            match part[part.len() - 1] {
                b'[' | b'(' | b'{' => self.depth += 1,
                b']' | b')' | b'}' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.end_point().map_err(|error| line.blame(trim(part), error))?;
                }
                _ => {}
            }
        }
        if self.depth == 0 {
            self.end_point().map_err(|error| line.blame(text, error))
        } else {
            Ok(())
        }
    }

    fn end_point(&mut self) -> Result<()> {
        let (Axes { across, down, s, .. }, count) = (self.axes, self.numbers.len());
        let width = 2 + usize::from(s.is_some());
        let Some(&first) = self.numbers.first() else { return Ok(()) };
        let has_index = *self.has_index.get_or_insert(count == width + 1);
        let numbers = &self.numbers[usize::from(has_index)..];
        if numbers.len() != width
            || has_index && first <= std::mem::replace(&mut self.last_index, first)
        {
            let index = if has_index { "a rising index and " } else { "" };
            return Err(Error::input(format!(
                "expected {index}the {width} coordinates of a point"
            )));
        } else if s.is_some() && numbers.iter().sum::<i64>() != 0 {
            return Err(Error::input("q, r and s do not add up to 0"));
        }
        let place = Cell::new(numbers[across], numbers[down]);
        if self.rows.place(self.rows.cell(place.x, place.y)) != place {
            return Err(Error::input("this point lies in a gap of the doubled rows"));
        }
        self.numbers.clear();
        self.writer.word(self.rows.cell(place.x, place.y), 1)
    }
}
