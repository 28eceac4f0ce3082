//! Turns, moves, crops and joins trees, at a cost that follows their nodes and not their cells.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{EMPTY, HIGHEST_ROOT, Id, LeafNode, Nodes, Square, TREE_NAME, Tree};
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Symmetry};
use crate::runtime::Runtime;

impl<L: LeafNode> Tree<L> {
    /// The cells after a symmetry and then an offset, which is within twice [`Cell::LIMIT`].
    pub fn transformed(&self, symmetry: Symmetry, offset: Cell, runtime: &Runtime) -> Result<Self> {
        // So high a root has room for any offset, and its quarters meet at the origin.
        let (level, mut source) = (HIGHEST_ROOT + 3, self.copy(runtime)?);
        let root = source.root_at(level);
        let (old, back) = (source.nodes.quarters(level, root), symmetry.inverse());
        let mut turn = Turn { source: &source.nodes, back, offset, builder: Builder::new(runtime) };
        let quarters = four(|place| {
            let corner = Square::root(level, EMPTY).quarters(&source.nodes)[place].corner;
            let window = turn.window(level - 1, corner, |Cell { x, y }| match (x, y) {
                (-1..=0, -1..=0) => old[(2 * (y + 1) + x + 1) as usize],
                _ => EMPTY,
            });
            turn.square(level - 1, corner, window)
        })?;
        let id = turn.builder.tree.nodes.join(level, quarters);
        turn.builder.finish(level, id)
    }

    /// The cells within a rectangle.
    pub fn cropped(&self, bounds: Bounds, runtime: &Runtime) -> Result<Self> {
        let mut builder = Builder::new(runtime);
        let id = crop(self.square(), &self.nodes, bounds, &mut builder)?;
        builder.finish(self.level, id)
    }

    /// The cells of both. Where they overlap, the other has its way.
    pub fn union(&self, other: &Self, runtime: &Runtime) -> Result<Self> {
        let (level, mut both) =
            (self.level.max(other.level), [self.copy(runtime)?, other.copy(runtime)?]);
        let roots = both.each_mut().map(|tree| tree.root_at(level));
        let mut builder = Builder::new(runtime);
        let id = unite(level, roots, both.each_ref().map(|tree| &tree.nodes), &mut builder)?;
        builder.finish(level, id)
    }

    /// The node of a higher level that has the root in its middle.
    fn root_at(&mut self, level: u32) -> Id {
        (self.level..level).fold(self.root, |id, level| self.nodes.surround(level, id))
    }

    fn copy(&self, runtime: &Runtime) -> Result<Self> {
        self.check_clone(runtime).map(|()| self.clone())
    }
}

/// A new tree, with the node that each question about the old one has led to.
pub(super) struct Builder<'a, L, Question> {
    pub(super) tree: Tree<L>,
    pub(super) known: FxHashMap<(u32, Question), Id>,
    runtime: &'a Runtime,
}

impl<'a, L: LeafNode, Question: Eq + Hash> Builder<'a, L, Question> {
    pub(super) fn new(runtime: &'a Runtime) -> Self {
        Self { tree: Tree::new(runtime), known: FxHashMap::default(), runtime }
    }

    pub(super) fn remember(&mut self, key: (u32, Question), id: Id) -> Result<Id> {
        // A map that grows is held twice, at up to half its size again.
        let map = 4 * self.known.len() * size_of::<((u32, Question), Id)>();
        self.tree.memory.resize(self.tree.nodes.cost() + map as u64, TREE_NAME)?;
        self.runtime.check_cancelled()?;
        self.known.insert(key, id);
        Ok(id)
    }

    pub(super) fn finish(mut self, level: u32, root: Id) -> Result<Tree<L>> {
        if root != EMPTY {
            self.tree.set_root(level, root)?;
        }
        self.tree.reserve_nodes().map(|()| self.tree)
    }
}

