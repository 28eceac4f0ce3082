//! Rules: which neighbor counts give birth and which let a cell survive, and on what grid.

mod parse;

use std::fmt;

use crate::error::{Error, Result};
use crate::geometry::{Lattice, Topology};

/// A two-state rule that depends only on a cell and the count of its occupied neighbors.
///
/// It is read and written in Golly's notation, with `H` for hexagons, `V` for the von Neumann
/// lattice, and `:P` or `:T` for a walled plane or a torus.
///
/// ```
/// use tilewalk::{Lattice, Rule};
///
/// let rule: Rule = "12/2h:t30".parse()?;
/// assert_eq!(rule.to_string(), "B2/S12H:T30,30");
/// assert_eq!(rule.lattice(), Lattice::Hex);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) lattice: Lattice,
    pub(crate) table: CountSets,
    pub(crate) topology: Topology,
}

/// Sets of neighbor counts: bit `n` stands for `n` occupied neighbors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CountSets {
    pub(crate) birth: u16,
    pub(crate) survival: u16,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::unbounded(Lattice::Moore, 0b1000, 0b1100);

    /// The days of the hex floor, `B2/S12H`.
    pub(crate) const FLOOR: Self = Self::unbounded(Lattice::Hex, 0b100, 0b110);

    const fn unbounded(lattice: Lattice, birth: u16, survival: u16) -> Self {
        Self { lattice, table: CountSets { birth, survival }, topology: Topology::NONE }
    }

    /// The rule under which cells with fewer than `min_neighbors` die and none is born.
    pub(crate) fn peeling(lattice: Lattice, min_neighbors: u32) -> Result<Self> {
        let most = lattice.neighbors().len();
        if min_neighbors as usize > most {
            let message =
                format!("k is {min_neighbors}, but a cell has only {most} neighbors on {lattice}");
            let help = format!("choose a number from 0 to {most}");
            return Err(Error::bad_option(message).with_option(help, "min_neighbors"));
        }
        Ok(Self::unbounded(lattice, 0, (2 << most) - (1 << min_neighbors)))
    }

    /// Which cells count as neighbors.
    pub const fn lattice(self) -> Lattice {
        self.lattice
    }

    /// The tables that step even and odd generations.
    ///
    /// With `B0` the endless background is born too. Like Golly, we then store the cells that
    /// differ from the background, so the tables are those of the rule as such cells see it.
    pub(crate) fn tables(self) -> [CountSets; 2] {
        let CountSets { birth, survival } = self.table;
        let most = self.lattice.neighbors().len();
        let not = |counts: u16| !counts & ((2 << most) - 1);
        let mirror = |counts: u16| counts.reverse_bits() >> (15 - most);
        if birth & 1 == 0 {
            [self.table; 2]
        } else if survival >> most == 1 {
            [CountSets { birth: mirror(not(survival)), survival: mirror(not(birth)) }; 2]
        } else {
            [
                CountSets { birth: not(birth), survival: not(survival) },
                CountSets { birth: mirror(survival), survival: mirror(birth) },
            ]
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |counts: u16| -> String {
            ('0'..='8').zip(0..).filter(|(_, n)| counts >> n & 1 == 1).map(|(c, _)| c).collect()
        };
        let suffix = match self.lattice {
            Lattice::Moore => "",
            Lattice::VonNeumann => "V",
            Lattice::Hex => "H",
        };
        write!(f, "B{}/S{}{suffix}", digits(self.table.birth), digits(self.table.survival))?;
        if self.topology != Topology::NONE {
            let Topology { width, height, wraps } = self.topology;
            write!(f, ":{}{width},{height}", if wraps { 'T' } else { 'P' })?;
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
