//! Tables of trials, as CSV. A row says all about itself, so tables can be pooled.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::str::FromStr;

use tilewalk_base::error::{Error, Location, Result};

use crate::sample::{Sample, Trial};
use crate::study::{Model, Study};

/// The columns that are read. The last that is written, `threshold`, follows from them.
const COLUMNS: [&str; 7] =
    ["lattice", "min_neighbors", "size", "seed", "trial", "wraps", "wraps_both"];

impl Study {
    pub(super) fn write_trials(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "{},threshold", COLUMNS.join(","))?;
        let Model { lattice, min_neighbors, seed } = self.model;
        for Sample { size, sites, trials, .. } in &self.samples {
            let threshold = self.model.estimator(*sites);
            for &trial @ Trial { number, wraps, wraps_both } in trials {
                write!(out, "{lattice},{min_neighbors},{size},{seed},")?;
                writeln!(out, "{number},{wraps},{wraps_both},{}", threshold(trial))?;
            }
        }
        Ok(out.flush()?)
    }

    /// Whether a text starts with the header of a table of trials.
    pub fn is_table(text: &str) -> bool {
        Row::all(text).next().is_some_and(|row| row.columns().is_some())
    }

    /// Reads what [`Percolation::write_trials`](crate::Percolation::write_trials) wrote, or several
    /// such tables one after another. Rows and columns may be in any order.
    pub fn read_trials(text: &str) -> Result<Self> {
        let (mut header, mut study) = (None, None::<Self>);
        let mut samples = BTreeMap::<u32, Sample>::new();
        for row in Row::all(text) {
            if let Some(columns) = row.columns() {
                header = Some((columns, row.fields.len()));
                continue;
            }
            let Some((columns, width)) = header else {
                return Err(row.error(0, format!("expected the columns {}", COLUMNS.join(", "))));
            };
            let (model, size, sites, trial) = row.trial(columns, width)?;
            let part = Self { model, has_clusters: None, densities: None, samples: vec![] };
            study = Some(match study {
                Some(study) => study.join(part).map_err(|error| error.at(row.place(0)))?,
                None => part,
            });
            let empty = Sample { size, sites, trials: vec![], core_sums: None, groups: None };
            samples.entry(size).or_insert(empty).trials.push(trial);
        }
        samples.values_mut().try_for_each(Sample::sort)?;
        let study = study.ok_or_else(|| Error::input("the table has no trials"))?;
        Ok(Self { samples: samples.into_values().collect(), ..study })
    }
}

struct Row<'a> {
    number: u64,
    line: &'a str,
    fields: Vec<Range<usize>>,
}

impl<'a> Row<'a> {
    /// No field has a separator in it, so quotes need no care. The first line tells the separator,
    /// since a spreadsheet that parts fields with semicolons has commas in its numbers.
    fn all(text: &'a str) -> impl Iterator<Item = Self> {
        let separator = text.chars().find(|it| [',', ';', '\t'].contains(it)).unwrap_or(',');
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        lines.map(move |(number, line)| {
            let fields = line.split(separator).scan(0, |start, field| {
                let range = *start..*start + field.len();
                *start = range.end + 1;
                Some(range)
            });
            Self { number, line, fields: fields.collect() }
        })
    }

    fn field(&self, index: usize) -> &str {
        self.line[self.fields[index].clone()].trim().trim_matches('"')
    }

    /// Where each column is, if this is a header.
    fn columns(&self) -> Option<[usize; COLUMNS.len()]> {
        let place = |name: &&str| (0..self.fields.len()).find(|&index| self.field(index) == *name);
        COLUMNS.iter().map(place).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Its model, its size, the number of sites, and the trial itself.
    fn trial(
        &self,
        columns: [usize; COLUMNS.len()],
        width: usize,
    ) -> Result<(Model, u32, u32, Trial)> {
        let [lattice, min_neighbors, size, seed, number, wraps, wraps_both] = columns;
        if self.fields.len() != width {
            let message = format!("the row has {} fields instead of {width}", self.fields.len());
            return Err(self.error(self.fields.len() - 1, message));
        }
        let lattice = self.parse(lattice, "a lattice")?;
        let model = Model::new(lattice, self.count(min_neighbors)?, self.count(seed)?)
            .map_err(|error| self.error(min_neighbors, error.message().into()))?;
        let side = self.count(size)?;
        let sites =
            lattice.sites(side).ok_or_else(|| self.error(size, "impossible size".into()))?;
        let trial = Trial {
            number: self.count(number)?,
            wraps: self.count(wraps)?,
            wraps_both: self.count(wraps_both)?,
        };
        if !trial.is_possible(sites) {
            let message = format!("expected 1 <= wraps <= wraps_both <= {sites}");
            return Err(self.error(wraps_both, message));
        }
        Ok((model, side, sites, trial))
    }

    fn count<T: FromStr>(&self, index: usize) -> Result<T> {
        self.parse(index, "a whole number")
    }

    fn parse<T: FromStr>(&self, index: usize, expected: &str) -> Result<T> {
        self.field(index).parse().map_err(|_| self.error(index, format!("expected {expected}")))
    }

    fn error(&self, index: usize, message: String) -> Error {
        Error::input(message).at(self.place(index))
    }

    fn place(&self, index: usize) -> Location {
        let field = self.fields[index].clone();
        let column = self.line[..field.start].chars().count() as u64 + 1;
        Location::new(self.number, column, self.line.as_bytes(), field)
    }
}
