//! Peels in place: across bands, slabs and groups of chunks, around holes, and to the hand-over.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use tilewalk_base::geometry::{Cell, Lattice};
use tilewalk_base::grid::chunk::Key;
use tilewalk_base::rule::Rule;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;

use super::reference::{self, Point, Points};
use super::runtimes;
use crate::format::PatternFormat;
use crate::jobs::{PeelOptions, Peeling, peel};
use crate::pattern::Pattern;

/// Compares the count of each round, the round of each cell and the core with the plain reference.
fn assert_peels_right(cells: &Points, (lattice, k): (Lattice, u32), limit: u64) {
    let mut want = reference::peel(cells.clone(), lattice, k as usize);
    want.truncate(limit.min(1 << 20) as usize);
    let removals: Vec<_> = want.iter().map(|round| round.len() as u64).collect();
    let mut core = cells.clone();
    want.iter().flatten().for_each(|cell| assert!(core.remove(cell)));
    let losers: BTreeSet<_> = want.iter().flatten().map(|&cell| key_of(cell)).collect();
    let pattern = Pattern::new(cells.iter().map(|&(x, y)| Cell::new(x, y)).collect(), Rule::LIFE);
    let mut file = Vec::new();
    pattern.write(PatternFormat::Rle, &mut file, &Runtime::new()).unwrap();

    for runtime in runtimes(64) {
        let options =
            PeelOptions::new().lattice(lattice).min_neighbors(k).rounds(limit).runtime(runtime);
        let peeling = Peeling::new(pattern.clone(), &options).unwrap();
        assert_eq!(peeling.result().removals, removals);
        assert_eq!(peeling.result().occupied, cells.len() as u64);
        assert_eq!(peeling.core().grid.population(), peeling.result().remaining);
        let has_planes = |&cell: &Point| !peeling.rounds.planes(key_of(cell)).is_empty();
        assert!(core.iter().all(|cell| has_planes(cell) == losers.contains(&key_of(*cell))));
        assert!(reference::points(&peeling.core().grid) == core);
        let round_of = |&(x, y): &Point| peeling.round_of(Cell::new(x, y));
        assert!(core.iter().all(|cell| round_of(cell).is_none()));
        for (round, removed) in (1..).zip(&want) {
            assert!(removed.iter().all(|cell| round_of(cell) == Some(round)), "round {round}");
        }
        let counted = peel(&file, &options).unwrap();
        assert_eq!((counted.occupied, &counted.removals), (cells.len() as u64, &removals));
    }
}

fn key_of((x, y): Point) -> Key {
    Key::locate(Cell::new(x, y)).0
}

fn rules() -> impl Strategy<Value = (Lattice, u32)> {
    select(&[(Lattice::Moore, 4), (Lattice::Moore, 3), (Lattice::VonNeumann, 2)][..])
}

fn limits() -> impl Strategy<Value = u64> {
    prop_oneof![Just(u64::MAX), 1..20_u64]
}

/// A soup around the origin, where four chunks meet.
fn soup((width, height): (i64, i64), density: f64, random: &mut Random) -> Points {
    let all = (0..width * height).map(|n| (n % width - width / 2, n / width - height / 2));
    all.filter(|_| random.chance(density)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    /// Tall enough for three slabs of a wavefront, with seams between them.
    #[test]
    fn a_tall_peel_matches_the_reference(
        rule in rules(), size in (3..8_i64, 100..4000_i64), limit in limits(), seed: u64,
    ) {
        assert_peels_right(&soup(size, 0.8, &mut Random::new(seed)), rule, limit);
    }

    /// Wide enough for three groups of chunks.
    #[test]
    fn a_wide_peel_matches_the_reference(
        rule in rules(), size in (8200..8400_i64, 3..6_i64), limit in limits(), seed: u64,
    ) {
        assert_peels_right(&soup(size, 0.8, &mut Random::new(seed)), rule, limit);
    }

    /// Some chunks are missing, and the others fall quiet and wake each other, corner to corner too.
    #[test]
    fn a_peel_with_holes_matches_the_reference(rule in rules(), limit in limits(), seed: u64) {
        let mut random = Random::new(seed);
        let density = if rule == (Lattice::Moore, 3) { 0.45 } else { 0.62 };
        let mut cells = soup((330, 200), density, &mut random);
        for _ in 0..4 {
            let hole = (random.below(6) as i64 - 3, random.below(4) as i64 - 2);
            cells.retain(|&(x, y)| (x >> 6, y >> 6) != hole);
        }
        assert_peels_right(&cells, rule, limit);
    }
}

/// A line that loses a cell at each end in each round soon goes to the chunk engine, and the
/// chunks in which that happens have rounds from both.
#[test]
fn a_long_thin_peel_matches_the_reference() {
    let line = (0..1500).map(|y| (5, y));
    // Blocks that stay make the grid two chunks wide, and so worth a rectangle.
    let block = |y| [(-9, y), (-8, y), (-9, y + 1), (-8, y + 1)];
    let cells = line.chain((0..1500).step_by(32).flat_map(block)).collect();
    for limit in [u64::MAX, 600] {
        assert_peels_right(&cells, (Lattice::VonNeumann, 2), limit);
    }
}

#[test]
fn the_map_of_rounds_has_the_shape_of_the_input() {
    let mut text = Vec::new();
    crate::jobs::generate::grid(150, 0.65, 1, &mut text).unwrap();
    for lattice in [Lattice::Moore, Lattice::Hex] {
        let peeling = Peeling::read(&text, &PeelOptions::new().lattice(lattice)).unwrap();
        let (mut map, layout) = (vec![u32::MAX; 150 * 150], peeling.start().array_layout());
        peeling.read_rounds(&mut map);
        let want = (0..150 * 150)
            .map(|n| peeling.round_of(layout.cell(n % 150, n / 150)).unwrap_or(0) as u32);
        assert!(want.eq(map), "{lattice}");
    }
}
