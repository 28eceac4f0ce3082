//! Names for what does not repeat, in Catagolue's terms.

use tilewalk_base::error::Result;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

pub(crate) const EXPLOSIVE: &str = "zz_EXPLOSIVE";

/// The longest period of growth that is looked for.
const LONGEST_PERIOD: usize = 2400;

/// The period and the code of a gun or a puffer: what gains as many cells in each period.
pub(super) fn linear(mut engine: ChunkEngine, most_cells: u128) -> Result<Option<(u64, String)>> {
    let mut counts = Vec::new();
    while counts.len() < 4 * LONGEST_PERIOD {
        engine.advance(1)?;
        if engine.population() > most_cells {
            return Ok(None);
        }
        counts.push(engine.population() as i64);
    }
    // What it was cut off from may have held it in check, so its start does not count.
    let counts = &counts[LONGEST_PERIOD..];
    let gain = |at: usize, lag: usize| counts[at + lag] - counts[at];
    let repeats =
        |period, lag| (0..LONGEST_PERIOD).all(|at| gain(at, period) == gain(at + lag, period));
    let Some(period) = (1..LONGEST_PERIOD).find(|&period| repeats(period, period)) else {
        return Ok(None);
    };
    let lag = (1..period).find(|&lag| repeats(period, lag)).unwrap_or(period);
    let [sum, squares, cubes] = [1, 2, 3]
        .map(|power| (0..period).map(|at| i128::from(gain(at, lag)).pow(power)).sum::<i128>());
    let hash = md5::compute(format!("{squares}#{cubes}"));
    Ok((sum > 0).then(|| (period as u64, format!("yl{period}_{lag}_{sum}_{hash:x}"))))
}

/// A name by the power of time with which the sum of these populations has grown.
pub(super) fn irregular(populations: &[i64]) -> &'static str {
    let sum = |populations: &[i64]| populations.iter().sum::<i64>().max(1) as f64;
    match (sum(populations) / sum(&populations[..populations.len() / 2])).log2() {
        ..1.1 => "PATHOLOGICAL",
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        _ => EXPLOSIVE,
    }
}
