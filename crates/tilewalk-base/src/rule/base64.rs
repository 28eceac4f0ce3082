//! The notation of `MAP` rules: the outcome of every neighborhood, in base64.
//!
//! The number of digits tells the lattice.

use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::{Engine as _, alphabet};

use super::cursor::{Cursor, Fault};
use super::{Neighborhood, Transition};
use crate::geometry::{Cell, Lattice};

/// The bits that the last digit has to spare may be anything.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Reads what follows `MAP`.
pub(super) fn read(mut text: Cursor) -> Result<(Lattice, Transition), Fault> {
    text.take_suffix("==");
    let whole = text;
    let mut digits = String::new();
    while let Some(digit) = text.peek_exact() {
        if !alphabet::STANDARD.as_str().contains(digit) {
            return Err(text.fault_at_next("a MAP rule is written in letters, digits, + and /"));
        }
        digits.push(digit);
        text.skip();
    }
    let bytes = BASE64.decode(&digits).unwrap_or_default();
    let lattices = [Lattice::Moore, Lattice::Hex, Lattice::VonNeumann];
    let found = lattices.into_iter().find(|&lattice| byte_count(lattice) == bytes.len());
    let lattice = found.ok_or_else(|| {
        let count = digits.len();
        whole.fault(format!(
            "MAP is followed by {count} characters, not by 86 (moore), 22 (hex) or 6 (von-neumann)"
        ))
    })?;
    let outcome = |cells| {
        let (byte, bit) = locate(cells, lattice);
        bytes[byte] & bit != 0
    };
    Ok((lattice, Transition::from_fn(lattice, outcome)))
}

pub(super) fn write(transition: Transition, lattice: Lattice) -> String {
    let mut bytes = vec![0; byte_count(lattice)];
    for cells in Neighborhood::all().filter(|&cells| transition.next(cells, lattice)) {
        let (byte, bit) = locate(cells, lattice);
        bytes[byte] |= bit;
    }
    format!("MAP{}", BASE64.encode(bytes))
}

fn byte_count(lattice: Lattice) -> usize {
    (2 << lattice.neighbors().len()) / 8
}

/// The cells that number a neighborhood, from the highest bit. That is reading order, except that
/// on hexagons Golly takes the bottom row first.
fn cells_in_order(lattice: Lattice) -> &'static [(i64, i64)] {
    match lattice {
        Lattice::Moore => {
            &[(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
        }
        Lattice::Hex => &[(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)],
        Lattice::VonNeumann => &[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)],
    }
}

/// The byte that holds a neighborhood's outcome, and the mask of its bit.
fn locate(cells: Neighborhood, lattice: Lattice) -> (usize, u8) {
    let bits = cells_in_order(lattice).iter().map(|&(x, y)| cells.has(Cell::new(x, y)));
    let number = bits.fold(0, |number, bit| number << 1 | usize::from(bit));
    (number / 8, 0x80 >> (number % 8))
}
