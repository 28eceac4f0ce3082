//! Rules: what becomes of a cell, given its neighbors, and on what grid.
//!
//! Each [`Family`] has its notations. `notations` tries them in turn, and writes the plainest one
//! that can say a rule.

mod base64;
mod counts;
mod cursor;
mod foreign;
mod generations;
mod grids;
mod hrot;
mod larger_than_life;
mod letters;
mod look;
mod names;
mod notations;
mod parse;
mod table;
mod transition;
mod two_state;
mod wolfram;

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::geometry::{Axis, Cell, Joins, Lattice, Symmetry, Topology};

pub use grids::write as grid_suffix;
pub use larger_than_life::{LargerThanLife, Shape};
pub use look::Rgb;
pub use table::{DecisionTree, RuleTable};
pub use transition::{CountSets, Neighborhood, Transition, TruthTable};
pub use two_state::TwoStateRule;

/// The state of a History rule that never changes, and kills its neighbors.
pub const HISTORY_WALL: u8 = 6;

/// What becomes of a cell, and the grid on which it does.
///
/// It is read and written in Golly's notations: counts (`B3/S23`), counts with the letters of an
/// isotropic rule (`B3/S2-i34q`) or a `MAP`, with `H` for hexagons or `V` for the von Neumann
/// lattice; Generations (`345/2/4`); Larger than Life (`R5,C2,S33-57,B34-45`); `LifeHistory`;
/// `WireWorld`, or the whole text of a `.rule` file. A bounded grid such as `:T30,20` comes last.
/// Two spellings of one rule are equal.
///
/// ```
/// use tilewalk::{Lattice, Rule};
///
/// let rule: Rule = "12/2h:t30".parse()?;
/// assert_eq!(rule.to_string(), "B2/S12H:T30,30");
/// assert_eq!(rule.lattice(), Lattice::Hex);
/// assert_eq!("MAPFAMgVwhXAP4AP4B+gH4A6A".parse::<Rule>()?.to_string(), "B2o/S2m34H");
/// assert_eq!("B2/S345/C4".parse::<Rule>()?.states(), 4);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The shape of the cells, and which are nearest neighbors.
    pub lattice: Lattice,
    /// What a cell becomes, given its neighbors.
    pub family: Family,
    /// The plane, or the bounded grid that it runs on.
    pub topology: Topology,
}

