//! The bulk of a large plain grid, read in whole bands of chunks and on all threads.

use tilewalk_base::error::Result;
use tilewalk_base::grid::BandWriter;
use tilewalk_base::grid::chunk::SIDE;
use tilewalk_base::runtime::Runtime;

use crate::format::pack::PlainRows;
use crate::input::{Lines, Piece};

/// A band's text may take this part of the memory limit, since several are read ahead.
const BAND_SHARE: u64 = 256;

/// Reads the bands from row `top` on, up to the first that is not all plain, and counts their rows.
pub(super) fn read(
    lines: &mut Lines,
    plain: PlainRows,
    (top, writer): (i64, &mut BandWriter),
    runtime: &Runtime,
) -> Result<usize> {
    let band_bytes = plain.stride().saturating_mul(SIDE);
    if band_bytes as u64 > runtime.memory_limit() / BAND_SHARE {
        return Ok(0);
    }
    let length = runtime.work_sizes.segment.next_multiple_of(band_bytes);
    let (mut rows, mut left_over) = (0, Vec::new());
    runtime.pipeline(
        length,
        |piece: &mut Piece| lines.read(piece, length),
        |piece| plain.pack_bands(piece.bytes(), runtime.level),
        |piece, bands| {
            let mut text = piece.bytes();
            if left_over.is_empty() {
                for band in bands {
                    writer.band(top + rows as i64, band)?;
                    (rows, text) = (rows + SIDE, &text[band_bytes..]);
                }
            }
            left_over.extend_from_slice(text);
            Ok(left_over.is_empty())
        },
    )?;
    lines.put_back(left_over);
    lines.skip(0, rows as u64);
    Ok(rows)
}
