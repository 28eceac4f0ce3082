use std::collections::{HashMap, HashSet};
use std::sync::mpsc;

use tilewalk_base::error::ErrorKind;
use tilewalk_base::geometry::{Cell, Lattice, Topology};
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use super::clusters::Clusters;
use super::culling::Cores;
use super::torus::Torus;
use super::{PercolateOptions, percolate, pool, sample};
use crate::study::Percolation;

const LATTICES: [Lattice; 3] = [Lattice::VonNeumann, Lattice::Hex, Lattice::Moore];

fn models() -> impl Iterator<Item = (Lattice, u32)> {
    let with_each_k =
        |lattice: Lattice| (0..=lattice.neighbors().len() as u32).map(move |k| (lattice, k));
    LATTICES.into_iter().flat_map(with_each_k)
}

fn order(seed: u64, size: u32, trial: u64) -> Vec<u32> {
    let mut order = Vec::new();
    sample::shuffle(&mut order, seed, size, trial);
    order
}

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

/// In how many independent directions one cluster wraps, by a search that unrolls it on the plane.
fn directions(lattice: Lattice, size: u32, cells: &HashSet<Cell>) -> usize {
    let fold = |at: Cell| Cell::new(at.x.rem_euclid(size.into()), at.y.rem_euclid(size.into()));
    let (mut unrolled, mut most) = (HashMap::<Cell, Cell>::new(), 0);
    for &start in cells {
        let (mut stack, mut loops) = (vec![start], Vec::new());
        if unrolled.contains_key(&start) {
            continue;
        }
        while let Some(at) = stack.pop() {
            match unrolled.get(&fold(at)) {
                Some(&seen) if seen != at => loops.push((at.x - seen.x, at.y - seen.y)),
                None if cells.contains(&fold(at)) => {
                    unrolled.insert(fold(at), at);
                    stack.extend(lattice.neighbors().iter().map(|&step| at + step));
                }
                _ => {}
            }
        }
        let crosses = loops.iter().any(|(x, y)| x * loops[0].1 != y * loops[0].0);
        most = most.max(usize::from(!loops.is_empty()) + usize::from(crosses));
    }
    most
}

#[test]
fn culling_leaves_what_the_engine_peels() {
    let (mut cores, runtime) = (Cores::default(), Runtime::new());
    for ((lattice, k), size) in models().flat_map(|model| [3, 4, 9, 70].map(|size| (model, size))) {
        let order = order(k.into(), size, 0);
        match lattice {
            Lattice::VonNeumann => cores.cull(&Torus::<4>::new(lattice, size), k, &order, &runtime),
            Lattice::Hex => cores.cull(&Torus::<6>::new(lattice, size), k, &order, &runtime),
            Lattice::Moore => cores.cull(&Torus::<8>::new(lattice, size), k, &order, &runtime),
        }
        .unwrap();
        for occupied in (0..=order.len()).rev().step_by(1 + order.len() / 100) {
            let core = cores.arrivals().take(cores.sizes()[occupied] as usize);
            assert_eq!(
                core.map(|number| place(number, size)).collect::<HashSet<_>>(),
                peeled(lattice, k, size, &order[..occupied]),
                "{lattice}, k = {k}, size {size}, {occupied} cells"
            );
        }
    }
}

#[test]
fn wrapping_starts_where_a_plain_search_finds_it() {
    for (lattice, k) in models() {
        let options = PercolateOptions::new([3, 4, 5, 8, 21], 20).lattice(lattice).min_neighbors(k);
        for estimate in percolate(&options.seed(5)).unwrap().sizes() {
            for trial in &estimate.outcomes {
                let (size, order) = (estimate.size, order(5, estimate.size, trial.number));
                let found = |count: u32| {
                    directions(lattice, size, &peeled(lattice, k, size, &order[..count as usize]))
                };
                let case = format!("{lattice}, k = {k}, size {size}, {trial:?}");
                assert!(found(trial.wraps - 1) == 0 && found(trial.wraps) >= 1, "{case}");
                assert!(found(trial.wraps_both - 1) < 2 && found(trial.wraps_both) == 2, "{case}");
            }
        }
    }
}

