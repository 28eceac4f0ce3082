//! Writes cells as a character grid.

use std::io::Write;

use tilewalk_base::error::Result;
use tilewalk_base::grid::{Grid, TextLayout};
use tilewalk_base::runtime::Runtime;

use crate::format::pattern_format::check_text_size;

/// Writes rows with a symbol for each state. Rows of hexagons are spaced and indented, so that they look as they lie.
pub fn write(
    planes: &[Grid],
    layout: TextLayout,
    symbols: &[&str],
    out: &mut dyn Write,
    runtime: &Runtime,
) -> Result<()> {
    let hex = layout.stagger.layout().filter(|hex| hex.is_in_rows());
    let offset = |row: i64| hex.map_or(0, |hex| hex.offset(row));
    let last = layout.rows as i64 - 1;
    let leftmost = [0, last.min(1), last].map(offset).into_iter().min().unwrap_or(0);
    let width = (layout.columns << u32::from(hex.is_some())) + offset(last).unsigned_abs();
    check_text_size(width, layout.rows, runtime)?;
    let _memory = runtime.reserve(2 * layout.columns + 4 * width, "a row")?;
    let (mut text, mut cells) = (Vec::new(), vec![0; layout.columns as usize]);
    for row in 0..=last {
        text.clear();
        text.resize((offset(row) - leftmost) as usize, b' ');
        layout.read_states(planes, row, &mut cells);
        for &state in &cells {
            text.extend_from_slice(symbols[usize::from(state)].as_bytes());
            text.extend(hex.map(|_| b' '));
        }
        out.write_all(text.trim_ascii_end())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
