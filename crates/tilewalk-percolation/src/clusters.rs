//! Finds when growing clusters wrap around the torus, by Newman and Ziff's method.
//!
//! It is a union-find in which each cell knows its displacement from its parent. A step between
//! two cells of one cluster closes a loop, and the loop wraps if its displacements do not cancel.

use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::set_bits;
use tilewalk_base::runtime::Runtime;

use super::torus::{CANCEL_INTERVAL, Laps, Torus};

/// The clusters of one trial. It is refilled for each.
#[derive(Default)]
pub(super) struct Clusters {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The parent's number; for a root, minus the size of its cluster; or else `EMPTY`.
    link: i32,
    to_parent: Laps,
}

const EMPTY: i32 = i32::MIN;

impl Clusters {
    /// Occupies the cells in turn, and tells how many it takes to wrap, and to wrap in two
    /// directions. The full torus does both.
    pub(super) fn wrap<const DEGREE: usize>(
        &mut self,
        torus: &Torus<DEGREE>,
        arrivals: impl Iterator<Item = u32>,
        runtime: &Runtime,
    ) -> Result<[u32; 2]> {
        self.nodes.clear();
        self.nodes.resize(torus.cells(), Node { link: EMPTY, to_parent: Laps::NONE });
        let mut first_loop = None;
        for (count, cell) in (1..).zip(arrivals) {
            if count % CANCEL_INTERVAL as u32 == 0 {
                runtime.check_cancelled()?;
            }
            self.nodes[cell as usize].link = -1;
            let (mut root, mut to_root) = (cell, Laps::NONE);
            let neighbors = torus.neighbors(cell);
            for index in self.occupied(&neighbors) {
                let (neighbor, step) = neighbors[index];
                let (other, onward) = self.find(neighbor);
                let between_roots = step + onward - to_root;
                if other != root {
                    if self.join(root, other, between_roots) == other {
                        (root, to_root) = (other, step + onward);
                    }
                } else if between_roots != Laps::NONE {
                    // Loops in two directions must meet, so they need not be told apart by cluster.
                    let (first_count, laps) = *first_loop.get_or_insert((count, between_roots));
                    if !between_roots.is_parallel_to(laps) {
                        return Ok([first_count, count]);
                    }
                }
            }
        }
        unreachable!("the full torus wraps in two directions")
    }

    /// The indexes of the occupied ones. A mask costs one unpredictable branch, not one for each.
    #[inline(always)]
    fn occupied(&self, cells: &[(u32, Laps)]) -> impl Iterator<Item = usize> + use<> {
        let bits = cells.iter().rev().map(|&(cell, _)| self.nodes[cell as usize].link != EMPTY);
        set_bits(bits.fold(0, |mask, bit| mask << 1 | u64::from(bit)))
    }

    /// The root of a cell's cluster and the displacement to it. The cell then points to the root.
    #[inline(always)]
    fn find(&mut self, cell: u32) -> (u32, Laps) {
        let (mut at, mut laps) = (cell, Laps::NONE);
        while let Node { link: parent @ 0.., to_parent } = self.nodes[at as usize] {
            (at, laps) = (parent as u32, laps + to_parent);
            self.nodes[cell as usize] = Node { link: parent, to_parent: laps };
        }
        (at, laps)
    }

    /// Hangs the smaller cluster under the larger, and returns the root of both.
    #[inline(always)]
    fn join(&mut self, one: u32, other: u32, one_to_other: Laps) -> u32 {
        let links = [one, other].map(|root| self.nodes[root as usize].link);
        let (child, root, to_parent) = match links[0] < links[1] {
            true => (other, one, Laps::NONE - one_to_other),
            false => (one, other, one_to_other),
        };
        self.nodes[root as usize].link = links[0] + links[1];
        self.nodes[child as usize] = Node { link: root as i32, to_parent };
        root
    }
}