#[test]
fn thresholds_agree_with_the_published_ones() {
    let published = [
        (Lattice::Hex, 3, 0.62915),
        (Lattice::Hex, 2, 0.5),
        (Lattice::VonNeumann, 2, 0.592746),
        (Lattice::Moore, 0, 0.407254),
    ];
    for (lattice, k, expected) in published {
        let options = PercolateOptions::new([64], 2000).lattice(lattice).min_neighbors(k);
        let threshold = percolate(&options).unwrap().largest().threshold;
        assert!((threshold - expected).abs() < 0.002, "{lattice}, k = {k}: {threshold}");
    }
}

#[test]
fn curves_match_the_cases_that_have_a_formula() {
    let curve = |k| {
        let options = PercolateOptions::new([4], 3).lattice(Lattice::VonNeumann).min_neighbors(k);
        percolate(&options).unwrap().largest().curve.clone()
    };
    // With k = 0 nothing is culled. With k = 4 one empty cell culls all 16.
    assert!(curve(0).iter().all(|at| (at.core_density - at.p).abs() < 1e-8));
    for at in curve(4) {
        let values = [at.wrapping, at.wrapping_both, at.core_density];
        assert!(values.iter().all(|value| (value - at.p.powi(16)).abs() < 1e-8), "{at:?}");
    }
}

#[test]
fn the_threshold_is_the_area_above_the_wrapping_curves() {
    let result = percolate(&PercolateOptions::new([20], 50)).unwrap();
    let heights = result.largest().curve.iter().map(|at| 2.0 - at.wrapping - at.wrapping_both);
    let area = (heights.sum::<f64>() / 2.0 - 0.5) / 1000.0;
    assert!((area - result.largest().threshold).abs() < 1e-6, "{area}");
}

#[test]
fn the_standard_error_predicts_the_scatter_between_seeds() {
    let run = |seed| {
        let options = PercolateOptions::new([8], 50).lattice(Lattice::Hex).min_neighbors(1);
        let result = percolate(&options.seed(seed)).unwrap();
        ((result.largest().threshold - 0.5) / result.largest().stderr.unwrap()).powi(2)
    };
    let mean_square = (0..200).map(run).sum::<f64>() / 200.0;
    assert!((0.75..1.35).contains(&mean_square), "{mean_square}");
}

#[test]
fn threads_and_ranges_change_no_trial() {
    let run = |first, trials, runtime| {
        percolate(&PercolateOptions::new([48], trials).first_trial(first).runtime(runtime)).unwrap()
    };
    let whole = run(0, 90, Runtime::new().threads(1));
    assert_eq!(whole, run(0, 90, Runtime::new().threads(3)));
    assert_eq!(whole, run(0, 90, Runtime::new().threads(3).max_memory(100_000)));
    assert_eq!(whole.largest().outcomes[50..], run(50, 40, Runtime::new()).largest().outcomes);
}

#[test]
fn a_seed_keeps_its_order_in_every_release() {
    assert_eq!(order(7, 3, 2), [4, 3, 1, 6, 8, 5, 0, 2, 7]);
}

#[test]
fn every_trial_is_reported() {
    // The larger torus is worth threads.
    for size in [5, 150] {
        let (sender, reports) = mpsc::channel();
        let runtime = Runtime::new()
            .threads(3)
            .on_progress(move |at| sender.send((at.unit, at.done, at.total)).unwrap());
        percolate(&PercolateOptions::new([size], 17).runtime(runtime)).unwrap();
        let mut reports: Vec<_> = reports.try_iter().collect();
        reports.sort_unstable();
        assert_eq!(reports, Vec::from_iter((1..=17).map(|done| ("trials", done, Some(17)))));
    }
}

#[test]
fn drift_is_flagged_from_the_known_k_on() {
    for (lattice, first) in LATTICES.into_iter().zip([3, 4, 5]) {
        for k in [first - 1, first] {
            let options = PercolateOptions::new([3], 1).lattice(lattice).min_neighbors(k);
            assert_eq!(percolate(&options).unwrap().largest().drifts, k == first);
        }
    }
}

