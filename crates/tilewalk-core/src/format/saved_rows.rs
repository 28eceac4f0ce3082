//! A grid of `@` and `.` below a comment that says how it goes on.
//!
//! ```text
//! # tilewalk Rule=B2/S12H Pos=-1,-1 Gen=1 Rows=odd-r
//! @ @
//!  @ .
//! ```
//!
//! `Pos` is the first cell of the first row. Only hexagons have `Rows`, and only a grid with more
//! than two states has their `Symbols`.

use std::io::{self, Write};

use bstr::ByteSlice;
use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Lattice, Topology};
use tilewalk_base::grid::{Grid, Layout, Stagger, TextLayout};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::characters::{self, Plan, StateSymbols};
use super::hints::Hints;
use super::placement::SavedPlace;
use super::rle::Header;
use super::values::{generation, position, unexpected};
use super::{ParsedPattern, Placement, Preamble};
use crate::input::glyphs::{glyphs, is_space, words_by};
use crate::input::{Lines, Tag};

pub(super) const START: &[u8] = b"# tilewalk Rule=";

/// Whether a line is that comment, be it with a typo.
pub(super) fn resembles_start(line: &[u8]) -> bool {
    let wanted: Vec<_> = START.chars().collect();
    let found: Vec<_> = line.chars().take(wanted.len() + 1).collect();
    let is_one_edit_from = |start: &[char]| {
        let same_first = start.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        let same_last =
            start.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a == b).count();
        same_first + same_last + 1 >= start.len().max(wanted.len())
    };
    let has_typo = (START.len() - 1..=START.len() + 1)
        .filter_map(|end| found.get(..end))
        .any(is_one_edit_from);
    let is_tagged = matches!(line, [b'#', b'C' | b'N' | b'O', b' ', ..]);
    has_typo && !is_tagged
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let line = lines.next()?.expect("the comment was seen");
    if !line.text.trim_ascii_start().starts_with(START) {
        return Err(unexpected(line, line.text, "`# tilewalk Rule=`"));
    }
    let mut place =
        SavedPlace { topology: Topology::NONE, corner: Cell::default(), stagger: Stagger::None };
    let (mut header, mut symbols) = (Header::default(), None);
    for field in words_by(line.text, is_space).skip(2) {
        let unknown = || {
            unexpected(line, field, "`Rule=`, `Pos=`, `Gen=`, `Symbols=` or `Rows=` with a layout")
        };
        let sign = memchr::memchr(b'=', field).ok_or_else(unknown)?;
        match (&field[..sign], &field[sign + 1..]) {
            (b"Rule", rule) => {
                let spelling = String::from_utf8_lossy(rule);
                place.topology =
                    Rule::parse_grid(&spelling).map_err(|(error, _)| line.blame(rule, error))?;
                // Edges that an option asks for take the place of those that were saved.
                let grid =
                    rule.iter().rposition(|&it| it == b':').filter(|_| hints.edges.is_some());
                header.read_rule(line, &rule[..grid.unwrap_or(rule.len())], hints)?;
            }
            (b"Symbols", all) => symbols = Some(String::from_utf8_lossy(all).into_owned()),
            (b"Pos", corner) => place.corner = position(line, corner)?,
            (b"Gen", number) => header.generation = generation(line, number)?,
            (b"Rows", name) => {
                let is_named = |&stagger: &Stagger| name_of(stagger).as_bytes() == name;
                place.stagger = Stagger::all().find(is_named).ok_or_else(unknown)?;
            }
            _ => return Err(unknown()),
        }
    }
    let drawn = place.stagger.layout();
    let symbols = symbols.as_deref().filter(|_| hints.occupied.is_none());
    let as_written = Hints {
        lattice: drawn.map(|_| Lattice::Hex),
        layout: drawn,
        symbols,
        has_states: false,
        ..hints
    };
    let plan = Plan::saved(drawn.is_some_and(Layout::is_in_rows), as_written)?;
    let mut parsed = characters::read(lines, plan, as_written, runtime)?;
    if let Placement::Rows { drawn: shown, .. } = &mut parsed.placement {
        *shown = drawn;
    }
    parsed.notes.annotations.rule = header.notes.annotations.rule;
    let Header { rule: stated_rule, generation, .. } = header;
    Ok(ParsedPattern { stated_rule, generation, saved: Some(place), ..parsed })
}

/// Writes some planes in their rows, between the comments and the tables. With more than two
/// states, they keep the `symbols` that they came with if those cannot be taken for anything else.
pub fn write(
    (planes, layout): (&[Grid], TextLayout),
    preamble: &Preamble,
    (symbols, states): (Option<&str>, u16),
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let is_clear = |symbols: &&str| {
        !symbols.contains([' ', ','])
            && glyphs(symbols.as_bytes()).count() >= states.into()
            && (preamble.comments.is_empty() || !symbols.contains('#'))
    };
    let symbols =
        symbols.filter(is_clear).map_or_else(|| StateSymbols::usual(states), String::from);
    let symbols = (states > 2).then_some(&*symbols);
    write_preamble(preamble, layout, symbols, out)?;
    characters::write(planes, layout, &StateSymbols::list(symbols.unwrap_or(".@")), out, runtime)?;
    Ok(preamble.write_tables("", out)?)
}

/// Writes the comments, below the line for the rule if there is one.
pub fn write_preamble(
    preamble: &Preamble,
    TextLayout { corner: Cell { x, y }, stagger, .. }: TextLayout,
    symbols: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(rule) = &preamble.rule {
        out.write_all(START)?;
        write!(out, "{rule} Pos={x},{y} Gen={}", preamble.generation)?;
        symbols.iter().try_for_each(|symbols| write!(out, " Symbols={symbols}"))?;
        match stagger {
            Stagger::None => writeln!(out)?,
            _ => writeln!(out, " Rows={}", name_of(stagger))?,
        }
    }
    preamble.write_comments_after(out, |comment| match comment.tag {
        Tag::Name => "#N ",
        Tag::Author => "#O ",
        Tag::Remark | Tag::Skipped => "# ",
    })
}

fn name_of(stagger: Stagger) -> String {
    match stagger {
        Stagger::None => "square".into(),
        Stagger::Hex(layout) => layout.to_string(),
        Stagger::Wrapped(layout) => format!("{layout},wrapped"),
        Stagger::Mirrored => format!("{},mirrored", Layout::Axial),
    }
}
