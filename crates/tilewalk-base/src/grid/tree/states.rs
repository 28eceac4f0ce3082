//! Counts the states of a tree, and changes them.

use rustc_hash::FxHashMap;

use super::transform::{Builder, four};
use super::{EMPTY, Id, LEAF_LEVEL, LeafNode, Nodes, Tree};
use crate::error::Result;
use crate::runtime::Runtime;

impl<L: LeafNode> Tree<L> {
    /// The number of cells in each state but 0, by state. It counts how often each node is used,
    /// from the root down.
    pub fn state_counts(&self) -> [u128; 256] {
        let mut uses = FxHashMap::from_iter([(self.root, 1_u128)]);
        for level in (L::LEVEL + 1..=self.level).rev() {
            for (id, count) in std::mem::take(&mut uses) {
                let quarters = self.nodes.quarters(level, id).into_iter().filter(|&it| it != EMPTY);
                quarters.for_each(|quarter| *uses.entry(quarter).or_default() += count);
            }
        }
        let mut counts = [0; 256];
        for (id, count) in uses {
            for place in 0..L::SIDE * L::SIDE {
                counts
                    [usize::from(self.nodes.leaves[id].state(place % L::SIDE, place / L::SIDE))] +=
                    count;
            }
        }
        counts[0] = 0;
        counts
    }

    /// The tree, of any kind of leaf, with each state changed. State 0 must stay.
    pub fn map_states<To: LeafNode>(
        &self,
        change: &dyn Fn(u8) -> u8,
        runtime: &Runtime,
    ) -> Result<Tree<To>> {
        let mut builder = Builder::new(runtime);
        let id = map_node(&self.nodes, (self.level, self.root), change, &mut builder)?;
        builder.finish(self.level, id)
    }
}

fn map_node<L: LeafNode, To: LeafNode>(
    nodes: &Nodes<L>,
    (level, id): (u32, Id),
    change: &dyn Fn(u8) -> u8,
    builder: &mut Builder<To, Id>,
) -> Result<Id> {
    if let Some(&known) = builder.known.get(&(level, id)).or((id == EMPTY).then_some(&EMPTY)) {
        return Ok(known);
    }
    // Trees of every kind have squares of this level.
    let mapped = if level == LEAF_LEVEL {
        let state = |x, y| change(nodes.state_in((level, id), x, y));
        builder.tree.nodes.spell(level, (0, 0), &state)
    } else {
        let quarters = nodes.quarters(level, id);
        let quarters =
            four(|place| map_node(nodes, (level - 1, quarters[place]), change, builder))?;
        builder.tree.nodes.join(level, quarters)
    };
    builder.remember((level, id), mapped)
}

impl<L: LeafNode> Nodes<L> {
    /// The state at a column and row of a node.
    pub fn state_in(&self, (level, id): (u32, Id), x: usize, y: usize) -> u8 {
        let leaf = (L::LEVEL..level).rfold(id, |id, below| {
            self.quarters(below + 1, id)[(y >> below & 1) * 2 + (x >> below & 1)]
        });
        self.leaves[leaf].state(x % L::SIDE, y % L::SIDE)
    }

    /// The node of `level` whose states are those from a column and row on.
    fn spell(
        &mut self,
        level: u32,
        (left, top): (usize, usize),
        state: &impl Fn(usize, usize) -> u8,
    ) -> Id {
        if level == L::LEVEL {
            return self.leaves.intern(L::from_states(|x, y| state(left + x, top + y)));
        }
        let half = 1 << (level - 1);
        let quarter =
            |place| self.spell(level - 1, (left + place % 2 * half, top + place / 2 * half), state);
        let quarters = std::array::from_fn(quarter);
        self.join(level, quarters)
    }
}
