//! Tries the notations of a rule in turn.

use super::cursor::{Cursor, Fault};
use super::{Transition, base64, counts, names};
use crate::error::Result;
use crate::geometry::Lattice;

/// Reads what stands before the grid.
pub(super) fn read_name(mut text: Cursor) -> Result<(Lattice, Transition), Fault> {
    text.take_suffix("history");
    if let Some(spelling) = names::spelling(text.as_str()) {
        counts::read(Cursor::new(spelling))
    } else if !text.as_str().starts_with("Map") && text.take_prefix("map") {
        // `MapleLeaf` would do as base64, but it is a name.
        base64::read(text)
    } else {
        counts::read(text)
    }
}
