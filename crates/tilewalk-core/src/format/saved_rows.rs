//! A grid of `@` and `.` below a comment that says how it goes on.
//!
//! ```text
//! # tilewalk Rule=B2/S12H Pos=-1,-1 Gen=1 Rows=odd-r
//! @ @
//!  @ .
//! ```
//!
//! `Pos` is the first cell of the first row. Only hexagons have `Rows`.

use std::io::{self, Write};

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Lattice, Topology};
use tilewalk_base::grid::{Layout, Stagger, TextLayout};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use super::characters::{self, Plan};
use super::hints::Hints;
use super::placement::SavedPlace;
use super::values::{generation, position, unexpected};
use super::{ParsedPattern, Placement, Preamble};
use crate::input::glyphs::{is_space, words_by};
use crate::input::{Lines, Tag};

pub(super) const START: &[u8] = b"# tilewalk Rule=";

/// Whether a line is that comment, be it with a typo.
pub(super) fn resembles_start(line: &[u8]) -> bool {
    let has = |word: &[u8]| memchr::memmem::find(&line[..line.len().min(256)], word).is_some();
    line.starts_with(START) || has(b" Pos=") && (has(b"tilewalk") || has(b" Rule="))
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let line = lines.next()?.expect("the comment was seen");
    if !line.text.trim_ascii_start().starts_with(START) {
        return Err(unexpected(line, line.text, "`# tilewalk Rule=`"));
    }
    let mut place =
        SavedPlace { rule: Rule::LIFE, corner: Cell::default(), stagger: Stagger::None };
    let mut first_generation = 0;
    for field in words_by(line.text, is_space).skip(2) {
        let unknown =
            || unexpected(line, field, "`Rule=`, `Pos=`, `Gen=` or `Rows=` with a layout");
        let sign = memchr::memchr(b'=', field).ok_or_else(unknown)?;
        match (&field[..sign], &field[sign + 1..]) {
            (b"Rule", rule) => place.rule = super::values::rule(line, rule)?,
            (b"Pos", corner) => place.corner = position(line, corner)?,
            (b"Gen", number) => first_generation = generation(line, number)?,
            (b"Rows", name) => {
                let is_named = |&stagger: &Stagger| name_of(stagger).as_bytes() == name;
                place.stagger = Stagger::all().find(is_named).ok_or_else(unknown)?;
            }
            _ => return Err(unknown()),
        }
    }
    let drawn = place.stagger.layout();
    let as_written = Hints { lattice: drawn.map(|_| Lattice::Hex), layout: drawn, ..hints };
    let plan = Plan::saved(drawn.is_some_and(Layout::is_in_rows), hints)?;
    let mut parsed = characters::read(lines, plan, as_written, runtime)?;
    if let Placement::Rows { drawn: shown, .. } = &mut parsed.placement {
        *shown = drawn;
    }
    // Edges that an option asks for take the place of those that were saved.
    let topology = if hints.edges.is_some() { Topology::NONE } else { place.rule.topology };
    let rule = Rule { topology, ..place.rule };
    parsed.notes.annotations.rule = Some(rule.to_string());
    Ok(ParsedPattern {
        rule: Some(rule),
        generation: first_generation,
        saved: Some(place),
        ..parsed
    })
}

/// Writes the comments, below the line for the rule if there is one.
pub fn write_preamble(
    preamble: &Preamble,
    TextLayout { corner: Cell { x, y }, stagger, .. }: TextLayout,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(rule) = &preamble.rule {
        out.write_all(START)?;
        write!(out, "{rule} Pos={x},{y} Gen={}", preamble.generation)?;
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
