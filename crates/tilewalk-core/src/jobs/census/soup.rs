//! Soups as apgsearch makes them: the SHA-256 of a seed, as a block of cells in some symmetry.

use std::fmt;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::rule::Rule;

use crate::pattern::Pattern;

/// The shape and the symmetry of a soup, by Catagolue's name for it, such as `C1` or `D4_+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoupSymmetry(&'static str);

const EVERYWHERE: &[&str] =
    &["C1", "C2_1", "C2_2", "C2_4", "D2_x", "D4_x1", "D4_x4", "8x32", "4x64", "2x128", "1x256"];
const ON_SQUARES: &[&str] =
    &["C4_1", "C4_4", "D2_+1", "D2_+2", "D4_+1", "D4_+2", "D4_+4", "D8_1", "D8_4"];
const ON_HEXAGONS: &[&str] = &["C3_1", "C6", "D6_1", "D12"];

impl SoupSymmetry {
    /// A block of 16 x 16 cells with no symmetry.
    pub const C1: Self = Self("C1");

    /// Refuses a symmetry that the lattice of a rule does not have, and a bounded grid.
    pub(super) fn check(self, rule: &Rule) -> Result<()> {
        let own = if rule.lattice == Lattice::Hex { ON_HEXAGONS } else { ON_SQUARES };
        if rule.is_bounded() {
            let error =
                Error::bad_option(format!("a soup lies on the open plane, but {rule} has edges"));
            return Err(error.with_option("take the grid out", "rule"));
        } else if !EVERYWHERE.contains(&self.0) && !own.contains(&self.0) {
            let error =
                Error::bad_option(format!("the cells of {rule} do not have the symmetry {self}"));
            return Err(error.with_option(
                format!("choose one of {}", [EVERYWHERE, own].concat().join(", ")),
                "symmetry",
            ));
        }
        Ok(())
    }

    /// The cells of a soup, some of them twice.
    pub(super) fn cells(self, seed: &str, lattice: Lattice) -> Vec<Cell> {
        let (name, hash) = (self.0, hmac_sha256::Hash::hash(seed.as_bytes()));
        let width: i64 = name
            .split_once('x')
            .and_then(|(_, width)| width.parse().ok())
            .filter(|&it| it > 16)
            .unwrap_or(16);
        let is_set = |bit: &i64| hash[*bit as usize / 8] << (bit % 8) & 0x80 != 0;
        let block = || (0..256).filter(is_set).map(|bit| (bit & (width - 1), bit >> width.ilog2()));
        // One half of the block, with its mirror image in the diagonal.
        let folded = |is_upper: bool| {
            let half = block().filter(|&(x, y)| if is_upper { x >= y } else { x <= y });
            Vec::from_iter(half.flat_map(|(x, y)| [(x, y), (y, x)]))
        };
        // The last digit puts the center on a cell, an edge or a corner.
        let (a, b) = match name.as_bytes()[name.len() - 1] {
            b'4' => (-1, -1),
            b'2' if name != "D12" => (-1, 0),
            _ => (0, 0),
        };
        let with = |cells: Vec<(i64, i64)>, image: &dyn Fn(i64, i64) -> (i64, i64)| {
            Vec::from_iter(cells.into_iter().flat_map(|(x, y)| [(x, y), image(x, y)]))
        };
        let halved = |cells| with(cells, &|x, y| (a - x, b - y));
        let crossed = |cells| halved(with(cells, &|x, y| (a - x, y)));
        let cells = match name {
            "C2_2" => halved(block().map(|(x, y)| (y, x)).collect()),
            "C2_1" | "C2_4" | "C6" => halved(block().collect()),
            "C4_1" | "C4_4" => halved(with(block().collect(), &|x, y| (a - y, x))),
            "D2_+1" | "D2_+2" => with(block().collect(), &|x, y| (x, a - y)),
            "D4_+1" | "D4_+2" | "D4_+4" => crossed(block().collect()),
            "D2_x" | "D6_1" => folded(true),
            "D12" => halved(folded(true)),
            "D4_x1" | "D4_x4" => halved(
                folded(true)
                    .into_iter()
                    .chain(folded(false).into_iter().map(|(x, y)| (a - x, y)))
                    .collect(),
            ),
            "D8_1" | "D8_4" => crossed(folded(true)),
            _ => block().collect(),
        };
        // Mirrored, the block fills the wide corner of the rhombus, of which three make a hexagon.
        let cells = cells
            .into_iter()
            .map(|(x, y)| Cell::new(if lattice == Lattice::Hex { -x } else { x }, y));
        let thirds = |Cell { x, y }| [Cell::new(x, y), Cell::new(-y, x - y), Cell::new(y - x, -x)];
        if ON_HEXAGONS.contains(&name) { cells.flat_map(thirds).collect() } else { cells.collect() }
    }
}

/// The soup of a seed. That of soup 7 of a census is the census's seed followed by `7`.
///
/// ```
/// use tilewalk::Rule;
/// use tilewalk::census::{SoupSymmetry, soup};
///
/// assert_eq!(soup("tilewalk_0", SoupSymmetry::C1, Rule::LIFE)?.grid.bounds().unwrap().width, 16);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub fn soup(seed: &str, symmetry: SoupSymmetry, rule: Rule) -> Result<Pattern> {
    symmetry.check(&rule)?;
    Ok(Pattern::new(symmetry.cells(seed, rule.lattice).into_iter().collect(), rule))
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [EVERYWHERE, ON_SQUARES, ON_HEXAGONS].concat();
        let error = || {
            Error::bad_option(format!(
                "`{}` is no symmetry: expected one of {}",
                quote(name),
                all.join(", ")
            ))
        };
        all.iter()
            .find(|known| known.eq_ignore_ascii_case(name))
            .map(|&name| Self(name))
            .ok_or_else(error)
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}