/// The kinds of rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Two states and nearest neighbors.
    TwoState(Transition),
    /// The same, where the odd states are live and the others mark where cells have been.
    History(Transition),
    /// Only state 1 counts as a neighbor. A cell that fails to survive *decays* through the later
    /// states, before it is empty and can be born again.
    Generations {
        /// Whether a cell in state 0 or 1 comes to be in state 1.
        transition: Transition,
        /// From 3 to 256.
        states: u16,
    },
    /// The same for counts in a wide neighborhood.
    LargerThanLife(Arc<LargerThanLife>),
    /// Any function of the states of nearest neighbors.
    Table(Arc<RuleTable>),
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::of(TwoStateRule::LIFE);

    /// The days of the hex floor, `B2/S12H`.
    pub const FLOOR: Self = Self::of(TwoStateRule::FLOOR);

    const fn of(TwoStateRule { lattice, transition, topology }: TwoStateRule) -> Self {
        Self { lattice, family: Family::TwoState(transition), topology }
    }

    /// The rule under which cells with fewer than `min_neighbors` die and none is born.
    pub fn peeling(lattice: Lattice, min_neighbors: u32) -> Result<Self> {
        TwoStateRule::peeling(lattice, min_neighbors).map(Self::of)
    }

    /// The same rule on another grid.
    #[must_use]
    pub fn on(&self, topology: Topology) -> Self {
        Self { topology, ..self.clone() }
    }

    /// Which cells count as neighbors.
    pub const fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The number of states, from 2 to 256. State 0 is empty.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::TwoState(_) => 2,
            Family::History(_) => u16::from(HISTORY_WALL) + 1,
            Family::Generations { states, .. } => *states,
            Family::LargerThanLife(rule) => rule.states,
            Family::Table(table) => table.tree.states(),
        }
    }

    /// Refuses a state that it lacks.
    pub fn check_state(&self, state: u8) -> Result<()> {
        let last = self.states() - 1;
        if u16::from(state) <= last {
            return Ok(());
        }
        let error = Error::input(format!(
            "a cell of state {state}, but the states of {self} end with {last}"
        ));
        Err(match (state, last) {
            (HISTORY_WALL, 1) => {
                error.with_help("if it is the wall of a History rule, only that rule can run it")
            }
            _ => error,
        })
    }

    /// Whether a cell in this state counts toward the population.
    pub fn is_occupied(&self, state: u8) -> bool {
        if self.is_history() { state % 2 == 1 } else { state != 0 }
    }

    /// Whether it is a History rule.
    pub fn is_history(&self) -> bool {
        matches!(self.family, Family::History(_))
    }

    /// The rule itself, if it has two states and nearest neighbors, and is no table.
    pub fn two_state(&self) -> Option<TwoStateRule> {
        self.without_history().filter(|_| !self.is_history())
    }

    /// The same, or the rule that the live cells of a History rule follow.
    pub fn without_history(&self) -> Option<TwoStateRule> {
        self.of_live_cells().filter(|_| !matches!(self.family, Family::Generations { .. }))
    }

    /// The same, or the rule by which cells are born and survive under Generations.
    pub fn of_live_cells(&self) -> Option<TwoStateRule> {
        let (Family::TwoState(transition)
        | Family::History(transition)
        | Family::Generations { transition, .. }) = self.family
        else {
            return None;
        };
        Some(TwoStateRule { lattice: self.lattice, transition, topology: self.topology })
    }

    /// Its table, if it is one.
    pub fn table(&self) -> Option<&Arc<RuleTable>> {
        if let Family::Table(table) = &self.family { Some(table) } else { None }
    }

    /// How many cells away a neighbor may be.
    pub fn range(&self) -> u32 {
        if let Family::LargerThanLife(rule) = &self.family { rule.range } else { 1 }
    }

    /// The offsets from a cell to the others that it depends on.
    pub fn neighbors(&self) -> Vec<Cell> {
        let mut offsets = match &self.family {
            Family::LargerThanLife(rule) => rule.shape.offsets(rule.range).collect(),
            Family::Table(table) => table.tree.offsets().to_vec(),
            _ => self.lattice.neighbors().to_vec(),
        };
        offsets.retain(|&offset| offset != Cell::default());
        offsets
    }

    /// Whether its grid has edges.
    pub fn is_bounded(&self) -> bool {
        self.topology.region().is_some()
    }

    /// Whether an empty cell with no neighbors is born.
    pub fn has_b0(&self) -> bool {
        match &self.family {
            Family::LargerThanLife(rule) => rule.birth.iter().any(|counts| counts.contains(&0)),
            Family::Table(table) => table.tree.next(|_| 0) != 0,
            _ => self.of_live_cells().is_some_and(TwoStateRule::has_b0),
        }
    }

    /// Whether it has `B0` and no way to keep only what differs from the background.
    pub fn fills_empty_space(&self) -> bool {
        self.without_history().is_none() && self.has_b0()
    }

    /// Whether the background of a `B0` rule is born and dies by turns, and is left out.
    pub fn is_flashing(&self) -> bool {
        self.without_history().is_some_and(TwoStateRule::is_flashing)
    }

    /// Whether it is known to treat all rotations and reflections of its lattice alike.
    pub fn is_isotropic(&self) -> bool {
        let degrees = if self.lattice == Lattice::Hex { 60 } else { 90 };
        let mirror = Symmetry::reflection(self.lattice, Axis::X, false);
        self.is_invariant(mirror)
            && Symmetry::rotation(self.lattice, degrees).is_ok_and(|turn| self.is_invariant(turn))
    }

    /// Whether it is known to treat a neighborhood and its image under one symmetry alike.
    pub fn is_invariant(&self, symmetry: Symmetry) -> bool {
        match &self.family {
            // Each shape has all the symmetries of its lattice.
            Family::LargerThanLife(_) => true,
            Family::Table(table) => table.is_invariant(symmetry),
            _ => self.of_live_cells().is_some_and(|rule| rule.is_invariant(symmetry)),
        }
    }

    /// Refuses a grid on which its family cannot run.
    pub fn check_grid(&self) -> Result<()> {
        let Topology { width, height, edges } = self.topology;
        let (shortest, least) = (width.min(height), 2 * u64::from(self.range()));
        let is_long_range = matches!(self.family, Family::LargerThanLife(_)) && self.is_bounded();
        let (why, help) = if self.fills_empty_space() && shortest == 0 {
            ("would fill the endless plane, since empty space comes alive".into(), "`:T` or `:P`")
        } else if is_long_range && !matches!(edges, Joins::Walls | Joins::Torus { .. }) {
            ("runs only on a plane or a torus".into(), "`:T` or `:P`")
        } else if is_long_range && shortest < least {
            (format!("needs a grid of at least {least} x {least} cells"), "a larger grid")
        } else {
            return Ok(());
        };
        Err(Error::bad_option(format!("{self} {why}"))
            .with_help(format!("end the rule with {help}")))
    }

    /// The spelling that every release of Golly reads, if there is one.
    pub fn golly_spelling(&self) -> String {
        notations::write_for_golly(self) + &grids::write(self.topology)
    }
}

impl From<TwoStateRule> for Rule {
    fn from(rule: TwoStateRule) -> Self {
        Self::of(rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", notations::write(self), grids::write(self.topology))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
