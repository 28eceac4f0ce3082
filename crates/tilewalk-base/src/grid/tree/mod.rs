//! A set of cells kept *folded*: as a quadtree whose equal squares are stored once.
//!
//! It costs its distinct squares, not its cells. Macrocell files hold one, HashLife steps one, and
//! pictures are drawn from one. As in Golly, a root of level `k` has its top left cell at
//! (-2^(k-1), 1 - 2^(k-1)), so its rows lie one below those of the chunks of a [`Grid`](super::Grid).

mod convert;
mod fold;
mod folded;
mod leaves;
mod nodes;
mod states;
mod table;
mod transform;
mod window;

use std::fmt;
use std::sync::OnceLock;

use super::too_far;
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::runtime::{Reservation, Runtime};
use nodes::CHUNK_LEVEL;

pub use fold::Fold;
pub(crate) use fold::Folder;
pub use folded::{Folded, FoldedRef};
pub(crate) use leaves::LEAF_SIDE;
pub use leaves::{LEAF_LEVEL, Leaf, LeafNode, StateLeaf};
pub(crate) use nodes::Quarters;
pub use nodes::{Branch, Nodes, UNKNOWN};
pub use table::{EMPTY, Id, Table};

/// The lowest level of a root, whose quarters are then of a chunk's size.
const LOWEST_ROOT: u32 = CHUNK_LEVEL + 1;
/// The lowest level that holds all cells within [`Cell::LIMIT`].
const HIGHEST_ROOT: u32 = Cell::LIMIT.ilog2() + 2;

/// A folded set of cells, all within [`Cell::LIMIT`].
pub struct Tree<L = Leaf> {
    /// They may include many that the root does not lead to.
    pub nodes: Nodes<L>,
    level: u32,
    root: Id,
    population: OnceLock<u128>,
    /// Whoever adds nodes brings it up to their cost.
    pub memory: Reservation,
}

/// A node in its place on the plane.
#[derive(Clone, Copy)]
struct Square {
    level: u32,
    id: Id,
    corner: Cell,
}

/// What errors call a tree.
pub const TREE_NAME: &str = "the folded pattern";

impl<L: LeafNode> Tree<L> {
    /// A tree without cells.
    pub fn new(runtime: &Runtime) -> Self {
        let mut nodes = Nodes::new();
        let root = nodes.join(LOWEST_ROOT, [EMPTY; 4]);
        let (population, memory) = (OnceLock::new(), runtime.reservation());
        Self { nodes, level: LOWEST_ROOT, root, population, memory }
    }

    /// The level and the number of the root.
    pub fn root(&self) -> (u32, Id) {
        (self.level, self.root)
    }

    /// Makes a branch the root. If it has cells too far out, that fails and nothing changes.
    pub fn set_root(&mut self, mut level: u32, mut root: Id) -> Result<()> {
        while level < LOWEST_ROOT {
            (level, root) = (level + 1, self.nodes.surround(level, root));
        }
        while level > LOWEST_ROOT && self.nodes.has_empty_rim(level, root) {
            (level, root) = (level - 1, self.nodes.middle(level, self.nodes.quarters(level, root)));
        }
        let is_near = |Cell { x, y }| x.min(y) >= -Cell::LIMIT && x.max(y) < Cell::LIMIT;
        let fits = |bounds: Bounds| is_near(bounds.first()) && is_near(bounds.last());
        if level > HIGHEST_ROOT
            || level == HIGHEST_ROOT
                && !Square::root(level, root).bounds(&self.nodes).is_none_or(fits)
        {
            return Err(too_far());
        }
        (self.level, self.root, self.population) = (level, root, OnceLock::new());
        Ok(())
    }

    /// Follows the root to its new number, after the nodes were renumbered.
    pub fn renumber_root(&mut self, root: Id) {
        self.root = root;
    }

    /// The value of the whole tree.
    pub fn fold<F: Fold<L>>(&self, fold: F) -> (F::Value, F) {
        let mut folder = Folder::new(&self.nodes, fold);
        (folder.value(self.level, self.root), folder.fold)
    }

    /// The number of occupied cells.
    pub fn population(&self) -> u128 {
        *self.population.get_or_init(|| self.fold(fold::Cells).0)
    }

    /// About how many chunks the cells would fill.
    pub fn chunk_count(&self) -> u64 {
        self.fold(fold::Chunks).0
    }

    /// The smallest rectangle around the occupied cells.
    pub fn bounds(&self) -> Option<Bounds> {
        self.square().bounds(&self.nodes)
    }

    /// The state of a cell.
    pub fn get(&self, cell: Cell) -> u8 {
        let mut square = self.square();
        if !square.area().contains(cell) {
            return 0;
        }
        while square.level > L::LEVEL {
            square = square.quarters(&self.nodes)[square.place_of(cell)];
        }
        let Cell { x, y } = cell - square.corner;
        self.nodes.leaves[square.id].state(x as usize, y as usize)
    }

    /// Gives a cell a state.
    pub fn set(&mut self, cell: Cell, state: u8) -> Result<()> {
        if self.get(cell) == state {
            return Ok(());
        }
        let mut square = self.square();
        while !square.area().contains(cell) {
            if square.level > HIGHEST_ROOT {
                return Err(too_far());
            }
            square = Square::root(square.level + 1, self.nodes.surround(square.level, square.id));
        }
        let root = square.with_state(cell, state, &mut self.nodes);
        self.set_root(square.level, root)
    }

