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
mod highest_state;
mod hints;
mod life;
mod lists;
pub mod macrocell;
mod mcell;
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
mod tables;
mod values;
mod write;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::runtime::Runtime;

use crate::input::{Input, Lines};
use detect::FileKind;
use highest_state::HighestState;
use placement::Placement;

pub(crate) use detect::is_binary;
pub(crate) use foreign::refuse_binary;
pub(crate) use hints::grid_setters;
pub use hints::{Format, GridOptions, Hints};
pub use pattern_format::PatternFormat;
pub use placement::ParsedPattern;
pub use preamble::Preamble;

/// Reads a grid, an array or a pattern file of any format.
pub fn read(mut input: Input, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    if cfg!(tilewalk_puzzles) {
        return bare_rows::read(&mut Lines::new(input, runtime)?, hints, runtime);
    }
    hints.check_symbols()?;
    let folder = input.folder.take();
    let mut parsed = match input.take_array()? {
        Some(array) => {
            arrays::read(&mut Lines::of(input.into_raw(), runtime), array, hints, runtime)?
        }
        None => read_file(&mut Lines::new(input, runtime)?, hints, runtime)?,
    };
    if let Some(stated) = parsed.stated_rule.take() {
        let search =
            hints.table_search(&parsed.notes.annotations.tables, folder.as_deref(), runtime);
        parsed.rule = Some(stated.resolve(search)?);
    }
    if let Some(named) = hints.occupied.filter(|_| parsed.cells.keys().next().is_none()) {
        parsed.notes.add_general("occupied", || {
            format!("no cell is `{}`, so none is occupied", quote(named))
        });
    }
    Ok(parsed)
}

/// The cells of an array as a compact file, which needs none of the options that say what it means,
/// but for the rule.
pub fn pack_array(mut input: Input, hints: Hints, runtime: &Runtime) -> Result<Vec<u8>> {
    let array = input.take_array()?.ok_or_else(|| Error::input("expected an array"))?;
    let lines = &mut Lines::of(input.into_raw(), runtime);
    match arrays::as_points(lines, array, hints, runtime)? {
        Some(points) => Ok(points.into_bytes()),
        None => match arrays::read(lines, array, hints, runtime)? {
            parsed if parsed.cells.is_binary() => arrays::pbm::write(&parsed, runtime),
            parsed => arrays::npy::write(&parsed, runtime),
        },
    }
}

fn read_file(lines: &mut Lines, hints: Hints, runtime: &Runtime) -> Result<ParsedPattern> {
    lines.takes_tables = true;
    let (kind, remarks) = detect::enter(lines, hints)?;
    let (format, mut notes) = (kind.written_as(), lines.take_notes());
    let parsed = match kind {
        FileKind::Apgcode => apgcode::read(lines, runtime),
        FileKind::Cells => cells::read(lines, hints, runtime),
        FileKind::Characters(plan) => characters::read(lines, plan, hints, runtime),
        FileKind::Life => life::read(lines, hints, runtime),
        FileKind::Macrocell => macrocell::read(lines, hints, runtime),
        FileKind::MCell => mcell::read(lines, hints, runtime),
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
    let stated_rule = parsed.stated_rule.map(Ok).or(remarks.rule).transpose()?;
    notes.append(parsed.notes);
    notes.append(lines.take_notes());
    Ok(ParsedPattern { notes, format, stated_rule, ..parsed })
}
