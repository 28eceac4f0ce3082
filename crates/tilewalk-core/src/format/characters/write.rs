//! Writes cells as a character grid.

use std::io::Write;

use tilewalk_base::error::Result;
use tilewalk_base::grid::{Grid, TextLayout};
use tilewalk_base::runtime::Runtime;

use crate::format::pattern_format::check_text_size;

/// Writes rows of two symbols. Rows of hexagons are spaced and indented, so that they look as they lie.
pub fn write(
    grid: &Grid,
    layout: TextLayout,
    [empty, occupied]: [&str; 2],
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let hex = layout.stagger.layout().filter(|hex| hex.is_in_rows());
    let offset = |row: i64| hex.map_or(0, |hex| hex.offset(row));
    let last = layout.rows as i64 - 1;
    let leftmost = [0, last.min(1), last].map(offset).into_iter().min().unwrap_or(0);
    let width = (layout.columns << u32::from(hex.is_some())) + offset(last).unsigned_abs();
    check_text_size(width, layout.rows, runtime)?;
    let _memory = runtime.reserve(layout.columns + 2 * width, "a row")?;
    let (mut text, mut cells) = (Vec::new(), vec![false; layout.columns as usize]);
    for row in 0..=last {
        text.clear();
        text.resize((offset(row) - leftmost) as usize, b' ');
        layout.read_row(grid, row, &mut cells);
        for &is_occupied in &cells {
            text.extend_from_slice(if is_occupied { occupied } else { empty }.as_bytes());
            text.extend(hex.map(|_| b' '));
        }
        out.write_all(text.trim_ascii_end())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