    /// Counts the nodes that were added, and fails if they pass the memory limit.
    pub fn reserve_nodes(&mut self) -> Result<()> {
        self.memory.resize(self.nodes.cost(), TREE_NAME)
    }

    /// Refuses if a clone would not fit the memory limit.
    pub fn check_clone(&self, runtime: &Runtime) -> Result<()> {
        // Finding the nodes that the root leads to takes a walk, which is seldom needed.
        runtime
            .check_memory(self.nodes.cost(), TREE_NAME)
            .or_else(|_| runtime.check_memory(self.fold(fold::Cost(0)).1.0, TREE_NAME))
    }

    fn square(&self) -> Square {
        Square::root(self.level, self.root)
    }
}

impl Square {
    fn root(level: u32, id: Id) -> Self {
        let half = 1 << (level - 1);
        Self { level, id, corner: Cell::new(-half, 1 - half) }
    }

    fn area(self) -> Bounds {
        let side = 1 << self.level;
        Bounds { x: self.corner.x, y: self.corner.y, width: side, height: side }
    }

    fn quarters<L: LeafNode>(self, nodes: &Nodes<L>) -> [Self; 4] {
        let (level, ids) = (self.level - 1, nodes.quarters(self.level, self.id));
        std::array::from_fn(|place| {
            let offset = Cell::new((place as i64 % 2) << level, (place as i64 / 2) << level);
            Self { level, id: ids[place], corner: self.corner + offset }
        })
    }

    /// Which quarter holds a cell of this square.
    fn place_of(self, cell: Cell) -> usize {
        let half = |offset: i64| (offset >> (self.level - 1)) as usize;
        half(cell.x - self.corner.x) + 2 * half(cell.y - self.corner.y)
    }

    /// The node that differs from this one in one cell.
    fn with_state<L: LeafNode>(self, cell: Cell, state: u8, nodes: &mut Nodes<L>) -> Id {
        if self.level == L::LEVEL {
            let old = nodes.leaves[self.id];
            let is_it = |x, y| self.corner + Cell::new(x as i64, y as i64) == cell;
            let leaf = L::from_states(|x, y| if is_it(x, y) { state } else { old.state(x, y) });
            return nodes.leaves.intern(leaf);
        }
        let (mut ids, place) = (nodes.quarters(self.level, self.id), self.place_of(cell));
        ids[place] = self.quarters(nodes)[place].with_state(cell, state, nodes);
        nodes.join(self.level, ids)
    }

    fn bounds<L: LeafNode>(self, nodes: &Nodes<L>) -> Option<Bounds> {
        if self.id == EMPTY {
            return None;
        }
        let [left, top, right, bottom] =
            [[0, 2], [0, 1], [1, 3], [2, 3]].map(|outer| self.margin(outer, nodes));
        let (first, last) = (self.corner, self.area().last());
        Some(Bounds::spanning(first + Cell::new(left, top), last + Cell::new(-right, -bottom)))
    }

    /// The number of empty rows or columns on the side where the `outer` quarters lie.
    ///
    /// Level by level, it keeps the distinct nodes of the outermost band that has a cell.
    fn margin<L: LeafNode>(self, outer: [usize; 2], nodes: &Nodes<L>) -> i64 {
        let (mut band, mut margin) = (vec![self.id], 0);
        for level in (L::LEVEL + 1..=self.level).rev() {
            let filled = |places: [usize; 2]| -> Vec<Id> {
                let ids =
                    band.iter().flat_map(|&id| places.map(|at| nodes.quarters(level, id)[at]));
                ids.filter(|&id| id != EMPTY).collect()
            };
            let mut next = filled(outer);
            if next.is_empty() {
                next = filled(outer.map(|place| 3 - place));
                margin += 1 << (level - 1);
            }
            next.sort_unstable();
            next.dedup();
            band = next;
        }
        let (mut columns, mut rows) = (0_u16, 0_u16);
        for (id, y) in band.into_iter().flat_map(|id| (0..L::SIDE).map(move |y| (id, y))) {
            let row = nodes.leaves[id].row(y);
            (columns, rows) = (columns | row, rows | u16::from(row != 0) << y);
        }
        let lines = if outer[1] - outer[0] == 2 { columns } else { rows };
        let unused = u16::BITS - L::SIDE as u32;
        let within =
            if outer[0] == 0 { lines.trailing_zeros() } else { lines.leading_zeros() - unused };
        margin + i64::from(within)
    }
}

/// A clone has only the nodes that the root leads to, and no memos.
impl<L: LeafNode> Clone for Tree<L> {
    fn clone(&self) -> Self {
        let mut blank = Nodes::new();
        blank.join(LOWEST_ROOT, [EMPTY; 4]);
        let ((root, nodes), mut memory) = (self.fold(blank), self.memory.clone());
        memory.record(nodes.cost());
        Self { nodes, level: self.level, root, population: self.population.clone(), memory }
    }
}

impl<L: LeafNode> fmt::Debug for Tree<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
