//! Shows rows of hexagons as their input has them, where the engine keeps them otherwise.
//!
//! A bounded grid is a rhombus that leans left. Other rows fit it by wrapping or by mirroring:
//!
//! ```text
//!   drawn          kept on a torus
//!   a b c            a b c
//!    d e f          f d e
//! ```

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::chunk::{SIDE, run};
use tilewalk_base::grid::{Grid, RowWriter, Stagger, TextLayout};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::pattern::Pattern;

use super::border::Border;

/// Where the same rows and columns are kept, and where they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct InputRows {
    pub(super) kept: TextLayout,
    pub(crate) drawn: TextLayout,
}

impl InputRows {
    /// Those of a pattern, if the two differ and its rule still has the grid that they were fit to.
    pub(super) fn of(pattern: &Pattern) -> Option<Self> {
        let (own, topology) = (pattern.layout?, pattern.rule.topology);
        let as_drawn = |kept: TextLayout| {
            Some(TextLayout { stagger: Stagger::Hex(kept.stagger.layout()?), ..kept })
        };
        let rows = own.in_rows();
        let has_own_edges = match rows.stagger {
            Stagger::Wrapped(_) => {
                topology.place(as_drawn(rows)?.cell(0, rows.rows as i64)) == Some(rows.cell(0, 0))
            }
            Stagger::Mirrored => !topology.wraps(),
            _ => false,
        };
        let fills_grid =
            Border::of(topology)?.rows == TextLayout { stagger: Stagger::None, ..rows };
        // The gaps of doubled rows are not drawn.
        let kept = if own.stagger.layout()?.is_doubled() { rows } else { own };
        let drawn = as_drawn(kept)?;
        (has_own_edges && fills_grid && pattern.rule.lattice == Lattice::Hex)
            .then_some(Self { kept, drawn })
    }

    pub(super) fn drawn_cell(self, kept: Cell) -> Cell {
        let Cell { x, y } = self.kept.place(kept);
        self.drawn.cell(x, y)
    }

    pub(super) fn drawn_grid(self, grid: &Grid, runtime: &Runtime) -> Result<Grid> {
        if !self.kept.is_in_rows() {
            return self.drawn.arrange(grid, |cell| self.kept.place(cell), runtime);
        }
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
