//! A study as bytes, which study files and Python's pickles hold. Every version stays readable.
//!
//! ```text
//! version 2  2, lattice, k, seed, clusters, densities, a sample for each size, CRC-32
//! sample     size, then lists: trials' numbers, wraps, wraps_both, core sums, groups' sums
//!
//! version 1  1, neighbors of a site, k, seed, a sample for each size
//! sample     size, number of trials, the trials, a core sum for 0 to size² sites
//! trial      number, wraps, wraps_both
//! ```
//!
//! In version 2 a number is LEB128, and a text is its length and its bytes. A list is its length
//! and the signed differences of its numbers; sums that are unknown are an empty list. In version 1
//! each number is a little-endian `u64`.

use tilewalk_base::error::{Error, Result};

use crate::groups::Groups;
use crate::lattice::SiteLattice;
use crate::sample::{Sample, Trial};
use crate::study::{Model, Study};

const VERSION: u8 = 2;
const CLUSTERS: [Option<bool>; 3] = [Some(false), Some(true), None];

impl Study {
    /// The whole study, compactly.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(vec![VERSION]);
        out.text(self.model.lattice.name());
        out.number(self.model.min_neighbors.into());
        out.number(self.model.seed);
        out.number(self.has_clusters.map_or(2, u64::from));
        out.text(&self.densities.map(|densities| densities.to_string()).unwrap_or_default());
        for Sample { size, trials, core_sums, groups, .. } in &self.samples {
            out.number((*size).into());
            out.list(trials.iter().map(|trial| trial.number));
            out.list(trials.iter().map(|trial| trial.wraps.into()));
            out.list(trials.iter().map(|trial| trial.wraps_both.into()));
            out.list(core_sums.as_deref().unwrap_or_default().iter().copied());
            out.list(groups.as_ref().map_or(&[][..], |groups| &groups.sums).iter().copied());
        }
        let checksum = crc32fast::hash(&out.0);
        out.0.extend(checksum.to_le_bytes());
        out.0
    }

    /// The study that [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let study = match bytes.first() {
            Some(1) => read_version_1(bytes),
            Some(&VERSION) => read(bytes),
            _ => None,
        };
        study.filter(is_sound).ok_or_else(|| Error::input("the study is damaged"))
    }
}

fn is_sound(study: &Study) -> bool {
    let is_sound = |Sample { sites, trials, core_sums, .. }: &Sample| {
        let most = u64::from(*sites) * trials.len() as u64;
        !trials.is_empty()
            && trials.is_sorted_by(|one, next| one.number < next.number)
            && trials.iter().all(|trial| trial.is_possible(*sites))
            && core_sums.as_ref().is_none_or(|sums| {
                sums.len() == *sites as usize + 1 && sums.iter().all(|&sum| sum <= most)
            })
    };
    study.samples.is_sorted_by(|one, next| one.size < next.size)
        && study.samples.iter().all(is_sound)
}

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, number: u64) {
        leb128::write::unsigned(&mut self.0, number).expect("a Vec takes all that is written");
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.extend(text.bytes());
    }

    fn list(&mut self, numbers: impl ExactSizeIterator<Item = u64>) {
        self.number(numbers.len() as u64);
        numbers.fold(0, |before, number| {
            let difference = number.wrapping_sub(before) as i64;
            leb128::write::signed(&mut self.0, difference)
                .expect("a Vec takes all that is written");
            number
        });
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        leb128::read::unsigned(&mut self.0).ok()?.try_into().ok()
    }

    fn text(&mut self) -> Option<&'a str> {
        let length: usize = self.number()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn list<T: TryFrom<u64>>(&mut self) -> Option<Vec<T>> {
        let length = self.number().filter(|&length| length <= self.0.len())?;
        let (mut list, mut number) = (Vec::with_capacity(length), 0_u64);
        for _ in 0..length {
            number = number.wrapping_add_signed(leb128::read::signed(&mut self.0).ok()?);
            list.push(number.try_into().ok()?);
        }
        Some(list)
    }

    fn sample(&mut self, lattice: SiteLattice, has_clusters: bool) -> Option<Sample> {
        let size = self.number()?;
        let sites = lattice.sites(size)?;
        let (numbers, wraps, wraps_both) = (self.list()?, self.list()?, self.list()?);
        let trials = numbers.into_iter().zip(wraps).zip(wraps_both);
        let trials =
            trials.map(|((number, wraps), wraps_both)| Trial { number, wraps, wraps_both });
        let [core_sums, group_sums] =
            [self.list()?, self.list()?].map(|sums| Some(sums).filter(|sums| !sums.is_empty()));
        let groups = match group_sums {
            Some(sums) => Some(Groups::with_sums(sites, has_clusters, sums)?),
            None => None,
        };
        Some(Sample { size, sites, trials: trials.collect(), core_sums, groups })
    }
}

fn read(bytes: &[u8]) -> Option<Study> {
    let (content, checksum) = bytes.split_last_chunk()?;
    let content = (crc32fast::hash(content).to_le_bytes() == *checksum).then_some(content)?;
    let mut input = Reader(content.get(1..)?);
    let model = Model::new(input.text()?.parse().ok()?, input.number()?, input.number()?).ok()?;
    let has_clusters = *CLUSTERS.get(input.number::<usize>()?)?;
    let densities = Some(input.text()?).filter(|text| !text.is_empty());
    let densities = densities.map(str::parse).transpose().ok()?;
    let mut samples = Vec::new();
    while !input.0.is_empty() {
        samples.push(input.sample(model.lattice, has_clusters == Some(true))?);
    }
    Some(Study { model, has_clusters, densities, samples })
}

fn read_version_1(bytes: &[u8]) -> Option<Study> {
    let (words, []) = bytes.as_chunks() else { return None };
    let mut words = words.iter().copied().map(u64::from_le_bytes).skip(1);
    let (neighbors, min_neighbors, seed) = (words.next()?, words.next()?, words.next()?);
    let lattice = [SiteLattice::VonNeumann, SiteLattice::Hex, SiteLattice::Moore]
        .into_iter()
        .find(|lattice| u64::from(lattice.degree()) == neighbors)?;
    let model = Model::new(lattice, min_neighbors.try_into().ok()?, seed).ok()?;
    let mut samples = Vec::new();
    while let Some(size) = words.next() {
        let size = size.try_into().ok()?;
        let sites = lattice.sites(size)?;
        let trials = (0..words.next()?).map(|_| {
            let (number, wraps, both) = (words.next()?, words.next()?, words.next()?);
            Some(Trial { number, wraps: wraps.try_into().ok()?, wraps_both: both.try_into().ok()? })
        });
        let trials = trials.collect::<Option<_>>()?;
        let core_sums = Some(words.by_ref().take(sites as usize + 1).collect());
        samples.push(Sample { size, sites, trials, core_sums, groups: None });
    }
    Some(Study { model, has_clusters: Some(false), densities: None, samples })
}
