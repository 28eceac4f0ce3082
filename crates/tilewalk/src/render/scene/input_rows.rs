//! Shows rows of hexagons as their input has them, where the engine keeps them otherwise.
//!
//! A bounded grid is a rhombus that leans left. Other rows fit it by wrapping or by mirroring:
//!
//! ```text
//!   drawn          kept on a torus
//!   a b c            a b c
//!    d e f          f d e
//! ```

use super::border::Border;
use super::{Cells, Scene};
use crate::error::Result;
use crate::geometry::{Cell, Lattice, Topology};
use crate::grid::chunk::{SIDE, run};
use crate::grid::{Grid, Pattern, RowWriter, Stagger, TextLayout};
use crate::runtime::Runtime;

/// Where the same rows and columns are kept, and where they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct InputRows {
    kept: TextLayout,
    drawn: TextLayout,
}

impl InputRows {
    /// Those of a pattern, if the two differ and its rule still has the grid that they were fit to.
    pub(super) fn of(pattern: &Pattern) -> Option<Self> {
        let (kept, topology) = (pattern.layout?, pattern.rule.topology);
        let drawn = TextLayout { stagger: Stagger::Hex(kept.stagger.layout()?), ..kept };
        let has_own_edges = match kept.stagger {
            Stagger::Wrapped(_) => {
                topology.place(drawn.cell(0, kept.rows as i64)) == Some(kept.cell(0, 0))
            }
            Stagger::Mirrored => !topology.wraps(),
            _ => false,
        };
        let fills_grid =
            Border::of(topology)?.rows == TextLayout { stagger: Stagger::None, ..kept };
        (has_own_edges && fills_grid && pattern.rule.lattice == Lattice::Hex)
            .then_some(Self { kept, drawn })
    }

    fn drawn_cell(self, kept: Cell) -> Cell {
        let Cell { x, y } = self.kept.place(kept);
        self.drawn.cell(x, y)
    }

    fn drawn_grid(self, grid: &Grid, runtime: &Runtime) -> Result<Grid> {
        let mut writer = RowWriter::new(runtime);
        for (key, chunk) in grid.chunks() {
            for (y, &word) in (0..).zip(&chunk.rows).filter(|&(_, &word)| word != 0) {
                let first = key.corner() + Cell::new(0, y);
                if self.kept.stagger == Stagger::Mirrored {
                    let last = first + Cell::new(SIDE as i64 - 1, 0);
                    writer.word(self.drawn_cell(last), word.reverse_bits())?;
                    continue;
                }
                // The cells left of the row's first column have wrapped around from its end.
                let row = first.y - self.kept.corner.y;
                let (kept, drawn) = (self.kept.cell(0, row), self.drawn.cell(0, row));
                let wrapped = run(0..(kept.x - first.x).clamp(0, SIDE as i64) as usize);
                let start = first + Cell::new(drawn.x - kept.x, 0);
                writer.word(start, word & !wrapped)?;
                writer.word(start + Cell::new(self.kept.columns as i64, 0), word & wrapped)?;
            }
        }
        Ok(writer.finish())
    }
}

impl Scene {
    /// Moves the cells to where their input has them. The cells of a view of this scene must then
    /// pass through [`Self::kept_cell`].
    pub(crate) fn in_input_rows(mut self, runtime: &Runtime) -> Result<Self> {
        let (Some(rows), Some(border)) = (self.input_rows, &mut self.border) else {
            return Ok(self);
        };
        // As drawn, these edges meet straight across.
        let TextLayout { columns, rows: height, .. } = rows.drawn;
        if border.topology.wraps() {
            border.topology = Topology::torus(columns, height);
        }
        (border.rows, self.layout) = (rows.drawn, Some(rows.drawn));
        for layer in &mut self.layers {
            if let Cells::Chunks(grid) = &layer.cells {
                layer.cells = rows.drawn_grid(grid, runtime)?.into();
            }
        }
        self.extent = None;
        self.include_rows(rows.drawn);
        Ok(self)
    }

    /// The cell of the job that [`Self::in_input_rows`] draws at a cell of the picture, if any.
    pub(crate) fn kept_cell(&self, drawn: Cell) -> Option<Cell> {
        let Some(rows) = self.input_rows else { return Some(drawn) };
        let Cell { x, y } = rows.drawn.place(drawn);
        self.has_cell(drawn).then(|| rows.kept.cell(x, y))
    }

    /// The inverse of [`Self::kept_cell`].
    pub(crate) fn drawn_cell(&self, kept: Cell) -> Cell {
        self.input_rows.map_or(kept, |rows| rows.drawn_cell(kept))
    }
}
