//! What there is to say of one cell: its state, its neighbors, and what becomes of it.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::Rule;
use tilewalk_core::pattern::Pattern;
use tilewalk_core::universe::Universe;

use super::words::counted;
use crate::edit;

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
    pub(super) fn new(rule: Rule, cell: Cell, is_occupied: impl Fn(Cell) -> bool) -> Self {
        let neighbors = edit::neighbors(rule, cell).map(|cell| (cell, is_occupied(cell))).collect();
        Self { text: String::new(), occupied: is_occupied(cell), neighbors }
    }

    /// The same in a universe, if its grid has that cell.
    pub(super) fn around(universe: &Universe, cell: Cell) -> Option<Self> {
        let rule = universe.rule();
        edit::is_on_grid(rule, cell).then(|| Self::new(rule, cell, |cell| universe.get(cell)))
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
        let fate = found.next_state(universe, cell).map(|next| fates[2 * now + usize::from(next)]);
        if let Some(fate) = fate.ok().filter(|fate| !fate.is_empty()) {
            found.text += &format!(": {fate}");
        }
        Some(found)
    }

    /// How many of its neighbors are occupied.
    pub fn occupied_neighbors(&self) -> u32 {
        self.neighbors.iter().map(|&(_, occupied)| u32::from(occupied)).sum()
    }

    /// Runs the neighborhood by itself, which works for any rule on any grid.
    fn next_state(&self, universe: &Universe, cell: Cell) -> Result<bool> {
        let around = self.neighbors.iter().copied().chain([(cell, self.occupied)]);
        let grid = around.filter_map(|(cell, occupied)| occupied.then_some(cell)).collect();
        let pattern = Pattern::new(grid, universe.rule()).at_generation(universe.generation());
        let mut neighborhood = Universe::new(pattern, universe.runtime())?;
        neighborhood.advance(1)?;
        Ok(neighborhood.get(cell))
    }
}
