//! The round in which each cell was removed.

use crate::error::Result;
use crate::geometry::Cell;
use crate::grid::chunk::{Chunk, Key, set_bits};
use crate::grid::{Grid, TextLayout};
use crate::runtime::Runtime;

/// What a chunk of one plane costs against the memory limit, in bytes.
const PLANE_CHUNK_COST: u64 = 1024;

/// Bit-sliced like the kernel's counts: a cell is in plane `i` if its round has bit `i` set.
/// A hundred rounds thus take seven bits a cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rounds {
    pub(crate) planes: Vec<Grid>,
}

impl Rounds {
    pub(super) fn record(
        &mut self,
        round: u64,
        removed: impl Iterator<Item = (Key, Chunk)>,
        runtime: &Runtime,
    ) -> Result<()> {
        self.planes.resize_with(round.ilog2() as usize + 1, Grid::new);
        for (key, cells) in removed {
            set_bits(round).for_each(|bit| self.planes[bit].add(key, &cells));
        }
        let chunks: usize = self.planes.iter().map(|plane| plane.chunks().len()).sum();
        runtime.check_memory(chunks as u64 * PLANE_CHUNK_COST, "the map of rounds")
    }

    pub(super) fn read(&self, layout: TextLayout, map: &mut [u32]) {
        let columns = layout.columns;
        assert_eq!(map.len() as u64, columns * layout.rows, "the map has another shape");
        map.fill(0);
        for (y, row) in (0..).zip(map.chunks_mut(columns.max(1) as usize)) {
            for (bit, plane) in self.planes.iter().enumerate() {
                for (round, is_set) in row.iter_mut().zip(plane.row(layout.cell(0, y), columns)) {
                    *round |= u32::from(is_set) << bit;
                }
            }
        }
    }

    pub(crate) fn of(&self, cell: Cell) -> Option<u64> {
        let bits = self.planes.iter().rev().map(|plane| u64::from(plane.contains(cell)));
        Some(bits.fold(0, |round, bit| round << 1 | bit)).filter(|&round| round > 0)
    }
}
