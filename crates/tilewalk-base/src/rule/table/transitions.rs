//! The `@TABLE` section: three settings, and then variables and transitions.

use std::collections::BTreeMap;

use super::compile::{Compiler, SetId};
use super::line::Line;
use super::neighborhoods::{NEIGHBORHOODS, Symmetries, TableNeighborhood};
use super::tree::DecisionTree;
use crate::error::{Error, Result};
use crate::runtime::Runtime;

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

pub(super) fn read<'a>(
    heading: Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
    runtime: &Runtime,
) -> Result<(DecisionTree, Symmetries)> {
    let (mut lines, mut settings) = (lines.peekable(), [None; 3]);
    while let Some((index, setting)) =
        lines.peek().and_then(setting).filter(|it| settings[it.0].is_none())
    {
        settings[index] = Some(setting);
        lines.next();
    }
    let [Some(states), Some(neighborhood), Some(symmetries)] = settings else {
        let missing = SETTINGS[settings.iter().take_while(|it| it.is_some()).count()];
        let line = lines.next().unwrap_or(heading);
        return Err(line.expected(line.text, &format!("`{missing}:` at the start of the table")));
    };
    let states = states.0.number(states.1, 2..=256, "a number of states")?;
    let neighborhood = choose(neighborhood, &NEIGHBORHOODS, |it: &TableNeighborhood| it.name)?;
    let symmetries = choose(symmetries, neighborhood.symmetries, |it| it.0)?.1;

    let offsets = neighborhood.offsets();
    let mut table = Table {
        states,
        images: symmetries.images(offsets.len() - 1),
        variables: BTreeMap::new(),
        compiler: Compiler::new(states as u16, offsets, symmetries == Symmetries::Permute, runtime),
    };
    for line in lines {
        if setting(&line).is_some() {
            return Err(
                line.blame(line.text, Error::input("a table has each setting once, at its start"))
            );
        }
        match line.text.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => table.declare(line, rest)?,
            _ => table.add_transition(line)?,
        }
    }
    let tree = table.compiler.finish().map_err(|error| heading.blame(heading.text, error))?;
    Ok((tree, symmetries))
}

/// Which setting a line is, with the line and its value.
fn setting<'a>(line: &Line<'a>) -> Option<(usize, (Line<'a>, &'a str))> {
    (0..).zip(SETTINGS).find_map(|(index, key)| Some((index, (*line, line.value_of(key)?))))
}

fn choose<'a, T>((line, value): (Line, &str), all: &'a [T], name: fn(&T) -> &str) -> Result<&'a T> {
    all.iter().find(|it| name(it).eq_ignore_ascii_case(value)).ok_or_else(|| {
        line.expected(value, &format!("one of {}", Vec::from_iter(all.iter().map(name)).join(", ")))
    })
}

struct Table<'a> {
    states: u32,
    images: Vec<Vec<usize>>,
    variables: BTreeMap<&'a str, Vec<u8>>,
    compiler: Compiler,
}

impl<'a> Table<'a> {
    /// Reads `a={0,1,b}`.
    fn declare(&mut self, line: Line, text: &'a str) -> Result<()> {
        let is_gap = |character: char| character.is_whitespace() || "={,}".contains(character);
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        let (name, mut states) = (words.next(), Vec::new());
        for word in words {
            for state in self.states_of(line, word)? {
                states.extend((!states.contains(&state)).then_some(state));
            }
        }
        let name = name.filter(|_| !states.is_empty());
        let name =
            name.ok_or_else(|| line.expected(text, "a name and its states, as in `a={0,1}`"))?;
        self.variables.insert(name, states);
        Ok(())
    }

    fn states_of(&self, line: Line, word: &str) -> Result<Vec<u8>> {
        match self.variables.get(word) {
            Some(states) => Ok(states.clone()),
            None => {
                Ok(vec![line.number(word, 0..=self.states - 1, "a variable, or a state")? as u8])
            }
        }
    }

    /// A variable that comes twice is *bound*: it has the same state in each place. The first
    /// match wins, so the states are taken in Golly's order, with the first name changing fastest.
    fn add_transition(&mut self, line: Line<'a>) -> Result<()> {
        let cells = self.images[0].len() + 1;
        let mut words = Vec::from_iter(line.words().take(cells + 2));
        if !line.text.contains(',') && self.states <= 10 && self.variables.is_empty() {
            let digits = line.text.matches(|character: char| !character.is_whitespace());
            words = digits.take(cells + 2).collect();
        }
        if words.len() != cells + 1 {
            let what = format!(
                "{} states: a cell, its {} neighbors and what it becomes",
                cells + 1,
                cells - 1
            );
            return Err(line.expected(line.text, &what));
        }
        let states =
            words.iter().map(|word| self.states_of(line, word)).collect::<Result<Vec<_>>>()?;
        let is_bound = |name: &str| words.iter().filter(|&&word| word == name).count() > 1;
        if states[cells].len() > 1 && !is_bound(words[cells]) {
            return Err(
                line.expected(words[cells], "a state, or a variable that comes before it too")
            );
        }
        let mut bound = Vec::from_iter((0..cells).filter(|&at| is_bound(words[at])));
        bound.sort_unstable_by_key(|&at| words[at]);
        bound.dedup_by_key(|at| words[*at]);

        let choices =
            bound.iter().fold(1_u64, |all, &at| all.saturating_mul(states[at].len() as u64));
        let blame = |error| line.blame(line.text, error);
        self.compiler.expect(choices.saturating_mul(self.images.len() as u64)).map_err(blame)?;
        for mut choice in 0..choices {
            let mut chosen = Vec::from_iter(states.iter().map(Vec::as_slice));
            for &at in &bound {
                let count = states[at].len() as u64;
                let state = &states[at][(choice % count) as usize..][..1];
                (0..=cells).filter(|&it| words[it] == words[at]).for_each(|it| chosen[it] = state);
                choice /= count;
            }
            let sets: Vec<SetId> = chosen[..cells].iter().map(|it| self.compiler.set(it)).collect();
            for image in &self.images {
                let turned = [sets[0]].into_iter().chain(image.iter().map(|&at| sets[1 + at]));
                self.compiler.add(turned.collect(), chosen[cells][0]).map_err(blame)?;
            }
        }
        Ok(())
    }
}
