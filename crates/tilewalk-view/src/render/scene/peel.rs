//! The scenes of a peel: one round, and the map of all rounds.

use tilewalk_base::error::Result;
use tilewalk_base::geometry::Orientation;
use tilewalk_base::grid::Grid;
use tilewalk_base::grid::chunk::Chunk;
use tilewalk_base::runtime::Runtime;
use tilewalk_core::jobs::Peeling;

use super::style::Style;
use super::{Layer, Scene};
use crate::render::mark::Mark;
use crate::render::theme::ColorRole;

/// As many colors as the eye can match to a legend.
const BANDS: usize = 8;

impl Scene {
    /// A peel after some rounds: the cells removed so far are faint, and those that the next round
    /// removes are crossed. After 0 rounds, these are the accessible cells.
    ///
    /// Fails if it passes the memory limit.
    pub fn peel(peeling: &Peeling, rounds: u64, runtime: &Runtime) -> Result<Self> {
        let rounds = rounds.min(peeling.result().rounds);
        let bands = vec![
            (rounds, Style::new("removed", ColorRole::Removed, Mark::Cell, '-')),
            (rounds + 1, Style::new("accessible", ColorRole::Accent, Mark::CrossedCell, 'x')),
        ];
        let rest = Style::new("occupied", ColorRole::Occupied, Mark::Cell, '@');
        Self::banded(peeling, bands, rest, runtime)
    }

    /// A peel colored by round of removal, with the cells that remain set apart. Many rounds are
    /// grouped into eight colors, each for about as many cells.
    ///
    /// Fails if it passes the memory limit.
    pub fn peel_map(peeling: &Peeling, runtime: &Runtime) -> Result<Self> {
        let lasts = band_ends(&peeling.result().removals);
        let firsts = std::iter::once(1).chain(lasts.iter().map(|last| last + 1));
        let bands = firsts.zip(&lasts).enumerate();
        let bands = bands.map(|(index, (first, &last))| {
            let role = ColorRole::Round(index as f64 / (lasts.len() - 1).max(1) as f64);
            let (prefix, numbers) = match first == last {
                true => ("round ", first.to_string()),
                false => ("rounds ", format!("{first}-{last}")),
            };
            let glyph = if first == 1 { 'x' } else { 'o' };
            let style = Style::new(format!("{prefix}{numbers}"), role, Mark::Cell, glyph);
            (last, Style { prefix_length: prefix.len(), ..style })
        });
        let core = Style::new("remaining", ColorRole::Occupied, Mark::DottedCell, '@');
        Self::banded(peeling, bands.collect(), core, runtime)
    }

    /// A layer for each band of rounds, given by its last round, and one for the rest.
    fn banded(
        peeling: &Peeling,
        bands: Vec<(u64, Style)>,
        rest: Style,
        runtime: &Runtime,
    ) -> Result<Self> {
        let start = peeling.start();
        let mut scene = Self::without_cells(start, Orientation::Pointy);
        if let (None, Some(layout)) = (scene.layout, start.layout) {
            scene.include_rows(layout);
            scene.layout = Some(layout);
        }
        let (lasts, styles): (Vec<_>, Vec<_>) = bands.into_iter().unzip();
        let mut grids = vec![Grid::within(runtime); lasts.len() + 1];
        for (key, occupied) in start.grid.chunks() {
            let planes = peeling.rounds.planes(key);
            let mut before = occupied.clone();
            for (grid, &last) in grids.iter_mut().zip(&lasts) {
                let after = left_after(last, occupied, planes);
                grid.add(key, &before.zip(&after, |before, after| before & !after))?;
                before = after;
            }
            grids[lasts.len()].add(key, &before)?;
        }
        let layers = styles.into_iter().chain([rest]).zip(grids);
        scene.layers = layers.map(|(style, grid)| Layer { style, cells: grid.into() }).collect();
        Ok(scene)
    }
}

/// The occupied cells that outlast a round, from the bit planes of their rounds of removal.
fn left_after(round: u64, occupied: &Chunk, planes: &[Chunk]) -> Chunk {
    let round = round.min((1 << planes.len()) - 1);
    let (mut later, mut ever) = (Chunk::EMPTY, Chunk::EMPTY);
    // Compared from the lowest bit up, so that each bit overrules those before it.
    for (bit, plane) in planes.iter().enumerate() {
        later = match round >> bit & 1 {
            1 => later.zip(plane, |later, plane| later & plane),
            _ => later.zip(plane, |later, plane| later | plane),
        };
        ever = ever.zip(plane, |ever, plane| ever | plane);
    }
    occupied.zip(&ever, |occupied, ever| occupied & !ever).zip(&later, |core, later| core | later)
}

/// The last round of each band. Round 1, the accessible cells, has a band to itself.
fn band_ends(removals: &[u64]) -> Vec<u64> {
    let mut ends = Vec::new();
    let (mut in_band, mut left) = (0, removals.iter().sum::<u64>());
    for (round, &count) in (1..).zip(removals) {
        in_band += count;
        let bands_left = (BANDS - ends.len()) as u64;
        let rounds_left = removals.len() as u64 - round;
        if round == 1 || in_band * bands_left >= left || rounds_left < bands_left {
            ends.push(round);
            left -= std::mem::take(&mut in_band);
        }
    }
    ends
}
