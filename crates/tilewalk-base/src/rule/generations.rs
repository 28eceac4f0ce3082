//! The notations of Generations: `345/2/4`, `B2/S345/C4`, `MAP…/4` and Catagolue's `g4b2s345`.

use super::cursor::{Cursor, Fault};
use super::{Family, counts, notations};
use crate::geometry::Lattice;

/// `None` if the text gives no number of states.
pub(super) fn read(mut text: Cursor) -> Option<Result<(Lattice, Family), Fault>> {
    let (mut states, two_state) = if text.take_any("g").is_some() {
        let states = text;
        text.take_number()?;
        text.take_any("/_");
        (states, notations::read_two_state(text))
    } else {
        let lattice = counts::read_lattice(&mut text);
        let (rule, mut states) = text.split_at_last('/').or_else(|| text.split_at_last('_'))?;
        states.take_any("cg");
        let is_number = !states.is_empty() && states.as_str().bytes().all(|it| it.is_ascii_digit());
        if !is_number || !rule.as_str().contains(['/', '_', 'S', 's', 'P', 'p']) {
            return None;
        }
        match lattice {
            Lattice::Moore => (states, notations::read_two_state(rule)),
            _ => (states, counts::read_on(rule, lattice).map(|it| (lattice, it))),
        }
    };
    let fault = states.fault_at_next("a Generations rule has from 2 to 256 states");
    Some(two_state.and_then(|(lattice, transition)| match states.take_number() {
        Some(2) => Ok((lattice, Family::TwoState(transition))),
        Some(states @ 3..=256) => {
            Ok((lattice, Family::Generations { transition, states: states as u16 }))
        }
        _ => Err(fault),
    }))
}
