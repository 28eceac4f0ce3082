//! Wolfram's rules of one dimension, such as `W30`. As in Golly, each row gives the one below it,
//! and no cell dies.

use super::cursor::{Cursor, Fault};
use super::{Neighborhood, Transition};
use crate::geometry::Lattice;

/// The three cells above, as a number from 0 to 7.
const ROW_ABOVE: u32 = 6;

/// `None` unless the text is `W` and a number.
pub(super) fn read(mut text: Cursor) -> Option<Result<(Lattice, Transition), Fault>> {
    let whole = text;
    text.take_any("w")?;
    Some(match text.take_number().filter(|_| text.is_empty())? {
        number @ 0..=254 if number % 2 == 0 => Ok((Lattice::Moore, transition(number as u8))),
        _ => Err(whole.fault("one of Wolfram's rules is an even number from 0 to 254")),
    })
}

/// `None` if it is none of them.
pub(super) fn write(of: Transition, lattice: Lattice) -> Option<String> {
    let is_born = |above: u16| u8::from(of.next(Neighborhood(above << ROW_ABOVE), lattice));
    let number = (1..8).fold(0, |number, above| number | is_born(above) << above);
    (lattice == Lattice::Moore && of == transition(number)).then(|| format!("W{number}"))
}

fn transition(number: u8) -> Transition {
    let next =
        |cells: Neighborhood| cells.is_occupied() || number >> (cells.0 >> ROW_ABOVE) & 1 == 1;
    Transition::from_fn(Lattice::Moore, next)
}
