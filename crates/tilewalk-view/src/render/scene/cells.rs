//! The cells of a layer: spelled out in chunks, or folded in a tree if they are too many for that.

use std::borrow::Cow;
use std::sync::Arc;

use tilewalk_base::geometry::{Bounds, Cell};
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::tree::Tree;
use tilewalk_base::runtime::Runtime;

use crate::render::geometry::{Extent, Tiling};

/// The blocks to a side by which the extent of folded hexagons is found.
const EXTENT_BLOCKS: u64 = 128;

/// Copies of a scene share them.
#[derive(Clone, Debug)]
pub(in crate::render) enum Cells {
    Chunks(Arc<Grid>),
    Folded(Arc<Tree>),
}

impl From<Grid> for Cells {
    fn from(grid: Grid) -> Self {
        Self::Chunks(grid.into())
    }
}

/// Trees are equal only if they are shared, which is all that a cache needs to know.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Chunks(one), Self::Chunks(other)) => Arc::ptr_eq(one, other) || one == other,
            (Self::Folded(one), Self::Folded(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

impl Cells {
    pub(in crate::render) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Chunks(grid) => grid.contains(cell),
            Self::Folded(tree) => tree.get(cell) != 0,
        }
    }

    #[cfg(feature = "images")]
    pub(super) fn population(&self) -> u128 {
        match self {
            Self::Chunks(grid) => grid.population().into(),
            Self::Folded(tree) => tree.population(),
        }
    }

    /// Their number, if that is at most `most`. It takes no longer than counting that many.
    pub(in crate::render) fn count_up_to(&self, most: u64) -> Option<u64> {
        let within = |count: &u64| *count <= most;
        match self {
            Self::Chunks(grid) => grid
                .chunks()
                .try_fold(0, |count, (_, chunk)| Some(count + chunk.population()).filter(within)),
            Self::Folded(tree) => tree.population().try_into().ok().filter(within),
        }
    }

    pub(in crate::render) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Chunks(grid) => grid.bounds(),
            Self::Folded(tree) => tree.bounds(),
        }
    }

    /// A grid that has at least the cells in `seen`, which must be few enough to draw one by one.
    pub(in crate::render) fn covering(&self, seen: Bounds) -> Cow<'_, Grid> {
        match self {
            Self::Chunks(grid) => Cow::Borrowed(grid),
            Self::Folded(_) if cfg!(tilewalk_puzzles) => unreachable!("no puzzle is folded"),
            // They take less memory than their pixels, which have been granted.
            Self::Folded(tree) => Cow::Owned(
                tree.unfold(Some(seen), &Runtime::new().max_memory(u64::MAX))
                    .unwrap_or_default()
                    .into_lowest_plane(),
            ),
        }
    }

    /// Reports the middle cell and the population of blocks, `1 << shift` cells a side, that hold
    /// all cells between them. Chunks report each cell by itself.
    pub(in crate::render) fn count_blocks(&self, shift: u32, report: &mut dyn FnMut(Cell, f64)) {
        let middle = |block: i64| (block << shift) + (1 << shift >> 1);
        match self {
            Self::Chunks(grid) => grid.cells().for_each(|cell| report(cell, 1.0)),
            Self::Folded(_) if cfg!(tilewalk_puzzles) => unreachable!("no puzzle is folded"),
            Self::Folded(tree) => tree.bounds().into_iter().for_each(|bounds| {
                tree.count_blocks(bounds, shift, &mut |Cell { x, y }, cells| {
                    report(Cell::new(middle(x), middle(y)), cells);
                });
            }),
        }
    }

    /// The rectangle around them, if there are any. For folded hexagons it may be 2% too large.
    pub(in crate::render) fn extent(&self, tiling: Tiling) -> Option<Extent> {
        let tree = match self {
            Self::Chunks(grid) => return tiling.extent(grid),
            Self::Folded(_) if cfg!(tilewalk_puzzles) => unreachable!("no puzzle is folded"),
            Self::Folded(tree) => tree,
        };
        let bounds = tree.bounds()?;
        let around = |first: Cell, last: Cell| {
            Extent::around(
                Bounds::spanning(first, last).corners().map(|corner| tiling.center(corner)),
            )
        };
        if tiling == Tiling::Square {
            return around(bounds.first(), bounds.last());
        }
        // The bounds of hexagons are a rhombus, whose sharp corners are mostly empty.
        let shift = (bounds.width.max(bounds.height) / EXTENT_BLOCKS).max(1).ilog2();
        let mut extent = None;
        tree.count_blocks(bounds, shift, &mut |Cell { x, y }, _| {
            let first = Cell::new((x << shift).max(bounds.x), (y << shift).max(bounds.y));
            let end = |block: i64, last: i64| (((block + 1) << shift) - 1).min(last);
            let last = Cell::new(end(x, bounds.last().x), end(y, bounds.last().y));
            extent = extent.into_iter().chain(around(first, last)).reduce(Extent::union);
        });
        extent
    }

    /// The bytes that they take.
    #[cfg(feature = "images")]
    pub(super) fn memory(&self) -> u64 {
        match self {
            Self::Chunks(grid) => memory([&**grid]),
            Self::Folded(tree) => tree.nodes.cost(),
        }
    }
}

#[cfg(feature = "images")]
pub(super) fn memory<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> u64 {
    grids.into_iter().map(|grid| grid.chunks().len() as u64 * tilewalk_base::grid::CHUNK_COST).sum()
}
