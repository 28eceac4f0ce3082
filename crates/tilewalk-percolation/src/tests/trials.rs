//! The passes of a trial, against plain versions of them.

use std::collections::HashSet;

use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Cell, Lattice, Topology};
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;
use tilewalk_base::runtime::random::Random;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use super::{models, options, plain, size_for};
use crate::binomial::Binomial;
use crate::clusters::Clusters;
use crate::culling::Cores;
use crate::torus::{Layout, Torus};
use crate::{SiteLattice, percolate};

fn place(number: u32, size: u32) -> Cell {
    Cell::new((number % size).into(), (number / size).into())
}

/// What the engine leaves of these cells on a torus.
fn peeled(lattice: Lattice, k: u32, size: u32, occupied: &[u32]) -> HashSet<Cell> {
    let topology = Topology::torus(size.into(), size.into());
    let rule = TwoStateRule { topology, ..TwoStateRule::peeling(lattice, k).unwrap() };
    let corner = topology.region().unwrap().first();
    let grid = occupied.iter().map(|&number| place(number, size) + corner).collect();
    let mut chunks = ChunkEngine::new(grid, rule, 0, &Runtime::new()).unwrap();
    chunks.advance(u64::from(size * size)).unwrap();
    chunks
        .to_grid(None)
        .unwrap()
        .cells()
        .map(|cell| cell + Cell::new(-corner.x, -corner.y))
        .collect()
}

fn cores(lattice: SiteLattice, k: u32, size: u32) -> Cores {
    let (mut cores, layout, runtime) =
        (Cores::default(), Layout::new(lattice, size), Runtime::new());
    let random = Random::stream(k.into(), &[size.into(), 0]);
    match lattice.degree() {
        4 => cores.cull(&Torus::<4>::new(&layout), k, random, &runtime),
        6 => cores.cull(&Torus::<6>::new(&layout), k, random, &runtime),
        _ => cores.cull(&Torus::<8>::new(&layout), k, random, &runtime),
    }
    .unwrap();
    cores
}

#[test]
fn culling_leaves_what_the_engine_peels() {
    for lattice in [Lattice::VonNeumann, Lattice::Hex, Lattice::Moore] {
        let ks = 0..=lattice.neighbors().len() as u32;
        for (k, size) in ks.flat_map(|k| [3, 4, 9, 70].map(|size| (k, size))) {
            let order = plain::Torus { lattice: lattice.into(), size }.order(k.into(), 0);
            let cores = cores(lattice.into(), k, size);
            for occupied in (0..=order.len()).rev().step_by(1 + order.len() / 100) {
                let core = &cores.arrivals()[..cores.sizes()[occupied] as usize];
                assert_eq!(
                    core.iter().map(|&number| place(number, size)).collect::<HashSet<_>>(),
                    peeled(lattice, k, size, &order[..occupied]),
                    "{lattice}, k = {k}, size {size}, {occupied} cells"
                );
            }
        }
    }
}

#[test]
fn wrapping_starts_where_a_plain_search_finds_it() {
    for (lattice, k) in models() {
        let options = options(lattice, k, &[3, 4, size_for(lattice, 300)], 8).seed(5);
        for estimate in percolate(&options.p("0:1:1".parse().unwrap())).unwrap().sizes() {
            let torus = plain::Torus { lattice, size: estimate.size };
            for trial in &estimate.outcomes {
                let order = torus.order(5, trial.number);
                let found = |count: u32| torus.clusters(&torus.core(k, &order[..count as usize])).1;
                let case = format!("{lattice}, k = {k}, size {}, {trial:?}", torus.size);
                assert!(found(trial.wraps - 1) == 0 && found(trial.wraps) >= 1, "{case}");
                assert!(found(trial.wraps_both - 1) < 2 && found(trial.wraps_both) == 2, "{case}");
            }
        }
    }
}

