//! A guess at how much of a pattern is active, from a sample of its chunks.

use tilewalk_base::error::Result;
use tilewalk_base::grid::chunk::Key;
use tilewalk_base::grid::{Grid, StateGrid};
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;

use crate::start::on_chunks;

const SAMPLE_SIZE: usize = 32;

/// About the share of the chunks that differ two generations later. The others sleep.
///
/// The rule must be one of nearest neighbors on the open plane.
pub(crate) fn active_share(
    cells: &StateGrid,
    rule: &Rule,
    generation: u64,
    runtime: &Runtime,
) -> Result<f64> {
    // An odd stride does not keep to one column of a pattern that is a power of two wide.
    let stride = (cells.keys().count() / SAMPLE_SIZE) | 1;
    let sample: Vec<Key> = cells.keys().step_by(stride).collect();
    let around = |&key: &Key| (0..9).map(move |place| key.moved(place % 3 - 1, place / 3 - 1));
    let cut_out = |plane: &Grid| {
        let mut part = Grid::within(runtime);
        for key in sample.iter().flat_map(around) {
            plane.chunk(key).map_or(Ok(()), |chunk| part.add(key, chunk))?;
        }
        Ok(part)
    };
    let part = StateGrid::of_planes(cells.planes().iter().map(cut_out).collect::<Result<_>>()?);
    let mut engine = on_chunks(part, rule, generation % 2, runtime)?;
    engine.advance(2)?;
    let later = engine.to_states(None)?;
    let planes = cells.planes().len().max(later.planes().len());
    let differs = |&&key: &&Key| {
        let chunk = |cells: &StateGrid, bit: usize| cells.planes().get(bit)?.chunk(key).cloned();
        (0..planes).any(|bit| chunk(cells, bit) != chunk(&later, bit))
    };
    Ok(sample.iter().filter(differs).count() as f64 / sample.len().max(1) as f64)
}
