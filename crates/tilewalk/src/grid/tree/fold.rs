//! Computes something of a tree from the bottom up, once for each distinct node.

use rustc_hash::FxHashMap;

use super::CHUNK_LEVEL;
use super::nodes::{LEAF_LEVEL, LEAF_SIDE, Leaf, Nodes};
use super::table::{EMPTY, Id};

/// A value that each node has, given those of its quarters. An empty node has the default.
pub(crate) trait Fold {
    type Value: Copy + Default;

    fn leaf(&mut self, leaf: &Leaf) -> Self::Value;

    fn branch(&mut self, level: u32, quarters: [Self::Value; 4]) -> Self::Value;
}

/// Runs a [`Fold`], and remembers its values.
pub(crate) struct Folder<'a, F: Fold> {
    nodes: &'a Nodes,
    pub(crate) fold: F,
    known: FxHashMap<(u32, Id), F::Value>,
}

impl<'a, F: Fold> Folder<'a, F> {
    pub(crate) fn new(nodes: &'a Nodes, fold: F) -> Self {
        Self { nodes, fold, known: FxHashMap::default() }
    }

    pub(crate) fn value(&mut self, level: u32, id: Id) -> F::Value {
        if id == EMPTY {
            return F::Value::default();
        } else if let Some(&value) = self.known.get(&(level, id)) {
            return value;
        }
        let value = if level == LEAF_LEVEL {
            self.fold.leaf(&self.nodes.leaves[id])
        } else {
            let quarters = self.nodes.quarters(level, id).map(|id| self.value(level - 1, id));
            self.fold.branch(level, quarters)
        };
        self.known.insert((level, id), value);
        value
    }
}

/// Folding into other nodes copies a tree there.
impl Fold for Nodes {
    type Value = Id;

    fn leaf(&mut self, leaf: &Leaf) -> Id {
        self.leaves.intern(*leaf)
    }

    fn branch(&mut self, level: u32, quarters: [Id; 4]) -> Id {
        self.join(level, quarters)
    }
}

/// Counts all cells, and those of the bottom row.
pub(super) struct Cells;

impl Fold for Cells {
    type Value = (u128, u64);

    fn leaf(&mut self, leaf: &Leaf) -> (u128, u64) {
        (leaf.population().into(), leaf.row(LEAF_SIDE - 1).count_ones().into())
    }

    fn branch(&mut self, _: u32, [nw, ne, sw, se]: [(u128, u64); 4]) -> (u128, u64) {
        (nw.0 + ne.0 + sw.0 + se.0, sw.1 + se.1)
    }
}

/// Counts the squares of a chunk's size that have a cell, up to `u64::MAX`.
pub(super) struct Chunks;

impl Fold for Chunks {
    type Value = u64;

    fn leaf(&mut self, _: &Leaf) -> u64 {
        1
    }

    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> u64 {
        if level <= CHUNK_LEVEL { 1 } else { quarters.into_iter().fold(0, u64::saturating_add) }
    }
}
