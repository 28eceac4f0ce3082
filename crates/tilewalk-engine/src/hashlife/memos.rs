//! The futures that are known, and the leaps for which they hold.

use tilewalk_base::grid::tree::{Id, LeafNode, Nodes, UNKNOWN};

/// The partial futures. A full one lies in its branch, and holds for leaps of any length.
#[derive(Default)]
pub(super) struct Memos {
    /// By level and node, for leaps of `generations`. A list may end before its level does.
    pub(super) partial: Vec<Vec<Id>>,
    pub(super) generations: u64,
    /// Whether the futures start at an odd generation of a rule that flashes. They all start
    /// alike, since full futures are of even length and partial ones come last.
    pub(super) is_odd: bool,
}

impl Memos {
    /// Forgets the futures that do not hold for the coming leap.
    pub(super) fn prepare<L: LeafNode>(
        &mut self,
        nodes: &mut Nodes<L>,
        generations: u64,
        is_odd: bool,
    ) {
        if is_odd != self.is_odd {
            self.forget(nodes);
        }
        self.partial.resize_with(nodes.branches.len(), Vec::new);
        for (level, futures) in (0..).zip(&mut self.partial).skip(L::LEVEL as usize + 1) {
            if share(generations, level) != share(self.generations, level) {
                futures.clear();
            }
        }
        (self.generations, self.is_odd) = (generations, is_odd);
    }

    pub(super) fn forget<L>(&mut self, nodes: &mut Nodes<L>) {
        self.partial.clear();
        let branches = nodes.branches.iter_mut().flat_map(|table| &mut table.nodes_mut()[1..]);
        branches.for_each(|branch| branch.memo = UNKNOWN);
    }
}

/// The generations of a leap that the partial future of a node of `level` covers.
pub(super) fn share(generations: u64, level: u32) -> u64 {
    generations & !u64::MAX.unbounded_shl(level - 2)
}
