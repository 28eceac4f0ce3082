//! The notation of births and survivals: `B3/S23`, and with letters `B3/S2-i34q` or `B2o/S2m34H`.

use std::fmt::Write as _;

use super::cursor::{Cursor, Fault};
use super::{CountSets, Neighborhood, Transition, letters};
use crate::geometry::Lattice;

/// For each count, a bit for each of its letters that is chosen. A count without letters has one.
type Half = [u16; 9];

const SUFFIXES: [(&str, Lattice); 2] = [("H", Lattice::Hex), ("V", Lattice::VonNeumann)];

/// The parts of a rule as they are written.
pub(super) struct Spelling {
    pub(super) birth: String,
    pub(super) survival: String,
    pub(super) suffix: &'static str,
}

/// Reads the whole of `text`. Without `B` or `S`, survival comes first.
pub(super) fn read(mut text: Cursor) -> Result<(Lattice, Transition), Fault> {
    let lattice = read_lattice(&mut text);
    read_on(text, lattice).map(|transition| (lattice, transition))
}

/// The same without the letter of the lattice.
pub(super) fn read_on(mut text: Cursor, lattice: Lattice) -> Result<Transition, Fault> {
    let whole = text;
    let expected = "expected birth and survival counts, as in B3/S23";

    let first_tag = text.take_any("bs");
    let first = read_half(&mut text, lattice)?;
    let is_parted = text.take_any("/_").is_some();
    let at_second = text;
    let second_tag = text.take_any("bs");
    let second = read_half(&mut text, lattice)?;
    if !text.is_empty() {
        return Err(text.fault_at_next(expected));
    }
    let (birth, survival) = match (first_tag, second_tag) {
        (None, None) if !is_parted => return Err(whole.fault(expected)),
        // As in Golly, a lone tag amid the counts is that of them all.
        (None, Some(tag)) if !is_parted => {
            let (all, none) =
                (std::array::from_fn(|count| first[count] | second[count]), Half::default());
            if tag == 'b' { (all, none) } else { (none, all) }
        }
        (Some(first), Some(second)) if first == second => {
            return Err(at_second.fault_at_next(expected));
        }
        (Some('b'), _) | (_, Some('s')) => (first, second),
        _ => (second, first),
    };
    Ok(transition(birth, survival, lattice))
}

/// Takes the letter of the lattice off the end.
pub(super) fn read_lattice(text: &mut Cursor) -> Lattice {
    let found = SUFFIXES.iter().find(|(suffix, _)| text.take_suffix(suffix));
    found.map_or(Lattice::Moore, |&(_, lattice)| lattice)
}

fn read_half(text: &mut Cursor, lattice: Lattice) -> Result<Half, Fault> {
    let (mut half, most) = (Half::default(), lattice.neighbors().len());
    while let Some(count) = text.peek().and_then(|digit| digit.to_digit(10)) {
        let count = count as usize;
        if count > most {
            return Err(text.fault_at_next(format!(
                "it counts {count} neighbors, but a cell has only {most} on {lattice}"
            )));
        }
        text.skip();
        half[count] |= read_letters(text, count, lattice)?;
    }
    Ok(half)
}

fn read_letters(text: &mut Cursor, count: usize, lattice: Lattice) -> Result<u16, Fault> {
    let is_negated = text.take_any("-").is_some();
    let mut listed = 0;
    while let Some(letter) = text.peek().filter(|&c| c.is_alphabetic() && !matches!(c, 'b' | 's')) {
        let index = letters::of(count, lattice).position(|(known, _)| known == letter);
        listed |= 1 << index.ok_or_else(|| text.fault_at_next(advice(count, letter, lattice)))?;
        text.skip();
    }
    match (is_negated, listed) {
        (false, 1..) => Ok(listed),
        _ => Ok(all_letters(count, lattice) & !listed),
    }
}

/// Which letters may stand where `found` does.
fn advice(count: usize, found: char, lattice: Lattice) -> String {
    let known: Vec<_> = letters::of(count, lattice).map(|(letter, _)| letter.to_string()).collect();
    let mut advice = match known.is_empty() {
        true => format!("on {lattice}, {count} takes no letter"),
        false => format!("on {lattice}, {count} takes the letters {}", known.join(" ")),
    };
    if lattice != Lattice::Hex && letters::of(count, Lattice::Hex).any(|(hex, _)| hex == found) {
        advice += "; a rule on hexagons ends in H";
    }
    advice
}

fn all_letters(count: usize, lattice: Lattice) -> u16 {
    (1 << letters::of(count, lattice).count().max(1)) - 1
}

fn transition(birth: Half, survival: Half, lattice: Lattice) -> Transition {
    // Most rules have no letters, and need no table.
    let counts = |half: Half| {
        (0..).zip(half).try_fold(0, |set, (count, chosen)| match chosen {
            0 => Some(set),
            _ => (chosen == all_letters(count, lattice)).then_some(set | 1 << count),
        })
    };
    if let (Some(birth), Some(survival)) = (counts(birth), counts(survival)) {
        return Transition::Counts(CountSets { birth, survival });
    }
    Transition::from_fn(lattice, |cells| {
        let half = if cells.is_occupied() { survival } else { birth };
        half[cells.count(lattice)] >> letters::index(cells, lattice) & 1 == 1
    })
}

/// The canonical spelling, or `None` if this notation cannot say the rule.
pub(super) fn write(transition: Transition, lattice: Lattice) -> Option<Spelling> {
    let halves = match transition {
        Transition::Counts(CountSets { birth, survival }) => [birth, survival].map(|set| {
            std::array::from_fn(|count| all_letters(count, lattice) * (set >> count & 1))
        }),
        Transition::Table(table) => {
            if lattice == Lattice::VonNeumann || !letters::is_isotropic(transition, lattice) {
                return None;
            }
            let mut halves = [Half::default(); 2];
            for cells in Neighborhood::all().filter(|&cells| table.next(cells)) {
                let half = &mut halves[usize::from(cells.is_occupied())];
                half[cells.count(lattice)] |= 1 << letters::index(cells, lattice);
            }
            halves
        }
    };
    let [birth, survival] = halves.map(|half| write_half(half, lattice));
    let suffix = SUFFIXES.iter().find(|&&(_, of)| of == lattice).map_or("", |&(suffix, _)| suffix);
    Some(Spelling { birth, survival, suffix })
}

fn write_half(half: Half, lattice: Lattice) -> String {
    let mut text = String::new();
    for (count, chosen) in (0..).zip(half).filter(|&(_, chosen)| chosen != 0) {
        let spell = |set: u16| -> String {
            let letters = letters::of(count, lattice).enumerate();
            letters.filter(|(index, _)| set >> index & 1 == 1).map(|(_, (c, _))| c).collect()
        };
        let (listed, missing) = (spell(chosen), spell(!chosen));
        // The shorter spelling wins. On a tie, squares list the letters and hexagons negate them.
        let negates = missing.len() + usize::from(lattice != Lattice::Hex) < listed.len();
        let _ = match (missing.is_empty(), negates) {
            (true, _) => write!(text, "{count}"),
            (false, true) => write!(text, "{count}-{missing}"),
            (false, false) => write!(text, "{count}{listed}"),
        };
    }
    text
}
