//! Where the rows and columns of a character grid or an array lie on the plane.

use super::{Grid, Layout, RowWriter};
use crate::error::Result;
use crate::geometry::{Bounds, Cell, Lattice};
use crate::runtime::Runtime;

/// The rows and columns of an input, and where they lie on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextLayout {
    /// The leftmost cell of the first row.
    pub corner: Cell,
    /// The cells in each row.
    pub columns: u64,
    /// The number of rows.
    pub rows: u64,
    /// How each row lies against the one above.
    pub stagger: Stagger,
}

/// How each row is moved from its plain place below the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Not at all: square cells.
    None,
    /// Rows of hexagons.
    Hex(Layout),
    /// The same on a torus as wide as the rows: what passes the right edge comes in at the left.
    /// Columns of hexagons are transposed, which is how they fit such a torus.
    Wrapped(Layout),
    /// Axial rows turned from left to right, which is how they fit between Golly's walls.
    Mirrored,
}

impl Stagger {
    /// In an order that never changes, since a pickled universe holds an index into it.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_hexagons =
            Layout::ALL.into_iter().flat_map(|rows| [Self::Hex(rows), Self::Wrapped(rows)]);
        [Self::None, Self::Mirrored].into_iter().chain(of_hexagons)
    }

    /// How the rows lie in the input, if they are hexagons.
    pub fn layout(self) -> Option<Layout> {
        match self {
            Self::None => None,
            Self::Hex(layout) | Self::Wrapped(layout) => Some(layout),
            Self::Mirrored => Some(Layout::Axial),
        }
    }
}

impl TextLayout {
    /// The smallest layout that holds the grids; one cell if they are empty.
    pub fn around(grids: &[&Grid], lattice: Lattice) -> Self {
        let bounds = grids.iter().filter_map(|grid| grid.bounds()).reduce(Bounds::union);
        let corner = bounds.map_or(Cell::default(), Bounds::first);
        let is_hex = lattice == Lattice::Hex;
        let stagger = if is_hex { Stagger::Hex(Layout::OddR) } else { Stagger::None };
        let trial = Self { corner, columns: 1, rows: 1, stagger };
        grids.iter().filter_map(|grid| trial.span(grid)).reduce(Bounds::union).map_or(
            trial,
            |span| Self {
                corner: corner + span.first(),
                columns: span.width,
                rows: span.height,
                stagger,
            },
        )
    }

    /// The same hexagons as [plain rows](Layout::in_rows).
    pub fn in_rows(self) -> Self {
        let Some(layout) = self.stagger.layout().filter(|layout| !layout.is_in_rows()) else {
            return self;
        };
        let (columns, rows) = match layout.is_in_columns() {
            true => (self.rows, self.columns),
            false => (self.columns.div_ceil(2), self.rows),
        };
        let stagger = match self.stagger {
            Stagger::Wrapped(_) => Stagger::Wrapped(layout.in_rows()),
            _ => Stagger::Hex(layout.in_rows()),
        };
        Self { columns, rows, stagger, ..self }
    }

    /// Whether each row of the text lies along a row of the plane, with no gaps.
    pub fn is_in_rows(&self) -> bool {
        self.stagger.layout().is_none_or(Layout::is_in_rows)
    }

    /// The cell at a column and row of the text.
    pub fn cell(&self, column: i64, row: i64) -> Cell {
        let columns = self.columns as i64;
        let x = match self.stagger {
            Stagger::Hex(layout) if layout.is_in_columns() => {
                return self.corner + transposed(Cell::new(row + layout.skew(column), column));
            }
            Stagger::Wrapped(layout) if layout.is_in_columns() => {
                return self.in_rows().cell(row, column);
            }
            Stagger::Hex(layout) | Stagger::Wrapped(layout) if layout.is_doubled() => {
                return self.in_rows().cell(column >> 1, row);
            }
            Stagger::None => column,
            Stagger::Hex(layout) => column + layout.skew(row),
            Stagger::Wrapped(layout) => (column + layout.skew(row)).rem_euclid(columns),
            Stagger::Mirrored => columns - 1 - column,
        };
        self.corner + Cell::new(x, row)
    }

