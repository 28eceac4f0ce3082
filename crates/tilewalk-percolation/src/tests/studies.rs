//! Running, stopping, storing and pooling.

use std::sync::mpsc;

use tilewalk_base::error::ErrorKind;
use tilewalk_base::runtime::Runtime;

use super::options;
use crate::{PercolateOptions, Percolation, Simulation, SiteLattice, Study, percolate, pool};

#[test]
fn threads_and_ranges_change_no_trial() {
    let run = |first, trials, runtime| {
        let options = PercolateOptions::new([48], trials).first_trial(first).clusters(true);
        percolate(&options.runtime(runtime)).unwrap()
    };
    let whole = run(0, 90, Runtime::new().threads(1));
    assert_eq!(whole, run(0, 90, Runtime::new().threads(3)));
    assert_eq!(whole, run(0, 90, Runtime::new().threads(3).max_memory(1 << 20)));
    assert_eq!(whole.largest().outcomes[50..], run(50, 40, Runtime::new()).largest().outcomes);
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
fn impossible_requests_name_their_option() {
    let two_sizes = || PercolateOptions::new([8, 16], 5);
    let refusals = [
        (PercolateOptions::new([], 5), ErrorKind::Option, "size"),
        (PercolateOptions::new([64, 2], 5), ErrorKind::Option, "size"),
        (PercolateOptions::new([u32::MAX], 5), ErrorKind::Option, "size"),
        (options(SiteLattice::Cubic, 2, &[1024], 5), ErrorKind::Option, "size"),
        (PercolateOptions::new([8, 8], 5).trials_by_size([5, 6]), ErrorKind::Option, "size"),
        (PercolateOptions::new([8], 0), ErrorKind::Option, "trials"),
        (two_sizes().trials_by_size([1, 2, 3]), ErrorKind::Option, "trials"),
        (two_sizes().first_trial_by_size([]), ErrorKind::Option, "first_trial"),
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

fn plan(sizes: &[u32], first: u64, trials: u64) -> PercolateOptions {
    let options = options(SiteLattice::SnubSquare, 3, sizes, trials).first_trial(first);
    options.seed(9).clusters(true).p("0.6:0.9:0.05".parse().unwrap())
}

fn part(sizes: &[u32], first: u64, trials: u64) -> Percolation {
    percolate(&plan(sizes, first, trials)).unwrap()
}

#[test]
fn a_cancelled_run_keeps_its_trials_and_goes_on_to_the_result_of_one_run() {
    let (runtime, options) =
        (Runtime::new().threads(3), plan(&[4, 16], 7, 0).trials_by_size([5, 400]));
    let stopper = runtime.clone();
    let runtime = runtime.on_progress(move |at| {
        if at.done == 20 {
            stopper.cancel();
        }
    });
    let mut first = Simulation::new(&options.clone().runtime(runtime)).unwrap();
    first.advance().unwrap();
    assert_eq!(first.advance().unwrap_err().kind(), ErrorKind::Cancelled);
    let partial = first.finish().unwrap();
    let done = partial.largest().trials;
    assert!(partial.is_cut_short() && done >= 20);
    assert_eq!(partial.largest(), part(&[16], 7, done).largest());

    let mut second = Simulation::new(&options).unwrap();
    second.resume(Study::from_bytes(&partial.to_bytes()).unwrap()).unwrap();
    second.advance().unwrap();
    assert_eq!(second.finish().unwrap(), percolate(&options).unwrap());
}

#[test]
fn a_run_goes_on_only_from_its_own_first_trials() {
    let earlier = part(&[4, 6], 0, 5);
    let resumes =
        |options| Simulation::new(&options).unwrap().resume(earlier.study().clone()).is_ok();
    assert!(resumes(plan(&[3, 4, 6], 0, 8)));
    let same = || plan(&[4, 6], 0, 5);
    let others = [plan(&[4], 0, 5), plan(&[4, 6], 0, 4), plan(&[4, 6], 1, 9), same().seed(1)];
    assert!(!others.into_iter().chain([same().clusters(false)]).any(resumes));
}

#[test]
fn pooled_parts_equal_one_run() {
    let parts = [part(&[4, 6, 9], 25, 10), part(&[9], 5, 20), part(&[6], 6, 19), part(&[6], 5, 1)];
    let whole = plan(&[9, 6, 4], 0, 0).trials_by_size([30, 30, 10]).first_trial_by_size([5, 5, 25]);
    let whole = percolate(&whole).unwrap();
    assert!(whole.fit().is_some());
    assert_eq!(pool(&parts).unwrap(), whole);
    let halves = [pool(&parts[1..]).unwrap(), pool(&parts[..1]).unwrap()];
    assert_eq!(pool(&halves).unwrap(), whole);
}

#[test]
fn parts_that_are_not_one_run_are_refused() {
    let refusal = |parts: &[Percolation]| pool(parts).unwrap_err().message().to_owned();
    let first = || part(&[6], 0, 5);
    assert_eq!(refusal(&[first(), part(&[6], 4, 5)]), "trial 4 of size 6 is in two parts");
    assert_eq!(refusal(&[first(), part(&[6], 7, 5)]), "trial 5 of size 6 is in no part");
    let other = percolate(&PercolateOptions::new([6], 5).first_trial(5)).unwrap();
    assert!(refusal(&[first(), other]).ends_with("another of the 4-core on moore with seed 0"));
    let other = percolate(&plan(&[9], 0, 5).clusters(false)).unwrap();
    assert!(refusal(&[first(), other]).contains("with seed 9 and clusters, and another"));
    assert_eq!(refusal(&[]), "there are no studies to pool");
}

#[test]
fn a_study_comes_back_from_its_bytes_but_not_from_damaged_ones() {
    let study = part(&[3, 4], u64::MAX - 2, 3);
    assert_eq!(Percolation::from_bytes(&study.to_bytes()).unwrap(), study);
    let bytes = percolate(&PercolateOptions::new([3], 2)).unwrap().to_bytes();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(
            Study::from_bytes(&bytes[..index]).is_err() && Study::from_bytes(&changed).is_err()
        );
    }
}

fn table(result: &Percolation) -> String {
    let mut table = Vec::new();
    result.write_trials(&mut table).unwrap();
    String::from_utf8(table).unwrap()
}

#[test]
fn a_table_of_trials_gives_all_but_the_core_however_it_was_saved() {
    let whole = part(&[3, 4, 6], 0, 20);
    let plain = table(&whole);
    let each_line =
        |change: fn(&str) -> String| Vec::from_iter(plain.lines().map(change)).join("\r\n");
    let tables = [
        table(&part(&[3, 4, 6], 12, 8)) + "\n" + &table(&part(&[3, 4, 6], 0, 12)),
        each_line(|line| format!("\"\",\"{}\"", line.replace(',', "\",\""))),
        each_line(|line| Vec::from_iter(line.rsplit(',')).join("\t")),
        each_line(|line| line.replace(',', ";").replace("0.", "0,")),
    ];
    for text in tables {
        let read = Study::read_trials(&text).unwrap().p("0.6:0.9:0.05".parse().unwrap());
        let read = read.analyze().unwrap();
        assert_eq!(
            (table(&read), read.fit().unwrap().nu),
            (plain.clone(), whole.fit().unwrap().nu)
        );
        let (at, expected) = (read.largest().curve[2], whole.largest().curve[2]);
        assert!(at.wrapping == expected.wrapping && at.core_density.is_nan());
    }
}

#[test]
fn a_fault_in_a_table_is_reported_at_its_place() {
    let start =
        "lattice,min_neighbors,size,seed,trial,wraps,wraps_both,threshold\nhex,3,8,5,0,42,43,0.6\n";
    let faults = [
        ("hex,3,8,5,1,42,4", 16, "7 fields"),
        ("hex,3,8,5,1,4x,43,0.6", 13, "a whole number"),
        ("hex,3,8,5,1,42,65,0.6", 16, "<= 64"),
        ("hex,3,8,5,1,42,41,0.6", 16, "wraps <= wraps_both"),
        ("hex,7,8,5,1,42,43,0.6", 5, "only 6 neighbors"),
        ("hex,3,2,5,1,2,3,0.6", 7, "size"),
        ("hux,3,8,5,1,42,43,0.6", 1, "a lattice"),
        ("hex,3,8,6,1,42,43,0.6", 1, "with seed 6"),
    ];
    for (row, column, complaint) in faults {
        let error = Study::read_trials(&format!("{start}{row}")).unwrap_err();
        let place = error.location().map(|place| (place.line, place.column));
        assert!(
            place == Some((3, column)) && error.message().contains(complaint),
            "{row}: {error}"
        );
    }
}
