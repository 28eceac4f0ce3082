//! Joins the parts of a study. Parts keep whole numbers, so the order of summing changes nothing.

use std::collections::BTreeMap;

use tilewalk_base::error::{Error, Result};

use super::sample::{Model, Sample};
use crate::study::Percolation;

/// Joins the parts of a study into exactly what one run of all their trials gives.
///
/// The parts may come in any order, and may divide the sizes as well as the trials. It fails if
/// they differ in lattice, k or seed, or if a trial is repeated or missing.
///
/// ```
/// use tilewalk::percolation::{PercolateOptions, percolate, pool};
///
/// let run = |first, trials| percolate(&PercolateOptions::new([16], trials).first_trial(first));
/// assert_eq!(pool([&run(30, 20)?, &run(0, 30)?])?, run(0, 50)?);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn pool<'a>(parts: impl IntoIterator<Item = &'a Percolation>) -> Result<Percolation> {
    let parts = Vec::from_iter(parts);
    let model = parts.first().ok_or_else(|| Error::input("there are no studies to pool"))?.model();
    if let Some(other) = parts.iter().map(|part| part.model()).find(|&other| other != model) {
        let [one, other] = [model, other].map(|Model { lattice, min_neighbors, seed }| {
            format!("the {min_neighbors}-core on {lattice} with seed {seed}")
        });
        return Err(Error::input(format!("one part is of {one}, and another of {other}"))
            .with_help("give all parts the same lattice, k and seed"));
    }
    let mut by_size = BTreeMap::<u32, Sample>::new();
    for part in parts.into_iter().flat_map(Percolation::samples) {
        match by_size.get_mut(&part.size) {
            Some(whole) => whole.add(part),
            None => drop(by_size.insert(part.size, part)),
        }
    }
    let mut samples = Vec::from_iter(by_size.into_values());
    samples.iter_mut().for_each(Sample::sort);
    check_trials(&samples)?;
    Ok(Percolation::new(model, samples))
}

/// Refuses samples unless all have the same unbroken range of trials, as those of one run do.
pub(super) fn check_trials(samples: &[Sample]) -> Result<()> {
    let numbers = samples.iter().flat_map(|sample| &sample.trials).map(|trial| trial.number);
    let range = numbers.clone().min().unwrap_or(0)..=numbers.max().unwrap_or(0);
    for Sample { size, trials, .. } in samples {
        if let Some(pair) = trials.windows(2).find(|pair| pair[0].number == pair[1].number) {
            let message = format!("trial {} of size {size} is in two parts", pair[0].number);
            let help = "start each part where the one before it ends";
            return Err(Error::input(message).with_option(help, "first_trial"));
        }
        let mut present = trials.iter().map(|trial| trial.number);
        if let Some(missing) = range.clone().find(|&number| present.next() != Some(number)) {
            return Err(Error::input(format!("trial {missing} of size {size} is in no part"))
                .with_help("add the part that holds it"));
        }
    }
    Ok(())
}
