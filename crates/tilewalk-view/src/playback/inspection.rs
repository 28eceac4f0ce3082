//! What there is to say of one cell: its state, its neighbors, and what becomes of it.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Grid, StateGrid};
use tilewalk_base::rule::Rule;
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

use super::words::counted;
use crate::edit;

/// More neighbors than this are counted, but not listed.
const MOST_SHOWN: usize = 1024;

/// A cell at the position that is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// Such as `x 2, y 1: 5 neighbors, not fewer than 4: removed in round 2`.
    pub text: String,
    /// Whether it is occupied.
    pub occupied: bool,
    /// Each neighbor, and whether that is occupied.
    pub neighbors: Vec<(Cell, bool)>,
}

impl Inspection {
    /// A cell and its neighbors, without words.
    pub(super) fn new(rule: &Rule, cell: Cell, is_occupied: impl Fn(Cell) -> bool) -> Self {
        let neighbors = edit::neighbors(rule, cell).map(|cell| (cell, is_occupied(cell))).collect();
        Self { text: String::new(), occupied: is_occupied(cell), neighbors }
    }

    /// The same in a universe, if its grid has that cell.
    pub(super) fn around(universe: &Universe, cell: Cell) -> Option<Self> {
        let rule = &universe.rule();
        // Under a table, which has no live cells, the neighbors that are not empty are shown.
        let counts = |cell| match rule.table().is_some() || rule.is_history() {
            true => universe.get(cell),
            false => universe.state(cell) == 1,
        };
        let found = edit::is_on_grid(rule, cell).then(|| Self::new(rule, cell, counts))?;
        Some(Self { occupied: universe.get(cell), ..found })
    }

    /// A cell of a universe, if its grid has that cell. `states` names an empty and an occupied
    /// cell, and `fates` the changes 0 to 0, 0 to 1, 1 to 0 and 1 to 1.
    pub(super) fn in_universe(
        universe: &Universe,
        cell: Cell,
        place: &str,
        states: [&str; 2],
        neighbor: &str,
        fates: [&str; 4],
    ) -> Option<Self> {
        let mut found = Self::around(universe, cell)?;
        let (now, count) = (usize::from(found.occupied), found.occupied_neighbors());
        found.text = format!("{place}: {}, {}", states[now], counted(count, neighbor));
        let fate = next_state(universe, cell).map(|next| fates[2 * now + usize::from(next)]);
        if let Some(fate) = fate.ok().filter(|fate| !fate.is_empty()) {
            found.text += &format!(": {fate}");
        }
        Some(found)
    }

    /// The same under a rule with more than two states, or a longer range.
    pub(super) fn of_state(universe: &Universe, cell: Cell, place: &str) -> Option<Self> {
        let rule = &universe.rule();
        let name = |state: u8| match rule.state_name(state) {
            Some(name) => format!("state {state} ({name})"),
            None => format!("state {state}"),
        };
        let mut found = Self::around(universe, cell)?;
        let now = universe.state(cell);
        found.text = format!("{place}: {}", name(now));
        if rule.table().is_none() {
            found.text += &format!(", {}", counted(found.occupied_neighbors(), "live neighbor"));
        }
        found.text += &match next_state(universe, cell) {
            Ok(next) if next == now => ": stays so".into(),
            Ok(next) => format!(": goes to {}", name(next)),
            Err(_) => String::new(),
        };
        found.neighbors.truncate(if found.neighbors.len() > MOST_SHOWN { 0 } else { MOST_SHOWN });
        Some(found)
    }

    /// How many of its neighbors are occupied.
    pub fn occupied_neighbors(&self) -> u32 {
        self.neighbors.iter().map(|&(_, occupied)| u32::from(occupied)).sum()
    }
}

/// Runs a neighborhood by itself, which works for any rule on any grid.
fn next_state(universe: &Universe, cell: Cell) -> Result<u8> {
    let (rule, runtime) = (universe.rule(), universe.runtime());
    let mut states = StateGrid::default();
    for place in edit::neighbors(&rule, cell).chain([cell]) {
        states.set(place, universe.state(place))?;
    }
    let pattern = Pattern::new(Grid::new(), rule).at_generation(universe.generation());
    let mut neighborhood = Universe::new(pattern.holding(states, runtime)?, runtime)?;
    neighborhood.advance(1).map(|()| neighborhood.state(cell))
}
