//! Folds chunks into a tree, and unfolds a tree into chunks.

use rustc_hash::FxHashMap;

use super::nodes::CHUNK_LEVEL;
use super::{EMPTY, Id, LeafNode, Nodes, Quarters, Square, TREE_NAME, Tree};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::grid::chunk::{Chunk, Key, SIDE, run};
use crate::grid::{Grid, StateGrid};
use crate::runtime::Runtime;

/// What folding takes for each chunk in its lists and maps, in bytes.
const FOLDING_COST: u64 = 192;

impl<L: LeafNode> Tree<L> {
    /// Folds the planes of a grid. It stops as soon as the tree passes `most_bytes`, or the memory limit.
    pub fn from_planes(planes: &[Grid], most_bytes: u64, runtime: &Runtime) -> Result<Self> {
        let mut keys = Vec::from_iter(planes.iter().flat_map(Grid::chunks).map(|(key, _)| key));
        if planes.len() > 1 {
            keys.sort_unstable();
            keys.dedup();
        }
        let chunk_at = |key, bit: usize| planes[bit].chunk(key).cloned();
        Self::from_chunks(&keys, (planes.len(), &chunk_at), most_bytes, runtime)
    }

    /// The same for chunks that are kept elsewhere, by their keys and their planes.
    pub fn from_chunks(
        keys: &[Key],
        (planes, chunk_at): (usize, &dyn Fn(Key, usize) -> Option<Chunk>),
        most_bytes: u64,
        runtime: &Runtime,
    ) -> Result<Self> {
        let _lists = runtime.reserve(keys.len() as u64 * FOLDING_COST, TREE_NAME)?;
        let mut tree = Self::new(runtime);
        let reserve = |tree: &mut Self| match tree.nodes.cost() <= most_bytes {
            true => tree.reserve_nodes(),
            false => Err(runtime.out_of_memory(TREE_NAME)),
        };
        // A square takes its last row from the chunk below, and so may lie where no chunk does.
        let is_missing = |&key: &Key| (0..planes).all(|bit| chunk_at(key, bit).is_none());
        let above = keys.iter().map(|key| key.moved(0, -1)).filter(is_missing);
        let (mut squares, mut cells) = (Vec::new(), vec![Chunk::EMPTY; planes]);
        for key in keys.iter().copied().chain(above) {
            for (bit, plane) in cells.iter_mut().enumerate() {
                *plane = chunk_at(key, bit).unwrap_or(Chunk::EMPTY);
                plane.rows.copy_within(1.., 0);
                plane.rows[SIDE - 1] =
                    chunk_at(key.moved(0, 1), bit).map_or(0, |below| below.rows[0]);
            }
            squares.push((key, fold_square(&cells, (0, 0), CHUNK_LEVEL, &mut tree.nodes)));
            reserve(&mut tree)?;
        }
        squares.retain(|&(_, id)| id != EMPTY);

        let mut level = CHUNK_LEVEL + 1;
        let touches_origin = |key: Key| (-1..=0).contains(&key.x) && (-1..=0).contains(&key.y);
        while !squares.iter().all(|&(key, _)| touches_origin(key)) {
            let mut parents: FxHashMap<Key, Quarters> = FxHashMap::default();
            for (Key { x, y }, id) in squares {
                let parent = parents.entry(Key { x: x >> 1, y: y >> 1 }).or_default();
                parent[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            let join = |(key, quarters)| {
                let id = tree.nodes.join(level, quarters);
                reserve(&mut tree).map(|()| (key, id))
            };
            squares = parents.into_iter().map(join).collect::<Result<_>>()?;
            level += 1;
        }
        let mut quarters = [EMPTY; 4];
        for (Key { x, y }, id) in squares {
            quarters[(2 * (y + 1) + (x + 1)) as usize] = id;
        }
        let root = tree.nodes.join(level, quarters);
        tree.set_root(level, root)?;
        Ok(tree)
    }

    /// The cells, or those within a rectangle, unfolded. If they would pass the memory limit, that
    /// is known before any is made.
    pub fn unfold(&self, within: Option<Bounds>, runtime: &Runtime) -> Result<StateGrid> {
        let bounds = within.unwrap_or(self.square().area());
        let mut planes = vec![Grid::within(runtime); L::PLANES];
        planes[0].reserve(self.chunks_in(bounds, runtime)?)?;
        let is_small = |square: Square| square.level == CHUNK_LEVEL;
        let mut cells = vec![Chunk::EMPTY; L::PLANES];
        self.visit(bounds, &is_small, &mut |square| {
            cells.fill(Chunk::EMPTY);
            Square { corner: Cell::default(), ..square }.unfold(&self.nodes, &mut cells);
            for (plane, cells) in planes.iter_mut().zip(&cells).filter(|(_, it)| !it.is_empty()) {
                for (key, part) in cells.placed_at(square.corner) {
                    if !part.is_empty() {
                        plane.add(key, &part.zip(&Chunk::within(key, bounds), |a, b| a & b))?;
                    }
                }
            }
            Ok::<(), Error>(())
        })?;
        Ok(StateGrid::of_planes(planes))
    }
}

/// The node for the square of `level` that starts at a column and row of some planes.
fn fold_square<L: LeafNode>(
    planes: &[Chunk],
    (x, y): (usize, usize),
    level: u32,
    nodes: &mut Nodes<L>,
) -> Id {
    if level == L::LEVEL {
        return nodes.leaves.intern(L::from_planes(planes, x, y));
    }
    let half = 1 << (level - 1);
    let rows = planes.iter().flat_map(|plane| &plane.rows[y..y + 2 * half]);
    if rows.fold(0, |all, row| all | row) & run(x..x + 2 * half) == 0 {
        return EMPTY;
    }
    let quarters = std::array::from_fn(|place| {
        fold_square(planes, (x + place % 2 * half, y + place / 2 * half), level - 1, nodes)
    });
    nodes.join(level, quarters)
}

impl Square {
    /// Writes the cells into the planes of a chunk, from whose top left cell the corner is counted.
    fn unfold<L: LeafNode>(self, nodes: &Nodes<L>, planes: &mut [Chunk]) {
        if self.id == EMPTY {
        } else if self.level == L::LEVEL {
            for (bit, plane) in planes.iter_mut().enumerate() {
                for (y, row) in
                    plane.rows[self.corner.y as usize..][..L::SIDE].iter_mut().enumerate()
                {
                    *row |= u64::from(nodes.leaves[self.id].plane_row(bit, y)) << self.corner.x;
                }
            }
        } else {
            self.quarters(nodes).into_iter().for_each(|quarter| quarter.unfold(nodes, planes));
        }
    }
}
