//! Worked cases, a line of JSON each.
//!
//! A case has `args` and `input`, which is saved in UTF-8 or its `encoding`. Then come the values
//! to `expect` and the words of a `note`, or the words of an `error`. With both, either will do.

use std::fs;

use crate::support::{json, stderr, tilewalk};
use serde_json::Value;

fn check(cases: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("entrée du jour.txt");
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (name, text) = (&case["name"], case["input"].as_str().unwrap());
        let utf16 = || [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
        let bytes = match case["encoding"].as_str() {
            Some("utf-16") => utf16().collect(),
            Some("latin-1") => text.chars().map(|byte| u8::try_from(byte).unwrap()).collect(),
            _ => Vec::from(text),
        };
        fs::write(&path, bytes).unwrap();
        let words =
            |key: &str| case[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        let output = tilewalk(words("args").chain(["--json", path.to_str().unwrap()]));
        let is_refused = !case["error"].is_null() && !output.status.success();
        let said = match case["expect"].as_object().filter(|_| !is_refused) {
            Some(expected) => {
                assert!(output.status.success(), "{name}: {}", stderr(&output));
                let result = json(&output);
                expected
                    .iter()
                    .for_each(|(key, want)| assert_eq!(&result[key], want, "{name}: {key}"));
                "note"
            }
            None => {
                assert_eq!(
                    (output.status.code(), &output.stdout[..]),
                    (Some(2), &[][..]),
                    "{name}"
                );
                "error"
            }
        };
        words(said).for_each(|word| assert!(stderr(&output).contains(word), "{name}: {word}"));
    }
}

#[test]
fn the_worked_cases_hold() {
    check(include_str!("cases.jsonl"));
}

#[test]
fn files_are_read_as_people_save_them() {
    check(include_str!("cases/forms.jsonl"));
}

#[test]
fn a_doubtful_file_gives_the_right_cells_or_an_error() {
    check(include_str!("cases/strict.jsonl"));
}

#[test]
fn edges_and_identification_give_the_right_results() {
    check(include_str!("cases/jobs.jsonl"));
}

#[test]
fn every_family_of_rules_gives_the_right_results() {
    check(include_str!("cases/rules.jsonl"));
}

#[test]
fn long_runs_give_the_right_results() {
    check(include_str!("cases/long-runs.jsonl"));
}

#[test]
fn rules_with_many_states_give_the_right_results() {
    check(include_str!("cases/states.jsonl"));
}
