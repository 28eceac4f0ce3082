//! Rules: what becomes of a cell, given its neighbors, and on what grid.
//!
//! A rule family is a notation (`counts`, `base64`) for a [`Transition`]. `parse` tries the
//! notations in turn, and `Display` writes the plainest one that can say the rule.

mod base64;
mod counts;
mod cursor;
mod families;
mod grids;
mod letters;
mod names;
mod notations;
mod parse;
mod transition;

use std::fmt;

use crate::error::{Error, Result};
use crate::geometry::{Lattice, Symmetry, Topology};

pub use transition::{CountSets, Neighborhood, Transition, TruthTable};

/// A two-state rule of nearest neighbors, and the grid that it runs on.
///
/// It is read and written in Golly's notation: counts (`B3/S23`), counts with the letters of an
/// isotropic rule (`B3/S2-i34q`) or a `MAP`; `H` for hexagons or `V` for the von Neumann lattice;
/// and a bounded grid such as `:T30,20`. Two spellings of one rule are equal.
///
/// ```
/// use tilewalk::{Lattice, Rule};
///
/// let rule: Rule = "12/2h:t30".parse()?;
/// assert_eq!(rule.to_string(), "B2/S12H:T30,30");
/// assert_eq!(rule.lattice(), Lattice::Hex);
/// assert_eq!("MAPFAMgVwhXAP4AP4B+gH4A6A".parse::<Rule>()?.to_string(), "B2o/S2m34H");
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Which cells are neighbors.
    pub lattice: Lattice,
    /// What a cell becomes, given its neighbors.
    pub transition: Transition,
    /// The plane, or the bounded grid that it runs on.
    pub topology: Topology,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::unbounded(Lattice::Moore, CountSets::LIFE);

    /// The days of the hex floor, `B2/S12H`.
    pub const FLOOR: Self = Self::unbounded(Lattice::Hex, CountSets::FLOOR);

    const fn unbounded(lattice: Lattice, counts: CountSets) -> Self {
        Self { lattice, transition: Transition::Counts(counts), topology: Topology::NONE }
    }

    /// The rule under which cells with fewer than `min_neighbors` die and none is born.
    pub fn peeling(lattice: Lattice, min_neighbors: u32) -> Result<Self> {
        let most = lattice.neighbors().len();
        if min_neighbors as usize > most {
            let message =
                format!("k is {min_neighbors}, but a cell has only {most} neighbors on {lattice}");
            let help = format!("choose a number from 0 to {most}");
            return Err(Error::bad_option(message).with_option(help, "min_neighbors"));
        }
        Ok(Self::unbounded(lattice, CountSets::at_least(min_neighbors, lattice)))
    }

    /// Which cells count as neighbors.
    pub const fn lattice(self) -> Lattice {
        self.lattice
    }

    /// Whether its grid has edges.
    pub fn is_bounded(self) -> bool {
        self.topology.region().is_some()
    }

    /// Whether an empty cell with no neighbors is born.
    pub fn has_b0(self) -> bool {
        self.transition.next(Neighborhood::EMPTY, self.lattice)
    }

    /// Whether the background of a `B0` rule is born and dies by turns.
    pub fn is_flashing(self) -> bool {
        self.has_b0() && !self.transition.next(Neighborhood::FULL, self.lattice)
    }

    /// Whether it treats all rotations and reflections of its lattice alike.
    pub fn is_isotropic(self) -> bool {
        letters::is_isotropic(self.transition, self.lattice)
    }

    /// Whether it treats a neighborhood and its image under one symmetry alike.
    pub fn is_invariant(self, symmetry: Symmetry) -> bool {
        let Self { lattice, transition, .. } = self;
        let places = || lattice.neighbors().iter().copied().chain([Default::default()]);
        Neighborhood::all().all(|cells| {
            let image = places().filter(|&at| cells.has(at)).map(|at| symmetry.of(at));
            transition.next(cells, lattice) == transition.next(Neighborhood::of(image), lattice)
        })
    }

    /// The `MAP` spelling, if Golly cannot read the canonical one: hexagons with letters.
    pub fn golly_spelling(self) -> Option<String> {
        let has_letters = matches!(self.transition, Transition::Table(_)) && self.is_isotropic();
        (has_letters && self.lattice == Lattice::Hex)
            .then(|| base64::write(self.transition, self.lattice) + &grids::write(self.topology))
    }

    /// The transitions that step even and odd generations. Neither has `B0`.
    ///
    /// With `B0` the endless background is born too. Like Golly, we then store the cells that
    /// differ from the background, so these are the rule as such cells see it.
    pub fn transitions(self) -> [Transition; 2] {
        let Self { lattice, transition, .. } = self;
        if !self.has_b0() {
            return [transition; 2];
        }
        let between = |before, after| transition.between_backgrounds(before, after, lattice);
        if self.is_flashing() {
            [between(false, true), between(true, false)]
        } else {
            [between(true, true); 2]
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lattice, transition, topology } = *self;
        let name = counts::write(transition, lattice)
            .unwrap_or_else(|| base64::write(transition, lattice));
        write!(f, "{name}{}", grids::write(topology))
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
