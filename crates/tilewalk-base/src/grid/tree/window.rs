//! Looks at the part of a tree that lies in a rectangle, at a cost that does not follow its cells.

use std::convert::Infallible;

use super::fold::{Chunks, Shares};
use super::nodes::CHUNK_LEVEL;
use super::{EMPTY, Folder, LEAF_LEVEL, LEAF_SIDE, LeafNode, Square, Tree};
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::grid::CHUNK_COST;
use crate::runtime::Runtime;

impl Tree {
    /// Counts the cells of each block of `1 << shift` cells a side that meets `seen`.
    ///
    /// A block is named by `cell >> shift`, and may be reported in several parts.
    pub fn count_blocks(&self, seen: Bounds, shift: u32, report: &mut dyn FnMut(Cell, f64)) {
        let block_of = |cell: Cell| Cell::new(cell.x >> shift, cell.y >> shift);
        let blocks = Bounds::spanning(block_of(seen.first()), block_of(seen.last()));
        let within = (1 << shift) - 1;
        let whole_blocks = Bounds::spanning(
            Cell::new(seen.x & !within, seen.y & !within),
            Cell::new(seen.last().x | within, seen.last().y | within),
        );
        let mut count = |cell: Cell, cells: f64| {
            if cells > 0.0 && blocks.contains(block_of(cell)) {
                report(block_of(cell), cells);
            }
        };
        // The root lies across the origin, and so is never within one block.
        let level = shift.clamp(LEAF_LEVEL, self.level - 1);
        let mut populations = Folder::new(&self.nodes, Shares);
        let Ok(()) = self.visit(whole_blocks, &|square| square.level == level, &mut |square| {
            if shift >= LEAF_LEVEL {
                // A square's bottom row belongs to the block below.
                let [upper, bottom] = populations.value(square.level, square.id);
                count(square.corner, upper);
                count(square.area().last(), bottom);
                return Ok::<(), Infallible>(());
            }
            for y in 0..LEAF_SIDE {
                let row = self.nodes.leaves[square.id].row(y);
                for x in (0..LEAF_SIDE).step_by(1 << shift).take_while(|x| row >> x != 0) {
                    let cells = (row >> x & !(u16::MAX << (1 << shift))).count_ones();
                    count(square.corner + Cell::new(x as i64, y as i64), cells.into());
                }
            }
            Ok(())
        });
    }
}

impl<L: LeafNode> Tree<L> {
    /// About how many chunks a rectangle unfolds to. It stops counting at the memory limit.
    pub(super) fn chunks_in(&self, bounds: Bounds, runtime: &Runtime) -> Result<usize> {
        let (mut chunks, mut total) = (Folder::new(&self.nodes, Chunks), 0_u64);
        let is_inside =
            |area: Bounds| bounds.contains(area.first()) && bounds.contains(area.last());
        let is_counted = |square: Square| square.level == CHUNK_LEVEL || is_inside(square.area());
        self.visit(bounds, &is_counted, &mut |square| {
            total = total.saturating_add(chunks.value(square.level, square.id));
            runtime.check_limit(total.saturating_mul(CHUNK_COST), "the grid")
        })?;
        Ok(total.try_into().unwrap_or(usize::MAX))
    }

    /// Hands over the largest squares that have cells, meet `bounds` and are `wanted`.
    pub(super) fn visit<E>(
        &self,
        bounds: Bounds,
        wanted: &dyn Fn(Square) -> bool,
        take: &mut dyn FnMut(Square) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pending = vec![self.square()];
        while let Some(square) = pending.pop() {
            let nearest = Cell::new(square.corner.x.max(bounds.x), square.corner.y.max(bounds.y));
            if square.id == EMPTY || !bounds.contains(nearest) || !square.area().contains(nearest) {
                continue;
            }
            match wanted(square) {
                true => take(square)?,
                false => pending.extend(square.quarters(&self.nodes).into_iter().rev()),
            }
        }
        Ok(())
    }
}
