//! The one apgcode of a cycle: the shortest of all its phases and orientations, then the first.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::{Bounds, Cell, Lattice};
use tilewalk_engine::ChunkStepper;

use crate::format::apgcode;

/// The code of the cycle of which `phase` is a generation.
pub(super) fn canonical(
    phase: &mut dyn ChunkStepper,
    period: u64,
    displacement: Cell,
) -> Result<String> {
    let rule = phase.rule();
    let (letter, number) = match period {
        _ if displacement != Cell::default() => ('q', period),
        2.. if phase.population() > 0 => ('p', period),
        _ => ('s', phase.population() as u64),
    };
    // A pattern that leans on the edges of its grid, or on a lopsided rule, may not be turned.
    let mut may_turn = rule.two_state().is_some_and(|it| it.is_isotropic());
    let (mut best_upright, mut best) = (None, None);
    for _ in 0..period {
        may_turn &= !rule.topology.region().zip(phase.bounds()).is_some_and(touches_edge);
        // A code is read as generation 0, where the background of a flashing rule is empty.
        let is_readable =
            phase.population() == 0 || !rule.is_flashing() || phase.generation().is_multiple_of(2);
        if is_readable && apgcode::may_fit(phase.population() as u64) {
            let mut codes = orientations(phase.to_grid(None)?.cells().collect(), rule.lattice());
            best_upright = shortest(best_upright.into_iter().chain(codes.next().flatten()));
            best = shortest(best.into_iter().chain(codes.flatten()));
        }
        phase.advance(1)?;
    }
    Ok(match shortest(best_upright.into_iter().chain(best.filter(|_| may_turn))) {
        Some(code) => format!("x{letter}{number}_{code}"),
        None => format!("ov_{letter}{number}"),
    })
}

fn touches_edge((region, bounds): (Bounds, Bounds)) -> bool {
    !region.contains(bounds.first() + Cell::new(-1, -1))
        || !region.contains(bounds.last() + Cell::new(1, 1))
}

fn shortest(codes: impl Iterator<Item = String>) -> Option<String> {
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// The codes of the cells as they lie, and then of their other 7 or 11 images.
fn orientations(mut cells: Vec<Cell>, lattice: Lattice) -> impl Iterator<Item = Option<String>> {
    let (turns, turn): (usize, fn(Cell) -> Cell) = match lattice {
        Lattice::Hex => (6, |Cell { x, y }| Cell::new(x - y, x)),
        _ => (4, |Cell { x, y }| Cell::new(-y, x)),
    };
    let mirror = |Cell { x, y }| Cell::new(y, x);
    (1..=2 * turns).map(move |image| {
        let code = apgcode::encode(&cells);
        let next = if image == turns { mirror } else { turn };
        cells.iter_mut().for_each(|cell| *cell = next(*cell));
        code
    })
}
