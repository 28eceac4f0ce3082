//! The notation of `MAP` rules: the outcome of every neighborhood, in base64.
//!
//! The number of digits tells the lattice.

use super::parse::{Cursor, Fault};
use super::{Neighborhood, Transition};
use crate::geometry::{Cell, Lattice};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: usize = 6;

/// Reads what follows `MAP`.
pub(super) fn read(mut text: Cursor) -> Result<(Lattice, Transition), Fault> {
    text.take_suffix("==");
    let whole = text;
    let mut digits = Vec::new();
    while let Some(digit) = text.peek_exact() {
        let expected = "a MAP rule is written in letters, digits, + and /";
        digits.push(DIGITS.find(digit).ok_or_else(|| text.fault_at_next(expected))?);
        text.skip();
    }
    let lattices = [Lattice::Moore, Lattice::Hex, Lattice::VonNeumann];
    let found = lattices.into_iter().find(|&lattice| digit_count(lattice) == digits.len());
    let lattice = found.ok_or_else(|| {
        let count = digits.len();
        whole.fault(format!(
            "MAP is followed by {count} characters, not by 86 (moore), 22 (hex) or 6 (von-neumann)"
        ))
    })?;
    let outcome = |cells| {
        let (digit, bit) = locate(cells, lattice);
        digits[digit] & bit != 0
    };
    Ok((lattice, Transition::from_fn(lattice, outcome)))
}

pub(super) fn write(transition: Transition, lattice: Lattice) -> String {
    let mut digits = vec![0; digit_count(lattice)];
    for cells in Neighborhood::all().filter(|&cells| transition.next(cells, lattice)) {
        let (digit, bit) = locate(cells, lattice);
        digits[digit] |= bit;
    }
    digits.into_iter().fold("MAP".to_owned(), |text, digit| text + &DIGITS[digit..=digit])
}

fn digit_count(lattice: Lattice) -> usize {
    (2_usize << lattice.neighbors().len()).div_ceil(BITS_PER_DIGIT)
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

/// The digit that holds a neighborhood's outcome, and the mask of its bit.
fn locate(cells: Neighborhood, lattice: Lattice) -> (usize, usize) {
    let bits = cells_in_order(lattice).iter().map(|&(x, y)| cells.has(Cell::new(x, y)));
    let number = bits.fold(0, |number, bit| number << 1 | usize::from(bit));
    (number / BITS_PER_DIGIT, 0b10_0000 >> (number % BITS_PER_DIGIT))
}
