//! Tries the notations of a rule in turn, and chooses one to write.

use super::cursor::{Cursor, Fault};
use super::{
    Family, Rule, RuleTable, Transition, TwoStateRule, base64, counts, generations, hrot, names,
    wolfram,
};
use crate::geometry::Lattice;

/// Reads what stands before the grid.
pub(super) fn read(mut text: Cursor) -> Result<(Lattice, Family), Fault> {
    if text.take_suffix("history") {
        return read_two_state(text).map(|(lattice, it)| (lattice, Family::History(it)));
    }
    match names::spelling(text.as_str()) {
        Some(names::WIREWORLD) => {
            let table = RuleTable::wireworld();
            Ok((table.lattice(), Family::Table(table)))
        }
        Some(spelling) => read(Cursor::new(spelling)),
        None if hrot::starts(text) => hrot::read(text),
        None => match read_two_state(text) {
            Ok((lattice, transition)) => Ok((lattice, Family::TwoState(transition))),
            Err(fault) => generations::read(text).unwrap_or(Err(fault)),
        },
    }
}

/// Reads a rule of two states and nearest neighbors.
pub(super) fn read_two_state(mut text: Cursor) -> Result<(Lattice, Transition), Fault> {
    if let Some(spelling) = names::spelling(text.as_str()).filter(|it| it.starts_with('B')) {
        counts::read(Cursor::new(spelling))
    } else if !text.as_str().starts_with("Map") && text.take_prefix("map") {
        // `MapleLeaf` would do as base64, but it is a name.
        base64::read(text)
    } else {
        wolfram::read(text).unwrap_or_else(|| counts::read(text))
    }
}

/// The plainest spelling, without the grid.
pub(super) fn write(rule: &Rule) -> String {
    write_with(rule, |transition| counts::write(transition, rule.lattice))
}

/// Golly reads no letters on hexagons, and before its release 4 no lists of counts.
pub(super) fn write_for_golly(rule: &Rule) -> String {
    let older = match &rule.family {
        Family::LargerThanLife(rule) => hrot::write_older_form(rule),
        _ => None,
    };
    older.unwrap_or_else(|| {
        write_with(rule, |transition| {
            let has_letters = matches!(transition, Transition::Table(_));
            counts::write(transition, rule.lattice)
                .filter(|_| !(has_letters && rule.lattice == Lattice::Hex))
        })
    })
}

fn write_with(rule: &Rule, in_counts: impl Fn(Transition) -> Option<counts::Spelling>) -> String {
    let two_state = |transition| match in_counts(transition) {
        Some(counts::Spelling { birth, survival, suffix }) => {
            format!("B{birth}/S{survival}{suffix}")
        }
        None if cfg!(tilewalk_puzzles) => unreachable!("the puzzles only count neighbors"),
        None => wolfram::write(transition, rule.lattice)
            .unwrap_or_else(|| base64::write(transition, rule.lattice)),
    };
    match rule.family {
        Family::TwoState(transition) => two_state(transition),
        _ if cfg!(tilewalk_puzzles) => unreachable!("the puzzles have two states"),
        Family::History(it)
            if (it, rule.lattice) == (TwoStateRule::LIFE.transition, Lattice::Moore) =>
        {
            "LifeHistory".into()
        }
        Family::History(transition) => two_state(transition) + "History",
        Family::Generations { transition, states } => match in_counts(transition) {
            Some(counts::Spelling { birth, survival, suffix }) => {
                format!("{survival}/{birth}/{states}{suffix}")
            }
            None => format!("{}/{states}", base64::write(transition, rule.lattice)),
        },
        Family::LargerThanLife(ref rule) => hrot::write(rule),
        Family::Table(ref table) => table.name.clone(),
    }
}
