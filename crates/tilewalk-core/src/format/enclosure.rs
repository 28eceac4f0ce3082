//! Turns the edges that an option asks for into one of Golly's bounded grids.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Topology;
use tilewalk_base::grid::{Edges, Layout, Stagger, TextLayout};
use tilewalk_base::rule::Rule;

use crate::input::Notes;

/// The grid that `edges` make around some rows, which are fitted to it.
pub(super) fn enclose(
    layout: &mut TextLayout,
    edges: Edges,
    rule: &Rule,
    is_peel: bool,
    notes: &mut Notes,
) -> Result<Topology> {
    let TextLayout { columns, rows, .. } = layout.in_rows();
    let leaning = layout.stagger.layout().filter(|&layout| layout != Layout::Skewed);
    Ok(match (edges, leaning) {
        (Edges::Open, _) => Topology::NONE,
        (Edges::Walls, None) => Topology::walled(columns, rows),
        (Edges::Wrap, None) => Topology::torus(columns, rows),
        (Edges::Wrap, Some(leaning)) if leaning.is_staggered() && rows % 2 == 1 => {
            let row = if leaning.is_in_columns() { "column" } else { "row" };
            let message = format!(
                "staggered {row}s of hexagons wrap only if their number is even, and there are {rows}"
            );
            return Err(Error::input(message).with_help(format!("add a {row} or remove one")));
        }
        (Edges::Wrap, Some(leaning)) if leaning.is_doubled() && layout.columns % 2 == 1 => {
            let error =
                Error::input("doubled rows wrap only if they have an even number of columns");
            return Err(error.with_help("add a column or remove one"));
        }
        (Edges::Wrap, Some(leaning)) if leaning.is_in_columns() && !rule.is_isotropic() => {
            let error = Error::input(
                "columns of hexagons are mirrored on a torus, which would change this rule",
            );
            return Err(error.with_option("give the cells as rows", "layout"));
        }
        (Edges::Wrap, Some(leaning)) => {
            layout.stagger = Stagger::Wrapped(leaning);
            torus_of(columns, rows, leaning)
        }
        // Where no cell is born, nothing ever comes to a wall.
        (Edges::Walls, Some(_)) if is_peel => Topology::NONE,
        (Edges::Walls, Some(Layout::Axial)) if rule.is_isotropic() => {
            let text =
                "a walled grid of hexagons leans to the left, so the axial rows are mirrored on it";
            notes.add_general("mirror", || text);
            layout.stagger = Stagger::Mirrored;
            Topology::walled(columns, rows)
        }
        (Edges::Walls, Some(leaning)) => {
            let shape = if leaning.is_staggered() { "staggered" } else { "axial" };
            let message = format!(
                "{shape} rows of hexagons cannot have walls, since a walled grid is a skewed rhombus"
            );
            let help = "let the edges wrap, or give the cells as skewed rows";
            return Err(Error::input(message).with_option(help, "layout"));
        }
    })
}

/// The torus on which the row after the last is the first, column for column.
fn torus_of(columns: u64, rows: u64, layout: Layout) -> Topology {
    Topology::shifted_torus(columns, rows, -layout.skew(rows as i64))
}

/// Whether the rule has the very grid that wrapping these rows makes, as when a result is read back.
pub(super) fn is_own_torus(layout: &TextLayout, topology: Topology) -> bool {
    let TextLayout { columns, rows, stagger, .. } = layout.in_rows();
    stagger.layout().is_some_and(|layout| {
        (rows % 2 == 0 || !layout.is_staggered()) && topology == torus_of(columns, rows, layout)
    })
}
