//! `percolate`: its keys, its files, runs that are stopped, and `pool`.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crate::support::{json, stderr, tilewalk};

/// The words of a command line, in which `@` stands for the folder.
fn words(line: &str, folder: &Path) -> Vec<String> {
    line.split(' ').map(|word| word.replace('@', folder.to_str().unwrap())).collect()
}

fn percolate(flags: &str, folder: &Path) -> Output {
    tilewalk(words(&format!("percolate {flags}"), folder))
}

fn pool(flags: &str, folder: &Path) -> Output {
    tilewalk(words(&format!("pool {flags}"), folder))
}

fn assert_refused(output: &Output, complaint: &str) {
    assert!(
        output.status.code() == Some(2) && stderr(output).contains(complaint),
        "{}",
        stderr(output)
    );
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
        let flags = format!("--size 8,16 --trials 9 --clusters --json --out @/{name}");
        let result = json(&percolate(&flags, folder.path()));
        (result, fs::read_to_string(folder.path().join(name)).unwrap())
    };
    let (result, table) = save("curves.csv");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), rows[0].len()), (1 + 2 * 1001, 12));
    for (key, value) in rows[0].iter().zip(&rows[1 + 1001 + 600]).skip(1) {
        assert_eq!(result["curve"][600][key].as_f64(), value.parse().ok(), "{key}");
    }
    assert_eq!(save("curves.SVG").1.matches("<polyline").count(), 2 * 4);
}

#[test]
fn three_sizes_give_a_fit_and_its_collapse_unless_the_threshold_drifts() {
    let folder = tempfile::tempdir().unwrap();
    for (k, keys, collapses) in [(3, Some(10), 3), (4, None, 0)] {
        let flags = format!("--lattice hex -k {k} --size 8,12,16 --trials 90,60,30 --clusters");
        let result = json(&percolate(&format!("{flags} --json --out @/a.svg"), folder.path()));
        assert_eq!(result["fit"].as_object().map(|fit| fit.len()), keys);
        let plot = fs::read_to_string(folder.path().join("a.svg")).unwrap();
        assert_eq!(plot.matches("(p − threshold)").count(), collapses);
    }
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
        ("--size 4000 --trials 99999 --study @/a.csv --trials-out @/./a.csv", "would be lost"),
        ("--size 4000 --trials 99999 --study @/missing/a.json", "folder does not exist"),
        ("--size 4000 --trials 99999 --p 0.5:0.6", "FROM:TO:STEP"),
        ("--size 8,16 --trials 5,5,5", "one for each size"),
        ("--size 8 --trials 5 --lattice square", "von-neumann"),
    ];
    for (flags, complaint) in refusals {
        assert_refused(&percolate(flags, folder.path()), complaint);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// Starts an endless run with a study, and waits until that is first saved.
fn start(flags: &str, folder: &Path) -> Child {
    let line = format!("percolate {flags} --trials 1e7 --threads 1 --study @/study.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
    command.args(words(&line, folder)).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !folder.join("study.json").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn a_study_that_was_killed_goes_on_to_the_same_result() {
    let (folder, flags) = (tempfile::tempdir().unwrap(), "--size 64 --clusters --json");
    let mut child = start(flags, folder.path());
    child.kill().and_then(|()| child.wait()).unwrap();
    let trials = json(&pool("@/study.json --json", folder.path()))["trials"].as_u64().unwrap() + 20;
    let run = |more| json(&percolate(&format!("{flags} --trials {trials}{more}"), folder.path()));
    assert_eq!(run(" --study @/study.json"), run(""));
}

#[test]
#[cfg(unix)]
fn a_signal_to_end_still_reports_and_saves_the_trials_that_are_done() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let child = start("--size 64 --json --trials-out @/trials.csv", folder.path());
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::TERM.as_raw()));
    assert!(stderr(&output).contains("cut short"));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["cut_short"], true);
    for file in ["@/trials.csv", "@/study.json"] {
        let kept = json(&pool(&format!("{file} --json"), folder.path()));
        assert!(["trials", "threshold"].iter().all(|&key| kept[key] == result[key]), "{file}");
    }
}

const STORED: &str = include_str!("percolate/study-1.json");
const STORED_FLAGS: &str = "--lattice kagome -k 2 --size 3,6 --seed 5 --clusters --json";

#[test]
fn a_stored_study_pools_with_the_next_trials_only() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("first.json"), STORED).unwrap();
    let pool_from = |first: &str| {
        let _ = fs::remove_file(folder.path().join("next.json"));
        let flags = format!("{STORED_FLAGS} --first-trial {first} --trials 40 --study @/next.json");
        json(&percolate(&flags, folder.path()));
        pool("@/next.json @/first.json --json --p 0.5:0.8:0.01", folder.path())
    };
    let whole =
        percolate(&format!("{STORED_FLAGS} --trials 43,42 --p 0.5:0.8:0.01"), folder.path());
    assert_eq!(json(&pool_from("3,2")), json(&whole));
    assert_refused(&pool_from("2"), "first.json: trial 2 of size 3 is in two parts");
    assert_refused(&pool_from("3"), "trial 2 of size 6 is in no part");
}

#[test]
fn no_other_file_is_taken_for_the_study_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study");
    let refusals = [
        (STORED, "--trials 2", "trials 0 to 2 of size 3"),
        (STORED, "--trials 9 --first-trial 1", "trials 0 to 2 of size 3"),
        (&STORED.replacen("AAAA", "AAAB", 1), "--trials 9", "damaged"),
        (&STORED.replace("\"version\":1", "\"version\":2"), "--trials 9", "later release"),
        (&STORED[..200], "--trials 9", "neither a study"),
        (include_str!("census/study-1.json"), "--trials 9", "a census"),
        (include_str!("released/0.1.0/hex-trials.csv"), "--trials 9", "can be pooled"),
    ];
    for (content, flags, complaint) in refusals {
        fs::write(&path, content).unwrap();
        let output = percolate(&format!("{STORED_FLAGS} {flags} --study @/study"), folder.path());
        assert_refused(&output, complaint);
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn a_released_table_of_trials_pools_with_a_study_of_its_kind_only() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &[u8]| fs::write(folder.path().join(name), text).unwrap();
    write("old.csv", include_bytes!("released/0.1.0/hex-trials.csv"));
    write("moore.csv", include_bytes!("released/0.1.0/moore-trials.csv"));
    write("census.json", include_bytes!("census/study-1.json"));
    let run = |flags: &str| {
        percolate(&format!("--lattice hex -k 3 --size 8,16 --seed 5 --json {flags}"), folder.path())
    };
    write("printed.json", &run("--first-trial 112 --trials 8 --study @/new.json").stdout);
    let pooled = json(&pool("@/new.json @/old.csv --json", folder.path()));
    let whole = json(&run("--first-trial 100 --trials 20"));
    for key in
        ["/threshold", "/sizes/0/stderr", "/curve/600/wrapping", "/curve/600/wrapping_stderr"]
    {
        assert_eq!(pooled.pointer(key).unwrap(), whole.pointer(key).unwrap());
    }
    assert!(pooled["curve"][600]["core_density"].is_null());
    for (more, complaint) in [
        ("@/moore.csv", "another of the 4-core on moore"),
        ("@/census.json", "one part is of a census"),
        ("@/printed.json", "holds no trials"),
        ("--trials-out @/old.csv", "would be lost"),
    ] {
        assert_refused(&pool(&format!("@/old.csv {more}"), folder.path()), complaint);
    }
}
