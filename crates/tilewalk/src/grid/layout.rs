//! Where the rows and columns of a character grid lie on the plane.

use super::Grid;
use crate::geometry::{Bounds, Cell, Lattice};

/// The rows and columns of a character grid, and where they lie on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextLayout {
    /// The cell in the first column of the first row.
    pub(crate) corner: Cell,
    pub(crate) columns: u64,
    pub(crate) rows: u64,
    pub(crate) stagger: Stagger,
}

/// Which rows of hexagons sit half a cell to the right, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stagger {
    /// Square cells.
    None,
    OddRows,
    EvenRows,
}

impl Stagger {
    /// How far the skew of [`Cell`] moves a row to the right.
    pub(crate) fn skew(self, row: i64) -> i64 {
        match self {
            Self::None => 0,
            Self::OddRows => (row + 1) >> 1,
            Self::EvenRows => row >> 1,
        }
    }
}

impl TextLayout {
    /// The smallest layout that holds the grid; one cell if that is empty.
    pub(crate) fn around(grid: &Grid, lattice: Lattice) -> Self {
        let corner = grid.bounds().map_or(Cell::default(), Bounds::first);
        let stagger = if lattice == Lattice::Hex { Stagger::OddRows } else { Stagger::None };
        let trial = Self { corner, columns: 1, rows: 1, stagger };
        trial.span(grid).map_or(trial, |span| Self {
            corner: corner + span.first(),
            columns: span.width,
            rows: span.height,
            stagger,
        })
    }

    pub(crate) fn cell(&self, column: i64, row: i64) -> Cell {
        self.corner + Cell::new(column + self.stagger.skew(row), row)
    }

    /// The column (as `x`) and the row (as `y`) of a cell, which may lie off the layout.
    pub(crate) fn place(&self, cell: Cell) -> Cell {
        let row = cell.y - self.corner.y;
        Cell::new(cell.x - self.corner.x - self.stagger.skew(row), row)
    }

    /// The columns and rows that the occupied cells span.
    pub(super) fn span(&self, grid: &Grid) -> Option<Bounds> {
        let rows = grid.chunks().flat_map(|(key, chunk)| {
            (0..).zip(&chunk.rows).filter(|&(_, &row)| row != 0).map(move |(y, row)| {
                let place = |x: u32| self.place(key.corner() + Cell::new(x.into(), y));
                Bounds::spanning(place(row.trailing_zeros()), place(row.ilog2()))
            })
        });
        rows.reduce(Bounds::union)
    }

    pub(super) fn holds(&self, span: Bounds) -> bool {
        let whole = Bounds { x: 0, y: 0, width: self.columns, height: self.rows };
        whole.union(span) == whole
    }
}
