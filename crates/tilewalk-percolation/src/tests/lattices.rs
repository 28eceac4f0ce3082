//! The tables, against what is known of each lattice.

use std::collections::HashSet;

use super::plain::{self, Site};
use super::{models, options, size_for};
use crate::{SiteLattice, percolate};

/// Each lattice's coordination sequence, and its threshold of site percolation.
const KNOWN: [(&str, [usize; 5], f64); 13] = [
    ("moore", [8, 16, 24, 32, 40], 0.407254),
    ("von-neumann", [4, 8, 12, 16, 20], 0.592746),
    ("hex", [6, 12, 18, 24, 30], 0.5),
    ("honeycomb", [3, 6, 9, 12, 15], 0.697043),
    ("kagome", [4, 8, 14, 18, 22], 0.652704),
    ("3.12.12", [3, 4, 6, 8, 12], 0.807904),
    ("4.6.12", [3, 5, 7, 9, 12], 0.747806),
    ("4.8.8", [3, 5, 8, 11, 13], 0.729724),
    ("3.4.6.4", [4, 8, 12, 16, 20], 0.621819),
    ("3.3.3.3.6", [5, 9, 15, 19, 24], 0.579498),
    ("3.3.3.4.4", [5, 10, 15, 20, 25], 0.550213),
    ("3.3.4.3.4", [5, 11, 16, 21, 27], 0.550806),
    ("cubic", [6, 18, 38, 66, 102], 0.3116),
];

/// The sites within each number of steps of one.
fn balls(lattice: SiteLattice, site: u32) -> impl Iterator<Item = HashSet<Site>> {
    std::iter::successors(Some(HashSet::from([([0; 3], site)])), move |ball| {
        Some(
            ball.iter().flat_map(|&it| plain::neighbors(lattice, it)).chain(ball.clone()).collect(),
        )
    })
}

#[test]
fn every_site_has_the_known_numbers_of_others_at_each_distance() {
    assert!(SiteLattice::ALL.iter().map(|it| it.name()).eq(KNOWN.map(|(name, ..)| name)));
    for (name, sequence, _) in KNOWN {
        let lattice: SiteLattice = name.parse().unwrap();
        for site in 0..lattice.unit_cell().sites {
            let within = Vec::from_iter(balls(lattice, site).take(6).map(|ball| ball.len()));
            assert_eq!(
                Vec::from_iter(within.windows(2).map(|it| it[1] - it[0])),
                sequence,
                "{name}"
            );
        }
    }
}

#[test]
fn thresholds_agree_with_the_published_ones() {
    let published = KNOWN.map(|(name, _, threshold)| (name, 2, threshold));
    for (name, k, expected) in published.into_iter().chain([("hex", 3, 0.62915)]) {
        let lattice = name.parse().unwrap();
        let result = percolate(&options(lattice, k, &[size_for(lattice, 4096)], 1000)).unwrap();
        let threshold = result.largest().threshold;
        assert!((threshold - expected).abs() < 0.002, "{name}, k = {k}: {threshold}");
    }
}

/// A finite core cannot be eaten from outside, so such cores percolate below a density of 1.
#[test]
fn a_threshold_drifts_just_where_no_finite_core_exists() {
    for (lattice, k) in models() {
        let ball = balls(lattice, 0).nth(7).unwrap();
        let core = plain::core(ball, k, |site| plain::neighbors(lattice, site));
        let result = percolate(&options(lattice, k, &[3], 1).p("0:1:1".parse().unwrap())).unwrap();
        assert_eq!(result.largest().drifts, core.is_empty(), "{lattice}, k = {k}");
    }
}

#[test]
fn a_seed_keeps_its_trial_on_every_lattice() {
    let wraps = |&lattice| {
        let trial = percolate(&options(lattice, 2, &[9], 1).seed(7)).unwrap().largest().outcomes[0];
        [trial.wraps, trial.wraps_both]
    };
    let found = Vec::from_iter(SiteLattice::ALL.iter().flat_map(wraps));
    let kept = [
        34, 39, 40, 58, 34, 40, 111, 113, 143, 158, 376, 381, 730, 735, 242, 245, 284, 287, 256,
        287, 73, 99, 182, 189, 235, 236,
    ];
    assert_eq!(found, kept);
}
