//! Lets the contenders of a row take turns, and sums up their runs.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::contender::{Contender, Run};

/// Contenders take turns until a race has lasted this long, within the bounds below.
const RACE_TIME: Duration = Duration::from_secs(2);
const LEAST_TURNS: usize = 3;
const MOST_TURNS: usize = 25;

/// The runs of each contender, one for each turn. Those that cannot run here have none.
pub(crate) fn run(contenders: &[Contender], is_once: bool) -> Result<Vec<Vec<Run>>> {
    let start = Instant::now();
    let goes_on = |&turn: &usize| turn < LEAST_TURNS || start.elapsed() < RACE_TIME;
    let mut runs = vec![Vec::new(); contenders.len()];
    for turn in (0..if is_once { 1 } else { MOST_TURNS }).take_while(goes_on) {
        // Each goes first in its turn, so that none always meets the caches that another left.
        for index in (turn..turn + contenders.len()).map(|index| index % contenders.len()) {
            match contenders[index].run() {
                // An older commit may lack the feature.
                Err(_) if contenders[index].is_old => return Ok(vec![Vec::new(); runs.len()]),
                run => runs[index].extend(run?),
            }
        }
    }
    check_answers(contenders, &runs)?;
    Ok(runs)
}

fn check_answers(contenders: &[Contender], runs: &[Vec<Run>]) -> Result<()> {
    let all =
        contenders.iter().zip(runs).flat_map(|(who, runs)| runs.iter().map(move |run| (who, run)));
    let solved: Vec<_> = all.filter(|(_, run)| !run.answers.is_empty()).collect();
    for (who, run) in &solved {
        for (other, other_run) in solved.iter().filter(|(other, _)| other.input == who.input) {
            let (answers, others) = (&run.answers, &other_run.answers);
            ensure!(answers == others, "{who:?} gives {answers:?}, but {other:?} {others:?}");
        }
    }
    Ok(())
}

/// The middle of some measurements, and how far they lie from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) median: f64,
    /// Half the distance between the quartiles, as a share of the median.
    pub(crate) spread: f64,
}

impl Estimate {
    pub(crate) fn of_time(runs: &[Run]) -> Option<Self> {
        Self::of(runs.iter().map(|run| run.seconds).collect())
    }

    /// How many times as fast `ours` are. Each turn gives a ratio of its own, so a slow spell of
    /// the machine that covers the turn drops out.
    pub(crate) fn of_speed(ours: &[Run], theirs: &[Run]) -> Option<Self> {
        Self::of(
            ours.iter().zip(theirs).map(|(ours, theirs)| theirs.seconds / ours.seconds).collect(),
        )
    }

    fn of(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        let last = values.len().checked_sub(1)?;
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| {
            let place = share * last as f64;
            let (below, above) = (values[place.floor() as usize], values[place.ceil() as usize]);
            below + (above - below) * place.fract()
        });
        Some(Self { median, spread: (high - low) / 2.0 / median })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(times: &[f64]) -> Vec<Run> {
        times.iter().map(|&seconds| Run { seconds, peak_bytes: 0, answers: vec![] }).collect()
    }

    #[test]
    fn one_wild_run_moves_neither_the_median_nor_the_spread() {
        let estimate = Estimate::of_time(&runs(&[5.0, 900.0, 3.0, 4.0, 2.0]));
        assert_eq!(estimate, Some(Estimate { median: 4.0, spread: 0.25 }));
        assert_eq!(Estimate::of_time(&[]), None);
    }

    #[test]
    fn a_slow_spell_drops_out_of_a_ratio() {
        let estimate = Estimate::of_speed(&runs(&[1.0, 2.0, 4.0]), &runs(&[3.0, 6.0, 12.0]));
        assert_eq!(estimate, Some(Estimate { median: 3.0, spread: 0.0 }));
    }
}
