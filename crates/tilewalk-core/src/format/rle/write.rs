//! Writes RLE as Golly does: the tight box, in lines that never split a run.

use std::io::Write;

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::{Grid, Stagger, TextLayout};
use tilewalk_base::runtime::Runtime;

use super::pen::LETTERS;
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

/// Writes the planes of a grid as RLE.
pub fn write(
    planes: &[Grid],
    preamble: &Preamble,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let bounds = planes.iter().filter_map(Grid::bounds).reduce(Bounds::union);
    check_fit(bounds)?;
    let bounds = bounds.unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 });
    // Golly looks for the position in the first line.
    write_position(bounds.first(), preamble.generation, out)?;
    write_box(planes, bounds, preamble, out, runtime)
}

/// Writes the `#CXRLE` line.
pub fn write_position(corner: Cell, generation: u64, out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "#CXRLE Pos={},{} Gen={generation}", corner.x, corner.y)?)
}

/// Writes the comments, the header, the runs and the tables of a grid that lies within `bounds`.
pub fn write_box(
    planes: &[Grid],
    bounds: Bounds,
    preamble: &Preamble,
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    preamble.write_comments(out)?;
    let rule = preamble.rule.as_ref().map(|rule| format!(", rule = {rule}")).unwrap_or_default();
    writeln!(out, "x = {}, y = {}{rule}", bounds.width, bounds.height)?;
    let corner = bounds.first();
    let mut line = Vec::new();
    let mut put = |count: u64, symbol: &[u8]| -> std::io::Result<()> {
        let start = line.len();
        if count > 1 {
            write!(line, "{count}")?;
        }
        line.extend(symbol.iter().filter(|_| count > 0));
        if line.len() > LINE_LENGTH {
            out.write_all(&line[..start])?;
            out.write_all(b"\n")?;
            line.drain(..start);
        }
        Ok(())
    };
    let has_states = preamble.has_states || planes.len() > 1;
    let [empty, live] = if has_states { [b".", b"A"] } else { [b"b", b"o"] };
    let union = (planes.len() > 1).then(|| Grid::union(planes, runtime)).transpose()?;
    let (mut at, mut states) = (corner, Vec::new());
    for (start, length) in union.as_ref().unwrap_or(&planes[0]).runs() {
        put(start.y.abs_diff(at.y), b"$")?;
        put(start.x.abs_diff(if start.y == at.y { at.x } else { corner.x }), empty)?;
        at = start + Cell::new(length as i64, 0);
        if union.is_none() {
            put(length, live)?;
            continue;
        }
        states.resize(length as usize, 0);
        let row = TextLayout { corner: start, columns: length, rows: 1, stagger: Stagger::None };
        row.read_states(planes, 0, &mut states);
        for run in states.chunk_by(u8::eq) {
            let (prefix, letter) = ((run[0] - 1) / LETTERS, (run[0] - 1) % LETTERS);
            put(run.len() as u64, &[b'o' + prefix, b'A' + letter][usize::from(prefix == 0)..])?;
        }
    }
    put(1, b"!")?;
    out.write_all(&line)?;
    out.write_all(b"\n")?;
    Ok(preamble.write_tables("", out)?)
}
