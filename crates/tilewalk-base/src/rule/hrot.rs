//! The notations of Larger than Life: `R5,C2,S33-57,B34-45`, the older
//! `R5,C0,M1,S34..58,B34..45,NM`, and Kellie Evans's `5,34,45,34,58`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cursor::{Cursor, Fault};
use super::{Family, LargerThanLife, Shape};
use crate::geometry::Lattice;

const LONGEST_RANGE: u64 = 500;

const SHAPES: [(char, Shape); 6] = [
    ('M', Shape::Moore),
    ('N', Shape::VonNeumann),
    ('C', Shape::Circle),
    ('H', Shape::Hexagon),
    ('+', Shape::Cross),
    ('B', Shape::Checkerboard),
];

/// Golly's other neighborhoods.
const OTHER_SHAPES: [(char, &str); 11] = [
    ('2', "Euclidean"),
    ('3', "tripod"),
    ('A', "asterisk"),
    ('D', "aligned checkerboard"),
    ('G', "Gaussian"),
    ('L', "triangular"),
    ('W', "weighted"),
    ('X', "saltire"),
    ('#', "hash"),
    ('*', "star"),
    ('@', "custom"),
];

/// Counts as they are written, with the place of each.
type Counts<'a> = Vec<(RangeInclusive<u64>, Cursor<'a>)>;

/// Whether the text starts with a range and a comma.
pub(super) fn starts(mut text: Cursor) -> bool {
    text.take_any("r");
    text.take_number().is_some() && text.take_any(",").is_some()
}

pub(super) fn read(mut text: Cursor) -> Result<(Lattice, Family), Fault> {
    let is_labelled = text.take_any("r").is_some();
    let range = read_number(&mut text, 1..=LONGEST_RANGE, "the range")? as u32;
    let (states, counts_middle, birth, survival, shape);
    if is_labelled {
        expect(&mut text, "c", "`,C` and the number of states")?;
        states = read_number(&mut text, 0..=256, "the number of states")?.max(2) as u16;
        counts_middle = take_field(&mut text, "m") && read_number(&mut text, 0..=1, "`M`")? == 1;
        expect(&mut text, "s", "`,S` and the counts for survival")?;
        survival = read_counts(&mut text)?;
        expect(&mut text, "b", "`,B` and the counts for birth")?;
        birth = read_counts(&mut text)?;
        shape = if take_field(&mut text, "n") { read_shape(&mut text)? } else { Shape::Moore };
    } else {
        (birth, survival) = (read_pair(&mut text)?, read_pair(&mut text)?);
        (states, counts_middle, shape) = (2, true, Shape::Moore);
    }
    if !text.is_empty() {
        return Err(text.fault_at_next("expected a rule such as R5,C2,S33-57,B34-45"));
    }
    let size = shape.size(range);
    let birth = normalize(birth, 0, size)?;
    let survival = normalize(survival, counts_middle.into(), size)?;
    let rule = LargerThanLife { range, shape, states, birth, survival };
    Ok((shape.lattice(), Family::LargerThanLife(Arc::new(rule))))
}

/// Takes a comma and a letter, if they come next.
fn take_field(text: &mut Cursor, letter: &str) -> bool {
    let mut rest = *text;
    let is_next = rest.take_any(",").is_some() && rest.take_any(letter).is_some();
    *text = if is_next { rest } else { *text };
    is_next
}

fn expect(text: &mut Cursor, letter: &str, what: &str) -> Result<(), Fault> {
    take_field(text, letter)
        .then_some(())
        .ok_or_else(|| text.fault_at_next(format!("expected {what}")))
}

fn read_number(text: &mut Cursor, allowed: RangeInclusive<u64>, what: &str) -> Result<u64, Fault> {
    let (start, (least, most)) = (*text, allowed.clone().into_inner());
    let number = text.take_number().filter(|number| allowed.contains(number));
    number.ok_or_else(|| start.fault_at_next(format!("{what} must be from {least} to {most}")))
}

fn read_count(text: &mut Cursor) -> Result<u64, Fault> {
    text.take_number().ok_or_else(|| text.fault_at_next("expected a count"))
}