#[test]
fn impossible_requests_name_their_option() {
    let refusals = [
        (PercolateOptions::new([], 5), ErrorKind::Option, "size"),
        (PercolateOptions::new([64, 2], 5), ErrorKind::Option, "size"),
        (PercolateOptions::new([u32::MAX], 5), ErrorKind::Option, "size"),
        (PercolateOptions::new([8], 0), ErrorKind::Option, "trials"),
        (PercolateOptions::new([8], 2).first_trial(u64::MAX), ErrorKind::Option, "first_trial"),
        (PercolateOptions::new([8], 5).min_neighbors(9), ErrorKind::Option, "min_neighbors"),
        (PercolateOptions::new([30_000], 5), ErrorKind::Limit, "max_memory"),
        (PercolateOptions::new([8], u64::MAX), ErrorKind::Limit, "max_memory"),
    ];
    for (options, kind, option) in refusals {
        let error = percolate(&options).unwrap_err();
        assert_eq!((error.kind(), error.option()), (kind, Some(option)), "{options:?}");
    }
}

fn part(sizes: &[u32], first: u64, trials: u64) -> Percolation {
    let options = PercolateOptions::new(sizes.iter().copied(), trials).first_trial(first);
    percolate(&options.lattice(Lattice::Hex).min_neighbors(3).seed(9)).unwrap()
}

#[test]
fn pooled_parts_equal_one_run() {
    let parts = [part(&[6, 9], 25, 10), part(&[9], 5, 20), part(&[6], 6, 19), part(&[6], 5, 1)];
    assert_eq!(pool(&parts).unwrap(), part(&[6, 9], 5, 30));
    let halves = [pool(&parts[1..]).unwrap(), pool(&parts[..1]).unwrap()];
    assert_eq!(pool(&halves).unwrap(), part(&[6, 9], 5, 30));
}

#[test]
fn parts_that_are_not_one_run_are_refused() {
    let refusal = |parts: &[Percolation]| pool(parts).unwrap_err().message().to_owned();
    let first = || part(&[6], 0, 5);
    assert_eq!(refusal(&[first(), part(&[6], 4, 5)]), "trial 4 of size 6 is in two parts");
    assert_eq!(refusal(&[first(), part(&[6], 7, 5)]), "trial 5 of size 6 is in no part");
    assert_eq!(refusal(&[first(), part(&[9], 0, 6)]), "trial 5 of size 6 is in no part");
    let other = percolate(&PercolateOptions::new([6], 5).first_trial(5)).unwrap();
    assert!(refusal(&[first(), other]).ends_with("another of the 4-core on moore with seed 0"));
    assert_eq!(refusal(&[]), "there are no studies to pool");
}

#[test]
fn a_study_comes_back_from_its_bytes_but_not_from_a_part_of_them() {
    let study = part(&[3, 4], u64::MAX - 2, 3);
    assert_eq!(Percolation::from_bytes(&study.to_bytes()).unwrap(), study);
    let bytes = part(&[3], 0, 2).to_bytes();
    assert!((0..bytes.len()).all(|length| Percolation::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn a_large_trial_that_is_under_way_stops_in_each_of_its_stages() {
    let (torus, runtime) = (Torus::<4>::new(Lattice::VonNeumann, 600), Runtime::new());
    let (mut order, mut cores) = (Vec::new(), Cores::default());
    sample::shuffle(&mut order, 0, 600, 0);
    cores.cull(&torus, 2, &order, &runtime).unwrap();
    Clusters::default().wrap(&torus, cores.arrivals(), &runtime).unwrap();

    runtime.cancel();
    let wrapping = Clusters::default().wrap(&torus, cores.arrivals(), &runtime);
    assert_eq!(wrapping.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(cores.cull(&torus, 2, &order, &runtime).unwrap_err().kind(), ErrorKind::Cancelled);
}
