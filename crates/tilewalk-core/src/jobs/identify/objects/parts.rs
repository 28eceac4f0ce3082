//! Splits a cycle into parts that each run alone as they do together.
//!
//! An *island* is cells that touch, in one generation or from one to the next. Islands act on each
//! other only where together they keep an empty cell from being born. So a set of them can be taken
//! out if it gives birth at none of those places.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::{Neighborhood, TwoStateRule};

use super::sets::DisjointSets;

/// The most parts that a group is cut into at once. Each is then tried again.
const MOST_PARTS: usize = 7;
/// A search that has not ended after so many steps leaves the group whole.
const MOST_STEPS: u32 = 1 << 18;

/// An empty cell beside several islands: the parity of its generation, and the neighbors from each.
type Contact = (usize, Vec<(usize, u16)>);

/// The first generation of each part. `phases` has one period from an even generation on, and
/// then the first generation again, in the same order.
pub(super) fn split(phases: &[Vec<Cell>], rule: TwoStateRule) -> Vec<Vec<Cell>> {
    let (islands, count) = islands(phases, rule);
    let transitions = rule.transitions();
    let is_born =
        |parity: usize, cells: u16| transitions[parity].next(Neighborhood(cells), rule.lattice);
    if count == 1 {
        return vec![phases[0].clone()];
    }
    let mut contacts = Vec::from_iter(contacts(phases, &islands, rule));
    contacts.retain(|(parity, sides)| {
        let subset = |chosen: u32| {
            (0..).zip(sides).fold(0, |all, (at, side)| all | (side.1 * (chosen >> at & 1) as u16))
        };
        (1..1 << sides.len()).any(|chosen| is_born(*parity, subset(chosen)))
    });
    let mut linked = DisjointSets::new(count);
    for (_, sides) in &contacts {
        sides.iter().for_each(|side| linked.join(side.0, sides[0].0));
    }
    let (mut colors, mut parts) = linked.into_labels();
    if parts == 1 {
        let mut search = Search {
            by_last: vec![Vec::new(); count],
            is_born: &is_born,
            colors: Vec::new(),
            steps: 0,
        };
        contacts
            .iter()
            .for_each(|contact| search.by_last[contact.1[contact.1.len() - 1].0].push(contact));
        if search.are_all_free() {
            (colors, parts) = ((0..count).collect(), count);
        } else if let Some(found) =
            (2..=MOST_PARTS.min(count)).find(|&parts| search.color(parts, 0))
        {
            (colors, parts) = (search.colors, found);
        }
    }
    let mut cells = vec![Vec::new(); parts];
    phases[0].iter().zip(islands).for_each(|(&cell, island)| cells[colors[island]].push(cell));
    cells
}

/// The island of each cell of each phase, and their number.
fn islands(phases: &[Vec<Cell>], rule: TwoStateRule) -> (Vec<usize>, usize) {
    let all =
        || (0..).zip(phases).flat_map(|(time, cells)| cells.iter().map(move |&cell| (time, cell)));
    let numbers: FxHashMap<(i64, Cell), usize> = all().zip(0..).collect();
    let mut sets = DisjointSets::new(numbers.len());
    for ((time, cell), at) in all().zip(0..) {
        let near = rule.lattice.neighbors().iter().map(|&step| cell + step).chain([cell]);
        let others = near
            .flat_map(|cell| [(time, cell), (time + 1, cell)])
            .filter_map(|it| numbers.get(&it));
        others.for_each(|&other| sets.join(at, other));
    }
    (0..phases[0].len()).for_each(|at| sets.join(at, numbers.len() - phases[0].len() + at));
    sets.into_labels()
}

fn contacts(phases: &[Vec<Cell>], islands: &[usize], rule: TwoStateRule) -> BTreeSet<Contact> {
    let (mut islands, mut contacts) = (islands.iter().copied(), BTreeSet::new());
    for (time, cells) in phases[..phases.len() - 1].iter().enumerate() {
        // Each neighbor of each cell, with the cell's island and its place as seen from there.
        let mut seen = Vec::with_capacity(8 * cells.len());
        for (&cell, island) in cells.iter().zip(&mut islands) {
            let steps = rule.lattice.neighbors().iter();
            seen.extend(steps.map(|&step| ((cell.y - step.y, cell.x - step.x), island, step)));
        }
        seen.sort_unstable_by_key(|&(place, island, _)| (place, island));
        for around in seen.chunk_by(|a, b| a.0 == b.0).filter(|it| it[0].1 != it[it.len() - 1].1) {
            let side = |cells: &[(_, usize, Cell)]| {
                (cells[0].1, Neighborhood::of(cells.iter().map(|it| it.2)).0)
            };
            contacts.insert((time % 2, around.chunk_by(|a, b| a.1 == b.1).map(side).collect()));
        }
    }
    contacts
}

/// Colors the islands one by one, so that no color gives birth by itself.
struct Search<'a> {
    /// For each island, the contacts in which it is the last.
    by_last: Vec<Vec<&'a Contact>>,
    is_born: &'a dyn Fn(usize, u16) -> bool,
    colors: Vec<usize>,
    steps: u32,
}

impl Search<'_> {
    fn are_all_free(&self) -> bool {
        self.by_last
            .iter()
            .flatten()
            .all(|(parity, sides)| !sides.iter().any(|side| (self.is_born)(*parity, side.1)))
    }

    /// Whether the coloring can be finished with just so many colors, of which some are in use.
    fn color(&mut self, wanted: usize, used: usize) -> bool {
        let island = self.colors.len();
        if island == self.by_last.len() {
            return used == wanted;
        }
        for color in 0..wanted.min(used + 1) {
            self.colors.push(color);
            self.steps += 1;
            let is_quiet = |(parity, sides): &&Contact| {
                let mut cells = [0; MOST_PARTS];
                sides.iter().for_each(|&(island, side)| cells[self.colors[island]] |= side);
                !cells.iter().any(|&cells| (self.is_born)(*parity, cells))
            };
            // The depth of the search is that of the stack.
            let may_go_on = self.steps < MOST_STEPS && island < 256;
            if may_go_on
                && self.by_last[island].iter().all(is_quiet)
                && self.color(wanted, used.max(color + 1))
            {
                return true;
            }
            self.colors.pop();
        }
        false
    }
}
