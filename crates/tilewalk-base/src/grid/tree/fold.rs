//! Computes something of a tree from the bottom up, once for each distinct node.

use super::leaves::{LEAF_SIDE, Leaf, LeafNode};
use super::nodes::{Branch, CHUNK_LEVEL, Nodes};
use super::table::{EMPTY, Id, LARGEST_VALUE, Table};

/// The values that are allocated together.
const PAGE: usize = 32;

/// A value that each node has, given those of its quarters. Only an empty node has the default.
pub trait Fold<L = Leaf> {
    /// What a square comes to. The default is that of an empty one.
    type Value: Copy + Default + PartialEq;

    /// The value of a leaf.
    fn leaf(&mut self, leaf: &L) -> Self::Value;

    /// The value of a square, from those of its quarters.
    fn branch(&mut self, level: u32, quarters: [Self::Value; 4]) -> Self::Value;
}

/// Runs a [`Fold`], and remembers its values.
pub(crate) struct Folder<'a, L, F: Fold<L>> {
    nodes: &'a Nodes<L>,
    pub(crate) fold: F,
    /// By level and number. A fold that meets few of the nodes allocates few of the pages.
    known: Vec<Vec<Option<Page<F::Value>>>>,
}

type Page<T> = Box<[T; PAGE]>;

impl<'a, L: LeafNode, F: Fold<L>> Folder<'a, L, F> {
    pub(crate) fn new(nodes: &'a Nodes<L>, fold: F) -> Self {
        const { assert!(size_of::<F::Value>() <= LARGEST_VALUE, "a node's cost leaves no room") };
        Self { nodes, fold, known: vec![Vec::new(); nodes.branches.len()] }
    }

    pub(crate) fn value(&mut self, level: u32, id: Id) -> F::Value {
        if id == EMPTY {
            return F::Value::default();
        } else if *self.known(level, id) != F::Value::default() {
            return *self.known(level, id);
        }
        let value = if level == L::LEVEL {
            self.fold.leaf(&self.nodes.leaves[id])
        } else {
            let quarters = self.nodes.quarters(level, id).map(|id| self.value(level - 1, id));
            self.fold.branch(level, quarters)
        };
        *self.known(level, id) = value;
        value
    }

    fn known(&mut self, level: u32, id: Id) -> &mut F::Value {
        let (pages, id) = (&mut self.known[level as usize], id as usize);
        if pages.len() <= id / PAGE {
            pages.resize(id / PAGE + 1, None);
        }
        &mut pages[id / PAGE].get_or_insert_with(|| Box::new([Default::default(); PAGE]))[id % PAGE]
    }
}

/// Folding into other nodes copies a tree there.
impl<L: LeafNode> Fold<L> for Nodes<L> {
    type Value = Id;

    fn leaf(&mut self, leaf: &L) -> Id {
        self.leaves.intern(*leaf)
    }

    fn branch(&mut self, level: u32, quarters: [Id; 4]) -> Id {
        self.join(level, quarters)
    }
}

/// Counts the cells.
pub(super) struct Cells;

impl<L: LeafNode> Fold<L> for Cells {
    type Value = u128;

    fn leaf(&mut self, leaf: &L) -> u128 {
        leaf.population().into()
    }

    fn branch(&mut self, _: u32, quarters: [u128; 4]) -> u128 {
        quarters.into_iter().sum()
    }
}

/// Counts the cells above the bottom row and those in it, exactly enough for shading.
pub(super) struct Shares;

impl Fold for Shares {
    type Value = [f64; 2];

    fn leaf(&mut self, leaf: &Leaf) -> [f64; 2] {
        let bottom = leaf.row(LEAF_SIDE - 1).count_ones();
        [leaf.population() - bottom, bottom].map(f64::from)
    }

    fn branch(&mut self, _: u32, [nw, ne, sw, se]: [[f64; 2]; 4]) -> [f64; 2] {
        [nw[0] + nw[1] + ne[0] + ne[1] + sw[0] + se[0], sw[1] + se[1]]
    }
}

/// Adds up what the distinct nodes cost against the memory limit.
pub(super) struct Cost(pub(super) u64);

impl<L: LeafNode> Fold<L> for Cost {
    type Value = bool;

    fn leaf(&mut self, _: &L) -> bool {
        self.0 += Table::<L>::NODE_COST;
        true
    }

    fn branch(&mut self, _: u32, _: [bool; 4]) -> bool {
        self.0 += Table::<Branch>::NODE_COST;
        true
    }
}

/// Counts the squares of a chunk's size that have a cell, up to `u64::MAX`.
pub(super) struct Chunks;

impl<L: LeafNode> Fold<L> for Chunks {
    type Value = u64;

    fn leaf(&mut self, _: &L) -> u64 {
        1
    }

    fn branch(&mut self, level: u32, quarters: [u64; 4]) -> u64 {
        if level <= CHUNK_LEVEL { 1 } else { quarters.into_iter().fold(0, u64::saturating_add) }
    }
}
