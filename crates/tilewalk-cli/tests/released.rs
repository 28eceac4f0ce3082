//! What earlier releases promised: their flags, JSON keys, saved files and seeds.
//!
//! Each folder in `released` holds the files that one release made and, in `commands.jsonl`, what
//! it answered. Those folders are never edited: if a test here fails, the command is at fault.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;

/// The commands for which the changelog gives an upgrade step, and the flag that it adds.
const UPGRADES: [(&str, &str); 3] = [
    ("evolve hex.txt -n 21", "--rule=B3/S23"),
    ("evolve hex-core.txt -n 21", "--rule=B3/S23"),
    ("evolve floor.txt -n 21", "--rule=B3/S23"),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    args: Vec<String>,
    #[serde(default)]
    stdin: String,
    code: i32,
    /// The values of the result that are to last.
    json: Option<Value>,
    /// All its keys, where `json` leaves some out.
    #[serde(default)]
    keys: Vec<String>,
    /// The file that holds what was printed.
    prints: Option<String>,
    /// The file that is written. If the release's own is a table, its columns must be there still.
    saves: Option<String>,
}

#[test]
fn what_release_0_1_0_did_still_holds() {
    repeat_all("0.1.0");
}

#[test]
fn the_macrocells_of_release_0_2_0_open_whole() {
    repeat_all("0.2.0");
}

fn repeat_all(version: &str) {
    let release = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(version);
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(&release).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for line in read(&release.join("commands.jsonl")).lines() {
        repeat(&serde_json::from_str(line).unwrap(), &release, folder.path());
    }
}

fn repeat(record: &Record, release: &Path, folder: &Path) {
    let line = record.args.join(" ");
    if let Some(name) = record.saves.as_ref().filter(|name| folder.join(name).exists()) {
        fs::remove_file(folder.join(name)).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
    command.args(&record.args).current_dir(folder).stdin(file_of(&record.stdin));
    let upgrade = UPGRADES.iter().find(|(old, _)| line.starts_with(old));
    command.args(upgrade.map(|(_, flag)| flag));
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(record.code), "{line}: {complaint}");

    if let Some(old) = &record.json {
        let new: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(extends(&new, old), "{line}\nwas {old}\nis  {new}");
        for key in &record.keys {
            assert!(new.get(key).is_some(), "{line}: `{key}` is gone");
        }
    }
    if let Some(name) = &record.prints {
        assert_eq!(String::from_utf8_lossy(&output.stdout), read(&release.join(name)), "{line}");
    }
    if let Some(name) = &record.saves {
        assert!(fs::metadata(folder.join(name)).is_ok_and(|file| file.len() > 0), "{line}");
        if name.ends_with(".csv") {
            let (new, old) = (read(&folder.join(name)), read(&release.join(name)));
            let width = old.lines().next().unwrap().split(',').count();
            assert_eq!(first_columns(&new, width), first_columns(&old, width), "{line}");
        }
    }
}

/// Whether `new` has all that `old` has. Objects may gain keys, and lists of objects entries.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) if new.iter().all(Value::is_object) => {
            old.iter().all(|old| new.iter().any(|new| extends(new, old)))
        }
        _ => new == old,
    }
}

fn first_columns(table: &str, count: usize) -> Vec<Vec<&str>> {
    table.lines().map(|row| row.split(',').take(count).collect()).collect()
}

fn file_of(text: &str) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file.rewind().unwrap();
    file
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}
