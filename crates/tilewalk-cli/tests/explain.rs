//! `explain` on the answers of real wrong solvers.

use std::fs::File;
use std::process::Command;

use crate::support::{json, stderr, tilewalk};
use serde_json::{Value, json};

const WAREHOUSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/warehouse.txt");

/// Has the awk solver make each mistake on a random input, and expects `explain` to name it.
fn names_each(job: &str, generate: &[&str], bugs: &[(&str, &[usize])]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, tilewalk([&["generate"], generate].concat()).stdout).unwrap();
    let path = file.path().to_str().unwrap();
    for &(bug, parts) in bugs {
        let solver = crate::solvers::awk(job, bug, 100);
        let printed = Command::new("awk").args(&solver[1..]).arg(path).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        for part in parts {
            let answer = printed.lines().nth(part - 1).unwrap().rsplit(' ').next().unwrap();
            let output =
                tilewalk(["explain", job, path, answer, "--json", "--part", &part.to_string()]);
            let result: Value = serde_json::from_slice(&output.stdout).unwrap();
            let is_named = result["mistakes"].as_array().unwrap().iter().any(|it| it["id"] == bug);
            assert!(is_named, "{bug} gives {answer} in part {part}: {result}");
            assert_eq!((output.status.code(), &result["untried"]), (Some(1), &json!([])));
        }
    }
}

#[test]
fn mistakes_in_a_walk_are_named() {
    // No one walk shows them all: each mistake gives the right answer in some directions.
    let bugs: [(_, &[_]); 7] = [
        ("manhattan-distance", &[1, 2]),
        ("sum-not-halved", &[1, 2]),
        ("offset-parity", &[1, 2]),
        ("directions-ignored", &[1, 2]),
        ("furthest-by-other-metric", &[2]),
        ("final-for-furthest", &[2]),
        ("furthest-for-final", &[1]),
    ];
    names_each("walk", &["walk", "--seed", "1"], &bugs);
    let bugs: [(_, &[_]); 3] =
        [("last-step-dropped", &[1]), ("last-step-added", &[1]), ("chebyshev-distance", &[1, 2])];
    names_each("walk", &["walk", "--seed", "9"], &bugs);
}

#[test]
fn mistakes_on_a_floor_are_named() {
    let bugs: [(_, &[_]); 12] = [
        ("lone-tile-stays", &[2]),
        ("birth-on-two-or-more", &[2]),
        ("floor-too-small", &[2]),
        ("never-flipped-back", &[1, 2]),
        ("blank-line", &[1, 2]),
        ("square-grid", &[1, 2]),
        ("one-day-too-many", &[2]),
        ("one-day-too-few", &[2]),
        ("updated-in-place", &[2]),
        ("unknown-tiles-skipped", &[2]),
        ("no-days", &[2]),
        ("days-in-first-part", &[1]),
    ];
    names_each("flip", &["flip"], &bugs);
}

#[test]
fn mistakes_in_a_peel_are_named() {
    let bugs: [(_, &[_]); 11] = [
        ("bounds-off-by-one", &[1, 2]),
        ("queued-twice", &[2]),
        ("empty-cells-counted", &[1]),
        ("threshold-off-by-one", &[1, 2]),
        ("own-neighbor", &[1, 2]),
        ("four-neighbors", &[1, 2]),
        ("removed-during-scan", &[1]),
        ("negative-index-wraps", &[1, 2]),
        ("remaining-for-removed", &[2]),
        ("one-round-only", &[2]),
        ("all-rounds", &[1]),
    ];
    names_each("peel", &["grid", "--size", "30", "--density", "0.75"], &bugs);
}

#[test]
fn a_mistake_is_a_possibility_with_a_probe() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let first_answer = |bug: &str, input: &str| {
        std::fs::write(path, input).unwrap();
        let solver = crate::solvers::awk("walk", bug, 0);
        let printed = Command::new("awk").args(&solver[1..]).arg(path).output().unwrap().stdout;
        String::from_utf8(printed).unwrap().split_whitespace().nth(2).unwrap().to_owned()
    };
    let answer = first_answer("half-steps", &(["ne,se"; 300].join(",") + ",n,nw,n\n"));
    let text = String::from_utf8(tilewalk(["explain", "walk", path, &answer]).stdout).unwrap();
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let output = tilewalk(["explain", "walk", path, &answer, "--json"]);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut mistakes = result["mistakes"].as_array().unwrap().iter();
    let probe = &mistakes.find(|it| it["id"] == "chebyshev-distance").unwrap()["probe"];
    let input = probe["input"].as_str().unwrap();
    let (mistaken, right) = (first_answer("half-steps", input), first_answer("none", input));
    assert_eq!(
        [&mistaken, &right],
        [&probe["mistaken"].to_string(), &probe["expected"].to_string()]
    );
    let test = format!(
        "`{}`. If it prints {mistaken}, this is it; the right answer is {right}.",
        input.trim()
    );
    assert!(
        mistaken != right && text.contains("perhaps by chance") && text.contains(&test),
        "{text}"
    );
}

#[test]
fn the_right_answer_is_kept_secret_unless_asked_for() {
    let right = json(&tilewalk(["peel", WAREHOUSE, "--json"]))["accessible"].to_string();
    let shows_it = |flags: &[&str]| {
        let output = tilewalk([&["explain", "peel", WAREHOUSE, "16"], flags].concat());
        let text = String::from_utf8(output.stdout).unwrap();
        text.split(|c: char| !c.is_ascii_digit()).any(|number| number == right)
    };
    assert!(!shows_it(&[]) && shows_it(&["--reveal"]) && shows_it(&["--json"]));
    assert_eq!(json(&tilewalk(["explain", "peel", WAREHOUSE, &right, "--json"]))["correct"], true);
}

#[test]
fn answers_of_any_sign_and_size_are_too_high_or_too_low() {
    let huge = "9".repeat(50);
    for (answer, side) in [("-3", "low"), (&huge, "high"), (&format!("-{huge}"), "low")] {
        let output = tilewalk(["explain", "peel", WAREHOUSE, answer]);
        let expected = format!(
            "{answer} is wrong for part 1: it is too {side}.\n\
             No known mistake gives that number on this input.\n"
        );
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn the_file_may_be_left_out() {
    for rest in [
        &["16"][..],
        &["-", "16"],
        &["16", "--part", "1"],
        &["--part", "1", "16"],
        &["-16"],
        &["-", "--part", "1", "-16"],
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
        command.args(["explain", "peel"]).args(rest).stdin(File::open(WAREHOUSE).unwrap());
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{rest:?}: {}", stderr(&output));
    }
}

#[test]
fn bad_input_is_not_a_wrong_answer() {
    let refusals = [
        (["walk", WAREHOUSE, "1"], "warehouse.txt:1:1"),
        (["peel", WAREHOUSE, "1,000"], "whole number"),
        (["peel", "no-such-file", "1"], "no-such-file"),
    ];
    for (args, complaint) in refusals {
        let output = tilewalk([&["explain"][..], &args].concat());
        assert_eq!(output.status.code(), Some(2));
        assert!(stderr(&output).contains(complaint), "{}", stderr(&output));
    }
}
