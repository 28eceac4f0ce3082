//! What becomes of a cell, as a function of the cells around it.

use crate::geometry::{Cell, Lattice};

/// A cell and the eight around it, a bit each, numbered as in a `MAP` rule:
///
/// ```text
/// 8 7 6
/// 5 4 3
/// 2 1 0
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighborhood(pub u16);

impl Neighborhood {
    /// No cell is occupied.
    pub const EMPTY: Self = Self(0);
    /// All nine cells are occupied.
    pub const FULL: Self = Self(511);

    /// The neighborhood in which the cells at these offsets from the middle are occupied.
    pub fn of(offsets: impl IntoIterator<Item = Cell>) -> Self {
        Self(offsets.into_iter().fold(0, |bits, Cell { x, y }| bits | 1 << (4 - 3 * y - x)))
    }

    /// All 512 neighborhoods.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..512).map(Self)
    }

    /// Whether the cell at this offset from the middle is occupied.
    pub fn has(self, offset: Cell) -> bool {
        self.0 & Self::of([offset]).0 != 0
    }

    /// Whether the cell in the middle is occupied.
    pub(crate) fn is_occupied(self) -> bool {
        self.has(Cell::new(0, 0))
    }

    pub(crate) fn count(self, lattice: Lattice) -> usize {
        (self.0 & Self::of(lattice.neighbors().iter().copied()).0).count_ones() as usize
    }
}

/// A table that depends only on counts is always held as `Counts`, so that equality follows
/// meaning and it gets the fast circuits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transition {
    /// Only the number of occupied neighbors matters.
    Counts(CountSets),
    /// Their arrangement matters too.
    Table(TruthTable),
}

/// Sets of neighbor counts: bit `n` stands for `n` occupied neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountSets {
    /// The counts at which an empty cell becomes occupied.
    pub birth: u16,
    /// The counts at which an occupied cell stays so.
    pub survival: u16,
}

/// The next state for each [`Neighborhood`]. It does not depend on cells that its lattice lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TruthTable([u64; 8]);

impl Transition {
    /// `next` may look only at the middle cell and its neighbors on the lattice.
    pub fn from_fn(lattice: Lattice, next: impl Fn(Neighborhood) -> bool) -> Self {
        let (table, mut sets) = (TruthTable::from_fn(next), [0; 2]);
        for cells in Neighborhood::all().filter(|&cells| table.next(cells)) {
            sets[usize::from(cells.is_occupied())] |= 1 << cells.count(lattice);
        }
        let counts = Self::Counts(CountSets { birth: sets[0], survival: sets[1] });
        let agrees = |cells| counts.next(cells, lattice) == table.next(cells);
        if Neighborhood::all().all(agrees) { counts } else { Self::Table(table) }
    }

    /// Whether the middle cell is occupied in the next generation.
    pub fn next(self, cells: Neighborhood, lattice: Lattice) -> bool {
        match self {
            Self::Counts(CountSets { birth, survival }) => {
                let counts = if cells.is_occupied() { survival } else { birth };
                counts >> cells.count(lattice) & 1 == 1
            }
            Self::Table(table) => table.next(cells),
        }
    }

    /// Whether an empty cell can become occupied.
    pub fn has_births(self) -> bool {
        match self {
            Self::Counts(counts) => counts.birth != 0,
            Self::Table(table) => {
                Neighborhood::all().any(|cells| !cells.is_occupied() && table.next(cells))
            }
        }
    }

    /// The same step, for cells stored as their difference from a background that is occupied,
    /// or not, `before` and `after` it.
    pub(super) fn between_backgrounds(self, before: bool, after: bool, lattice: Lattice) -> Self {
        let background = if before { Neighborhood::FULL } else { Neighborhood::EMPTY };
        Self::from_fn(lattice, |cells| {
            self.next(Neighborhood(cells.0 ^ background.0), lattice) != after
        })
    }
}

impl CountSets {
    /// `B3/S23`.
    pub const LIFE: Self = Self { birth: 0b1000, survival: 0b1100 };
    /// `B2/S12`, the rule of the hex floor.
    pub const FLOOR: Self = Self { birth: 0b100, survival: 0b110 };

    /// No cell is born, and those stay that have at least so many neighbors.
    pub const fn at_least(neighbors: u32, lattice: Lattice) -> Self {
        Self { birth: 0, survival: (2 << lattice.neighbors().len()) - (1 << neighbors) }
    }
}

impl TruthTable {
    /// The table of any transition, be it one of counts.
    pub fn of(transition: Transition, lattice: Lattice) -> Self {
        Self::from_fn(|cells| transition.next(cells, lattice))
    }

    fn from_fn(next: impl Fn(Neighborhood) -> bool) -> Self {
        let mut table = Self([0; 8]);
        for cells in Neighborhood::all().filter(|&cells| next(cells)) {
            table.0[usize::from(cells.0 / 64)] |= 1 << (cells.0 % 64);
        }
        table
    }

    /// Whether the middle cell is occupied in the next generation.
    #[inline]
    pub fn next(&self, cells: Neighborhood) -> bool {
        self.0[usize::from(cells.0 / 64)] >> (cells.0 % 64) & 1 == 1
    }
}
