//! What a census has found, and how the parts of one are joined.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::rule::Rule;

use super::soup::SoupSymmetry;
use crate::jobs::identify::common_name;

/// The soups that are noted for each object.
pub(super) const SAMPLES: usize = 10;

/// The result of [`census`](super::census).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Census {
    /// The rule that was run.
    #[cfg_attr(feature = "serde", serde(with = "as_text"))]
    pub rule: Rule,
    /// That of the soups.
    #[cfg_attr(feature = "serde", serde(with = "as_text"))]
    pub symmetry: SoupSymmetry,
    /// The seed of a soup is this, followed by its number.
    pub seed: String,
    /// The number of the first soup.
    pub first_soup: u64,
    /// How many soups were run.
    pub soups: u64,
    /// The sum of all counts.
    pub objects: u64,
    /// Each kind of object, the commonest first.
    pub census: Vec<Entry>,
}

/// One kind of object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Entry {
    /// Catagolue's name for it.
    pub apgcode: String,
    /// How many the soups left.
    pub count: u64,
    /// The numbers of the first ten soups that left one.
    pub samples: Vec<u64>,
}

impl Census {
    /// Adds the objects of further soups.
    pub(super) fn add(&mut self, entries: impl Iterator<Item = Entry>) {
        let mut all = BTreeMap::<_, Entry>::new();
        for Entry { apgcode, count, samples } in self.census.drain(..).chain(entries) {
            let sum =
                all.entry(apgcode.clone()).or_insert_with(|| Entry { apgcode, ..Entry::default() });
            sum.count = sum.count.saturating_add(count);
            sum.samples.extend(samples);
            sum.samples.sort_unstable();
            sum.samples.truncate(SAMPLES);
        }
        self.census.extend(all.into_values());
        self.census.sort_by_key(|entry| Reverse(entry.count));
        self.objects = self.census.iter().fold(0, |sum, entry| entry.count.saturating_add(sum));
    }

    /// Refuses one that was edited or damaged on its way.
    pub(super) fn check(&self) -> Result<()> {
        let is_code =
            |code: &str| code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let total = self
            .census
            .iter()
            .try_fold(0, |sum, it| it.count.checked_add(sum).filter(|_| is_code(&it.apgcode)));
        let is_sound =
            total == Some(self.objects) && self.first_soup.checked_add(self.soups).is_some();
        if is_sound {
            Ok(())
        } else {
            Err(Error::input("the census is damaged: its objects are not those of its list"))
        }
    }

    /// What soups it is of, in words.
    pub(super) fn subject(&self) -> String {
        format!("{} soups of {} with the seed `{}`", self.symmetry, self.rule, quote(&self.seed))
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (&self.rule, self.symmetry, &self.seed) == (&other.rule, other.symmetry, &other.seed)
    }

    /// Writes a row of CSV for each kind of object.
    pub fn write_table(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "apgcode,count,name,samples")?;
        for Entry { apgcode, count, samples } in &self.census {
            let samples = Vec::from_iter(samples.iter().map(u64::to_string)).join(" ");
            writeln!(
                out,
                "{apgcode},{count},{},{samples}",
                common_name(apgcode, &self.rule).unwrap_or_default()
            )?;
        }
        Ok(())
    }
}

/// Joins censuses, in any order, into exactly what one run of all their soups gives.
///
/// They must agree in rule, symmetry and seed, and no soup may be repeated or missing.
pub fn pool(parts: &[Census]) -> Result<Census> {
    parts.iter().try_for_each(Census::check)?;
    let mut parts = Vec::from_iter(parts);
    parts.sort_by_key(|part| (part.first_soup, part.soups));
    let mut whole = Census::clone(parts.first().ok_or_else(|| Error::empty("a census to pool"))?);
    for part in &parts[1..] {
        let (end, next) = (whole.first_soup + whole.soups, part.first_soup);
        let fault = match next {
            _ if !part.is_like(&whole) => {
                format!("one is of {}, and one of {}", whole.subject(), part.subject())
            }
            _ if next < end => format!("soup {next} is in two of them"),
            _ if next > end => format!("the soups from {end} to {} are missing", next - 1),
            _ => {
                whole.soups += part.soups;
                whole.add(part.census.iter().cloned());
                continue;
            }
        };
        return Err(Error::input(format!("the censuses cannot be joined: {fault}")));
    }
    Ok(whole)
}

#[cfg(feature = "serde")]
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
