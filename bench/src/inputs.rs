//! Seeded inputs, written once under target/bench.

use std::env;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use tilewalk::{EvolveOptions, Pattern, PatternFormat, Runtime, generate};

/// Inputs at puzzle size come in numbers, so that the branch predictor cannot learn one.
const PUZZLES: u64 = 64;

/// Where Debian and Ubuntu put Golly's collection.
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Walk(u64),
    Flip(u64),
    Grid(u64),
    /// A random walk of so many steps in which each `s` has become an `n`.
    Drift(u64),
    /// So many lines, which end all over a region a thousand tiles wide.
    Scattered(u64),
    /// A thread that winds inward, in a square of this side.
    Spiral(usize),
    /// A square of this side, half full, under a rule.
    Soup(u64, &'static str),
    /// So many blocks, scattered with about one to a chunk.
    Blocks(u64),
    Rle(&'static str),
    /// A file of Golly's collection.
    Collection(&'static str),
    /// The same as a macrocell, for a peer that cannot read the original.
    Folded(&'static str),
    Puzzles(&'static Input),
    /// For a program that makes its own soups.
    Nothing,
}

impl Input {
    pub(crate) fn shrunk(self) -> Self {
        match self {
            Self::Walk(steps) => Self::Walk(steps.min(10_000)),
            Self::Flip(lines) => Self::Flip(lines.min(1000)),
            Self::Drift(steps) => Self::Drift(steps.min(10_000)),
            Self::Scattered(lines) => Self::Scattered(lines.min(1000)),
            Self::Grid(side) => Self::Grid(side.min(100)),
            Self::Spiral(side) => Self::Spiral(side.min(101)),
            Self::Soup(side, rule) => Self::Soup(side.min(100), rule),
            Self::Blocks(count) => Self::Blocks(count.min(100)),
            Self::Puzzles(input) => *input,
            Self::Collection(_) | Self::Folded(_) => Self::Soup(100, "B3/S23"),
            Self::Rle(_) | Self::Nothing => self,
        }
    }

    pub(crate) fn files(self) -> Vec<PathBuf> {
        if let Self::Collection(file) = self {
            let folder = env::var_os("GOLLY_PATTERNS").unwrap_or(GOLLY_PATTERNS.into());
            return vec![PathBuf::from(folder).join(file)];
        }
        let name: String = format!("{self:?}").replace(|c: char| !c.is_alphanumeric(), "-");
        let count = match self {
            Self::Puzzles(_) => PUZZLES,
            Self::Nothing => 0,
            _ => 1,
        };
        let extension = if let Self::Folded(_) = self { ".mc" } else { "" };
        (0..count)
            .map(|seed| PathBuf::from(format!("target/bench/{name}{seed}{extension}")))
            .collect()
    }

    pub(crate) fn make_files(self) -> Result<()> {
        match self {
            Self::Collection(_) => return Ok(()),
            Self::Folded(file) if !Self::Collection(file).files()[0].exists() => return Ok(()),
            _ => {}
        }
        fs::create_dir_all("target/bench")?;
        for (seed, path) in (0..).zip(self.files()).filter(|(_, path)| !path.exists()) {
            let partial = path.with_extension("partial");
            let mut out = BufWriter::new(File::create(&partial)?);
            self.write(seed, &mut out)?;
            // Pages that are still being written out would slow the runs down.
            out.into_inner()?.sync_all()?;
            fs::rename(partial, path)?;
        }
        Ok(())
    }

    fn text(self, seed: u64) -> Result<String> {
        let mut text = Vec::new();
        self.write(seed, &mut text)?;
        Ok(String::from_utf8(text)?)
    }

    fn write(self, seed: u64, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Walk(steps) => generate::walk(steps, seed, out)?,
            Self::Flip(lines) => generate::flip(lines, seed, out)?,
            Self::Grid(side) => generate::grid(side, 0.65, seed, out)?,
            Self::Drift(steps) => {
                out.write_all(Self::Walk(steps).text(seed)?.replace("s,", "n,").as_bytes())?;
            }
            Self::Scattered(lines) => {
                for (index, line) in Self::Flip(lines).text(seed)?.lines().enumerate() {
                    let q = ["e", "w"][index % 2].repeat(index / 4 % 503);
                    let r = ["se", "nw"][index / 2 % 2].repeat(index / 4 % 499);
                    writeln!(out, "{q}{line}{r}")?;
                }
            }
            Self::Spiral(side) => out.write_all(&spiral(side))?,
            Self::Soup(side, rule) => {
                let (mut text, mut rle) = (Vec::new(), Vec::new());
                generate::grid(side, 0.5, seed, &mut text)?;
                let soup = Pattern::read(&text, &EvolveOptions::new())?;
                soup.write(PatternFormat::Rle, &mut rle, &Runtime::new())?;
                out.write_all(String::from_utf8(rle)?.replacen("B3/S23", rule, 1).as_bytes())?;
            }
            Self::Blocks(count) => {
                writeln!(out, "#Life 1.06")?;
                for index in 0..count {
                    let place = |square: u64, jitter: u64| 80 * square + jitter % 71;
                    let hash = index
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                        .rotate_left(29)
                        .wrapping_mul(0x9e37_79b9)
                        >> 32;
                    let (x, y) = (place(index % 256, hash), place(index / 256, hash >> 16));
                    (0..4)
                        .try_for_each(|cell| writeln!(out, "{} {}", x + cell % 2, y + cell / 2))?;
                }
            }
            Self::Rle(runs) => writeln!(out, "x = 0, y = 0, rule = B3/S23\n{runs}")?,
            Self::Collection(file) => bail!("{file} comes with Golly"),
            Self::Folded(file) => {
                let file = tilewalk::Input::open(&Self::Collection(file).files()[0])?;
                let pattern = Pattern::read(file, &EvolveOptions::new())?;
                pattern.write(PatternFormat::Macrocell, out, &Runtime::new())?;
            }
            Self::Puzzles(input) => input.write(seed, out)?,
            Self::Nothing => {}
        }
        Ok(())
    }
}

fn spiral(side: usize) -> Vec<u8> {
    let mut text = [vec![b'.'; side], vec![b'\n']].concat().repeat(side);
    let down = side as isize + 1;
    let legs = [side - 1].into_iter().chain((1..side).rev().step_by(2).flat_map(|leg| [leg; 2]));
    let mut at: usize = 0;
    for (length, step) in legs.zip([1, down, -1, -down].into_iter().cycle()) {
        for _ in 0..length {
            text[at] = b'@';
            at = at.wrapping_add_signed(step);
        }
    }
    text
}
