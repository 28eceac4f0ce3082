//! Writes RLE as Golly does: the tight box, in lines that never split a run.

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;

use crate::format::Preamble;

const LINE_LENGTH: usize = 70;

/// Refuses cells that Golly would misread, since it keeps positions and counts in 32 bits.
pub fn check_fit(bounds: Option<Bounds>) -> Result<()> {
    let fits = |start: i64, size: u64| {
        [start, size as i64, start + size as i64].into_iter().all(|it| i32::try_from(it).is_ok())
    };
    match bounds {
        Some(Bounds { x, y, width, height }) if !(fits(x, width) && fits(y, height)) => {
            let error =
                Error::limit("the cells lie too far out for RLE, which Golly reads in 32 bits");
            Err(error.with_help("save them as a macrocell, .mc"))
        }
        _ => Ok(()),
    }
}

/// Writes a grid as RLE.
pub fn write(grid: &Grid, preamble: &Preamble, out: &mut dyn Write) -> Result<()> {
    let bounds = grid.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 });
    // Golly looks for the position in the first line.
    write_position(bounds.first(), preamble.generation, out)?;
    write_box(grid, bounds, preamble, out)
}

/// Writes the `#CXRLE` line.
pub fn write_position(corner: Cell, generation: u64, out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "#CXRLE Pos={},{} Gen={generation}", corner.x, corner.y)?)
}

/// Writes the comments, the header and the runs of a grid that lies within `bounds`.
pub fn write_box(
    grid: &Grid,
    bounds: Bounds,
    preamble: &Preamble,
    out: &mut dyn Write,
) -> Result<()> {
    preamble.write_comments(out)?;
    let rule = preamble.rule.as_ref().map(|rule| format!(", rule = {rule}")).unwrap_or_default();
    writeln!(out, "x = {}, y = {}{rule}", bounds.width, bounds.height)?;
    let corner = bounds.first();
    let mut line = Vec::new();
    let mut put = |count: u64, symbol: u8| -> std::io::Result<()> {
        let start = line.len();
        if count > 1 {
            write!(line, "{count}")?;
        }
        line.extend((count > 0).then_some(symbol));
        if line.len() > LINE_LENGTH {
            out.write_all(&line[..start])?;
            out.write_all(b"\n")?;
            line.drain(..start);
        }
        Ok(())
    };
    let mut at = corner;
    for (start, length) in grid.runs() {
        put(start.y.abs_diff(at.y), b'$')?;
        put(start.x.abs_diff(if start.y == at.y { at.x } else { corner.x }), b'b')?;
        put(length, b'o')?;
        at = start + Cell::new(length as i64, 0);
    }
    put(1, b'!')?;
    out.write_all(&line)?;
    Ok(out.write_all(b"\n")?)
}
