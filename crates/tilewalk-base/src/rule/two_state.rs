//! The rules that one bit for each cell can run.

use super::{CountSets, Neighborhood, Transition, letters};
use crate::error::{Error, Result};
use crate::geometry::{Lattice, Symmetry, Topology};

/// A rule of two states and nearest neighbors, and the grid that it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TwoStateRule {
    /// Which cells are neighbors.
    pub lattice: Lattice,
    /// What a cell becomes, given its neighbors.
    pub transition: Transition,
    /// The plane, or the bounded grid that it runs on.
    pub topology: Topology,
}

impl TwoStateRule {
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
