//! `percolate`: its keys, its files, and the documented way to pool a study.

use std::fs;
use std::path::Path;
use std::process::Output;

use crate::support::{json, stderr, tilewalk};

/// Runs with the flags, in which `@` stands for the folder.
fn percolate(flags: &str, folder: &Path) -> Output {
    let flags = flags.split(' ').map(|flag| flag.replace('@', folder.to_str().unwrap()));
    tilewalk(["percolate".to_owned()].into_iter().chain(flags))
}

#[test]
fn several_sizes_report_the_largest_and_list_all() {
    let run =
        |size| json(&percolate(&format!("--size {size} --trials 9 --seed 4 --json"), "".as_ref()));
    let (both, small, large) = (run("16,8,16"), run("8"), run("16"));
    for key in ["threshold", "stderr", "size", "trials", "seed", "curve"] {
        assert!(!both[key].is_null() && both[key] == large[key], "{key}");
        assert!(
            both["sizes"][0][key] == small[key] && both["sizes"][1][key] == large[key],
            "{key}"
        );
    }
}

#[test]
fn curves_are_saved_as_a_table_and_as_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str| {
        let flags = format!("--size 8,16 --trials 9 --json --out @/{name}");
        let result = json(&percolate(&flags, folder.path()));
        (result, fs::read_to_string(folder.path().join(name)).unwrap())
    };
    let (result, table) = save("curves.csv");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 1 + 2 * 1001);
    for (key, value) in rows[0].iter().zip(&rows[1 + 1001 + 600]).skip(1) {
        assert_eq!(result["curve"][600][key].as_f64(), value.parse().ok(), "{key}");
    }
    assert_eq!(save("curves.SVG").1.matches("<polyline").count(), 4);
}

#[test]
fn a_drifting_threshold_is_said_to_drift() {
    for (k, drifts) in [(3, false), (4, true)] {
        let output = percolate(&format!("--lattice hex -k {k} --size 8 --trials 1"), "".as_ref());
        assert_eq!(String::from_utf8_lossy(&output.stdout).contains("drifts toward 1"), drifts);
    }
}

#[test]
fn impossible_requests_are_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let refusals = [
        ("--size 4000,2 --trials 99999", "--size"),
        ("--size 8 --trials 0", "--trials"),
        ("--size 8 --trials 5 --lattice hex -k 7", "from 0 to 6"),
        ("--size 20000 --trials 5", "--max-memory"),
        ("--size 4000 --trials 99999 --out @/a.png", ".csv or .svg"),
        ("--size 4000 --trials 99999 --out @/missing/a.csv", "folder does not exist"),
        ("--size 4000 --trials 99999 --out @/a.csv --trials-out @/./a.csv", "same file"),
    ];
    for (flags, complaint) in refusals {
        let output = percolate(flags, folder.path());
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert!(stderr(&output).contains(complaint), "{}", stderr(&output));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn the_documented_pooling_gives_the_result_of_one_run() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/percolation.md");
    let page = fs::read_to_string(page).unwrap();
    let script = page.split("```sh\n").find(|block| block.starts_with("awk")).unwrap();
    let script = script.split("```").next().unwrap();

    let folder = tempfile::tempdir().unwrap();
    let study = "--lattice hex -k 3 --size 8,24 --seed 6 --json";
    // The last job repeats trials, as one that a scheduler starts again would.
    for (first, trials) in [(0, 30), (30, 1), (31, 49), (20, 15)] {
        let range = format!("--first-trial {first} --trials {trials}");
        json(&percolate(
            &format!("{study} {range} --trials-out @/part-{first}.csv"),
            folder.path(),
        ));
    }
    let mut shell = std::process::Command::new("sh");
    let pooled = shell.args(["-c", script]).current_dir(&folder).output().unwrap();
    let pooled = String::from_utf8(pooled.stdout).unwrap();

    let whole = json(&percolate(&format!("{study} --trials 80"), folder.path()));
    assert_eq!(pooled.lines().count(), 2);
    for size in whole["sizes"].as_array().unwrap() {
        let [threshold, stderr] = ["threshold", "stderr"].map(|key| size[key].as_f64().unwrap());
        let line =
            format!("hex,3,{}: {threshold:.6} +- {stderr:.6} from 80 trials\n", size["size"]);
        assert!(pooled.contains(&line), "{pooled} lacks {line}");
    }
}