/// Reads `,34,45`.
fn read_pair<'a>(text: &mut Cursor<'a>) -> Result<Counts<'a>, Fault> {
    text.take_any(",");
    let (place, least) = (*text, read_count(text)?);
    text.take_any(",");
    Ok(vec![(least..=read_count(text)?, place)])
}

/// Reads `4,9-12` or `34..45`, or nothing.
fn read_counts<'a>(text: &mut Cursor<'a>) -> Result<Counts<'a>, Fault> {
    let (mut counts, mut rest) = (Vec::new(), *text);
    while let (place, Some(least)) = (rest, rest.take_number()) {
        let is_range = rest.take_prefix("..") || rest.take_prefix("-");
        counts.push((least..=if is_range { read_count(&mut rest)? } else { least }, place));
        *text = rest;
        if rest.take_any(",").is_none() {
            break;
        }
    }
    Ok(counts)
}

fn read_shape(text: &mut Cursor) -> Result<Shape, Fault> {
    let (place, letter) = (*text, text.peek().map(|letter| letter.to_ascii_uppercase()));
    text.skip();
    let shape = SHAPES.iter().find(|&&(own, _)| Some(own) == letter);
    shape.map(|&(_, shape)| shape).ok_or_else(|| {
        let other = OTHER_SHAPES.iter().find(|&&(own, _)| Some(own) == letter);
        let refusal =
            other.map(|(_, name)| format!("tilewalk does not run the {name} neighborhood; "));
        place.fault_at_next(refusal.unwrap_or_default() + "expected NM, NN, NC, NH, N+ or NB")
    })
}

/// Takes the `middle` cell out of the counts, and joins those that touch.
fn normalize(
    mut counts: Counts,
    middle: u64,
    size: u32,
) -> Result<Vec<RangeInclusive<u32>>, Fault> {
    counts.sort_unstable_by_key(|(counts, _)| *counts.start());
    let (mut joined, size) = (Vec::<RangeInclusive<u32>>::new(), u64::from(size));
    for (counts, place) in counts {
        if counts.is_empty() {
            return Err(place.fault_at_next("a range of counts must start with the smaller"));
        } else if *counts.end() > size + 1 {
            return Err(place.fault_at_next(format!("a cell has only {size} neighbors")));
        }
        let least = counts.start().saturating_sub(middle) as u32;
        let Some(most) = counts.end().checked_sub(middle).map(|it| it.min(size) as u32) else {
            continue;
        };
        match joined.last_mut() {
            Some(last) if least <= last.end() + 1 => *last = *last.start()..=most.max(*last.end()),
            _ => joined.extend((least <= most).then_some(least..=most)),
        }
    }
    Ok(joined)
}

fn letter(shape: Shape) -> char {
    SHAPES[shape as usize].0
}

pub(super) fn write(rule: &LargerThanLife) -> String {
    let list = |counts: &[RangeInclusive<u32>]| {
        let spell = |counts: &RangeInclusive<u32>| match (counts.start(), counts.end()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        Vec::from_iter(counts.iter().map(spell)).join(",")
    };
    let LargerThanLife { range, shape, states, birth, survival } = rule;
    let shape =
        if *shape == Shape::Moore { String::new() } else { format!(",N{}", letter(*shape)) };
    format!("R{range},C{states},S{},B{}{shape}", list(survival), list(birth))
}

/// `None` if that form cannot say the rule.
pub(super) fn write_older_form(rule: &LargerThanLife) -> Option<String> {
    let LargerThanLife { range, shape, states, .. } = *rule;
    let ([birth], [survival], Shape::Moore | Shape::VonNeumann | Shape::Circle) =
        (&*rule.birth, &*rule.survival, shape)
    else {
        return None;
    };
    let (states, shape) = (if states == 2 { 0 } else { states }, letter(shape));
    let (least, most) = (survival.start() + 1, survival.end() + 1);
    Some(format!(
        "R{range},C{states},M1,S{least}..{most},B{}..{},N{shape}",
        birth.start(),
        birth.end()
    ))
}