/// Where clusters are measured, no site is skipped.
#[test]
fn skipping_sites_changes_no_trial() {
    for (lattice, k) in models() {
        let options =
            options(lattice, k, &[size_for(lattice, 1500)], 40).p("0:1:1".parse().unwrap());
        let [skipping, plain] =
            [false, true].map(|clusters| percolate(&options.clone().clusters(clusters)).unwrap());
        assert_eq!(skipping.largest().outcomes, plain.largest().outcomes, "{lattice}, k = {k}");
    }
}

#[test]
fn curves_are_the_binomial_means_of_what_a_plain_search_finds() {
    // On the small tori every number of sites is a knot, and on the last only some are. That
    // adds noise, which must stay within this share of the standard error.
    let cases = [
        (SiteLattice::Kagome, 2, 4, 0.0),
        (SiteLattice::SnubSquare, 3, 3, 0.0),
        (SiteLattice::Cubic, 3, 3, 0.0),
        (SiteLattice::Honeycomb, 0, 12, 0.5),
    ];
    for (lattice, k, size, tolerance) in cases {
        let (torus, sites) = (plain::Torus { lattice, size }, lattice.sites(size).unwrap());
        let measure = |occupied: &[u32]| {
            let (mut sizes, directions) = torus.clusters(&torus.core(k, occupied));
            let (core, largest) = (sizes.iter().sum::<usize>(), sizes.pop().unwrap_or(0));
            let squares = sizes.iter().map(|size| size * size).sum::<usize>() as f64;
            let mean = squares / (core - largest).max(1) as f64;
            let [core, largest] = [core, largest].map(|count| count as f64 / f64::from(sites));
            [f64::from(directions > 0), f64::from(directions > 1), core, largest, mean]
        };
        let trials = Vec::from_iter((0..12).map(|trial| {
            let order = torus.order(0, trial);
            Vec::from_iter((0..=order.len()).map(|count| measure(&order[..count])))
        }));
        let options =
            options(lattice, k, &[size], 12).clusters(true).p("0:1:0.05".parse().unwrap());
        for at in &percolate(&options).unwrap().largest().curve {
            let found = [
                (Some(at.wrapping), at.wrapping_stderr),
                (Some(at.wrapping_both), at.wrapping_both_stderr),
                (Some(at.core_density), at.core_density_stderr),
                (at.largest_cluster, at.largest_cluster_stderr),
                (at.mean_cluster, at.mean_cluster_stderr),
            ];
            let likely = Binomial::new(sites, at.p);
            for (index, (mean, stderr)) in found.into_iter().enumerate() {
                let values = trials.iter().map(|it| likely.mean(1.0, |n| it[n as usize][index]));
                let expected = values.clone().sum::<f64>() / 12.0;
                let error = (values.map(|it| (it - expected).powi(2)).sum::<f64>() / 132.0).sqrt();
                let slack = tolerance * error + 2e-5;
                let case = format!("{lattice}, curve {index}: {expected} ± {error}, {at:?}");
                assert!((mean.unwrap() - expected).abs() < slack, "{case}");
                assert!((stderr.unwrap() - error).abs() < slack, "{case}");
            }
        }
    }
}

#[test]
fn a_seed_keeps_its_order_in_every_release() {
    let torus = plain::Torus { lattice: SiteLattice::Moore, size: 3 };
    assert_eq!(torus.order(7, 2), [4, 3, 1, 6, 8, 5, 0, 2, 7]);
}

#[test]
fn a_large_trial_that_is_under_way_stops_in_each_of_its_stages() {
    let (layout, runtime) = (Layout::new(SiteLattice::VonNeumann, 1025), Runtime::new());
    let (torus, mut clusters) = (Torus::<4>::new(&layout), Clusters::default());
    let sites = Vec::from_iter(0..torus.sites() as u32);
    runtime.cancel();
    clusters.clear(torus.sites());
    let stages = [
        Cores::default().cull(&torus, 2, Random::new(0), &runtime),
        clusters.skip(&torus, &[], &runtime).map(drop),
        clusters.grow(&torus, &sites, |_| false, &runtime),
    ];
    assert_eq!(stages.map(|stage| stage.unwrap_err().kind()), [ErrorKind::Cancelled; 3]);
}