pub(super) fn four(mut quarter: impl FnMut(usize) -> Result<Id>) -> Result<[Id; 4]> {
    Ok([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
}

/// Three by three squares of the old tree, in reading order.
type Window = [Id; 9];

/// A new square takes its cells from a window of old squares of its level. All squares of a level
/// lie alike in their windows, so equal windows give equal squares.
struct Turn<'a, L> {
    source: &'a Nodes<L>,
    back: Symmetry,
    offset: Cell,
    builder: Builder<'a, L, Window>,
}

impl<L: LeafNode> Turn<'_, L> {
    /// The old cell that comes to a place, counted so that squares start at multiples of their side.
    fn source_of(&self, cell: Cell) -> Cell {
        self.back.of(cell - self.offset) - Cell::new(0, 1)
    }

    /// The first and the last old square that a new one draws from.
    fn sources_of(&self, level: u32, corner: Cell) -> (Cell, Cell) {
        let places =
            Square { level, id: EMPTY, corner }.area().corners().map(|at| self.source_of(at));
        let end = |pick: fn(i64, i64) -> i64| {
            let Cell { x, y } =
                places.iter().fold(places[0], |a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)));
            Cell::new(x >> level, y >> level)
        };
        (end(i64::min), end(i64::max))
    }

    fn square(&mut self, level: u32, corner: Cell, window: Window) -> Result<Id> {
        if window == [EMPTY; 9] {
            return Ok(EMPTY);
        } else if let Some(&id) = self.builder.known.get(&(level, window)) {
            return Ok(id);
        }
        let id = match level == L::LEVEL {
            true => self.leaf(corner, window),
            false => self.branch(level, corner, window)?,
        };
        self.builder.remember((level, window), id)
    }

    /// The window of a new square, from the old square at each place.
    fn window(&self, level: u32, corner: Cell, old: impl Fn(Cell) -> Id) -> Window {
        let (first, last) = self.sources_of(level, corner);
        std::array::from_fn(|at| {
            let place = first + Cell::new(at as i64 % 3, at as i64 / 3);
            if place.x <= last.x && place.y <= last.y { old(place) } else { EMPTY }
        })
    }

    fn branch(&mut self, level: u32, corner: Cell, window: Window) -> Result<Id> {
        let (first, _) = self.sources_of(level, corner);
        let old = window.map(|id| self.source.quarters(level, id));
        let quarters = four(|place| {
            let corner = Square { level, id: EMPTY, corner }.quarters(self.source)[place].corner;
            let inner = self.window(level - 1, corner, |place| {
                let Cell { x, y } = place - first - first;
                old[(y / 2 * 3 + x / 2) as usize][(y % 2 * 2 + x % 2) as usize]
            });
            self.square(level - 1, corner, inner)
        })?;
        Ok(self.builder.tree.nodes.join(level, quarters))
    }

    fn leaf(&mut self, corner: Cell, window: Window) -> Id {
        let (first, _) = self.sources_of(L::LEVEL, corner);
        let origin = Cell::new(first.x << L::LEVEL, first.y << L::LEVEL);
        let cell = |x: usize, y: usize| {
            let Cell { x, y } = self.source_of(corner + Cell::new(x as i64, y as i64)) - origin;
            let [x, y] = [x as usize, y as usize];
            let leaf = &self.source.leaves[window[y / L::SIDE * 3 + x / L::SIDE]];
            leaf.state(x % L::SIDE, y % L::SIDE)
        };
        let leaf = L::from_states(cell);
        self.builder.tree.nodes.leaves.intern(leaf)
    }
}

fn crop<L: LeafNode>(
    square: Square,
    nodes: &Nodes<L>,
    bounds: Bounds,
    builder: &mut Builder<L, (Id, Bounds)>,
) -> Result<Id> {
    let Square { level, id, corner } = square;
    let Some(kept) = square.area().intersection(bounds).filter(|_| id != EMPTY) else {
        return Ok(EMPTY);
    };
    let kept = Bounds { x: kept.x - corner.x, y: kept.y - corner.y, ..kept };
    if let Some(&id) = builder.known.get(&(level, (id, kept))) {
        return Ok(id);
    }
    let cropped = if level == L::LEVEL {
        let is_kept = |x, y| u8::from(kept.contains(Cell::new(x as i64, y as i64)));
        let leaf = L::from_states(|x, y| nodes.leaves[id].state(x, y) * is_kept(x, y));
        builder.tree.nodes.leaves.intern(leaf)
    } else {
        let quarters = square.quarters(nodes);
        let quarters = four(|place| crop(quarters[place], nodes, bounds, builder))?;
        builder.tree.nodes.join(level, quarters)
    };
    builder.remember((level, (id, kept)), cropped)
}

fn unite<L: LeafNode>(
    level: u32,
    ids: [Id; 2],
    nodes: [&Nodes<L>; 2],
    builder: &mut Builder<L, [Id; 2]>,
) -> Result<Id> {
    if ids == [EMPTY; 2] {
        return Ok(EMPTY);
    } else if let Some(&id) = builder.known.get(&(level, ids)) {
        return Ok(id);
    }
    let united = if level == L::LEVEL {
        let [a, b] = [0, 1].map(|side| &nodes[side].leaves[ids[side]]);
        let uppermost = |x, y| if b.state(x, y) == 0 { a.state(x, y) } else { b.state(x, y) };
        builder.tree.nodes.leaves.intern(L::from_states(uppermost))
    } else {
        let [a, b] = [0, 1].map(|side| nodes[side].quarters(level, ids[side]));
        let quarters = four(|place| unite(level - 1, [a[place], b[place]], nodes, builder))?;
        builder.tree.nodes.join(level, quarters)
    };
    builder.remember((level, ids), united)
}
