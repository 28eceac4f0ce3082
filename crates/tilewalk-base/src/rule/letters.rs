//! The letters of isotropic rules: Alan Hensel's on squares, and Paul Callahan's on hexagons.
//!
//! A letter names an arrangement of so many neighbors, with its rotations and reflections.

use super::{Neighborhood, Transition};
use crate::geometry::{Cell, Lattice};

/// A letter, and one of its arrangements as a bit for each place of the [`ring`], the first highest.
type Letter = (char, u8);

/// For one to four neighbors. Five to seven are their complements, letter for letter.
#[rustfmt::skip]
const SQUARE: [&[Letter]; 4] = [
    &[('c', 0b0100_0000), ('e', 0b1000_0000)],
    &[('a', 0b1100_0000), ('c', 0b0101_0000), ('e', 0b1010_0000), ('i', 0b1000_1000),
      ('k', 0b1001_0000), ('n', 0b0100_0100)],
    &[('a', 0b1110_0000), ('c', 0b0101_0100), ('e', 0b1010_1000), ('i', 0b1100_0001),
      ('j', 0b1100_0010), ('k', 0b1010_0100), ('n', 0b1101_0000), ('q', 0b1100_0100),
      ('r', 0b1100_1000), ('y', 0b1001_0100)],
    &[('a', 0b1111_0000), ('c', 0b0101_0101), ('e', 0b1010_1010), ('i', 0b1101_1000),
      ('j', 0b1100_1010), ('k', 0b1101_0010), ('n', 0b1101_0001), ('q', 0b1110_0100),
      ('r', 0b1110_1000), ('t', 0b1100_1001), ('w', 0b1100_0110), ('y', 0b1101_0100),
      ('z', 0b1100_1100)],
];

/// For two to four neighbors: ortho, meta and para, as on a benzene ring.
const HEX: [&[Letter]; 3] = [
    &[('o', 0b110_000), ('m', 0b101_000), ('p', 0b100_100)],
    &[('o', 0b111_000), ('m', 0b110_100), ('p', 0b101_010)],
    &[('o', 0b111_100), ('m', 0b111_010), ('p', 0b110_110)],
];

/// The letters for a count, in their canonical order. Many counts have none.
pub(super) fn of(count: usize, lattice: Lattice) -> impl Iterator<Item = Letter> {
    let (letters, complement) = match (lattice, count) {
        (Lattice::Moore, 1..=4) => (SQUARE[count - 1], 0),
        (Lattice::Moore, 5..=7) => (SQUARE[7 - count], u8::MAX),
        (Lattice::Hex, 2..=4) => (HEX[count - 2], 0),
        _ => (&[][..], 0),
    };
    letters.iter().map(move |&(letter, arrangement)| (letter, arrangement ^ complement))
}

/// The place in [`of`] of the letter for these neighbors; 0 where their count has no letters.
pub(super) fn index(cells: Neighborhood, lattice: Lattice) -> usize {
    let is_image = |arrangement| images(cells, lattice).any(|image| image == arrangement);
    of(cells.count(lattice), lattice).position(|(_, ring)| is_image(ring)).unwrap_or(0)
}

pub(super) fn is_isotropic(transition: Transition, lattice: Lattice) -> bool {
    let Transition::Table(table) = transition else { return true };
    let mut outcomes = [[None; 256]; 2];
    Neighborhood::all().all(|cells| {
        let class = images(cells, lattice).min().unwrap_or_default();
        let outcome = &mut outcomes[usize::from(cells.is_occupied())][usize::from(class)];
        *outcome.get_or_insert(table.next(cells)) == table.next(cells)
    })
}

/// The neighbors clockwise from the north, and how many places one rotation moves them.
fn ring(lattice: Lattice) -> (&'static [(i64, i64)], usize) {
    match lattice {
        Lattice::Moore => {
            (&[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], 2)
        }
        Lattice::Hex => (&[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)], 1),
        Lattice::VonNeumann => (&[(0, -1), (1, 0), (0, 1), (-1, 0)], 1),
    }
}

/// The arrangement of the neighbors in each rotation and reflection.
fn images(cells: Neighborhood, lattice: Lattice) -> impl Iterator<Item = u8> {
    let (ring, rotation) = ring(lattice);
    let read = move |start: usize, stride: usize| {
        let places = (0..ring.len()).map(|step| ring[(start + step * stride) % ring.len()]);
        places.fold(0, |bits, (x, y)| bits << 1 | u8::from(cells.has(Cell::new(x, y))))
    };
    let starts = (0..ring.len()).step_by(rotation);
    starts.flat_map(move |start| [read(start, 1), read(start, ring.len() - 1)])
}