    /// The column (as `x`) and the row (as `y`) of a cell, which may lie off the layout.
    pub fn place(&self, cell: Cell) -> Cell {
        let (x, row, columns) =
            (cell.x - self.corner.x, cell.y - self.corner.y, self.columns as i64);
        let column = match self.stagger {
            Stagger::Hex(layout) if layout.is_in_columns() => {
                let Cell { x, y: column } = transposed(Cell::new(x, row));
                return Cell::new(column, x - layout.skew(column));
            }
            Stagger::Wrapped(layout) if layout.is_in_columns() => {
                let Cell { x, y } = self.in_rows().place(cell);
                return Cell::new(y, x);
            }
            Stagger::Hex(layout) | Stagger::Wrapped(layout) if layout.is_doubled() => {
                2 * self.in_rows().place(cell).x
                    + ((row + i64::from(layout != Layout::Doubled)) & 1)
            }
            Stagger::Hex(layout) => x - layout.skew(row),
            Stagger::Wrapped(layout) if (0..columns).contains(&x) => {
                (x - layout.skew(row)).rem_euclid(columns)
            }
            Stagger::None | Stagger::Wrapped(_) => x,
            Stagger::Mirrored => columns - 1 - x,
        };
        Cell::new(column, row)
    }

    /// Moves the cells of a grid from the columns and rows that `place` gives them to these rows.
    pub fn arrange(
        self,
        grid: &Grid,
        place: impl Fn(Cell) -> Cell,
        runtime: &Runtime,
    ) -> Result<Grid> {
        let mut writer = RowWriter::new(runtime);
        grid.cells().map(place).try_for_each(|Cell { x, y }| writer.word(self.cell(x, y), 1))?;
        Ok(writer.finish())
    }

    /// The input in reading order, as stretches that each run from a first cell to the right. A
    /// plain row is one stretch. The gaps of a doubled row have no cell.
    pub fn stretches(self) -> impl Iterator<Item = (Option<Cell>, u64)> {
        (0..self.rows as i64).flat_map(move |row| self.stretches_of(row))
    }

    /// The stretches of one row.
    pub(crate) fn stretches_of(self, row: i64) -> impl Iterator<Item = (Option<Cell>, u64)> {
        let mut column = 0;
        std::iter::from_fn(move || {
            let (first, left) = (self.cell(column as i64, row), self.columns - column);
            let length = match self.stagger {
                Stagger::None | Stagger::Hex(_) if self.is_in_rows() => left,
                Stagger::Wrapped(_) if self.is_in_rows() => {
                    left.min(self.columns - first.x.abs_diff(self.corner.x))
                }
                _ => left.min(1),
            };
            let is_cell = self.place(first).x == column as i64;
            column += length;
            (length > 0).then_some((is_cell.then_some(first), length))
        })
    }

    /// The columns and rows that the occupied cells span.
    fn span(&self, grid: &Grid) -> Option<Bounds> {
        let rows = grid.chunks().flat_map(|(key, chunk)| {
            (0..).zip(&chunk.rows).filter(|&(_, &row)| row != 0).flat_map(move |(y, row)| {
                let place = |x: u32| self.place(key.corner() + Cell::new(x.into(), y));
                [row.trailing_zeros(), row.ilog2()].map(place).map(|at| Bounds::spanning(at, at))
            })
        });
        rows.reduce(Bounds::union)
    }

    /// The columns and rows, from 0.
    pub fn places(&self) -> Bounds {
        Bounds { x: 0, y: 0, width: self.columns, height: self.rows }
    }

    /// Whether all occupied cells lie in the rows.
    pub fn holds(&self, grid: &Grid) -> bool {
        self.span(grid).is_none_or(|span| self.places().union(span) == self.places())
    }
}

/// The hexagon whose axial coordinates are those of `cell`, swapped.
fn transposed(Cell { x, y }: Cell) -> Cell {
    Cell::new(x, x - y)
}
