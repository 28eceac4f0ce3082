//! The trials of one size. Only whole numbers are summed, so no order of summing changes a result.

use std::ops::AddAssign;

use tilewalk_base::error::{Error, Result};

use crate::groups::{GROUPS, Groups, group_of};

/// When the core wrapped in one random order of the sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Its number among the trials of its seed and size.
    pub number: u64,
    /// The fewest occupied sites whose core has a loop around the torus.
    pub wraps: u32,
    /// The fewest whose core has loops in two independent directions.
    pub wraps_both: u32,
}

impl Trial {
    pub(super) fn is_possible(self, sites: u32) -> bool {
        [1, self.wraps, self.wraps_both, sites].is_sorted()
    }
}

/// Some trials of one size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sample {
    pub(super) size: u32,
    pub(super) sites: u32,
    /// In the order of their numbers.
    pub(super) trials: Vec<Trial>,
    /// The sizes of all trials' cores, summed for each number of occupied sites. Tables of trials
    /// lack them.
    pub(super) core_sums: Option<Vec<u64>>,
    /// Tables of trials lack them, and so do the bytes of version 1.
    pub(super) groups: Option<Groups>,
}

impl Sample {
    /// The trials of both, with the sums that both have.
    pub(super) fn join(mut self, other: Self) -> Result<Self> {
        self.trials.extend(other.trials);
        self.sort()?;
        self.core_sums = self.core_sums.zip(other.core_sums).map(|(mut sums, others)| {
            add(&mut sums, others);
            sums
        });
        self.groups = self.groups.zip(other.groups).map(|(mut groups, others)| {
            add(&mut groups.sums, others.sums);
            groups
        });
        Ok(self)
    }

    /// Puts the trials in order, and refuses one that is there twice.
    pub(super) fn sort(&mut self) -> Result<()> {
        self.trials.sort_by_key(|trial| trial.number);
        let Some(pair) = self.trials.windows(2).find(|pair| pair[0].number == pair[1].number)
        else {
            return Ok(());
        };
        let message = format!("trial {} of size {} is in two parts", pair[0].number, self.size);
        let help = "give each part once, and start each where the one before it ends";
        Err(Error::input(message).with_option(help, "first_trial"))
    }

    pub(super) fn check_unbroken(&self) -> Result<()> {
        let Some(pair) = self.trials.windows(2).find(|pair| pair[0].number + 1 != pair[1].number)
        else {
            return Ok(());
        };
        let (first, last, size) = (pair[0].number + 1, pair[1].number - 1, self.size);
        Err(Error::input(format!("trial {first} of size {size} is in no part"))
            .with_help(format!("add or finish the part that holds trials {first} to {last}")))
    }

    /// Sums something over the trials of each group.
    pub(super) fn sum_by_group(&self, value: impl Fn(Trial) -> f64) -> [f64; GROUPS] {
        let mut sums = [0.0; GROUPS];
        self.trials.iter().for_each(|&trial| sums[group_of(trial.number)] += value(trial));
        sums
    }
}

pub(super) fn add<T: AddAssign>(sums: &mut [T], terms: impl IntoIterator<Item = impl Into<T>>) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term.into());
}
