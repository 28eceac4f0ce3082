//! Hexagons in doubled columns, where every second place of a row is a gap.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::{Grid, Layout, StateGrid};

/// So many cells that all avoid the gaps do not do so by chance.
const FEWEST_CELLS: usize = 7;

/// The layout that fits the columns and rows of `grid`: that which was chosen or assumed, with the
/// gaps of doubled rows where the grid has them.
pub(super) fn settle(layout: Layout, is_assumed: bool, grid: &StateGrid) -> Result<Layout> {
    let cells = || grid.planes().iter().flat_map(Grid::cells);
    let is_odd = |Cell { x, y }: Cell| (x + y) & 1 == 1;
    let Some(first) = cells().next().filter(|_| is_assumed || layout.is_doubled()) else {
        return Ok(layout);
    };
    match cells().find(|&cell| is_odd(cell) != is_odd(first)) {
        None if layout.is_doubled() => {
            Ok(if is_odd(first) { Layout::DoubledOdd } else { Layout::Doubled })
        }
        Some(Cell { x, y }) if layout.is_doubled() => {
            let message = format!(
                "the cell in column {x} of row {y}, counted from 0, lies in a gap of the doubled rows"
            );
            Err(Error::input(message)
                .with_option("clear it, or say how the hexagons lie", "layout"))
        }
        None if cells().nth(FEWEST_CELLS - 1).is_some() && cells().any(|it| it.y != first.y) => {
            let error =
                Error::input("every second place is empty, as in doubled columns of hexagons");
            Err(error.with_option(
                "choose `doubled` if they are gaps, or `odd-r` if they are cells,",
                "layout",
            ))
        }
        _ => Ok(layout),
    }
}
