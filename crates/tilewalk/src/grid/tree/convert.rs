//! Folds chunks into a tree, and unfolds a tree into chunks.

use rustc_hash::FxHashMap;

use super::{CHUNK_LEVEL, EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Nodes, Quarters, Square, Tree};
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::chunk::{Chunk, Key, SIDE, run};
use crate::grid::{Grid, check_chunk_count};
use crate::runtime::Runtime;

impl Tree {
    /// Folds a grid. It stops as soon as the tree passes the memory limit.
    pub(crate) fn from_grid(grid: &Grid, runtime: &Runtime) -> Result<Self> {
        let mut tree = Self::new();
        let rows_at = |key: Key| grid.chunk(key).unwrap_or(&Chunk::EMPTY);
        let keys = || grid.chunks().map(|(key, _)| key);
        // A square takes its last row from the chunk below, and so may lie where no chunk does.
        let above = keys().map(|key| key.moved(0, -1)).filter(|&key| grid.chunk(key).is_none());
        let mut squares = Vec::new();
        for key in keys().chain(above) {
            let mut rows = [rows_at(key.moved(0, 1)).rows[0]; SIDE];
            rows[..SIDE - 1].copy_from_slice(&rows_at(key).rows[1..]);
            squares.push((key, fold_rows(&rows, 0, CHUNK_LEVEL, &mut tree.nodes)));
            tree.check_size(runtime)?;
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
            let join = |(key, quarters)| (key, tree.nodes.join(level, quarters));
            squares = parents.into_iter().map(join).collect();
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

    /// All cells, unfolded. If they would pass the memory limit, that is known before any is made.
    pub(crate) fn to_grid(&self, runtime: &Runtime) -> Result<Grid> {
        self.cells_in(self.square().area(), runtime)
    }

    /// The cells within a rectangle, unfolded.
    pub(crate) fn cells_in(&self, bounds: Bounds, runtime: &Runtime) -> Result<Grid> {
        self.check_chunks_in(bounds, runtime)?;
        let mut grid = Grid::new();
        let is_small = |square: Square| square.level == CHUNK_LEVEL;
        self.visit(bounds, &is_small, &mut |square| {
            let mut cells = Chunk::EMPTY;
            Square { corner: Cell::default(), ..square }.unfold(&self.nodes, &mut cells);
            for (key, part) in cells.placed_at(square.corner) {
                if !part.is_empty() {
                    grid.add(key, &part.zip(&Chunk::within(key, bounds), |a, b| a & b));
                }
            }
            check_chunk_count(grid.chunks().len() as u64, runtime)
        })?;
        Ok(grid)
    }
}

/// The node for the square of `level` whose top row is the first of `rows`, from column `x` on.
fn fold_rows(rows: &[u64], x: usize, level: u32, nodes: &mut Nodes) -> Id {
    if level == LEAF_LEVEL {
        return nodes.leaves.intern(Leaf::from_fn(|y| (rows[y] >> x) as u16));
    }
    let half = 1 << (level - 1);
    if rows[..2 * half].iter().fold(0, |all, row| all | row) & run(x..x + 2 * half) == 0 {
        return EMPTY;
    }
    let quarters = std::array::from_fn(|place| {
        fold_rows(&rows[place / 2 * half..], x + place % 2 * half, level - 1, nodes)
    });
    nodes.join(level, quarters)
}

impl Square {
    /// Writes the cells into a chunk, from whose top left cell the corner is counted.
    fn unfold(self, nodes: &Nodes, chunk: &mut Chunk) {
        if self.id == EMPTY {
        } else if self.level == LEAF_LEVEL {
            for (y, row) in chunk.rows[self.corner.y as usize..][..LEAF_SIDE].iter_mut().enumerate()
            {
                *row |= u64::from(nodes.leaves[self.id].row(y)) << self.corner.x;
            }
        } else {
            self.quarters(nodes).into_iter().for_each(|quarter| quarter.unfold(nodes, chunk));
        }
    }
}
