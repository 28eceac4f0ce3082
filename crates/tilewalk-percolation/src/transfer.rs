//! A study as bytes, which carry its parts from one process to another.
//!
//! ```text
//! study   VERSION, neighbors of a cell, k, seed, then a sample for each size
//! sample  size, number of trials, the trials, then a core sum for 0 to size² cells
//! trial   number, wraps, wraps_both
//! ```
//!
//! Each is a little-endian `u64`.

use tilewalk_base::error::{Error, Result};
use tilewalk_base::geometry::Lattice;

use super::pool::check_trials;
use super::sample::{Model, Sample, Trial};
use super::torus::Torus;
use crate::study::Percolation;

const VERSION: u64 = 1;

impl Percolation {
    /// All that [`pool`](super::pool()) needs of this study.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut write =
            |words: &[u64]| bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        let Model { lattice, min_neighbors, seed } = self.model();
        write(&[VERSION, lattice.neighbors().len() as u64, min_neighbors.into(), seed]);
        for (estimate, core_sums) in self.sizes.iter().zip(&self.core_sums) {
            write(&[estimate.size.into(), estimate.trials]);
            for &Trial { number, wraps, wraps_both } in &estimate.outcomes {
                write(&[number, wraps.into(), wraps_both.into()]);
            }
            write(core_sums);
        }
        bytes
    }

    /// The study that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (model, samples) = read(bytes).ok_or_else(|| Error::input("the study is damaged"))?;
        check_trials(&samples)?;
        Ok(Self::new(model, samples))
    }
}

fn read(bytes: &[u8]) -> Option<(Model, Vec<Sample>)> {
    let (words, []) = bytes.as_chunks() else { return None };
    let mut words = words.iter().copied().map(u64::from_le_bytes);
    words.next().filter(|&version| version == VERSION)?;
    let (neighbors, min_neighbors, seed) = (words.next()?, words.next()?, words.next()?);
    let lattice = [Lattice::VonNeumann, Lattice::Hex, Lattice::Moore]
        .into_iter()
        .find(|lattice| lattice.neighbors().len() as u64 == neighbors)?;
    let min_neighbors = (min_neighbors <= neighbors).then_some(min_neighbors as u32)?;
    let mut samples = vec![read_sample(&mut words)?];
    while words.len() > 0 {
        samples.push(read_sample(&mut words)?);
    }
    Some((Model { lattice, min_neighbors, seed }, samples))
}

fn read_sample(words: &mut impl Iterator<Item = u64>) -> Option<Sample> {
    let size = u32::try_from(words.next()?).ok()?;
    let cells = (Torus::SMALLEST..=Torus::LARGEST).contains(&size).then(|| size * size)?;
    let count = |word: u64| u32::try_from(word).ok().filter(|&count| count <= cells);
    let trials = (0..words.next()?).map(|_| {
        let (number, wraps, wraps_both) = (words.next()?, words.next()?, words.next()?);
        Some(Trial { number, wraps: count(wraps)?, wraps_both: count(wraps_both)? })
    });
    let trials = trials.collect::<Option<Vec<_>>>()?;
    let most = u64::from(cells) * trials.len() as u64;
    let core_sums = (0..=cells).map(|_| words.next().filter(|&sum| sum <= most));
    Some(Sample { size, core_sums: core_sums.collect::<Option<_>>()?, trials })
}
