//! The cells of each job as plain lists, each of which is held to the memory limit.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell, Hex};
use tilewalk_base::grid::{CellArray, Grid};
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::{Floor, Peeling, Route};
use tilewalk_core::universe::Universe;

/// Coordinates: `q` and `r`, or `x` and `y`.
pub type Pairs = Vec<[i64; 2]>;

/// The origin, then the hexagon after each step.
pub fn route(route: &Route, runtime: &Runtime) -> Result<Pairs> {
    collect(route.positions().map(axial), route.result().steps + 1, runtime)
}

/// The black tiles, in reading order.
pub fn black_tiles(floor: &Floor) -> Result<Pairs> {
    in_reading_order(
        &floor.universe().to_pattern()?.grid,
        |cell| axial(cell.into()),
        floor.universe().runtime(),
    )
}

/// The occupied cells, or those within a rectangle, in reading order.
pub fn cells(universe: &Universe, within: Option<Bounds>) -> Result<Pairs> {
    let Some(bounds) = within.or_else(|| universe.bounds()) else { return Ok(Vec::new()) };
    in_reading_order(&universe.cells_in(bounds)?, |Cell { x, y }| [x, y], universe.runtime())
}

/// The cells that remain, in the shape of the input.
pub fn core(peeling: &Peeling, runtime: &Runtime) -> Result<CellArray> {
    peeling.start().array_of(&peeling.core().grid, runtime)
}

/// The rows and columns that [`Peeling::read_rounds`] fills.
pub fn round_map_shape(peeling: &Peeling, runtime: &Runtime) -> Result<[usize; 2]> {
    let Bounds { width, height, .. } = peeling.start().array_layout().places();
    let bytes = width.saturating_mul(height).saturating_mul(size_of::<u32>() as u64);
    runtime.check_memory(bytes, &format!("a map of {width} x {height} cells"))?;
    Ok([height as usize, width as usize])
}

fn axial(Hex { q, r }: Hex) -> [i64; 2] {
    [q, r]
}

fn in_reading_order(grid: &Grid, name: fn(Cell) -> [i64; 2], runtime: &Runtime) -> Result<Pairs> {
    let mut pairs = collect(grid.cells().map(name), grid.population(), runtime)?;
    pairs.sort_unstable_by_key(|&[x, y]| (y, x));
    Ok(pairs)
}

fn collect(pairs: impl Iterator<Item = [i64; 2]>, count: u64, runtime: &Runtime) -> Result<Pairs> {
    let mut list = runtime.allocate(count, "the list of cells")?;
    list.extend(pairs);
    Ok(list)
}
