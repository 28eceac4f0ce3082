//! Writes RLE as Golly does: the tight box, in lines that never split a run.

use std::io::Write;

use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::{Grid, Pattern};
use crate::rule::Rule;

const LINE_LENGTH: usize = 70;

pub(crate) fn write(pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    let bounds = pattern.grid.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 });
    write_position(bounds.first(), pattern.generation, out)?;
    write_box(&pattern.grid, bounds, pattern.rule, out)
}

pub(crate) fn write_position(corner: Cell, generation: u64, out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "#CXRLE Pos={},{} Gen={generation}", corner.x, corner.y)?)
}

/// Writes the header and the runs of a grid that lies within `bounds`.
pub(crate) fn write_box(
    grid: &Grid,
    bounds: Bounds,
    rule: Rule,
    out: &mut dyn Write,
) -> Result<()> {
    writeln!(out, "x = {}, y = {}, rule = {rule}", bounds.width, bounds.height)?;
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
