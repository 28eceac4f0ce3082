//! Runs Golly's `bgolly`, and finds the collection of patterns that comes with it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

pub(crate) const COLLECTION: &str = "/usr/share/golly/Patterns";

/// Prints past the test runner, which would hide an `eprintln!`.
pub(crate) fn announce(line: &str) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// Whether a test can run. If not, it fails in CI, and elsewhere says so.
pub(crate) fn is_installed(what: &str, is_there: bool) -> bool {
    assert!(is_there || env::var_os("CI").is_none(), "{what} is missing: install Debian's golly");
    if !is_there {
        announce(&format!("SKIPPED: {what} is missing: install Debian's golly"));
    }
    is_there
}

pub(crate) fn has_bgolly() -> bool {
    is_installed("bgolly", Command::new("bgolly").output().is_ok())
}

/// Runs a file up to a generation, and returns the population.
pub(crate) fn bgolly(file: &Path, generation: u64, flags: &[&str]) -> u64 {
    let mut command = Command::new("bgolly");
    command.args(flags).args(["-m", &generation.to_string()]).arg(file);
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap().replace(',', "");
    let population =
        printed.lines().rev().find_map(|line| line.strip_prefix(&format!("{generation}: ")));
    population.unwrap_or_else(|| panic!("{}: {printed}", file.display())).trim().parse().unwrap()
}

pub(crate) fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}
