//! Grids, pattern files and paths: telling them apart, reading and writing them.
//!
//! A grid is read in three stages. `detect` finds where the wrapping ends and what kind of file
//! is inside; that kind's reader gives a [`ParsedPattern`]; and `placement` puts its cells on the
//! plane. A new format is a reader, a line in `detect` and a line in `read`.

pub(crate) mod apgcode;
mod arrays;
mod bare_rows;
mod cells;
pub mod characters;
mod detect;
mod doubled;
mod enclosure;
mod foreign;
mod hints;
mod life;
mod lists;
pub mod macrocell;
mod outline;
mod pack;
mod pattern_format;
mod placement;
mod points;
mod preamble;
pub mod rle;
pub mod saved_rows;
mod stated_rule;
pub(crate) mod steps;
mod values;
mod write;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::runtime::Runtime;

use crate::input::{Input, Lines};
use detect::FileKind;
use placement::Placement;

pub(crate) use detect::is_binary;
pub(crate) use foreign::{in_puzzles, refuse_binary};
pub(crate) use hints::grid_setters;
pub use hints::{Format, GridOptions, Hints};
pub use pattern_format::PatternFormat;
pub use placement::ParsedPattern;
pub use preamble::Preamble;

/// Reads a grid, an array or a pattern file of any format.
pub fn read(mut input: Input, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let mut parsed = match input.take_array()? {
        _ if cfg!(tilewalk_puzzles) => {
            bare_rows::read(&mut Lines::new(input, runtime)?, hints, runtime)?
        }
        Some(array) => {
            arrays::read(&mut Lines::of(input.into_raw(), runtime), array, hints, runtime)?
        }
        None => read_file(&mut Lines::new(input, runtime)?, hints, runtime)?,
    };
    if let Some(named) = hints.occupied.filter(|_| parsed.grid.chunks().len() == 0) {
        parsed.notes.add_general("occupied", || {
            format!("no cell is `{}`, so none is occupied", quote(named))
        });
    }
    Ok(parsed)
}

/// The cells of an array as a compact file, which needs none of the options that say what it means.
pub fn pack_array(mut input: Input, hints: Hints, runtime: &Runtime) -> Result<Vec<u8>> {
    let array = input.take_array()?.ok_or_else(|| Error::input("expected an array"))?;
    let lines = &mut Lines::of(input.into_raw(), runtime);
    match arrays::as_points(lines, array, hints, runtime)? {
        Some(points) => Ok(points.into_bytes()),
        None => arrays::pbm::write(&arrays::read(lines, array, hints, runtime)?, runtime),
    }
}

fn read_file(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    let (kind, remarks) = detect::enter(lines, hints)?;
    let (format, mut notes) = (kind.written_as(), lines.take_notes());
    let parsed = match kind {
        FileKind::Apgcode => apgcode::read(lines, runtime),
        FileKind::Cells => cells::read(lines, hints, runtime),
        FileKind::Characters(plan) => characters::read(lines, plan, hints, runtime),
        FileKind::Life => life::read(lines, hints, runtime),
        FileKind::Macrocell => macrocell::read(lines, hints, runtime),
        FileKind::Npy => arrays::npy::read(lines, hints, runtime),
        FileKind::Pbm => arrays::pbm::read(lines, hints, runtime),
        FileKind::Png if cfg!(tilewalk_compact) => Err(foreign::png()),
        FileKind::Png => arrays::png::read(lines, hints, runtime),
        FileKind::Points => points::read(lines, hints, runtime),
        FileKind::Sparse => arrays::sparse::read(lines, hints, runtime),
        FileKind::Rle => rle::read(lines, hints, runtime),
        FileKind::SavedRows => saved_rows::read(lines, hints, runtime),
    };
    let parsed = parsed.map_err(|error| foreign::advise(error, remarks.other_job))?;
    let rule = if parsed.rule.is_some() { parsed.rule } else { remarks.rule.transpose()? };
    notes.append(parsed.notes);
    notes.append(lines.take_notes());
    Ok(ParsedPattern { notes, format, rule, ..parsed })
}
