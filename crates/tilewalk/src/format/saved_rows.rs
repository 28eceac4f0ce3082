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

use super::characters::{self, Plan};
use super::{Hints, ParsedPattern, Placement, Preamble, generation, position, unexpected};
use crate::error::Result;
use crate::geometry::{Cell, Lattice, Topology};
use crate::grid::{Layout, Stagger, TextLayout};
use crate::input::Lines;
use crate::input::glyphs::{is_space, words_by};
use crate::rule::Rule;
use crate::runtime::{Runtime, Tag};

pub(super) const START: &[u8] = b"# tilewalk Rule=";

/// Where the rows lay when they were saved, and under which rule.
#[derive(Clone, Copy)]
pub(super) struct SavedPlace {
    rule: Rule,
    corner: Cell,
    stagger: Stagger,
}

impl SavedPlace {
    /// The same place for `rows`, unless an option or an edit has given them another grid.
    pub(super) fn of(self, rows: TextLayout, rule: Rule, hints: Hints) -> Option<TextLayout> {
        let Self { corner, stagger, .. } = self;
        let Topology { width, height, .. } = rule.topology;
        let is_fitted = matches!(stagger, Stagger::Wrapped(_) | Stagger::Mirrored);
        let holds = (hints.edges, hints.layout) == (None, None)
            && (rule.topology, rows.stagger.layout()) == (self.rule.topology, stagger.layout())
            && (!is_fitted || (rows.columns, rows.rows) == (width, height));
        holds.then_some(TextLayout { corner, stagger, ..rows })
    }
}

pub(super) fn read(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let line = lines.next()?.expect("the comment was seen");
    let mut place =
        SavedPlace { rule: Rule::LIFE, corner: Cell::default(), stagger: Stagger::None };
    let mut first_generation = 0;
    for field in words_by(line.text, is_space).skip(2) {
        let unknown =
            || unexpected(line, field, "`Rule=`, `Pos=`, `Gen=` or `Rows=` with a layout");
        let sign = memchr::memchr(b'=', field).ok_or_else(unknown)?;
        match (&field[..sign], &field[sign + 1..]) {
            (b"Rule", rule) => place.rule = super::rule(line, rule)?,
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
    let mut parsed = characters::read(lines, Plan::saved(drawn.is_some()), as_written, runtime)?;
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
pub(crate) fn write_preamble(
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
