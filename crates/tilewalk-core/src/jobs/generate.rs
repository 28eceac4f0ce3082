//! Random inputs for the jobs, in the puzzles' own form. A seed gives the same text everywhere.
//!
//! ```
//! let mut text = Vec::new();
//! tilewalk::generate::walk(1000, 7, &mut text)?;
//! assert_eq!(tilewalk::walk(&text, &Default::default())?.steps, 1000);
//! # Ok::<(), tilewalk::Error>(())
//! ```

use std::io::{BufWriter, Write};

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::{Direction, Orientation};
use tilewalk_base::runtime::random::Random;

/// Writes an input of the kind named `walk`, `flip`, or `grid`, which is also called `peel`.
/// Without a size and a density it is like the puzzle's.
pub fn by_name(
    kind: &str,
    size: Option<u64>,
    density: Option<f64>,
    seed: u64,
    out: impl Write,
) -> Result<()> {
    match (kind, density) {
        ("walk", None) => walk(size.unwrap_or(8000), seed, out),
        ("flip", None) => flip(size.unwrap_or(500), seed, out),
        ("walk" | "flip", Some(_)) => Err(Error::bad_option("only a grid has a density")),
        ("grid" | "peel", _) => grid(size.unwrap_or(137), density.unwrap_or(0.65), seed, out),
        _ => Err(Error::bad_option(format!(
            "`{}` is not a kind of input: expected walk, flip, grid or peel",
            quote(kind)
        ))),
    }
}

/// The seed for any word, such as a student's name. A number stands for itself.
///
/// ```
/// use tilewalk::generate::seed;
///
/// assert_eq!((seed("7"), seed("a")), (7, 0xaf63_dc4c_8601_ec8c));
/// ```
pub fn seed(word: &str) -> u64 {
    // FNV-1a, which unlike the standard library's hash is the same in every release.
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    word.parse().unwrap_or_else(|_| word.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// Writes one path of `steps` steps over flat hexagons, parted by commas.
pub fn walk(steps: u64, seed: u64, out: impl Write) -> Result<()> {
    write(steps, seed, out, |random, out, index| {
        out.write_all(step(random, Orientation::Flat))?;
        out.write_all(if index + 1 == steps { b"\n" } else { b"," })
    })
}

/// Writes `paths` lines of 15 to 25 steps over pointy hexagons.
pub fn flip(paths: u64, seed: u64, out: impl Write) -> Result<()> {
    write(paths, seed, out, |random, out, _| {
        for _ in 0..15 + random.below(11) {
            out.write_all(step(random, Orientation::Pointy))?;
        }
        out.write_all(b"\n")
    })
}

/// Writes a grid of `size` x `size` cells, each of them occupied with probability `density`.
pub fn grid(size: u64, density: f64, seed: u64, out: impl Write) -> Result<()> {
    if !(0.0..=1.0).contains(&density) {
        let error = Error::bad_option(format!("a density of {density} is impossible"));
        return Err(error.with_option("choose one from 0 to 1", "density"));
    }
    write(size, seed, out, |random, out, _| {
        for _ in 0..size {
            out.write_all(&[if random.chance(density) { b'@' } else { b'.' }])?;
        }
        out.write_all(b"\n")
    })
}

fn step(random: &mut Random, orientation: Orientation) -> &'static [u8] {
    Direction::ALL[random.below(6) as usize].name(orientation).as_bytes()
}

fn write<W: Write>(
    count: u64,
    seed: u64,
    out: W,
    item: impl Fn(&mut Random, &mut BufWriter<W>, u64) -> std::io::Result<()>,
) -> Result<()> {
    if count == 0 {
        let error = Error::bad_option("a size of 0 would give an empty input");
        return Err(error.with_option("choose 1 or more", "size"));
    }
    let (mut random, mut out) = (Random::new(seed), BufWriter::with_capacity(64 << 10, out));
    (0..count).try_for_each(|index| item(&mut random, &mut out, index))?;
    Ok(out.flush()?)
}
