//! Folds chunks into a tree, and unfolds a tree into chunks.

use rustc_hash::FxHashMap;

use super::nodes::CHUNK_LEVEL;
use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Nodes, Quarters, Square, Tree};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::grid::Grid;
use crate::grid::chunk::{Chunk, Key, SIDE, run};
use crate::runtime::Runtime;

/// What folding takes for each chunk in its lists and maps, in bytes.
const FOLDING_COST: u64 = 192;

impl Tree {
    /// Folds a grid. It stops as soon as the tree passes `most_bytes`, or the memory limit.
    pub fn from_grid(grid: &Grid, most_bytes: u64, runtime: &Runtime) -> Result<Self> {
        let keys: Vec<_> = grid.chunks().map(|(key, _)| key).collect();
        Self::from_chunks(&keys, &|key| grid.chunk(key).cloned(), most_bytes, runtime)
    }

    /// The same for chunks that are kept elsewhere.
    pub fn from_chunks(
        keys: &[Key],
        chunk_at: &dyn Fn(Key) -> Option<Chunk>,
        most_bytes: u64,
        runtime: &Runtime,
    ) -> Result<Self> {
        let _lists = runtime.reserve(keys.len() as u64 * FOLDING_COST, Self::NAME)?;
        let mut tree = Self::new(runtime);
        let reserve = |tree: &mut Self| match tree.nodes.cost() <= most_bytes {
            true => tree.reserve_nodes(),
            false => Err(runtime.out_of_memory(Self::NAME)),
        };
        // A square takes its last row from the chunk below, and so may lie where no chunk does.
        let above = keys.iter().map(|key| key.moved(0, -1)).filter(|&key| chunk_at(key).is_none());
        let mut squares = Vec::new();
        for key in keys.iter().copied().chain(above) {
            let mut rows = chunk_at(key).unwrap_or(Chunk::EMPTY).rows;
            rows.copy_within(1.., 0);
            rows[SIDE - 1] = chunk_at(key.moved(0, 1)).map_or(0, |below| below.rows[0]);
            squares.push((key, fold_rows(&rows, 0, CHUNK_LEVEL, &mut tree.nodes)));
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

    /// All cells, unfolded. If they would pass the memory limit, that is known before any is made.
    pub fn to_grid(&self, runtime: &Runtime) -> Result<Grid> {
        self.cells_in(self.square().area(), runtime)
    }

    /// The cells within a rectangle, unfolded.
    pub fn cells_in(&self, bounds: Bounds, runtime: &Runtime) -> Result<Grid> {
        let mut grid = Grid::within(runtime);
        grid.reserve(self.chunks_in(bounds, runtime)?)?;
        let is_small = |square: Square| square.level == CHUNK_LEVEL;
        self.visit(bounds, &is_small, &mut |square| {
            let mut cells = Chunk::EMPTY;
            Square { corner: Cell::default(), ..square }.unfold(&self.nodes, &mut cells);
            for (key, part) in cells.placed_at(square.corner) {
                if !part.is_empty() {
                    grid.add(key, &part.zip(&Chunk::within(key, bounds), |a, b| a & b))?;
                }
            }
            Ok::<(), Error>(())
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
