//! The neighborhoods of a table, and the symmetries that each may have.

use Symmetries::{Permute, Turns};

use crate::geometry::Cell;

/// The arrangements of its neighbors that a transition stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symmetries {
    /// So many even turns of the ring of neighbors, with their mirror images or not.
    Turns(usize, bool),
    /// Any order.
    Permute,
}

impl Symmetries {
    pub(super) const NONE: Self = Turns(1, false);

    /// For each arrangement, the place in the ring that each neighbor is taken from.
    /// Permutations are too many to list, and have only the first.
    pub(super) fn images(self, ring: usize) -> Vec<Vec<usize>> {
        let Turns(turns, is_mirrored) = self else { return Self::NONE.images(ring) };
        let strides = [1].into_iter().chain(is_mirrored.then_some(ring - 1));
        let image =
            |start, stride| Vec::from_iter((0..ring).map(|at| (start + at * stride) % ring));
        let starts = (0..ring).step_by(ring / turns);
        strides.flat_map(|stride| starts.clone().map(move |start| image(start, stride))).collect()
    }
}

pub(super) struct TableNeighborhood {
    pub(super) name: &'static str,
    /// Clockwise, in the order of a transition.
    ring: &'static [(i64, i64)],
    pub(super) symmetries: &'static [(&'static str, Symmetries)],
}

impl TableNeighborhood {
    /// The cell itself, and then its ring.
    pub(super) fn offsets(&self) -> Vec<Cell> {
        [(0, 0)].iter().chain(self.ring).map(|&(x, y)| Cell::new(x, y)).collect()
    }
}

pub(super) const NEIGHBORHOODS: [TableNeighborhood; 4] = [
    TableNeighborhood {
        name: "Moore",
        ring: &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("none", Symmetries::NONE),
            ("rotate4", Turns(4, false)),
            ("rotate8", Turns(8, false)),
            ("reflect_horizontal", Turns(1, true)),
            ("rotate4reflect", Turns(4, true)),
            ("rotate8reflect", Turns(8, true)),
            ("permute", Permute),
        ],
    },
    TableNeighborhood {
        name: "vonNeumann",
        ring: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &[
            ("none", Symmetries::NONE),
            ("rotate4", Turns(4, false)),
            ("reflect_horizontal", Turns(1, true)),
            ("rotate4reflect", Turns(4, true)),
            ("permute", Permute),
        ],
    },
    TableNeighborhood {
        name: "hexagonal",
        ring: &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("none", Symmetries::NONE),
            ("rotate2", Turns(2, false)),
            ("rotate3", Turns(3, false)),
            ("rotate6", Turns(6, false)),
            ("rotate6reflect", Turns(6, true)),
            ("permute", Permute),
        ],
    },
    TableNeighborhood {
        name: "oneDimensional",
        ring: &[(-1, 0), (1, 0)],
        symmetries: &[
            ("none", Symmetries::NONE),
            ("reflect", Turns(2, false)),
            ("permute", Permute),
        ],
    },
];
